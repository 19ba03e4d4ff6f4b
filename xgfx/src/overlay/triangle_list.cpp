#include "overlay/triangle_list.hpp"

#include <mingl/texture.hpp>

#include <algorithm>
#include <numbers>

namespace xgfx::detail {
namespace {

// A convex polygon of four corners gains at most one at each side of a rectangle. The rest is room
// for what rounding may add.
struct ClippedPolygon {
    std::array<OverlayVertex, 16> corners{};
    std::size_t count = 0;

    void add(const OverlayVertex& corner) {
        corners[std::min(count, corners.size() - 1)] = corner;
        count = std::min(count + 1, corners.size());
    }

    // One step of Sutherland and Hodgman's "Reentrant Polygon Clipping" (1974).
    [[nodiscard]] ClippedPolygon cut(int axis, float limit, float side) const {
        ClippedPolygon kept;
        for (std::size_t index = 0; index < count; ++index) {
            const OverlayVertex& from = corners[index];
            const OverlayVertex& to = corners[(index + 1) % count];
            const float before = side * (from.position[axis] - limit);
            const float after = side * (to.position[axis] - limit);
            if (before >= 0.0F) {
                kept.add(from);
            }
            if (before * after < 0.0F) {
                const float share = before / (before - after);
                kept.add({glm::mix(from.position, to.position, share),
                          glm::mix(from.uv, to.uv, share), glm::mix(from.color, to.color, share)});
            }
        }
        return kept;
    }
};

// An outline of a box, that far inside it.
struct BoxRing {
    float inset;
    glm::vec4 color;
};

// Returns how many of `rings` it has filled, from the outside in.
std::size_t rings_of_box(const OverlayBoxOptions& options, std::array<BoxRing, 5>& rings) {
    const bool has_edge = options.edge_width > 0.0F;
    const glm::vec4 rim = has_edge ? options.edge : options.color;
    const auto faded = [&rim](float share) { return glm::vec4(glm::vec3(rim), rim.a * share); };
    const float half = std::max(options.blur, 1.0F) / 2.0F;
    std::size_t count = 0;
    rings[count++] = {-half, faded(0.0F)};
    if (options.blur > 1.0F) {
        rings[count++] = {-half / 2.0F, faded(0.12F)};
    }
    rings[count++] = {half, rim};
    if (has_edge && options.edge_width - 0.5F > half) {
        rings[count++] = {options.edge_width - 0.5F, rim};
    }
    if (has_edge) {
        rings[count++] = {std::max(options.edge_width + 0.5F, half), options.color};
    }
    return count;
}

}  // namespace

void TriangleList::use(const mingl::Sampled& map, bool depth_test) {
    if (map.texture != texture() || map.sampler != batches_.back().map.sampler ||
        depth_test != batches_.back().depth_test) {
        batches_.push_back({map, depth_test, vertices_.size()});
    }
}

const mingl::Texture* TriangleList::texture() const {
    return batches_.empty() ? nullptr : batches_.back().map.texture;
}

void TriangleList::add_quad(glm::vec2 position, glm::vec2 size, const glm::vec4& color,
                            glm::vec2 uv_top_left, glm::vec2 uv_bottom_right) {
    const auto corner = [&](glm::vec2 share) {
        return OverlayVertex{
            {position + size * share, 0.0F}, glm::mix(uv_top_left, uv_bottom_right, share), color};
    };
    add_corners({corner({0, 0}), corner({0, 1}), corner({1, 1}), corner({1, 0})});
}

void TriangleList::add_line(const glm::vec3& from, const glm::vec3& to, glm::vec4 color,
                            float width) {
    const glm::vec2 along(to - from);
    const float length = glm::length(along);
    if (length == 0.0F) {
        return;
    }
    const glm::vec3 across = glm::vec3(-along.y, along.x, 0.0F) / length;
    color.a *= std::min(width, 1.0F);
    const glm::vec4 clear(glm::vec3(color), 0.0F);
    const auto add_band = [&](float inner, float outer, const glm::vec4& outer_color) {
        add_corners({{{from + across * inner, {}, color},
                      {to + across * inner, {}, color},
                      {to + across * outer, {}, outer_color},
                      {from + across * outer, {}, outer_color}}});
    };
    const float core = std::max(width - 1.0F, 0.0F) / 2.0F;
    add_band(core, core + 1.0F, clear);
    add_band(-core, -core - 1.0F, clear);
    if (core > 0.0F) {
        add_band(-core, core, color);
    }
}

// Bands between rings of vertices fade the rim, so that it is smooth on every tier without a
// shader.
void TriangleList::add_box(glm::vec2 position, glm::vec2 size, const OverlayBoxOptions& options) {
    const glm::vec2 half = size / 2.0F;
    const float deepest = std::min(half.x, half.y);
    if (deepest <= 0.0F) {
        return;
    }
    const float radius = std::min(options.radius, deepest);
    const int steps =
        static_cast<int>(std::clamp(std::sqrt(radius + options.blur) * 1.3F + 1.0F, 1.0F, 16.0F));
    std::array<BoxRing, 5> rings{};
    const std::size_t count = rings_of_box(options, rings);
    const auto outline = [&](int point) {
        const int corner = point / (steps + 1) % 4;
        const float turns = static_cast<float>(corner) +
                            static_cast<float>(point % (steps + 1)) / static_cast<float>(steps);
        const float angle = turns * std::numbers::pi_v<float> / 2.0F;
        const glm::vec2 way(std::cos(angle), std::sin(angle));
        const glm::vec2 side(corner == 0 || corner == 3 ? 1.0F : -1.0F, corner < 2 ? 1.0F : -1.0F);
        std::array<OverlayVertex, 5> vertices{};
        for (std::size_t ring = 0; ring < count; ++ring) {
            const float inset = std::min(rings[ring].inset, deepest);
            const float round =
                radius > 0.0F || options.blur > 0.0F ? std::max(radius - inset, 0.0F) : 0.0F;
            vertices[ring] = {{position + half + side * (half - inset - round) + way * round, 0.0F},
                              {},
                              rings[ring].color};
        }
        return vertices;
    };
    const OverlayVertex middle{{position + half, 0.0F}, {}, rings[count - 1].color};
    auto from = outline(0);
    for (int point = 1; point <= 4 * (steps + 1); ++point) {
        const auto to = outline(point);
        for (std::size_t ring = 1; ring < count; ++ring) {
            add_corners({from[ring - 1], to[ring - 1], to[ring], from[ring]});
        }
        add_polygon(std::array{from[count - 1], to[count - 1], middle});
        from = to;
    }
}

void TriangleList::add_nine_slices(glm::vec2 position, glm::vec2 size, glm::vec2 texels,
                                   const OverlayImageOptions& options) {
    const glm::vec2 first(options.slices.x, options.slices.y);
    const glm::vec2 last(options.slices.z, options.slices.w);
    const glm::vec2 fits = size / glm::max(first + last, 1e-6F);
    const float scale =
        std::min({options.slice_scale, first.x + last.x > 0.0F ? fits.x : options.slice_scale,
                  first.y + last.y > 0.0F ? fits.y : options.slice_scale});
    const glm::vec2 texel = glm::sign(options.uv_bottom_right - options.uv_top_left) / texels;
    const glm::vec2 inner = glm::min(glm::round(first * scale), size);
    const std::array places{glm::vec2(0.0F), inner,
                            glm::max(size - glm::round(last * scale), inner), size};
    const std::array uvs{options.uv_top_left, options.uv_top_left + first * texel,
                         options.uv_bottom_right - last * texel, options.uv_bottom_right};
    for (std::size_t slice = 0; slice < 9; ++slice) {
        const auto at = [slice](const auto& lines, std::size_t next) {
            return glm::vec2(lines[slice % 3 + next].x, lines[slice / 3 + next].y);
        };
        add_quad(position + at(places, 0), at(places, 1) - at(places, 0), options.tint, at(uvs, 0),
                 at(uvs, 1));
    }
}

void TriangleList::texels_to_uvs(const mingl::Texture& texture) {
    const glm::vec2 texel = 1.0F / glm::vec2(texture.size());
    for (const OverlayBatch& batch : batches_) {
        if (batch.map.texture == &texture) {
            for (OverlayVertex& vertex : vertices().subspan(batch.first, batch.count)) {
                vertex.uv *= texel;
            }
        }
    }
}

void TriangleList::clear() {
    vertices_.clear();
    batches_.clear();
    clip_.reset();
}

void TriangleList::add_corners(const std::array<OverlayVertex, 4>& corners) {
    if (clip_) {
        add_polygon(corners);
        return;
    }
    vertices_.insert(vertices_.end(),
                     {corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]});
    batches_.back().count += 6;
}

// It is convex, and becomes a fan.
void TriangleList::add_polygon(std::span<const OverlayVertex> corners) {
    const auto add_fan = [this](std::span<const OverlayVertex> fan) {
        for (std::size_t index = 2; index < fan.size(); ++index) {
            vertices_.insert(vertices_.end(), {fan[0], fan[index - 1], fan[index]});
            batches_.back().count += 3;
        }
    };
    const mingl::Rect clip = clip_.value_or(mingl::Rect());
    const glm::vec2 lower(clip.position);
    const glm::vec2 upper = lower + glm::vec2(clip.size);
    const auto is_inside = [&](const OverlayVertex& corner) {
        return glm::vec2(corner.position) == glm::clamp(glm::vec2(corner.position), lower, upper);
    };
    if (!clip_ || std::ranges::all_of(corners, is_inside)) {
        add_fan(corners);
        return;
    }
    ClippedPolygon polygon;
    for (const OverlayVertex& corner : corners) {
        polygon.add(corner);
    }
    for (const int axis : {0, 1}) {
        polygon = polygon.cut(axis, lower[axis], 1.0F).cut(axis, upper[axis], -1.0F);
    }
    add_fan(std::span(polygon.corners).first(polygon.count));
}

}  // namespace xgfx::detail
