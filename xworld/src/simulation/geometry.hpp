#pragma once

#include <xworld/collider_geometry.hpp>
#include <xworld/components/solids.hpp>

#include <xgame/objects.hpp>

#include "simulation/outlines.hpp"

namespace xworld::detail {

/// Works out the geometry that `collider` has on this object. If that takes a model, it is left in
/// `used`, even when this throws.
[[nodiscard]] std::optional<ColliderGeometry> make_geometry(const xgame::Objects& objects,
                                                            xgame::Object object,
                                                            const Collider& collider, bool convex,
                                                            Outlines& outlines,
                                                            std::shared_ptr<Outline>& used);

/// A scale and a rotation can change places if the scale is even, or if nothing is turned.
[[nodiscard]] inline bool keeps_right_angles(const glm::vec3& scale, const glm::quat& rotation) {
    return (scale.x == scale.y && scale.x == scale.z) ||
           (rotation.x == 0.0F && rotation.y == 0.0F && rotation.z == 0.0F);
}

/// Returns the transform that `combine` turns into `placed`.
[[nodiscard]] xcore::Transform relative_to(const xcore::Transform& parent,
                                           const xcore::Transform& placed);

/// Compares bits, since even the sign of a zero can decide which corner of a box is hit.
[[nodiscard]] inline bool same_place(const xcore::Transform& first,
                                     const xcore::Transform& second) {
    using Bits = std::array<std::uint32_t, 10>;
    return std::bit_cast<Bits>(first) == std::bit_cast<Bits>(second);
}

}  // namespace xworld::detail
