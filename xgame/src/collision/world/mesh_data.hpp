#pragma once

#include <xcore/detail/triangle_tree.hpp>

namespace xgame::detail {

struct MeshData {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    xcore::detail::TriangleTree tree;
};

}  // namespace xgame::detail
