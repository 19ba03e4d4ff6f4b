#include <xgfx/camera.hpp>

#include <xcore/error.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <numbers>
#include <span>

namespace xgfx {
namespace {

using xcore::reject;

bool is_positive(float value) {
    return value > 0.0F && std::isfinite(value);
}

glm::mat3 axes_of(const Camera& camera) {
    if (!xcore::is_valid({camera.position, camera.rotation})) {
        reject("the camera's position or rotation is not finite");
    }
    return glm::mat3_cast(glm::normalize(camera.rotation));
}

void check_lens(const Camera& camera, float aspect) {
    const bool perspective = camera.projection == Projection::perspective;
    if (!is_positive(aspect)) {
        reject("the picture's aspect is ", aspect);
    }
    if (!is_positive(camera.far_plane - camera.near_plane) ||
        (perspective && camera.near_plane <= 0.0F)) {
        reject("the camera's near and far planes are at ", camera.near_plane, " and ",
               camera.far_plane);
    }
    const bool has_angle =
        camera.field_of_view > 0.0F && camera.field_of_view < std::numbers::pi_v<float>;
    if (perspective && !has_angle) {
        reject("the camera's field of view is ", camera.field_of_view,
               ", not between 0 and pi radians");
    }
    if (!perspective && !is_positive(camera.height)) {
        reject("the orthographic camera's height is ", camera.height);
    }
}

// Where an eye at that distance sees as much of the corners to one side as to the other.
float centered(std::span<const glm::vec3> corners, int axis, float distance, float radius) {
    float offset = 0.0F;
    for (int halvings = 1; halvings < 24; ++halvings) {
        float lowest = FLT_MAX;
        float highest = -FLT_MAX;
        for (const glm::vec3& corner : corners) {
            const float seen = (corner[axis] - offset) / (distance - corner.z);
            lowest = std::min(lowest, seen);
            highest = std::max(highest, seen);
        }
        offset += std::ldexp(radius, -halvings) * glm::sign(lowest + highest);
    }
    return offset;
}

}  // namespace

Camera Camera::framing(const xcore::Aabb& bounds, const FramingOptions& options) {
    if (!is_positive(options.aspect) || !is_positive(options.margin) ||
        !is_positive(glm::length(options.direction))) {
        reject("framing needs a direction, and an aspect and a margin above zero");
    }
    const glm::vec3 center = bounds.empty() ? glm::vec3(0.0F) : bounds.center();
    const bool has_size = !bounds.empty() && bounds.lower != bounds.upper;
    const glm::vec3 half_size = has_size ? bounds.half_size() : glm::vec3(0.5F);
    const float radius = glm::length(half_size);

    Camera camera{.projection = options.projection};
    camera.look_at(options.direction);
    const glm::mat3 axes = axes_of(camera);
    const glm::vec2 shape = glm::vec2(options.aspect, 1.0F) / options.margin;
    const bool perspective = options.projection == Projection::perspective;
    const glm::vec2 slope =
        perspective ? shape * std::tan(camera.field_of_view / 2.0F) : glm::vec2(0.0F);

    // Push each side of the view against the box. The eye is as far as where opposite sides meet.
    std::array<glm::vec3, 8> corners{};
    glm::vec2 low(FLT_MAX);
    glm::vec2 high(-FLT_MAX);
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::vec3 sign =
            glm::vec3(corner & 1U, corner >> 1U & 1U, corner >> 2U) * 2.0F - 1.0F;
        const glm::vec3 seen = corners.at(corner) = (half_size * sign) * axes;
        low = glm::min(low, glm::vec2(seen) - slope * seen.z);
        high = glm::max(high, glm::vec2(seen) + slope * seen.z);
    }
    const glm::vec2 heights = (high - low) / shape;
    const float height = std::max({heights.x, heights.y, 0.01F * radius});
    const float nearest = glm::dot(half_size, glm::abs(axes[2])) + 0.1F * radius;
    const float distance =
        perspective ? std::max(height / 2.0F / std::tan(camera.field_of_view / 2.0F), nearest)
                    : 2.0F * radius;
    const glm::vec2 offset = perspective ? glm::vec2(centered(corners, 0, distance, radius),
                                                     centered(corners, 1, distance, radius))
                                         : glm::vec2(0.0F);
    camera.position = center + axes * glm::vec3(offset, distance);
    camera.height = height;
    camera.near_plane = 0.02F * radius;
    camera.far_plane = distance + 50.0F * radius;
    return camera;
}

