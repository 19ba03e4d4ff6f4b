#pragma once

#include "scene/hierarchy.hpp"

namespace xgfx::detail {

/// Says how often a character needs a new pose, by an `AnimationFocus`.
class AnimationLod {
public:
    /// Throws if the focus is not valid.
    explicit AnimationLod(const AnimationFocus& focus);

    /// Gives the updates from one pose to the next. `rest_bounds` are those of the root's model.
    [[nodiscard]] int interval(const Hierarchy& hierarchy, Row root,
                               const xcore::Aabb& rest_bounds) const;

private:
    AnimationFocus focus_;
    xcore::Frustum frustum_;
};

}  // namespace xgfx::detail
