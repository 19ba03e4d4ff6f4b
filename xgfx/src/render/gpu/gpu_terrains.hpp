#pragma once

#include "render/gpu/gpu_tiles.hpp"
#include "terrain/tile_choice.hpp"

#include <deque>

namespace xgfx::detail {

struct TerrainPiece {
    Geometry geometry;
    xcore::Aabb bounds;
    Coarseness coarseness;  ///< Only the `gl3` tier morphs and displaces.
    bool displaced = false;
};

/// The tiles of terrains that have been drawn lately. Each is made when it is first needed, in the
/// place of one that has not been for a while.
class GpuTerrains {
public:
    void begin_view() {
        copies_.drop_expired();
        ++picture_;
        lamps_.clear();
    }
    /// For a path that lights each tile by a few lamps, or at its vertices: keeps those small that
    /// the view's lamps reach.
    void make_room_for_lamps(const View& view);

    /// What the view's frustum has of the surface's terrain. Valid until the next call.
    [[nodiscard]] std::span<const TerrainPiece> pieces(mingl::Device& device, const View& view,
                                                       const Surface& surface);

private:
    struct Vertex {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec2 uv;  ///< From 0 to 1 over the whole terrain.
    };
    /// The way from a vertex to where the next coarser level has it.
    struct Morph {
        glm::vec3 position;
        float edge;        ///< The one that it lies on, in the order of `Edges`, or 4 for none.
        glm::vec2 normal;  ///< X and Z.
    };
    /// A row or a column of a tile's vertices.
    struct Line {
        int sample;
        int before;  ///< The samples that its slope is taken between.
        int after;
        float place = 0.0F;
        float uv = 0.0F;
        float per_metre = 0.0F;  ///< One over the way between those two.
    };
    struct Slot {
        mingl::VertexBuffer vertices;
        std::optional<mingl::VertexBuffer> morphs;
        mingl::Mesh mesh;
        std::size_t tile = 0;
        std::uint64_t revision = 0;
        std::uint64_t used_at = 0;
    };
    struct Copy {
        Copy(mingl::Device& device, const TileTree& tree);

        mingl::IndexBuffer indices;  ///< For all tiles: the triangles for each set of edges.
        std::array<std::size_t, edge_sets + 1> starts{};
        std::deque<Slot> slots;
        std::vector<std::uint32_t> slot_of;  ///< By tile.
        std::size_t next_to_reuse = 0;
        TileChoice choice;
        std::uint64_t chosen_at = 0;
    };

    [[nodiscard]] Slot& slot_for(mingl::Device& device, Copy& copy, std::size_t tile) const;
    void load(const TerrainData& terrain, const TileId& tile, Slot& slot);
    /// For the vertices that `load` has just made.
    void load_morphs(int tile_size, mingl::VertexBuffer& buffer);

    AssetCache<Copy> copies_;
    std::uint64_t picture_ = 0;
    xcore::CArray<xcore::Sphere> lamps_;
    xcore::CArray<Line> columns_;
    xcore::CArray<Vertex> vertices_;
    xcore::CArray<Morph> morphs_;
    xcore::CArray<TerrainPiece> pieces_;
};

}  // namespace xgfx::detail
