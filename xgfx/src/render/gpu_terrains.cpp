#include "render/gpu_terrains.hpp"

#include "terrain/terrain_data.hpp"

namespace xgfx::detail {
namespace {

// Long enough for a frame with several views, and for a glance to one side.
constexpr std::uint64_t pictures_to_keep = 32;
constexpr std::size_t slots_to_try = 64;

}  // namespace

GpuTerrains::Copy::Copy(mingl::Device& device, const TileTree& tree)
    : indices(device), slot_of(tree.count(), none) {
    std::vector<std::uint16_t> all;
    for (Edges coarser = 0; coarser < edge_sets; ++coarser) {
        const std::vector<std::uint16_t> triangles = tile_triangles(tree.tile_size(), coarser);
        all.insert(all.end(), triangles.begin(), triangles.end());
        starts.at(coarser + 1) = all.size();
    }
    indices.load(all);
}

std::span<const TerrainPiece> GpuTerrains::pieces(mingl::Device& device, const View& view,
                                                  const Surface& surface) {
    const TerrainData& terrain = *surface.appearance.terrain;
    const TileTree& tree = terrain.tree;
    Copy& copy = copies_.get(surface.appearance.terrain, [&] { return Copy(device, tree); });
    if (std::exchange(copy.chosen_at, picture_) != picture_) {
        copy.choice.choose(tree, view.allowed);
    }
    pieces_.clear();
    for (const auto& [tile, coarser] : copy.choice.in_view(tree, view.frustum)) {
        Slot& slot = slot_for(device, copy, tree.index_of(tile));
        slot.used_at = picture_;
        if (slot.revision != tree[tile].revision) {
            load(terrain, tile, slot);
        }
        const std::size_t first = copy.starts.at(coarser);
        pieces_.push_back(
            {{&slot.mesh, first, copy.starts.at(coarser + 1) - first}, tree[tile].bounds});
    }
    return pieces_;
}

GpuTerrains::Slot& GpuTerrains::slot_for(mingl::Device& device, Copy& copy,
                                         std::size_t tile) const {
    std::uint32_t& index = copy.slot_of[tile];
    for (std::size_t tries = std::min(slots_to_try, copy.slots.size()); index == none && tries > 0;
         --tries) {
        copy.next_to_reuse = (copy.next_to_reuse + 1) % copy.slots.size();
        if (Slot& old = copy.slots[copy.next_to_reuse]; picture_ - old.used_at > pictures_to_keep) {
            index = std::exchange(copy.slot_of[std::exchange(old.tile, tile)], none);
            old.revision = 0;
        }
    }
    if (index == none) {
        using mingl::Attribute;
        mingl::VertexBuffer vertices(device);
        mingl::Mesh mesh(
            device,
            {{{&vertices, {{Attribute::position, 3}, {Attribute::normal, 3}, {Attribute::uv0, 2}}}},
             &copy.indices});
        copy.slots.push_back({std::move(vertices), std::move(mesh), tile});
        index = static_cast<std::uint32_t>(copy.slots.size() - 1);
    }
    return copy.slots[index];
}

void GpuTerrains::load(const TerrainData& terrain, const TileId& tile, Slot& slot) {
    const xcore::HeightField& field = *terrain.field;
    const glm::vec2 cells = field.size() - 1;
    vertices_.clear();
    for (int y = 0; y <= terrain.tree.tile_size(); ++y) {
        for (int x = 0; x <= terrain.tree.tile_size(); ++x) {
            const glm::ivec2 sample = terrain.tree.sample_at(tile, {x, y});
            vertices_.push_back(
                {field.position(sample), field.smooth_normal(sample), glm::vec2(sample) / cells});
        }
    }
    slot.vertices.load(xcore::bytes_of(vertices_));
    slot.revision = terrain.tree[tile].revision;
}

}  // namespace xgfx::detail
