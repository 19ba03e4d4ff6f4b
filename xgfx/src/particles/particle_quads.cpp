// A sprite and a trail are both strips, whose vertices come in pairs. Normals lean outwards, so
// that light falls on a sprite as on a ball. sprite.vert.glsl must agree with this on plain
// sprites.

#include "particles/particle_quads.hpp"

namespace xgfx::detail {
namespace {

template <typename Value>
Value value_at(const LifeCurve<Value>& curve, float life) {
    if (curve.empty()) {
        return Value(1.0F);
    }
    const auto next = std::ranges::find_if(curve, [life](auto& key) { return key.at > life; });
    if (next == curve.begin() || next == curve.end()) {
        return next == curve.end() ? curve.back().value : next->value;
    }
    const LifeKey<Value>& last = next[-1];
    return glm::mix(last.value, next->value, (life - last.at) / (next->at - last.at));
}

/// What all vertices of one particle share.
struct StripStyle {
    glm::vec4 color;
    float radius;
    glm::vec2 first_uv;  ///< The top left of its frame.
    float hardness;      ///< One over the metres in which it fades.
};

/// A cut across a strip.
struct Rung {
    glm::vec3 center;
    glm::vec3 right;  ///< Of unit length.
    float half_width;
    glm::vec3 normal;  ///< In its middle.
    float v;           ///< From 0 at the frame's top to 1 at its bottom.
    float opacity;
};

class StripWriter {
public:
    StripWriter(const QuadRequest& request, Tile& tile)
        : request_(&request), desc_(&request.system.desc()), tile_(&tile), layout_(request) {}

    /// Returns its Z.
    [[gnu::flatten]] float add_particle(std::size_t index) {
        const Particle& particle = request_->system.particles()[index];
        const ParticleLooks& looks = request_->system.looks()[index];
        const glm::vec4& point = request_->system.points()[index];
        const auto age = static_cast<float>(particle.age);
        const float life = age / particle.lifetime;
        const float size =
            particle.size * layout_.size_scale * value_at(desc_->size_over_life, life);
        StripStyle style{
            glm::mix(desc_->color, desc_->other_color.value_or(desc_->color), looks.color_share) *
                value_at(desc_->color_over_life, life),
            0.5F * size, frame_corner(layout_.frame_of(looks, age, life)),
            1.0F / std::max(size * desc_->softness, 1e-6F)};
        style.color = displayable(style.color);
        const glm::vec3 head = layout_.in_view(point);
        if (desc_->trail.seconds > 0.0F) {
            add_trail(index, head, style);
        }
        add_sprite(index, head, looks.angle + looks.spin * age, style);
        return head.z;
    }

private:
    // Where light adds up, alpha can make up for some of the dimming.
    [[nodiscard]] glm::vec4 displayable(glm::vec4 color) const {
        const float peak = std::max({color.r, color.g, color.b});
        if (peak > request_->brightest) {
            const float excess = peak / request_->brightest;
            color = {glm::vec3(color) / excess, desc_->additive ? color.a * excess : color.a};
        }
        return {glm::vec3(color), std::min(color.a, 1.0F)};
    }

    [[nodiscard]] glm::vec2 frame_corner(int frame) const {
        const int columns = layout_.sheet.columns;
        return glm::vec2(glm::ivec2(frame % columns, frame / columns)) * layout_.cell +
               layout_.inset;
    }

    // The way that a strip at `point` faces.
    [[nodiscard]] glm::vec3 facing(const glm::vec3& point) const {
        if (desc_->flat) {
            return layout_.level_normal;
        }
        const bool perspective = request_->camera.projection == Projection::perspective;
        return perspective ? unit_or(-point, {0, 0, 1}) : glm::vec3(0, 0, 1);
    }

    void add_sprite(std::size_t index, const glm::vec3& head, float angle, StripStyle style) {
        glm::vec3 front = desc_->flat ? layout_.level_normal : glm::vec3(0, 0, 1);
        glm::vec3 right = desc_->flat ? layout_.level_right : glm::vec3(1, 0, 0);
        glm::vec3 tail = head;
        if (desc_->stretch > 0.0F) {
            tail = layout_.in_view(request_->system.tails()[index]);
            front = facing(head);
            right = unit_or(glm::cross(head - tail, front), right);
        } else if (angle != 0.0F) {
            right = right * std::cos(angle) + glm::cross(front, right) * std::sin(angle);
        }
        float opacity = 1.0F;
        if (has_soft_edges(*desc_)) {
            opacity =
                std::clamp((-head.z - request_->camera.near_plane) * style.hardness, 0.0F, 1.0F);
        }
        // What is clear should cost no pixels.
        const float radius = opacity * style.color.a > 0.0F ? style.radius : 0.0F;
        const glm::vec3 up = glm::cross(front, right);
        const glm::vec3 lean = desc_->flat ? glm::vec3(0.0F) : up;
        add_rung({head + up * radius, right, radius, front + lean, 0.0F, opacity}, style);
        add_rung({tail - up * radius, right, radius, front - lean, 1.0F, opacity}, style);
    }

