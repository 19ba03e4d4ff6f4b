#include "adventure/effects.hpp"

#include <xgfx/shapes.hpp>

#include "adventure/sculpt.hpp"

namespace adventure {
namespace {

// Each texture is a function of a point from -1 to 1, with Y down.

glm::vec4 white(float alpha) {
    return {1.0F, 1.0F, 1.0F, alpha};
}

glm::vec4 glow(glm::vec2 point) {
    return white(std::pow(std::max(1.0F - glm::length(point), 0.0F), 2.5F) * 1.6F);
}

glm::vec4 smoke(glm::vec2 point) {
    return white(1.0F -
                 glm::smoothstep(0.3F, 0.8F, glm::length(point) + 0.15F * noise(point * 3.0F, 1)));
}

glm::vec4 flame(glm::vec2 point) {
    const float height = (1.0F - point.y) / 2.0F;
    const float width = 2.3F * std::sqrt(height) * (1.0F - height) * (1.0F - 0.5F * height);
    const float depth = width - std::abs(point.x + 0.14F * height * std::sin(9.0F * height));
    const glm::vec4 rim =
        glm::mix(mingl::srgb(0xFF4810), mingl::srgb(0xFFA828), glm::smoothstep(0.0F, 0.25F, depth));
    return glm::mix(rim, mingl::srgb(0xFFF8C8), glm::smoothstep(0.25F, 0.55F, depth)) *
           white(glm::smoothstep(0.0F, 0.12F, depth));
}

glm::vec4 beam(glm::vec2 point) {
    return white(std::pow((1.0F - std::abs(point.x)) * (1.0F + point.y) / 2.0F, 2.0F) *
                 glm::smoothstep(0.0F, 0.15F, 1.0F - point.y));
}

glm::vec4 ring(glm::vec2 point) {
    const float radius = glm::length(point);
    return white(std::pow(radius, 7.0F) * (1.0F - glm::smoothstep(0.92F, 1.0F, radius)) * 1.5F);
}

glm::vec4 slash(glm::vec2 point) {
    const float angle = heading_of(point);
    const float body =
        glm::smoothstep(-1.7F, 0.9F, angle) * (1.0F - glm::smoothstep(0.9F, 1.3F, angle));
    const float radius = glm::length(point);
    return white(body * std::pow(glm::smoothstep(0.95F - 0.45F * body, 0.95F, radius), 2.0F) *
                 (1.0F - glm::smoothstep(0.93F, 0.98F, radius)));
}

// `foot` is the height of its lower edge.
xgfx::Mesh card(xgfx::Billboard billboard, float foot) {
    const xgfx::Tile tile{
        .positions = {{-0.5F, foot, 0}, {0.5F, foot, 0}, {0.5F, foot + 1, 0}, {-0.5F, foot + 1, 0}},
        .indices = {0, 1, 2, 0, 2, 3},
        .uv0 = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    return xgfx::Mesh({.tiles = {tile}, .billboard = billboard});
}

}  // namespace

Effects::Effects(xgfx::Scene& scene) : scene_(&scene) {
    const auto add_pool = [&](const xgfx::Mesh& mesh, glm::vec4 (*texture)(glm::vec2), int size) {
        const auto look = static_cast<Look>(pools_.size());
        // A flame that added its light to the ground's would be bleached by the tone curve.
        const bool covers = look == Look::smoke || look == Look::flame;
        const xgfx::Material material = scene.add_material(
            {.color_map = {.image =
                               paint(64, [&](glm::vec2 uv) { return texture(2.0F * uv - 1.0F); }),
                           .sampler = {.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp}},
             .shading = xgfx::Shading::unlit,
             .alpha_mode = covers ? xgfx::AlphaMode::blended : xgfx::AlphaMode::additive,
             .sort_offset = look == Look::flame ? 0.5F : 0.0F});
        pools_.push_back({mesh, material});
        for (int index = 0; index < size; ++index) {
            pools_.back().slots.push_back({add(look, white(1.0F), {})});
            scene.set_visible(pools_.back().slots.back().node, false);
        }
    };
    const xgfx::Mesh centered = card(xgfx::Billboard::full, -0.5F);
    const xgfx::Mesh standing = card(xgfx::Billboard::upright, 0.0F);
    add_pool(centered, glow, 256);
    add_pool(centered, smoke, 64);
    add_pool(standing, flame, 1);
    add_pool(standing, beam, 1);
    add_pool(xgfx::plane_mesh(), ring, 8);
    add_pool(xgfx::plane_mesh(), slash, 8);
}

xgfx::Node Effects::add(Look look, const glm::vec4& color, const xgfx::Placement& placement) {
    const Pool& pool = pools_.at(static_cast<std::size_t>(look));
    const xgfx::Node node = scene_->add(pool.mesh, pool.material, placement);
    scene_->set_tint(node, color);
    scene_->set_casts_shadow(node, false);
    return node;
}

void Effects::emit(const Particle& particle) {
    Pool& pool = pools_.at(static_cast<std::size_t>(particle.look));
    Slot& slot = pool.slots[pool.next++ % pool.slots.size()];
    slot.particle = particle;
    slot.age = 0.0F;
    scene_->set_visible(slot.node, true);
}

void Effects::burst(Particle particle, int count, float speed) {
    const Particle first = particle;
    for (int index = 0; index < count; ++index) {
        const glm::vec2 sideways = random_.in_disc(speed);
        particle.velocity = first.velocity + raised(sideways, random_.between(-0.5F, 0.5F) * speed);
        particle.seconds = first.seconds * random_.between(0.6F, 1.2F);
        emit(particle);
    }
}

void Effects::update(float seconds) {
    for (Pool& pool : pools_) {
        for (auto& [node, particle, age] : pool.slots) {
            if (age >= particle.seconds) {
                continue;
            }
            age += seconds;
            particle.velocity.y -= particle.gravity * seconds;
            particle.position += particle.velocity * seconds;
            const float share = std::min(age / particle.seconds, 1.0F);
            const float size = glm::mix(particle.size.x, particle.size.y, share);
            scene_->set_transform(
                node, {particle.position, facing(particle.heading + particle.spin * age),
                       glm::vec3(size)});
            scene_->set_tint(node, particle.color * white(1.0F - share * share));
            scene_->set_visible(node, share < 1.0F);
        }
    }
}

}  // namespace adventure
