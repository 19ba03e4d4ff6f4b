#pragma once

#include "render/gpu/gpu_tiles.hpp"

namespace xgfx::detail {

/// Keeps all small tiles that have the same kinds of vertex array in one set of buffers, so that
/// one draw call can take any of them. Indices count from the start of the pool, since OpenGL ES
/// 3.0 has no base vertex.
class GeometryPools {
public:
    explicit GeometryPools(mingl::Device& device) : device_(&device) {}

    /// Frees the room of tiles whose meshes have gone. A pool that is then mostly empty goes too,
    /// and its other tiles are stored anew when they are next drawn.
    void drop_expired();

    /// Gives the pool of a surface whose draws are `pooled`, and a range of it for each of them.
    [[nodiscard]] const mingl::Mesh& find_ranges(const SceneView& scene, const Surface& surface,
                                                 xcore::CArray<mingl::DrawRange>& ranges);

private:
    class Pool;

    /// One tile's room in a pool, which is given back when this is destroyed.
    struct Lease {
        Lease() = default;
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease();

        std::weak_ptr<Pool> pool;
        std::size_t first_vertex = 0;
        std::size_t vertex_count = 0;
        std::size_t first_index = 0;
        std::size_t index_count = 0;
    };

    mingl::Device* device_;
    std::array<std::shared_ptr<Pool>, layout_count> pools_;
    TileCache<Lease> leases_;
    std::uint32_t last_serial_ = 0;
};

}  // namespace xgfx::detail
