#include "adventure/effects.hpp"

#include "adventure/components.hpp"
#include "adventure/sculpt.hpp"

namespace adventure {
namespace {

using xgfx::EmitterDesc;

// Each shape gives the opacity at a point from -1 to 1, with Y down.

float ring_shape(glm::vec2 point) {
    const float radius = glm::length(point);
    return std::pow(radius, 7.0F) * (1.0F - glm::smoothstep(0.92F, 1.0F, radius)) * 1.5F;
}

float slash_shape(glm::vec2 point) {
    const float angle = heading_of(point);
    const float body =
        glm::smoothstep(-1.7F, 0.9F, angle) * (1.0F - glm::smoothstep(0.9F, 1.3F, angle));
    const float radius = glm::length(point);
    return body * std::pow(glm::smoothstep(0.95F - 0.45F * body, 0.95F, radius), 2.0F) *
           (1.0F - glm::smoothstep(0.93F, 0.98F, radius));
}

float blot_shape(glm::vec2 point) {
    const float ragged = 0.2F * noise(3.0F * point, 1) + 0.1F * noise(8.0F * point, 2);
    return 1.0F - glm::smoothstep(0.4F, 0.72F, glm::length(point) + ragged);
}

float crack_shape(glm::vec2 point) {
    const float radius = glm::length(point);
    const float rays = 7.0F * heading_of(point) / turn + 0.25F * noise(5.0F * point, 3);
    const float to_ray = std::abs(glm::fract(rays) - 0.5F) * radius;
    return 1.0F - glm::smoothstep(0.0F, 0.04F, to_ray - 0.12F * (0.65F - radius));
}

mingl::Image stencil(float (*shape)(glm::vec2)) {
    return paint(64, [shape](glm::vec2 uv) { return glm::vec4(1, 1, 1, shape(2.0F * uv - 1.0F)); });
}

// A colour that is brighter than white blooms.
glm::vec4 bright(std::uint32_t color, float gain) {
    return {glm::vec3(mingl::srgb(color)) * gain, 1.0F};
}

// Points of light that fly apart. With gravity they are drawn out into sparks.
EmitterDesc motes(const glm::vec4& color, float size, float seconds, float speed,
                  float gravity = 0.0F) {
    return {.lifetime = {0.6F * seconds, 1.2F * seconds},
            .speed = {0.4F * speed, speed},
            .spread = gravity > 0.0F ? 1.2F : 2.2F,
            .gravity = up(-gravity),
            .size = {0.6F * size, size},
            .size_over_life = {{0.0F, 1.0F}, {1.0F, 0.2F}},
            .color = color,
            .color_over_life = {{0.5F, glm::vec4(1.0F)}, {1.0F, {1, 1, 1, 0}}},
            .stretch = gravity > 0.0F ? 0.05F : 0.0F,
            .additive = true,
            .softness = 0.0F};
}

EmitterDesc puffs(const glm::vec4& color, float size, float seconds, float speed) {
    return {.lifetime = {0.7F * seconds, 1.2F * seconds},
            .speed = {0.5F * speed, speed},
            .spread = 1.5F,
            .gravity = up(1.0F),
            .drag = 2.0F,
            .size = size,
            .size_over_life = {{0.0F, 0.45F}, {1.0F, 1.0F}},
            .color = color,
            .angle = {0.0F, turn},
            .sprite = xgfx::Sprite::puff};
}

// A level picture, whose size goes from `first` to `last`.
EmitterDesc ripple(const mingl::Image& image, const glm::vec4& color, float first, float last,
                   float seconds) {
    return {.lifetime = seconds,
            .speed = 0.0F,
            .size = 1.0F,
            .size_over_life = {{0.0F, first}, {1.0F, last}},
            .color = color,
            .image = image,
            .flat = true,
            .additive = true};
}

}  // namespace

Effects::Effects(xgfx::Scene& scene)
    : scene_(&scene), ring_(stencil(ring_shape)), blot_(stencil(blot_shape)) {
    const auto add = [&](int count, EmitterDesc desc) {
        desc.rate = 0.0F;
        sources_.push_back({scene.add_emitter(desc), count});
    };
    EmitterDesc slash = ripple(stencil(slash_shape), bright(0xD0ECFF, 2.0F), 1.7F * Hero::reach,
                               2.1F * Hero::reach, 0.25F);
    slash.spin = 5.0F;
    slash.local_space = true;  // It then turns with its node.

    // These are in the order of `Effect`.
    add(14, motes(bright(0xFFC860, 5.0F), 0.16F, 0.5F, 6.0F, 12.0F));
    add(14, motes(bright(0xFF3020, 4.0F), 0.2F, 0.5F, 6.0F, 12.0F));
    add(24, motes(bright(0xFFE090, 4.0F), 0.3F, 0.8F, 3.0F));
    add(160, motes(bright(0xFFD060, 5.0F), 0.25F, 2.4F, 6.5F, 3.0F));
    add(2, motes(bright(0xD850FF, 3.0F), 0.6F, 0.3F, 0.7F));
    add(20, motes(bright(0xD850FF, 4.0F), 0.35F, 0.6F, 3.0F));
    add(1, ripple(ring_, bright(0xFFC080, 1.5F), 1.0F, 4.5F, 0.35F));
    add(12, puffs(mingl::srgb(0xB8A890, 0.6F), 1.8F, 1.0F, 4.0F));
    add(1, puffs(mingl::srgb(0xD8C8A8, 0.45F), 0.9F, 0.55F, 0.4F));
    add(8, puffs(mingl::srgb(0x9888B8, 0.7F), 1.6F, 0.9F, 2.0F));
    add(1, ripple(ring_, bright(0xA0FFC0, 1.0F), 1.3F, 0.3F, 0.5F));
    add(1, slash);

    const std::array<xgfx::DecalDesc, 2> looks{
        {{.color = mingl::srgb(0x481838, 0.75F), .image = blot_, .roughness = 0.4F},
         {.color = mingl::srgb(0x181414, 0.85F), .image = stencil(crack_shape)}}};
    for (std::size_t kind = 0; kind < looks.size(); ++kind) {
        for (xgfx::Node& decal : marks_.at(kind).decals) {
            decal = scene.add_decal(looks.at(kind));
            scene.set_visible(decal, false);
        }
    }
}

void Effects::play(Effect effect, const glm::vec3& position, float heading) {
    const Source& source = sources_.at(static_cast<std::size_t>(effect));
    scene_->set_transform(source.emitter, {position, facing(heading)});
    scene_->burst(source.emitter, source.count);
}

void Effects::leave(Mark mark, const glm::vec3& position, float size) {
    Marks& marks = marks_.at(static_cast<std::size_t>(mark));
    const xgfx::Node decal = marks.decals.at(marks.next++ % marks.decals.size());
    scene_->set_transform(decal, {position, facing(random_.between(0.0F, turn)), {size, 1, size}});
    scene_->set_visible(decal, true);
}

xgfx::Node Effects::add_flames(const xgfx::Placement& placement) {
    EmitterDesc flames = xgfx::fire_emitter();
    flames.rate = 60.0F;
    flames.prewarm = true;
    flames.speed = {1.2F, 1.9F};
    flames.size = {0.3F, 0.5F};
    flames.color = {2.6F, 2.0F, 1.0F, 1.0F};
    flames.local_space = true;  // They stay on a torch that is carried at a run.
    const xgfx::Node node = scene_->add_emitter(flames, placement);

    EmitterDesc embers = motes(bright(0xFF9028, 5.0F), 0.12F, 1.4F, 1.8F);
    embers.rate = 5.0F;
    embers.prewarm = true;
    embers.spread = 0.3F;
    embers.turbulence = 0.6F;
    scene_->add_emitter(embers, {.position = up(0.5F), .parent = node});
    return node;
}

void Effects::add_soot(const glm::vec3& position, float size) {
    scene_->add_decal(
        {.size = {size, 0.6F, size}, .color = mingl::srgb(0x14100C, 0.7F), .image = blot_},
        {position, facing(random_.between(0.0F, turn))});
}

void Effects::add_halo(const glm::vec4& color, xgfx::Node treasure) {
    scene_->add_emitter({.rate = 2.0F,
                         .prewarm = true,
                         .lifetime = 1.5F,
                         .speed = 0.0F,
                         .size = 1.1F,
                         .color = color * glm::vec4(1, 1, 1, 0.25F),
                         .additive = true,
                         .local_space = true},
                        {.parent = treasure});
}

void Effects::add_beacon(const glm::vec4& color, xgfx::Node place) {
    EmitterDesc rings = ripple(ring_, color, 1.6F, 2.8F, 2.0F);
    rings.rate = 1.0F;
    rings.prewarm = true;
    scene_->add_emitter(rings, {.position = up(0.16F), .parent = place});
    scene_->add_emitter({.rate = 14.0F,
                         .prewarm = true,
                         .shape = xgfx::EmitterShape::ring,
                         .shape_size = glm::vec3(1.5F),
                         .speed = {1.2F, 2.4F},
                         .spread = 0.0F,
                         .size = {0.06F, 0.12F},
                         .color = color * glm::vec4(4, 4, 4, 1),
                         .stretch = 0.4F,
                         .additive = true},
                        {.parent = place});
}

}  // namespace adventure
