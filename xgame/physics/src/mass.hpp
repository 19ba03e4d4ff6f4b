#pragma once

#include <xgame/collision/shape.hpp>

#include "collision/convex/vector.hpp"

namespace xgame::detail {

/// How the matter of a solid is spread.
struct MassSpread {
    double weight = 0.0;  ///< Its volume, times its density if it has one.
    Vector center{0.0};
    glm::dmat3 covariance{0.0};  ///< The mean of r times r transposed, with r from the centre.

    /// Returns the spread of the shape when it is filled evenly.
    [[nodiscard]] static MassSpread of(const Shape& shape);

    [[nodiscard]] MassSpread placed(const xcore::Transform& transform) const;
    void add(const MassSpread& other);
};

/// The inertia of one kilogram, about the axes on which it is diagonal.
struct Inertia {
    glm::quat axes = xcore::no_rotation;
    glm::vec3 moments{1.0F};
};

[[nodiscard]] Inertia inertia_of(const MassSpread& spread);

}  // namespace xgame::detail
