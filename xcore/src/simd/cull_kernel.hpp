#pragma once

#include <xcore/geometry/box_array.hpp>

namespace xcore {

/// Copies the ids of the boxes that pass all planes to `kept`, which has room for every id, and
/// returns their number.
std::size_t cull_groups(const detail::BoxGroup* groups, std::span<const std::uint32_t> ids,
                        std::span<const Plane> planes, std::uint32_t* kept);

/// Fills the groups with what `box`, which is not empty, becomes after each of the transforms.
void fill_groups(std::span<detail::BoxGroup> groups, const Transform* transforms, const Aabb& box);

}  // namespace xcore
