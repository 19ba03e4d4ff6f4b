#pragma once

#include <mingl/pass.hpp>

#include "assets/vertex_arrays.hpp"
#include "render/gpu/asset_cache.hpp"
#include "render/plan/surface.hpp"

namespace xgfx::detail {

/// The layout of one of the `VertexArrays`.
[[nodiscard]] mingl::VertexFormat vertex_format(std::size_t array);

/// A buffer that is loaded anew for each use, and its layout.
class Stream {
public:
    Stream(mingl::Device& device, const mingl::VertexFormat& format)
        : buffer_(device, mingl::Usage::streamed), stream_{&buffer_, format} {}
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() = default;

    void load(xcore::ByteView bytes) { buffer_.load(bytes); }
    [[nodiscard]] const mingl::VertexStream& get() const { return stream_; }

private:
    mingl::VertexBuffer buffer_;
    mingl::VertexStream stream_;
};

/// Buffers that take the place of a tile's own. Each is null, or always the same for one tile.
struct StreamOverrides {
    const mingl::VertexStream* positions = nullptr;
    const mingl::VertexStream* normals = nullptr;  ///< Comes with `positions`.
    const mingl::VertexStream* colors = nullptr;
    const mingl::VertexStream* tangents = nullptr;  ///< Comes with `positions` if they morph.
    const mingl::IndexBuffer* indices = nullptr;
};

/// Some or all of a mesh's triangles.
struct Geometry {
    const mingl::Mesh* mesh;
    std::size_t first_index;
    std::size_t index_count;

    [[nodiscard]] mingl::DrawOptions options(std::span<const mingl::Uniform> uniforms,
                                             const mingl::RenderState& state,
                                             const mingl::Instances& instances) const {
        return {uniforms, state, instances, first_index, index_count};
    }
};

/// A tile's arrays on the GPU, each a stream as it stands. One without UVs reads its positions as
/// those, so that any material can be drawn on it.
class GpuTile {
public:
    /// Loads the tile if it has not yet, or had another revision. Those above 0 are dynamic.
    [[nodiscard]] Geometry geometry(mingl::Device& device, const Tile& tile, std::uint64_t revision,
                                    const StreamOverrides& overrides = {});

private:
    void load(mingl::Device& device, const Tile& tile, mingl::Usage usage);
    [[nodiscard]] mingl::Mesh make_mesh(mingl::Device& device,
                                        const StreamOverrides& overrides) const;

    std::optional<std::uint64_t> revision_;
    std::array<std::optional<mingl::VertexBuffer>, vertex_array_count> arrays_;
    std::optional<mingl::IndexBuffer> indices_;
    std::array<std::optional<mingl::Mesh>, 8> meshes_;  // By which overrides they have.
};

/// Keeps a `T` for each tile of each level that has been drawn, for as long as its mesh lives.
template <typename T>
class TileCache {
public:
    [[nodiscard]] T& get(const SharedMesh& mesh, const Tile& tile) {
        return meshes_.get(mesh, [] { return Tiles(); })[&tile];
    }
    [[nodiscard]] T& operator[](const Surface& surface) {
        return get(surface.use.mesh, surface.tile);
    }
    void drop_expired() {
        if (const std::uint64_t count = MeshExpiry::count;
            std::exchange(expired_, count) != count) {
            meshes_.drop_expired();
        }
    }

private:
    using Tiles = std::map<const Tile*, T>;

    AssetCache<Tiles> meshes_;
    std::uint64_t expired_ = 0;
};

}  // namespace xgfx::detail
