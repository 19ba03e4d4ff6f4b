#include "particles/sprite_instances.hpp"

namespace xgfx::detail {
namespace {

// Each key takes two vectors: its time and its value. The last key is repeated to fill the array.
template <typename Value>
void pack_keys(const LifeCurve<Value>& curve, std::span<glm::vec4> vectors) {
    for (std::size_t index = 0; 2 * index < vectors.size(); ++index) {
        const LifeKey<Value> key = curve.empty() ? LifeKey<Value>{0.0F, Value(1.0F)}
                                                 : curve[std::min(index, curve.size() - 1)];
        vectors[2 * index] = glm::vec4(key.at);
        vectors[2 * index + 1] = glm::vec4(key.value);
    }
}

}  // namespace

mingl::VertexFormat SpriteInstances::format() {
    using mingl::Attribute;
    static_assert(sizeof(Instance) == 36);
    return {{Attribute::custom0, 1, mingl::Scalar::uint32},
            {Attribute::custom1, 4},
            {Attribute::custom2, 4}};
}

bool SpriteInstances::can_show(const EmitterDesc& emitter) {
    return trail_segments(emitter) == 0 && emitter.stretch == 0.0F &&
           std::max(emitter.size_over_life.size(), emitter.color_over_life.size()) <= max_keys;
}

void SpriteInstances::build(const QuadRequest& request, std::uint32_t node) {
    const ParticleSystem& system = request.system;
    const QuadLayout layout(request);
    set_uniforms(request, layout);
    const bool is_sorted = !system.desc().additive;
    if (is_sorted) {
        sort_back_to_front(request, layout);
    }
    const std::span<const Particle> particles = system.particles();
    const std::span<const ParticleLooks> all_looks = system.looks();
    const std::span<const glm::vec4> points = system.points();
    instances_.clear();
    instances_.reserve(system.capacity());
    Instance* instances = instances_.extend(particles.size());
    for (std::size_t place = 0; place < particles.size(); ++place) {
        const std::size_t index = is_sorted ? order_[place].value : place;
        const ParticleLooks& looks = all_looks[index];
        const auto age = static_cast<float>(particles[index].age);
        const float life = age / particles[index].lifetime;
        instances[place] = {node,
                            points[index],
                            particles[index].size,
                            life,
                            looks.angle + looks.spin * age,
                            looks.color_share,
                            static_cast<float>(layout.frame_of(looks, age, life))};
    }
}

void SpriteInstances::sort_back_to_front(const QuadRequest& request, const QuadLayout& layout) {
    order_.clear();
    order_.reserve(request.system.capacity());
    const std::span<const glm::vec4> points = request.system.points();
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        order_.push_back({xcore::sort_key(layout.in_view(points[index]).z), index});
    }
    spare_.resize(order_.capacity());
    xcore::radix_sort(order_, spare_);
}

void SpriteInstances::set_uniforms(const QuadRequest& request, const QuadLayout& layout) {
    const EmitterDesc& emitter = request.system.desc();
    pack_keys(emitter.size_over_life, size_keys_);
    pack_keys(emitter.color_over_life, color_keys_);
    uniforms_ = {{"u_sprite_to_view", layout.to_view},
                 {"u_sprite_origin", layout.origin},
                 {"u_sprite_offset", layout.offset},
                 {"u_sprite_node", layout.node},
                 {"u_sprite_node_scale", layout.node_scale},
                 {"u_sprite_size_scale", layout.size_scale},
                 {"u_sprite_right", emitter.flat ? layout.level_right : glm::vec3(1, 0, 0)},
                 {"u_sprite_front", emitter.flat ? layout.level_normal : glm::vec3(0, 0, 1)},
                 {"u_sprite_lean", emitter.flat ? 0.0F : 1.0F},
                 {"u_sprite_size_keys", size_keys_},
                 {"u_sprite_color_keys", color_keys_},
                 {"u_sprite_color", emitter.color},
                 {"u_sprite_other_color", emitter.other_color.value_or(emitter.color)},
                 {"u_sprite_brightest", request.brightest},
                 {"u_sprite_additive", emitter.additive ? 1 : 0},
                 {"u_sprite_softness", has_soft_edges(emitter) ? emitter.softness : 0.0F},
                 {"u_sprite_near_plane", request.camera.near_plane},
                 {"u_sprite_columns", layout.sheet.columns},
                 {"u_sprite_cell", glm::vec4(layout.cell, layout.inset)}};
}

}  // namespace xgfx::detail
