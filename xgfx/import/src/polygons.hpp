#pragma once

#include <xcore/geometry/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace xgfx::importing {

/// Appends the triangles of one face to `indices`, as numbers of its corners and with its winding.
/// There are two triangles fewer than corners, and none for a point or a line. The face may be
/// concave or bent, may repeat corners, and may reach holes through slits. A face that crosses
/// itself gets triangles too, but they may overlap. The time is nearly linear in the corners.
void triangulate(std::span<const glm::vec3> corners, std::vector<std::uint32_t>& indices);

/// The same for a face with holes. Its outline comes first in `corners`, and then each hole from
/// its entry in `hole_starts`, in either winding. The time grows with corners times holes.
void triangulate(std::span<const glm::vec3> corners, std::span<const std::uint32_t> hole_starts,
                 std::vector<std::uint32_t>& indices);

/// The same for a face that lists numbers of `positions`, all in range. It appends such numbers.
void triangulate_indexed(std::span<const glm::vec3> positions, std::span<const std::uint32_t> face,
                         std::vector<std::uint32_t>& indices);

/// A face's normal times twice its area. The face has at least one corner.
[[nodiscard]] glm::dvec3 polygon_normal(std::span<const glm::vec3> corners);

}  // namespace xgfx::importing
