#pragma once

#include <xgfx/mesh.hpp>

#include "assets/tile_trees.hpp"

#include <atomic>

namespace xgfx::detail {

/// With the mesh itself.
inline constexpr std::size_t max_levels = 8;

/// Counts the meshes that have been destroyed, so that a cache can tell when to look for them.
struct MeshExpiry {
    static inline std::atomic<std::uint64_t> count{0};

    MeshExpiry() = default;
    MeshExpiry(const MeshExpiry&) = default;
    MeshExpiry& operator=(const MeshExpiry&) = default;
    ~MeshExpiry() { ++count; }
};

struct MeshData {
    MeshExpiry expiry;
    std::vector<Lod> levels{1};            ///< All have the same number of tiles.
    std::vector<xcore::Aabb> tile_bounds;  ///< To sort by.
    xcore::Aabb bounds;                    ///< Of all levels.
    Billboard billboard = Billboard::off;
    std::uint64_t revision = 0;  ///< Rises when a dynamic mesh changes.
    mutable TileTrees trees;     ///< For rays.

    [[nodiscard]] std::span<const Tile> tiles() const { return levels.front().tiles; }
    /// Works out `tile_bounds` and `bounds`.
    void measure();
};

using SharedMesh = std::shared_ptr<const MeshData>;

/// Never null.
[[nodiscard]] SharedMesh share(const Mesh& mesh);

/// Appends coarser levels to a mesh that has none, as far as they save triangles.
void generate_lods(MeshData& mesh);

}  // namespace xgfx::detail
