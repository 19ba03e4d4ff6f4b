#pragma once

#include <xgfx/mesh.hpp>

#include <xcore/containers/radix_sort.hpp>

#include "particles/quad_layout.hpp"

namespace xgfx::detail {

/// Turns particles and their trails into the triangles that one camera sees of them.
class ParticleQuads {
public:
    /// Fills the tile as that of a `Billboard::full` at the node. Blended particles go from back to
    /// front, each after its trail. Only lit ones get normals that mean anything.
    void build(const QuadRequest& request, Tile& tile);

private:
    xcore::CArray<xcore::SortItem> order_;
    xcore::CArray<xcore::SortItem> spare_;
};

}  // namespace xgfx::detail