    // It shows the line across the middle of the particle's frame.
    void add_trail(std::size_t index, const glm::vec3& head, const StripStyle& style) {
        const std::size_t segments = trail_segments(*desc_);
        glm::vec3 before = head;
        glm::vec3 point = head;
        glm::vec3 right(0.0F);
        for (std::size_t joint = 0; joint <= segments; ++joint) {
            const glm::vec3 after =
                layout_.in_view(request_->system.points(std::min(joint + 1, segments))[index]);
            const glm::vec3 front = facing(point);
            right = unit_or(glm::cross(before - after, front), right);
            const float left = 1.0F - static_cast<float>(joint) / static_cast<float>(segments);
            add_rung({point, right, style.radius * desc_->trail.width * std::sqrt(left), front,
                      0.5F, left},
                     style);
            before = std::exchange(point, after);
        }
    }

    void add_rung(const Rung& rung, const StripStyle& style) {
        const auto put = [at = vertices_](auto& array, const auto& left, const auto& right) {
            auto* pair = &array[at];
            pair[0] = left;
            pair[1] = right;
        };
        const glm::vec3 center = (rung.center - layout_.node) * to_tile_;
        const glm::vec3 across = rung.right * rung.half_width * to_tile_;
        put(tile_->positions, center - across, center + across);
        if (desc_->lit) {
            const glm::vec3 lean = desc_->flat ? glm::vec3(0.0F) : rung.right;
            put(tile_->normals, (rung.normal - lean) * layout_.node_scale,
                (rung.normal + lean) * layout_.node_scale);
        }
        const glm::vec4 color(style.color.r, style.color.g, style.color.b,
                              style.color.a * rung.opacity);
        put(tile_->colors, color, color);
        const float v = style.first_uv.y + rung.v * layout_.extent.y;
        put(tile_->uv0, glm::vec2(style.first_uv.x, v),
            glm::vec2(style.first_uv.x + layout_.extent.x, v));
        if (request_->with_softness) {
            put(tile_->uv1, glm::vec2(style.hardness), glm::vec2(style.hardness));
        }
        vertices_ += 2;
    }

    const QuadRequest* request_;
    const EmitterDesc* desc_;
    Tile* tile_;
    QuadLayout layout_;
    glm::vec3 to_tile_ = 1.0F / layout_.node_scale;
    std::size_t vertices_ = 0;
};

std::size_t vertices_per_particle(std::size_t segments) {
    return segments > 0 ? 6 + 2 * segments : 4;
}

// Writes the triangles of one particle's trail and sprite, and returns their end.
std::uint32_t* list_quads(std::size_t particle, std::size_t segments, std::uint32_t* indices) {
    const auto join_rungs = [&indices](std::size_t first) {
        const auto corner = static_cast<std::uint32_t>(first);
        const std::array quad{corner, corner + 2, corner + 3, corner, corner + 3, corner + 1};
        indices = std::ranges::copy(quad, indices).out;
    };
    const std::size_t vertices = vertices_per_particle(segments);
    for (std::size_t segment = 0; segment < segments; ++segment) {
        join_rungs(particle * vertices + 2 * segment);
    }
    join_rungs((particle + 1) * vertices - 4);
    return indices;
}

// With memory for all that the system has room for, so that a steady frame allocates nothing.
void resize_for(const QuadRequest& request, Tile& tile) {
    const auto resize = [&request](auto& array, std::size_t per_particle) {
        array.reserve(request.system.capacity() * per_particle);
        array.resize(request.system.particles().size() * per_particle);
    };
    const std::size_t segments = trail_segments(request.system.desc());
    const std::size_t vertices = vertices_per_particle(segments);
    resize(tile.positions, vertices);
    resize(tile.normals, vertices);
    resize(tile.colors, vertices);
    resize(tile.uv0, vertices);
    resize(tile.uv1, request.with_softness ? vertices : 0);
    resize(tile.indices, 6 * (1 + segments));
}

}  // namespace

// Only the indices are sorted, so that particles are read and vertices are written in one sweep.
void ParticleQuads::build(const QuadRequest& request, Tile& tile) {
    resize_for(request, tile);
    StripWriter writer(request, tile);
    const std::span<const glm::vec4> points = request.system.points();
    order_.clear();
    order_.reserve(request.system.capacity());
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        order_.push_back({xcore::sort_key(writer.add_particle(index)), index});
    }
    if (!request.system.desc().additive) {
        spare_.resize(order_.capacity());
        xcore::radix_sort(order_, spare_);
    }
    const std::size_t segments = trail_segments(request.system.desc());
    std::uint32_t* indices = tile.indices.data();
    for (const xcore::SortItem& item : order_) {
        indices = list_quads(item.value, segments, indices);
    }
}

}  // namespace xgfx::detail
