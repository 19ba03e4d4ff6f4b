#pragma once

#include "collision/world/box_tree.hpp"

namespace xgame::detail {

struct MeshData {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    BoxTree tree;  ///< Its ids count triangles.
};

}  // namespace xgame::detail