void Camera::look_at(const glm::vec3& target) {
    const glm::vec3 way = target - position;
    if (!xcore::is_finite(way)) {
        reject("the camera's position or target is not finite");
    }
    if (way == glm::vec3(0.0F)) {
        return;
    }
    const float level = std::hypot(way.x, way.z);
    const glm::vec3 right =
        level > 1e-6F * std::abs(way.y) ? glm::vec3(-way.z, 0.0F, way.x) : axes_of(*this)[0];
    rotation = glm::angleAxis(std::atan2(-right.z, right.x), glm::vec3(0, 1, 0)) *
               glm::angleAxis(std::atan2(way.y, level), glm::vec3(1, 0, 0));
}

glm::mat4 Camera::view_matrix() const {
    const glm::mat3 turn_back = glm::transpose(axes_of(*this));
    glm::mat4 view(turn_back);
    view[3] = glm::vec4(turn_back * -position, 1.0F);
    return view;
}

glm::mat4 Camera::projection_matrix(float aspect) const {
    check_lens(*this, aspect);
    if (projection == Projection::perspective) {
        return glm::perspectiveRH_NO(field_of_view, aspect, near_plane, far_plane);
    }
    const glm::vec2 half = glm::vec2(aspect, 1.0F) * height / 2.0F;
    return glm::orthoRH_NO(-half.x, half.x, -half.y, half.y, near_plane, far_plane);
}

// Taken from a matrix, the planes would lose their precision far from the origin.
xcore::Frustum Camera::frustum(float aspect) const {
    xcore::Frustum result = xcore::Frustum::from_matrix(projection_matrix(aspect));
    result.planes[4] = {{0, 0, -1}, -near_plane};
    result.planes[5] = {{0, 0, 1}, far_plane};
    const glm::mat3 axes = axes_of(*this);
    for (xcore::Plane& plane : result.planes) {
        plane.normal = axes * plane.normal;
        plane.offset -= glm::dot(plane.normal, position);
    }
    return result;
}

xcore::Ray Camera::ray(glm::vec2 pixel, glm::ivec2 picture_size) const {
    const glm::vec2 size = glm::max(picture_size, 1);  // A minimised window has none.
    check_lens(*this, size.x / size.y);
    const glm::mat3 axes = axes_of(*this);
    const glm::vec2 offset = (pixel - size / 2.0F) / size.y;  // In picture heights.
    const glm::vec3 sideways = axes[0] * offset.x - axes[1] * offset.y;
    if (projection == Projection::orthographic) {
        return {position + sideways * height - axes[2] * near_plane, -axes[2]};
    }
    const glm::vec3 way = sideways * (2.0F * std::tan(field_of_view / 2.0F)) - axes[2];
    return {position + way * near_plane, glm::normalize(way)};
}

std::optional<glm::vec2> Camera::pixel_of(const glm::vec3& point, glm::ivec2 picture_size) const {
    const glm::vec2 size = glm::max(picture_size, 1);
    check_lens(*this, size.x / size.y);
    const glm::vec3 seen = (point - position) * axes_of(*this);
    if (!xcore::is_finite(seen) || -seen.z <= near_plane) {
        return std::nullopt;
    }
    const float metres_high = projection == Projection::orthographic
                                  ? height
                                  : -seen.z * 2.0F * std::tan(field_of_view / 2.0F);
    return size / 2.0F + glm::vec2(seen.x, -seen.y) * (size.y / metres_high);
}

}  // namespace xgfx
