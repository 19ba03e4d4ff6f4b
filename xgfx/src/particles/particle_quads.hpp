#pragma once

#include <xgfx/camera.hpp>
#include <xgfx/mesh.hpp>

#include <xcore/containers/radix_sort.hpp>

#include "particles/particle_system.hpp"

namespace xgfx::detail {

/// Whether the emitter's particles fade where they come near to something.
[[nodiscard]] inline bool has_soft_edges(const EmitterDesc& emitter) {
    return emitter.softness > 0.0F && !emitter.flat;
}

struct QuadRequest {
    const ParticleSystem& system;  ///< It has been traced.
    const Camera& camera;
    glm::mat3 camera_axes;
    xcore::Affine world;  ///< The node's matrix, which scales no axis to nothing.
    bool with_softness;   ///< If so, the first of `Tile::uv1` is one over the metres of the fade.
    float brightest;  ///< Where the picture clips. A brighter colour is dimmed, to keep its hue.
};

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
