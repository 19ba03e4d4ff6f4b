#include "viewport/handles.hpp"
#include "viewport/overlay_sketch.hpp"
#include "viewport/view_math.hpp"
#include "widgets/marks.hpp"

#include <algorithm>

namespace xeditor {
namespace {

ImU32 handle_color(Handle handle, bool is_lit) {
    if (is_lit) {
        return rgb(view_color::hovered);
    }
    return rgb(handle < Handle::center
                   ? view_color::axes[static_cast<std::size_t>(axis_index(handle))]
                   : view_color::neutral);
}

// A faint dark rim keeps a line apart from a picture of its own colour.
ImU32 rim_of(ImU32 color) {
    return IM_COL32(0, 0, 0, ((color >> IM_COL32_A_SHIFT) & 255U) / 3U);
}

void stroke_handle(std::span<const glm::vec2> points, ImU32 color, float width) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const bool is_rim : {true, false}) {
        for (const glm::vec2& point : points) {
            list.PathLineTo(to_imgui(point));
        }
        list.PathStroke(is_rim ? rim_of(color) : color, 0, em(is_rim ? width + 0.12F : width));
    }
}

void draw_handle_block(glm::vec2 center, float half, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(center - half - 1.0F), to_imgui(center + half + 1.0F),
                       rim_of(color), em(0.2F));
    list.AddRectFilled(to_imgui(center - half), to_imgui(center + half), color, em(0.15F));
}

void draw_arrow_head(const Handles& handles, Handle handle, ImU32 color) {
    constexpr float radius = 0.068F;
    const glm::vec3 axis = handles.axis(handle);
    const glm::vec3 base = axis * 0.8F;
    std::array<glm::vec2, 16> disc{};
    for (std::size_t index = 0; index < disc.size(); ++index) {
        const float angle = half_circle * static_cast<float>(index) / 8.0F;
        disc[index] = handles.pixel(base + handles.on_ring(handle, angle) * radius);
    }
    const glm::vec3 side = glm::normalize(glm::cross(axis, handles.sight)) * radius;
    fill_polygon(disc, color);
    fill_polygon(std::array{handles.pixel(base + side), handles.pixel(axis * 1.04F),
                            handles.pixel(base - side)},
                 color);
}

void draw_ring(const Handles& handles, Handle ring, ImU32 color, float width, bool is_whole) {
    std::vector<glm::vec2> run;
    for (int side = 0; side <= Handles::ring_sides; ++side) {
        const float angle = 2.0F * half_circle * static_cast<float>(side) / Handles::ring_sides;
        const glm::vec3 place = handles.on_ring(ring, angle);
        if (is_whole || handles.is_in_front(place)) {
            run.push_back(handles.pixel(place));
        } else {
            stroke_handle(run, color, width);
            run.clear();
        }
    }
    stroke_handle(run, color, width);
}

void draw_rotation_handle(const Handles& handles, Handle handle, bool is_lit) {
    if (handle == Handle::center) {
        ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(handles.center), handles.pixels,
                                                    rgb(0xFFFFFF, is_lit ? 30 : 10), 64);
    } else {
        draw_ring(handles, handle, handle_color(handle, is_lit), is_axis(handle) ? 0.18F : 0.1F,
                  handle == Handle::view);
    }
}

// `stretch` lengthens an arm that scales.
void draw_one_handle(const Handles& handles, Handle handle, bool is_lit, float stretch = 1.0F) {
    const float visibility = handles.visibility(handle);
    const ImU32 color = faded(handle_color(handle, is_lit), visibility);
    const bool moves = handles.kind == TransformKind::move;
    if (visibility <= 0.0F) {
        return;
    }
    if (handles.kind == TransformKind::rotate) {
        draw_rotation_handle(handles, handle, is_lit);
    } else if (is_plane(handle)) {
        const auto corners = handles.square(handle);
        fill_polygon(corners, faded(color, is_lit ? 0.7F : 0.4F));
        ImGui::GetWindowDrawList()->AddQuad(
            to_imgui(corners[0] - 0.5F), to_imgui(corners[1] - 0.5F), to_imgui(corners[2] - 0.5F),
            to_imgui(corners[3] - 0.5F), color, em(0.08F));
    } else if (is_axis(handle)) {
        const glm::vec3 axis = handles.axis(handle);
        const glm::vec2 start = handles.pixel(axis * 0.1F);
        const glm::vec2 grip = glm::mix(handles.center, handles.grip(handle), stretch);
        stroke_handle(std::array{start, moves ? handles.pixel(axis * 0.82F) : grip}, color, 0.17F);
        moves ? draw_arrow_head(handles, handle, color) : draw_handle_block(grip, em(0.36F), color);
    } else if (moves) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddCircleFilled(to_imgui(handles.center), em(0.55F), faded(color, 0.2F), 24);
        list.AddCircle(to_imgui(handles.center), em(0.55F), rim_of(color), 24, em(0.26F));
        list.AddCircle(to_imgui(handles.center), em(0.55F), color, 24, em(0.1F));
    } else {
        draw_handle_block(handles.center, em(0.42F), color);
    }
}

