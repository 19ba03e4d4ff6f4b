// A sprite and a trail are both strips, whose vertices come in pairs. They are laid out in the
// camera's space, where the eye is at the origin and looks down -Z. Normals lean outwards, so that
// light falls on a sprite as on a ball.

#include "particles/particle_quads.hpp"

#include "particles/sprites.hpp"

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

glm::vec3 unit_or(const glm::vec3& vector, const glm::vec3& otherwise) {
    const float square = glm::dot(vector, vector);
    return square > 1e-14F ? vector / std::sqrt(square) : otherwise;
}

/// What all vertices of one particle share.
struct ParticleLook {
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
        : request_(&request),
          desc_(&request.system.desc()),
          tile_(&tile),
          sheet_(sprite_sheet(*desc_)),
          frames_(sheet_.frames.value_or(sheet_.columns * sheet_.rows)),
          to_view_(glm::transpose(request.camera_axes)),
          node_(to_view_ * (request.world.position() - request.camera.position)),
          node_scale_(glm::length(request.world.column(0)), glm::length(request.world.column(1)),
                      glm::length(request.world.column(2))),
          origin_(request.camera.position) {
        if (desc_->local_space) {
            to_view_ *= glm::mat3(xcore::to_mat4(request.world));
            origin_ = glm::vec3(0.0F);
            offset_ = node_;
            size_scale_ = largest_scale(request.world);
        }
        level_right_ = glm::normalize(to_view_[0]);
        level_normal_ = unit_or(glm::cross(to_view_[2], to_view_[0]), {0, 1, 0});
        // A frame runs between the centres of its outermost texels, or its neighbours would show.
        cell_ = 1.0F / glm::vec2(sheet_.columns, sheet_.rows);
        inset_ = 0.5F / glm::vec2(sprite_image(*desc_).size());
        extent_ = cell_ - 2.0F * inset_;
    }

    /// Returns its Z.
    [[gnu::flatten]] float add_particle(std::size_t index) {
        const Particle& particle = request_->system.particles()[index];
        const glm::vec4& point = request_->system.points()[index];
        const auto age = static_cast<float>(particle.age);
        const float life = age / particle.lifetime;
        const float size =
            particle.size * point.w * size_scale_ * value_at(desc_->size_over_life, life);
        ParticleLook look{glm::mix(desc_->color, desc_->other_color.value_or(desc_->color),
                                   particle.color_share) *
                              value_at(desc_->color_over_life, life),
                          0.5F * size, frame_corner(particle, age, life),
                          1.0F / std::max(size * desc_->softness, 1e-6F)};
        look.color = displayable(look.color);
        const glm::vec3 head = in_view(point);
        if (desc_->trail.seconds > 0.0F) {
            add_trail(index, head, look);
        }
        add_sprite(index, head, particle.angle + particle.spin * age, look);
        return head.z;
    }

private:
    [[nodiscard]] glm::vec3 in_view(const glm::vec4& point) const {
        return to_view_ * (glm::vec3(point) - origin_) + offset_;
    }

    // Where light adds up, alpha can make up for some of the dimming.
    [[nodiscard]] glm::vec4 displayable(glm::vec4 color) const {
        const float peak = std::max({color.r, color.g, color.b});
        if (peak > request_->brightest) {
            const float excess = peak / request_->brightest;
            color = {glm::vec3(color) / excess, desc_->additive ? color.a * excess : color.a};
        }
        return {glm::vec3(color), std::min(color.a, 1.0F)};
    }

    [[nodiscard]] glm::vec2 frame_corner(const Particle& particle, float age, float life) const {
        if (frames_ == 1) {
            return inset_;
        }
        const auto frames = static_cast<float>(frames_);
        const float played = sheet_.frames_per_second ? age * *sheet_.frames_per_second
                                                      : std::min(life * frames, frames - 1.0F);
        const float first = sheet_.random_start ? particle.frame_share * frames : 0.0F;
        const auto frame = static_cast<int>(
            (static_cast<std::int64_t>(first) + static_cast<std::int64_t>(played)) % frames_);
        return glm::vec2(glm::ivec2(frame % sheet_.columns, frame / sheet_.columns)) * cell_ +
               inset_;
    }

