#include "render/gpu/gpu_terrains.hpp"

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

void GpuTerrains::make_room_for_lamps(const View& view) {
    lamps_.reserve(view.scene.lights.lamps.all().size());
    for (const PlacedLight& light : view.lights) {
        if (light.desc.kind != LightKind::directional) {
            lamps_.push_back({light.position + view.camera.position, light.desc.range});
        }
    }
}

std::span<const TerrainPiece> GpuTerrains::pieces(mingl::Device& device, const View& view,
                                                  const Surface& surface) {
    const TerrainData& terrain = *surface.appearance.terrain;
    const TileTree& tree = terrain.tree;
    Copy& copy = copies_.get(surface.appearance.terrain, [&] { return Copy(device, tree); });
    TileDemands demands{.allowed = view.allowed, .lamps = lamps_};
    xcore::Frustum frustum = view.frustum;
    if (device.caps().has(mingl::Feature::tessellation)) {
        // A little further than the shaders displace, since they round differently.
        demands.full_detail = 1.01F * terrain.displaced_within(view.camera);
        for (xcore::Plane& plane : frustum.planes) {
            plane.offset += terrain.highest_lift();
        }
    }
    if (std::exchange(copy.chosen_at, picture_) != picture_) {
        copy.choice.choose(tree, demands);
    }
    pieces_.clear();
    for (const auto& [tile, coarser, coarseness] : copy.choice.in_view(tree, frustum)) {
        Slot& slot = slot_for(device, copy, tree.index_of(tile));
        slot.used_at = picture_;
        if (slot.revision != tree[tile].revision) {
            load(terrain, tile, slot);
        }
        const std::size_t first = copy.starts.at(coarser);
        pieces_.push_back({{&slot.mesh, first, copy.starts.at(coarser + 1) - first},
                           tree[tile].bounds,
                           coarseness,
                           demands.distance_to(tree[tile].bounds) < demands.full_detail});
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
        std::optional<mingl::VertexBuffer> morphs;
        mingl::MeshDesc desc{
            {{&vertices, {{Attribute::position, 3}, {Attribute::normal, 3}, {Attribute::uv0, 2}}}},
            &copy.indices};
        if (device.caps().tier == mingl::Tier::gl3) {
            desc.streams.push_back(
                {&morphs.emplace(device), {{Attribute::custom1, 4}, {Attribute::custom2, 2}}});
        }
        mingl::Mesh mesh(device, desc);
        copy.slots.push_back({std::move(vertices), std::move(morphs), std::move(mesh), tile});
        index = static_cast<std::uint32_t>(copy.slots.size() - 1);
    }
    return copy.slots[index];
}

// As `HeightField::position` and `smooth_normal`, but a row at a time and without their checks.
void GpuTerrains::load(const TerrainData& terrain, const TileId& tile, Slot& slot) {
    const xcore::HeightField& field = *terrain.field;
    const glm::ivec2 last = field.size() - 1;
    const int side = terrain.tree.tile_size() + 1;
    const auto line_through = [&](int axis, int vertex) {
        glm::ivec2 sample(0);
        sample[axis] = terrain.tree.sample_at(tile, glm::ivec2(vertex))[axis];
        Line line{sample[axis], std::max(sample[axis] - 1, 0),
                  std::min(sample[axis] + 1, last[axis])};
        line.place = field.position(sample)[2 * axis];
        line.uv = static_cast<float>(line.sample) / static_cast<float>(last[axis]);
        line.per_metre =
            1.0F / (static_cast<float>(line.after - line.before) * field.cell_size()[axis]);
        return line;
    };
    const auto heights_of = [&](int row) {
        return &field.heights()[static_cast<std::size_t>(row) * field.size().x];
    };

    columns_.clear();
    for (int x = 0; x < side; ++x) {
        columns_.push_back(line_through(0, x));
    }
    vertices_.clear();
    Vertex* vertex = vertices_.extend(static_cast<std::size_t>(side) * side);
    for (int y = 0; y < side; ++y) {
        const Line row = line_through(1, y);
        const float* heights = heights_of(row.sample);
        const float* before = heights_of(row.before);
        const float* after = heights_of(row.after);
        for (const Line& column : columns_) {
            const glm::vec3 normal(
                (heights[column.before] - heights[column.after]) * column.per_metre, 1.0F,
                (before[column.sample] - after[column.sample]) * row.per_metre);
            // Every tier normalises it.
            *vertex++ = {
                {column.place, heights[column.sample], row.place}, normal, {column.uv, row.uv}};
        }
    }
    slot.vertices.load(xcore::bytes_of(vertices_));
    if (slot.morphs) {
        load_morphs(terrain.tree.tile_size(), *slot.morphs);
    }
    slot.revision = terrain.tree[tile].revision;
}

// The coarser level has the vertices of even rows and columns. Each other one starts halfway
// between two of those, along a row, a column or the diagonal that divides a cell. On an edge it
// starts at the first of the two, which is where `tile_triangles` has it while the neighbour is
// coarser.
void GpuTerrains::load_morphs(int tile_size, mingl::VertexBuffer& buffer) {
    constexpr int no_edge = 4;
    const int side = tile_size + 1;
    morphs_.clear();
    Morph* morph = morphs_.extend(vertices_.size());
    for (int y = 0; y < side; ++y) {
        const int row_edge = y == 0 ? 2 : (y == tile_size ? 3 : no_edge);
        for (int x = 0; x < side; ++x) {
            const int edge = x == 0 ? 0 : (x == tile_size ? 1 : row_edge);
            const int index = y * side + x;
            const int step = y % 2 * side + x % 2;
            const int other = edge == no_edge ? index + step : index - step;
            const auto way = [&](glm::vec3 Vertex::* member) {
                return (vertices_[index - step].*member + vertices_[other].*member) * 0.5F -
                       vertices_[index].*member;
            };
            const glm::vec3 normal = way(&Vertex::normal);
            *morph++ = {way(&Vertex::position), static_cast<float>(edge), {normal.x, normal.z}};
        }
    }
    buffer.load(xcore::bytes_of(morphs_));
}

}  // namespace xgfx::detail
