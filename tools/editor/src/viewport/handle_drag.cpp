#include "viewport/handles.hpp"
#include "viewport/view_math.hpp"

#include <algorithm>
#include <cstdio>

namespace xeditor {
namespace {

glm::vec2 unit_or_right(glm::vec2 way) {
    return glm::length(way) > 1e-4F ? glm::normalize(way) : glm::vec2(1.0F, 0.0F);
}

std::string short_number(float value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.6g", static_cast<double>(value));
    return text.data();
}

bool handle_has_axis(Handle handle, int index) {
    return handle == Handle::center || (index == axis_index(handle)) == is_axis(handle);
}

}  // namespace

HandleDrag::HandleDrag(const Handles& its_handles, Handle its_handle, glm::vec2 pixel)
    : handles(its_handles), handle(its_handle), delta{handles.kind, handles.pivot}, start_(pixel) {
    if (handles.kind == TransformKind::rotate) {
        spoke = spoke_at(pixel);
    } else {
        start_offset_ = offset_at(pixel).value_or(glm::vec3(0.0F));
    }
}

// Returns the place on the handle's line or plane that a pixel stands for, from the pivot. Beyond
// the horizon there is none, and near it one pixel would fling the selection out of sight.
std::optional<glm::vec3> HandleDrag::offset_at(glm::vec2 pixel) const {
    const ViewCamera& view = handles.view;
    const glm::vec3 axis = handles.axis(handle);
    const bool is_line = is_axis(handle) && handles.kind != TransformKind::rotate;
    glm::vec3 normal = axis;
    if (is_line) {
        // Only motion along the arrow's picture counts. Its plane is the one that faces the camera.
        const glm::vec2 along = unit_or_right(handles.pixel(axis) - handles.center);
        pixel = handles.center + along * glm::dot(pixel - handles.center, along);
        normal = handles.sight - axis * glm::dot(handles.sight, axis);
    }
    // The ray starts at the pivot's depth, so that the numbers stay small.
    const glm::vec2 flat = (pixel - handles.center) * handles.metres / handles.pixels;
    const glm::vec3 origin = view.right() * flat.x - view.up() * flat.y;
    const glm::vec3 direction = view.ray(pixel).direction;
    const glm::vec3 offset =
        origin - direction * (glm::dot(origin, normal) / glm::dot(direction, normal));
    const float depths =
        view.depth(handles.pivot.position + offset) / view.depth(handles.pivot.position);
    if (!xcore::is_finite(offset) ||
        (!view.is_orthographic() && (depths < 0.02F || depths > 50.0F))) {
        return std::nullopt;
    }
    return is_line ? axis * glm::dot(offset, axis) : offset;
}

bool HandleDrag::is_edge_on() const {
    return std::abs(glm::dot(handles.axis(handle), handles.sight)) < 0.3F;
}

glm::vec3 HandleDrag::spoke_at(glm::vec2 pixel) const {
    const glm::vec3 axis = handles.axis(handle);
    glm::vec3 way = -handles.sight;
    if (!is_edge_on()) {
        way = offset_at(pixel).value_or(handles.view.ray(pixel).direction);
    }
    way -= axis * glm::dot(way, axis);
    return glm::length(way) > 0.0F ? glm::normalize(way) : at_right_angles_to(axis);
}

void HandleDrag::move_to(glm::vec2 pixel, const Snapping& snapping) {
    switch (handles.kind) {
    case TransformKind::move:
        move(pixel, snapping);
        break;
    case TransformKind::rotate:
        rotate(pixel, snapping);
        break;
    case TransformKind::scale:
        scale(pixel, snapping);
        break;
    }
}

// Without snapping, amounts are rounded to less than a pixel, so that files get short numbers.
void HandleDrag::move(glm::vec2 pixel, const Snapping& snapping) {
    const auto offset = offset_at(pixel);
    if (!offset) {
        return;
    }
    const float fine = std::pow(10.0F, std::floor(std::log10(handles.metres / handles.pixels / 2)));
    delta.move = glm::vec3(0.0F);
    for (int index = 0; index < 3; ++index) {
        const glm::vec3 axis = handles.axes[static_cast<std::size_t>(index)];
        if (handle_has_axis(handle, index)) {
            amounts_[index] = round_to_step(glm::dot(*offset - start_offset_, axis),
                                            snapping.is_on ? snapping.move : fine);
            delta.move += axis * amounts_[index];
        }
    }
}

// A ring that is seen from its side cannot be followed round, so it rolls like a wheel instead.
void HandleDrag::rotate(glm::vec2 pixel, const Snapping& snapping) {
    const glm::vec2 pulled = (pixel - start_) / handles.pixels;
    glm::vec3 axis = handles.axis(handle);
    if (handle == Handle::center) {
        const glm::vec2 way = unit_or_right(pulled);
        axis = handles.view.up() * way.x + handles.view.right() * way.y;
        free_angle_ = glm::length(pulled);
    } else if (is_edge_on()) {
        const glm::vec2 along = handles.pixel(glm::cross(axis, spoke)) - handles.center;
        free_angle_ = glm::dot(pulled, unit_or_right(along));
    } else {
        const glm::vec3 now = spoke_at(pixel);
        const float seen = std::atan2(glm::dot(glm::cross(spoke, now), axis), glm::dot(spoke, now));
        free_angle_ += std::remainder(seen - free_angle_, 2.0F * half_circle);
    }
    angle = round_to_step(free_angle_, snapping.is_on ? snapping.angle : glm::radians(0.1F));
    delta.rotation = glm::angleAxis(angle, axis);
}

void HandleDrag::scale(glm::vec2 pixel, const Snapping& snapping) {
    const glm::vec2 pulled = pixel - start_;
    float factor = std::exp2((pulled.x - pulled.y) / (1.5F * handles.pixels));
    if (handle != Handle::center) {
        const glm::vec2 arm = handles.grip(handle) - handles.center;
        const float length = std::max(glm::length(arm), 0.5F * handles.pixels);
        factor = 1.0F + glm::dot(pulled, unit_or_right(arm)) / length;
    }
    const float step = snapping.is_on ? snapping.scale : 0.001F;
    factor = std::max(round_to_step(std::min(factor, 1e4F) - 1.0F, step) + 1.0F,
                      std::clamp(step, 0.01F, 1.0F));
    for (int index = 0; index < 3; ++index) {
        delta.scale[index] = handle_has_axis(handle, index) ? round_to_step(factor, 1e-4F) : 1.0F;
    }
}

std::string HandleDrag::describe() const {
    if (handles.kind == TransformKind::rotate) {
        return short_number(round_to_step(glm::degrees(angle), 0.01F)) + "°";
    }
    if (handles.kind == TransformKind::scale) {
        const int index = (axis_index(handle) + (is_plane(handle) ? 1 : 0)) % 3;
        return "× " + short_number(delta.scale[index]);
    }
    std::string text;
    for (int index = 0; index < 3; ++index) {
        if (handle_has_axis(handle, index)) {
            text += text.empty() ? "" : "   ";
            text += static_cast<char>('X' + index);
            text += ' ' + short_number(amounts_[index]) + " m";
        }
    }
    return text;
}

}  // namespace xeditor