    // The way that a strip at `point` faces.
    [[nodiscard]] glm::vec3 facing(const glm::vec3& point) const {
        if (desc_->flat) {
            return level_normal_;
        }
        const bool perspective = request_->camera.projection == Projection::perspective;
        return perspective ? unit_or(-point, {0, 0, 1}) : glm::vec3(0, 0, 1);
    }

    void add_sprite(std::size_t index, const glm::vec3& head, float angle, ParticleLook look) {
        glm::vec3 front = desc_->flat ? level_normal_ : glm::vec3(0, 0, 1);
        glm::vec3 right = desc_->flat ? level_right_ : glm::vec3(1, 0, 0);
        glm::vec3 tail = head;
        if (desc_->stretch > 0.0F) {
            tail = in_view(request_->system.tails()[index]);
            front = facing(head);
            right = unit_or(glm::cross(head - tail, front), right);
        } else if (angle != 0.0F) {
            right = right * std::cos(angle) + glm::cross(front, right) * std::sin(angle);
        }
        float opacity = 1.0F;
        if (has_soft_edges(*desc_)) {
            opacity =
                std::clamp((-head.z - request_->camera.near_plane) * look.hardness, 0.0F, 1.0F);
        }
        // What is clear should cost no pixels.
        const float radius = opacity * look.color.a > 0.0F ? look.radius : 0.0F;
        const glm::vec3 up = glm::cross(front, right);
        const glm::vec3 lean = desc_->flat ? glm::vec3(0.0F) : up;
        add_rung({head + up * radius, right, radius, front + lean, 0.0F, opacity}, look);
        add_rung({tail - up * radius, right, radius, front - lean, 1.0F, opacity}, look);
    }

    // It shows the line across the middle of the particle's frame.
    void add_trail(std::size_t index, const glm::vec3& head, const ParticleLook& look) {
        const std::size_t segments = trail_segments(*desc_);
        glm::vec3 before = head;
        glm::vec3 point = head;
        glm::vec3 right(0.0F);
        for (std::size_t joint = 0; joint <= segments; ++joint) {
            const glm::vec3 after =
                in_view(request_->system.points(std::min(joint + 1, segments))[index]);
            const glm::vec3 front = facing(point);
            right = unit_or(glm::cross(before - after, front), right);
            const float left = 1.0F - static_cast<float>(joint) / static_cast<float>(segments);
            add_rung({point, right, look.radius * desc_->trail.width * std::sqrt(left), front, 0.5F,
                      left},
                     look);
            before = std::exchange(point, after);
        }
    }

    void add_rung(const Rung& rung, const ParticleLook& look) {
        const auto put = [at = vertices_](auto& array, const auto& left, const auto& right) {
            auto* pair = &array[at];
            pair[0] = left;
            pair[1] = right;
        };
        const glm::vec3 center = (rung.center - node_) * to_tile_;
        const glm::vec3 across = rung.right * rung.half_width * to_tile_;
        put(tile_->positions, center - across, center + across);
        if (desc_->lit) {
            const glm::vec3 lean = desc_->flat ? glm::vec3(0.0F) : rung.right;
            put(tile_->normals, (rung.normal - lean) * node_scale_,
                (rung.normal + lean) * node_scale_);
        }
        const glm::vec4 color(look.color.r, look.color.g, look.color.b,
                              look.color.a * rung.opacity);
        put(tile_->colors, color, color);
        const float v = look.first_uv.y + rung.v * extent_.y;
        put(tile_->uv0, glm::vec2(look.first_uv.x, v), glm::vec2(look.first_uv.x + extent_.x, v));
        if (request_->with_softness) {
            put(tile_->uv1, glm::vec2(look.hardness), glm::vec2(look.hardness));
        }
        vertices_ += 2;
    }

    const QuadRequest* request_;
    const EmitterDesc* desc_;
    Tile* tile_;
    SpriteSheet sheet_;
    int frames_;
    glm::vec2 cell_{};
    glm::vec2 inset_{};
    glm::vec2 extent_{};
    glm::mat3 to_view_;
    glm::vec3 node_;
    glm::vec3 node_scale_;
    glm::vec3 to_tile_ = 1.0F / node_scale_;
    glm::vec3 origin_;
    glm::vec3 offset_{0.0F};
    float size_scale_ = 1.0F;
    glm::vec3 level_right_{};
    glm::vec3 level_normal_{};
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
