#include "viewport/view_camera.hpp"

#include "viewport/view_math.hpp"

#include <algorithm>

namespace xeditor {

ViewCamera::ViewCamera(const xgfx::Camera& camera, glm::vec2 corner, glm::ivec2 size,
                       float font_size)
    : camera_(camera),
      corner_(corner),
      size_(glm::max(size, 1)),
      font_size_(font_size),
      right_(axis_of(camera.rotation, 0)),
      up_(axis_of(camera.rotation, 1)),
      forward_(-axis_of(camera.rotation, 2)),
      pixel_size_((is_orthographic() ? camera.height : 2.0F * std::tan(camera.field_of_view / 2)) /
                  static_cast<float>(size_.y)) {}

xcore::Ray ViewCamera::ray(glm::vec2 pixel) const {
    const glm::vec2 offset = (pixel - center()) * pixel_size_;
    const glm::vec3 sideways = right_ * offset.x - up_ * offset.y;
    if (is_orthographic()) {
        return {camera_.position + sideways + forward_ * camera_.near_plane, forward_};
    }
    const glm::vec3 way = sideways + forward_;
    return {camera_.position + way * camera_.near_plane, glm::normalize(way)};
}

std::optional<glm::vec2> ViewCamera::pixel_of(const glm::vec3& point) const {
    const glm::vec3 offset = point - camera_.position;
    const float ahead = glm::dot(offset, forward_);
    if (!std::isfinite(ahead) || ahead < camera_.near_plane) {
        return std::nullopt;
    }
    const float metres = is_orthographic() ? pixel_size_ : pixel_size_ * ahead;
    return center() + glm::vec2(glm::dot(offset, right_), -glm::dot(offset, up_)) / metres;
}

std::optional<std::array<glm::vec2, 2>> ViewCamera::pixels_of(glm::vec3 from, glm::vec3 to) const {
    // The cut is a little beyond the near plane, so that rounding cannot put it behind.
    const float limit = camera_.near_plane + 0.05F * std::abs(camera_.near_plane);
    const float from_ahead = depth(from) - limit;
    const float to_ahead = depth(to) - limit;
    if ((from_ahead < 0.0F) != (to_ahead < 0.0F)) {
        (from_ahead < 0.0F ? from : to) = glm::mix(from, to, from_ahead / (from_ahead - to_ahead));
    }
    const auto start = pixel_of(from);
    const auto end = pixel_of(to);
    if (!start || !end) {
        return std::nullopt;
    }
    return std::array{*start, *end};
}

float ViewCamera::distance(glm::vec2 pixel, const glm::vec3& from, const glm::vec3& to) const {
    const auto ends = pixels_of(from, to);
    return ends ? distance_to_segment(pixel, (*ends)[0], (*ends)[1]) : FLT_MAX;
}

float ViewCamera::depth(const glm::vec3& point) const {
    return glm::dot(point - camera_.position, forward_);
}

float ViewCamera::pixel_size(const glm::vec3& point) const {
    return is_orthographic() ? pixel_size_
                             : pixel_size_ * std::max(depth(point), camera_.near_plane);
}

glm::vec3 ViewCamera::direction_to(const glm::vec3& point) const {
    const glm::vec3 offset = point - camera_.position;
    return is_orthographic() || offset == glm::vec3(0.0F) ? forward_ : glm::normalize(offset);
}

glm::vec3 ViewCamera::point_at(glm::vec2 pixel, const glm::vec3& other) const {
    const glm::vec2 offset = (pixel - center()) * pixel_size(other);
    return camera_.position + forward_ * depth(other) + right_ * offset.x - up_ * offset.y;
}

xcore::Frustum ViewCamera::frustum(glm::vec2 lower, glm::vec2 upper) const {
    const xcore::Ray first = ray(lower);
    const xcore::Ray last = ray(upper);
    using xcore::Plane;
    return {{Plane::through(first.origin, glm::cross(first.direction, up_)),
             Plane::through(last.origin, glm::cross(up_, last.direction)),
             Plane::through(last.origin, glm::cross(right_, last.direction)),
             Plane::through(first.origin, glm::cross(first.direction, right_)),
             Plane::through(first.origin, forward_),
             Plane::through(camera_.position + forward_ * camera_.far_plane, -forward_)}};
}

float distance_to_segment(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 along = to - from;
    const float squared = glm::dot(along, along);
    const float share = squared > 0.0F ? glm::dot(point - from, along) / squared : 0.0F;
    return glm::distance(point, from + along * std::clamp(share, 0.0F, 1.0F));
}

}  // namespace xeditor
