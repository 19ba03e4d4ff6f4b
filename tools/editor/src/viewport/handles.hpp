#pragma once

// The handles that move, rotate and scale: where they are, what is under the mouse, and what a drag
// of one does. `handle_drawing.cpp` shows them.

#include "viewport/spatial_document.hpp"

namespace xeditor {

/// The planes are in the order of the axes that they lack. The centre of the rotation handles is a
/// trackball, and `view` is the ring that faces the camera.
enum class Handle { x, y, z, yz, zx, xy, center, view, none };

/// Returns what a tool's handles do, or nothing if it has none.
[[nodiscard]] inline std::optional<TransformKind> transform_of(Tool tool) {
    if (tool == Tool::select) {
        return std::nullopt;
    }
    return static_cast<TransformKind>(static_cast<int>(tool) - 1);
}

/// The handles of one tool, as one view shows them.
struct Handles {
    Handles(const ViewCamera& its_view, TransformKind its_kind, const Pivot& its_pivot);

    /// Returns 1, or less as a handle turns end-on or edge-on. Below a half it cannot be picked.
    [[nodiscard]] float visibility(Handle handle) const;
    [[nodiscard]] Handle pick(glm::vec2 at) const;
    /// Returns a pixel at which a handle can be taken.
    [[nodiscard]] glm::vec2 grip(Handle handle) const;

    /// Returns an arrow's direction, or the normal of a plane or a ring.
    [[nodiscard]] glm::vec3 axis(Handle handle) const;
    /// Returns the pixel of a place that is given from the pivot, in lengths of an arrow.
    [[nodiscard]] glm::vec2 pixel(const glm::vec3& offset) const;
    /// Returns the corners of a plane's square, which is on the camera's side of both its axes.
    [[nodiscard]] std::array<glm::vec2, 4> square(Handle plane) const;
    /// Returns the place on a ring at an angle, as an offset for `pixel`.
    [[nodiscard]] glm::vec3 on_ring(Handle ring, float angle) const;
    /// Says whether such a place is on the half of its ring that is shown.
    [[nodiscard]] bool is_in_front(const glm::vec3& offset) const;

    static constexpr int ring_sides = 64;

    ViewCamera view;
    TransformKind kind;
    Pivot pivot;
    std::array<glm::vec3, 3> axes;
    glm::vec3 sight;  ///< The direction in which the camera sees the pivot.
    float pixels;     ///< The length of an arrow that lies flat in the picture.
    float metres;     ///< The same in the world.
    glm::vec2 center;

private:
    [[nodiscard]] float distance(Handle handle, glm::vec2 at) const;
};

[[nodiscard]] inline bool is_axis(Handle handle) {
    return handle <= Handle::z;
}

[[nodiscard]] inline bool is_plane(Handle handle) {
    return handle >= Handle::yz && handle <= Handle::xy;
}

/// Returns 0, 1 or 2 for an axis, and for a plane the axis that it lacks.
[[nodiscard]] inline int axis_index(Handle handle) {
    return static_cast<int>(handle) % 3;
}

/// A drag of one handle. The place that was taken stays under the mouse as far as it can.
class HandleDrag {
public:
    HandleDrag(const Handles& its_handles, Handle its_handle, glm::vec2 pixel);

    /// Works out `delta` for the mouse at a pixel.
    void move_to(glm::vec2 pixel, const Snapping& snapping);
    /// Returns the amount as text, as "X 1.5 m".
    [[nodiscard]] std::string describe() const;

    Handles handles;  ///< As they were at the start.
    Handle handle;
    TransformDelta delta;
    glm::vec3 spoke{0.0F};  ///< The direction from the pivot in which a ring was taken.
    float angle = 0.0F;     ///< By which a ring has turned, which may be many times round.

private:
    [[nodiscard]] std::optional<glm::vec3> offset_at(glm::vec2 pixel) const;
    [[nodiscard]] glm::vec3 spoke_at(glm::vec2 pixel) const;
    [[nodiscard]] bool is_edge_on() const;
    void move(glm::vec2 pixel, const Snapping& snapping);
    void rotate(glm::vec2 pixel, const Snapping& snapping);
    void scale(glm::vec2 pixel, const Snapping& snapping);

    glm::vec2 start_;
    glm::vec3 start_offset_{0.0F};
    glm::vec3 amounts_{0.0F};  // Of a move, along the handles' axes.
    float free_angle_ = 0.0F;  // Before snapping.
};

/// These draw into the current ImGui window.
void draw_handles(const Handles& handles, Handle hovered);
void draw_handle_drag(const HandleDrag& drag, glm::vec2 mouse);

}  // namespace xeditor
