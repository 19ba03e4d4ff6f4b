#include "viewport/handles.hpp"

#include "viewport/view_math.hpp"

#include <algorithm>

namespace xeditor {
namespace {

// In lengths of an arrow.
constexpr float square_start = 0.24F;
constexpr float square_end = 0.48F;
constexpr float center_radius = 0.13F;
constexpr float view_ring_radius = 1.18F;

bool is_in_square(const std::array<glm::vec2, 4>& corners, glm::vec2 at) {
    int sides = 0;
    for (std::size_t index = 0; index < 4; ++index) {
        const glm::vec2 edge = corners[(index + 1) % 4] - corners[index];
        const glm::vec2 way = at - corners[index];
        sides += edge.x * way.y > edge.y * way.x ? 1 : -1;
    }
    return std::abs(sides) == 4;
}

}  // namespace

Handles::Handles(const ViewCamera& its_view, TransformKind its_kind, const Pivot& its_pivot)
    : view(its_view),
      kind(its_kind),
      pivot(its_pivot),
      axes{axis_of(pivot.rotation, 0), axis_of(pivot.rotation, 1), axis_of(pivot.rotation, 2)},
      sight(view.direction_to(pivot.position)),
      pixels(view.font_size() * (kind == TransformKind::rotate ? 5.2F : 6.0F)),
      metres(pixels * view.pixel_size(pivot.position)),
      center(view.pixel_of(pivot.position).value_or(view.center())) {}

glm::vec3 Handles::axis(Handle handle) const {
    return handle < Handle::center ? axes[static_cast<std::size_t>(axis_index(handle))]
                                   : -view.forward();
}

glm::vec2 Handles::pixel(const glm::vec3& offset) const {
    // The pivot's position is left out of the sum, since far from the origin that would jitter.
    const glm::vec2 flat(glm::dot(offset, view.right()), -glm::dot(offset, view.up()));
    if (view.is_orthographic()) {
        return center + flat * pixels;
    }
    const float depth = std::max(view.depth(pivot.position), view.camera().near_plane);
    const float growth = std::max(1.0F + glm::dot(offset, view.forward()) * metres / depth, 0.1F);
    return view.center() + (center - view.center() + flat * pixels) / growth;
}

float Handles::visibility(Handle handle) const {
    const bool rotates = kind == TransformKind::rotate;
    const float facing = std::abs(glm::dot(axis(handle), sight));
    if (is_axis(handle)) {
        return rotates ? 1.0F : 1.0F - glm::smoothstep(0.97F, 0.99F, facing);
    }
    if (is_plane(handle)) {
        return rotates ? 0.0F : glm::smoothstep(0.12F, 0.25F, facing);
    }
    return handle == Handle::center || rotates ? 1.0F : 0.0F;
}

std::array<glm::vec2, 4> Handles::square(Handle plane) const {
    const auto towards_camera = [&](int step) {
        const glm::vec3 way = axes[static_cast<std::size_t>((axis_index(plane) + step) % 3)];
        return glm::dot(way, sight) > 1e-3F ? -way : way;
    };
    const glm::vec3 first = towards_camera(1);
    const glm::vec3 second = towards_camera(2);
    return {pixel((first + second) * square_start),
            pixel(first * square_end + second * square_start), pixel((first + second) * square_end),
            pixel(first * square_start + second * square_end)};
}

glm::vec3 Handles::on_ring(Handle ring, float angle) const {
    if (!is_axis(ring)) {
        const glm::vec3 way = view.right() * std::cos(angle) + view.up() * std::sin(angle);
        return way * (ring == Handle::view ? view_ring_radius : 1.0F);
    }
    const auto index = static_cast<std::size_t>(axis_index(ring));
    return axes[(index + 1) % 3] * std::cos(angle) + axes[(index + 2) % 3] * std::sin(angle);
}

bool Handles::is_in_front(const glm::vec3& offset) const {
    return glm::dot(offset, sight) < 0.12F;
}

float Handles::distance(Handle handle, glm::vec2 at) const {
    if (kind != TransformKind::rotate) {
        // The head is thicker than the shaft.
        const glm::vec3 way = axis(handle);
        return std::min(distance_to_segment(at, pixel(way * center_radius), pixel(way)),
                        glm::distance(at, pixel(way * 0.92F)) - 0.04F * pixels);
    }
    float nearest = FLT_MAX;
    glm::vec3 from = on_ring(handle, 0.0F);
    for (int side = 1; side <= ring_sides; ++side) {
        const glm::vec3 to =
            on_ring(handle, 2 * half_circle * static_cast<float>(side) / ring_sides);
        if (handle == Handle::view || is_in_front((from + to) / 2.0F)) {
            nearest = std::min(nearest, distance_to_segment(at, pixel(from), pixel(to)));
        }
        from = to;
    }
    return nearest;
}

Handle Handles::pick(glm::vec2 at) const {
    const float from_center = glm::distance(at, center) / pixels;
    if (from_center > 2.0F) {
        return Handle::none;
    }
    if (kind != TransformKind::rotate && from_center < center_radius) {
        return Handle::center;
    }
    Handle best = kind == TransformKind::rotate && from_center < 1 ? Handle::center : Handle::none;
    float nearest = view.pick_radius();
    for (const Handle plane : {Handle::yz, Handle::zx, Handle::xy}) {
        if (visibility(plane) >= 0.5F && is_in_square(square(plane), at)) {
            best = plane;
            nearest = 0.25F * view.pick_radius();  // A shaft wins only where it is drawn.
        }
    }
    for (const Handle line : {Handle::x, Handle::y, Handle::z, Handle::view}) {
        const float away = visibility(line) >= 0.5F ? distance(line, at) : FLT_MAX;
        if (away < nearest) {
            best = line;
            nearest = away;
        }
    }
    return best;
}

glm::vec2 Handles::grip(Handle handle) const {
    if (is_plane(handle)) {
        const auto corners = square(handle);
        return (corners[0] + corners[2]) / 2.0F;
    }
    if (kind != TransformKind::rotate) {
        return is_axis(handle) ? pixel(axis(handle) * 0.92F) : center;
    }
    // Rings cross on the axes, so these places are between those.
    glm::vec3 best = sight;
    for (const float eighths : {1.0F, 3.0F, 5.0F, 7.0F}) {
        const glm::vec3 place = on_ring(handle, eighths * half_circle / 4.0F);
        best = glm::dot(place, sight) < glm::dot(best, sight) - 1e-3F ? place : best;
    }
    return pixel(handle == Handle::center ? best * 0.3F : best);
}

}  // namespace xeditor
