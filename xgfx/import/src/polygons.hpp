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

}  // namespace xgfx::importing
