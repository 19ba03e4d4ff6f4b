#pragma once

#include <atomic>
#include <cstddef>

namespace xcore::detail {
class TriangleTree;
}

namespace xgfx::detail {

struct MeshData;

/// The trees with which rays find the triangles of a mesh's tiles. Each is built when a ray needs
/// it, so a mesh that no ray meets pays for one pointer.
class TileTrees {
public:
    TileTrees() = default;
    TileTrees(const TileTrees&) = delete;
    TileTrees& operator=(const TileTrees&) = delete;
    ~TileTrees();

    /// Gives the tree for one more ray at a tile of `mesh`, which is the owner, or null if the ray
    /// had better try each triangle. Any number of threads may call it while the mesh is unchanged.
    [[nodiscard]] const xcore::detail::TriangleTree* for_ray(const MeshData& mesh,
                                                             std::size_t tile);

private:
    struct Slot;

    std::atomic<Slot*> slots_ = nullptr;  // It owns an array with one for each tile.
};

}  // namespace xgfx::detail