// Shades the angle that a ring has been turned through.
void draw_swept_angle(const HandleDrag& drag) {
    const Handles& handles = drag.handles;
    const glm::vec3 first = drag.spoke * glm::length(handles.on_ring(drag.handle, 0.0F));
    const glm::vec3 second = glm::cross(handles.axis(drag.handle), first);
    const float swept = std::fmod(drag.angle, 2.0F * half_circle);
    const ImU32 color = handle_color(drag.handle, false);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImDrawListFlags flags = list.Flags;
    list.Flags &= ~ImDrawListFlags_AntiAliasedFill;
    glm::vec2 from = handles.pixel(first);
    for (int slice = 1; slice <= Handles::ring_sides; ++slice) {
        const float angle = swept * static_cast<float>(slice) / Handles::ring_sides;
        const glm::vec2 to = handles.pixel(first * std::cos(angle) + second * std::sin(angle));
        list.AddTriangleFilled(to_imgui(handles.center), to_imgui(from), to_imgui(to),
                               faded(color, 0.3F));
        from = to;
    }
    list.Flags = flags;
    stroke_handle(std::array{handles.pixel(first), handles.center}, color, 0.08F);
    stroke_handle(std::array{from, handles.center}, color, 0.08F);
}

// Draws the axes that a drag keeps to, across the whole view.
void draw_guides(const HandleDrag& drag) {
    const Handles& handles = drag.handles;
    OverlaySketch sketch(handles.view);
    for (std::size_t index = 0; index < 3 && drag.handle < Handle::center; ++index) {
        if ((static_cast<int>(index) == axis_index(drag.handle)) == is_axis(drag.handle)) {
            const glm::vec3 reach = handles.axes[index] * handles.metres * 200.0F;
            sketch.line(handles.pivot.position - reach, handles.pivot.position + reach,
                        {.color = view_color::axes[index], .alpha = 0.7F, .width = 1.2F});
        }
    }
}

}  // namespace

void draw_handles(const Handles& handles, Handle hovered) {
    using enum Handle;
    static constexpr std::array names{"handle.x",  "handle.y",  "handle.z",      "handle.yz",
                                      "handle.zx", "handle.xy", "handle.center", "handle.view"};
    std::array arms{x, y, z};
    std::ranges::sort(arms, {},
                      [&](Handle arm) { return -glm::dot(handles.axis(arm), handles.sight); });
    for (const Handle handle : {center, view, yz, zx, xy, arms[0], arms[1], arms[2]}) {
        draw_one_handle(handles, handle, handle == hovered);
        if (handles.visibility(handle) >= 0.5F) {
            const glm::vec2 grip = handles.grip(handle);
            mark(names[static_cast<std::size_t>(handle)], grip - 1.0F, grip + 1.0F);
        }
    }
}

void draw_handle_drag(const HandleDrag& drag, glm::vec2 mouse) {
    const Handles& handles = drag.handles;
    draw_guides(drag);
    if (handles.kind == TransformKind::move) {
        const Pivot moved{handles.pivot.position + drag.delta.move, handles.pivot.rotation};
        OverlaySketch(handles.view).point(handles.pivot.position, {.alpha = 0.8F, .width = 6.0F});
        if (handles.view.pixel_of(moved.position)) {
            draw_handles(Handles(handles.view, handles.kind, moved), drag.handle);
        }
    } else if (handles.kind == TransformKind::scale) {
        draw_one_handle(handles, Handle::center, drag.handle == Handle::center);
        for (const Handle arm : {Handle::x, Handle::y, Handle::z}) {
            const bool is_lit = is_axis(drag.handle) ? arm == drag.handle
                                                     : drag.delta.scale[axis_index(arm)] != 1.0F;
            draw_one_handle(handles, arm, is_lit, drag.delta.scale[axis_index(arm)]);
        }
    } else if (drag.handle == Handle::center) {
        const Pivot turned{handles.pivot.position, drag.delta.rotation * handles.pivot.rotation};
        draw_handles(Handles(handles.view, handles.kind, turned), drag.handle);
    } else {
        draw_swept_angle(drag);
        draw_ring(handles, drag.handle, handle_color(drag.handle, true), 0.18F, true);
    }
    draw_caption(mouse + em(1.2F), drag.describe());
}

}  // namespace xeditor
