#pragma once

#include <xcore/geometry/transform.hpp>

#include <functional>

namespace xeditor {

enum class TransformKind { move, rotate, scale };

/// Where the handles are, in the world.
struct Pivot {
    glm::vec3 position{0.0F};
    glm::quat rotation = xcore::no_rotation;  ///< The selection's own axes.
};

/// All that a drag has done since it began, or all that a transform.* action does, in the world's
/// space. Only the member that `kind` names differs from its default.
struct TransformDelta {
    TransformKind kind = TransformKind::move;
    Pivot pivot{};  ///< Its position is the centre of the rotation and the scale.
    glm::vec3 move{0.0F};
    glm::quat rotation = xcore::no_rotation;
    glm::vec3 scale{1.0F};  ///< Along the pivot's axes. A drag never makes a factor zero.

    /// Returns where a point goes.
    [[nodiscard]] glm::vec3 apply(const glm::vec3& point) const;
    /// Returns what becomes of a transform in the world. What the delta does not change keeps its
    /// exact numbers. Nothing is sheared: each of its own axes grows as a line along it would.
    [[nodiscard]] xcore::Transform apply(const xcore::Transform& transform) const;
    [[nodiscard]] xcore::Affine matrix() const;
};

/// Sets the selection to what a delta makes of its state at the start of the drag. It may throw an
/// `xcore::Error`, which cancels the drag.
using TransformFunction = std::function<void(const TransformDelta& delta)>;

}  // namespace xeditor
