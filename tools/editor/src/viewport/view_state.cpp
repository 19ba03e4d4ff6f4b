#include "viewport/view_state.hpp"

#include "viewport/view_math.hpp"

#include <algorithm>
#include <utility>

namespace xeditor {
namespace {

constexpr float orbit_field_of_view = glm::radians(45.0F);
constexpr float nearest_orbit = 0.02F;
constexpr float farthest_orbit = 50'000.0F;
constexpr float glide_seconds = 0.2F;

}  // namespace

glm::quat Orbit::rotation() const {
    return glm::angleAxis(yaw, glm::vec3(0, 1, 0)) * glm::angleAxis(pitch, glm::vec3(1, 0, 0));
}

// An orthographic view sees behind its eye too, so that zooming in cuts nothing away.
xgfx::Camera Orbit::camera() const {
    xgfx::Camera result{.position = focus + axis_of(rotation(), 2) * distance,
                        .rotation = rotation(),
                        .field_of_view = orbit_field_of_view,
                        .height = 2.0F * distance * std::tan(orbit_field_of_view / 2.0F),
                        .near_plane = 0.01F * distance,
                        .far_plane = std::max(100.0F * distance, 2000.0F)};
    if (is_orthographic) {
        result.projection = xgfx::Projection::orthographic;
        result.near_plane = -std::max(10.0F * distance, 100.0F);
        result.far_plane = std::max(10.0F * distance, 500.0F);
    }
    return result;
}

Orbit ViewState::shown() const {
    if (glide_share_ >= 1.0F) {
        return orbit;
    }
    const float left = 1.0F - glm::smoothstep(0.0F, 1.0F, glide_share_);
    const Orbit& from = glide_start_;
    return {glm::mix(orbit.focus, from.focus, left),
            orbit.yaw + left * std::remainder(from.yaw - orbit.yaw, 2.0F * half_circle),
            glm::mix(orbit.pitch, from.pitch, left),
            orbit.distance * std::pow(from.distance / orbit.distance, left), orbit.is_orthographic};
}

ViewCamera ViewState::camera() const {
    return {shown().camera(), corner, size, font_size};
}

const AxisView* ViewState::axis_view() const {
    const glm::vec3 back = axis_of(orbit.rotation(), 2);
    for (const AxisView& view : axis_views) {
        if (back[view.axis] * view.side > 0.99999F) {
            return &view;
        }
    }
    return nullptr;
}

void ViewState::frame(const xcore::Aabb& bounds) {
    Orbit to = orbit;
    const float radius = glm::length(bounds.half_size());
    if (bounds.empty() || !std::isfinite(radius)) {
        to.focus = Orbit{}.focus;
        to.distance = Orbit{}.distance;
    } else {
        // The sphere round the box fits the narrower side. A point has no size to go by.
        const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
        const float half = std::atan(std::tan(orbit_field_of_view / 2) * std::min(aspect, 1.0F));
        to.focus = bounds.center();
        to.distance =
            radius > 1e-4F ? 1.15F * radius / std::sin(half) : std::min(to.distance, 5.0F);
    }
    glide_to(to);
}

void ViewState::look_along(const AxisView& view) {
    returns_to_perspective |= !orbit.is_orthographic;
    glide_to({orbit.focus, glm::radians(view.yaw), glm::radians(view.pitch), orbit.distance, true});
}

void ViewState::glide_to(const Orbit& to) {
    glide_start_ = shown();
    glide_share_ = glides ? 0.0F : 1.0F;
    orbit = to;
    orbit.distance = std::clamp(to.distance, nearest_orbit, farthest_orbit);
    is_placed = true;
}

bool ViewState::advance(float seconds) {
    glide_share_ = std::min(glide_share_ + seconds / glide_seconds, 1.0F);
    return glide_share_ < 1.0F;
}

void ViewState::stop_gliding() {
    glide_share_ = 1.0F;
    is_placed = true;
}

void ViewState::toggle_projection() {
    stop_gliding();
    orbit.is_orthographic = !orbit.is_orthographic;
    returns_to_perspective = false;
}

void ViewState::turn(glm::vec2 angles, bool about_eye) {
    stop_gliding();
    const glm::vec3 eye = orbit.camera().position;
    orbit.yaw = std::remainder(orbit.yaw - angles.x, 2.0F * half_circle);
    orbit.pitch = std::clamp(orbit.pitch - angles.y, -half_circle / 2.0F, half_circle / 2.0F);
    if (about_eye && !orbit.is_orthographic) {
        orbit.focus += eye - orbit.camera().position;
    }
    if (std::exchange(returns_to_perspective, false)) {
        orbit.is_orthographic = false;
    }
}

void ViewState::pan(glm::vec2 pixels) {
    stop_gliding();
    const ViewCamera view = camera();
    orbit.focus += (view.up() * pixels.y - view.right() * pixels.x) * view.pixel_size(orbit.focus);
}

void ViewState::zoom(float factor, glm::vec2 pixel) {
    stop_gliding();
    const float distance = std::clamp(orbit.distance * factor, nearest_orbit, farthest_orbit);
    if (orbit.is_orthographic) {
        pan((camera().center() - pixel) * (1.0F - distance / orbit.distance));
    }
    orbit.distance = distance;
}

void ViewState::fly(const glm::vec3& way) {
    stop_gliding();
    const ViewCamera view = camera();
    if (orbit.is_orthographic) {
        orbit.focus += (view.right() * way.x + view.up() * way.y) * orbit.distance;
        zoom(std::exp(-way.z), view.center());
    } else {
        const glm::vec3 step =
            view.right() * way.x + glm::vec3(0, way.y, 0) + view.forward() * way.z;
        orbit.focus += step * std::max(orbit.distance, 1.0F);
    }
}

}  // namespace xeditor
