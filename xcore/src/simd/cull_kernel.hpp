#pragma once

#include <xcore/geometry/box_array.hpp>

namespace xcore {

/// Copies the ids of the boxes that pass all planes to `kept`, which has room for every id, and
/// returns their number.
std::size_t cull_groups(const detail::BoxGroup* groups, std::span<const std::uint32_t> ids,
                        std::span<const Plane> planes, std::uint32_t* kept);

}  // namespace xcore
