#include "render/gpu/geometry_pools.hpp"

#include "render/plan/range_allocator.hpp"

namespace xgfx::detail {

class GeometryPools::Pool {
public:
    /// It gets the kinds of array that `tile` has.
    Pool(mingl::Device& device, const Tile& tile, std::uint32_t number)
        : serial(number), indices_(device, mingl::Usage::still), mesh_(make_mesh(device, tile)) {}

    void store(const Tile& tile, Lease& lease) {
        lease.vertex_count = tile.positions.size();
        lease.index_count = tile.indices.size();
        lease.first_vertex = vertex_room_.allocate(lease.vertex_count);
        lease.first_index = index_room_.allocate(lease.index_count);

        vertex_capacity_ = capacity_for(vertex_room_, vertex_capacity_);
        const VertexArrays sources = vertex_arrays(tile);
        for (std::size_t array = 0; array < sources.size(); ++array) {
            if (std::optional<mingl::VertexBuffer>& buffer = arrays_.at(array)) {
                const std::size_t stride = sources.at(array).size() / lease.vertex_count;
                buffer->grow(vertex_capacity_ * stride);
                buffer->update(lease.first_vertex * stride, sources.at(array));
            }
        }
        std::vector<std::uint32_t> indices = tile.indices;
        for (std::uint32_t& index : indices) {
            index += static_cast<std::uint32_t>(lease.first_vertex);
        }
        indices_.grow(capacity_for(index_room_, indices_.count()));
        indices_.update(lease.first_index, indices);
    }

    void release(const Lease& lease) {
        vertex_room_.release(lease.first_vertex, lease.vertex_count);
        index_room_.release(lease.first_index, lease.index_count);
    }

    [[nodiscard]] bool is_mostly_empty() const {
        constexpr std::size_t few_vertices = 1 << 16;
        return vertex_room_.used() == 0 ||
               (vertex_capacity_ > few_vertices && 4 * vertex_room_.used() < vertex_capacity_);
    }
    [[nodiscard]] const mingl::Mesh& mesh() const { return mesh_; }

    const std::uint32_t serial;

private:
    static std::size_t capacity_for(const RangeAllocator& room, std::size_t present) {
        return room.end() <= present ? present : std::max(room.end(), present + present / 2);
    }

    mingl::Mesh make_mesh(mingl::Device& device, const Tile& tile) {
        indices_.load(std::span<const std::uint32_t>());
        mingl::MeshDesc desc{.indices = &indices_};
        const VertexArrays sources = vertex_arrays(tile);
        for (std::size_t array = 0; array < sources.size(); ++array) {
            if (!sources.at(array).empty()) {
                desc.streams.push_back({&arrays_.at(array).emplace(device), vertex_format(array)});
            }
        }
        return {device, desc};
    }

    std::array<std::optional<mingl::VertexBuffer>, vertex_array_count> arrays_;
    mingl::IndexBuffer indices_;
    mingl::Mesh mesh_;
    RangeAllocator vertex_room_;
    RangeAllocator index_room_;
    std::size_t vertex_capacity_ = 0;
};

GeometryPools::Lease::~Lease() {
    if (const std::shared_ptr<Pool> owner = pool.lock()) {
        owner->release(*this);
    }
}

void GeometryPools::drop_expired() {
    leases_.drop_expired();
    for (std::shared_ptr<Pool>& pool : pools_) {
        if (pool && pool->is_mostly_empty()) {
            pool.reset();
        }
    }
}

const mingl::Mesh& GeometryPools::find_ranges(const SceneView& scene, const Surface& surface,
                                              xcore::CArray<mingl::DrawRange>& ranges) {
    std::shared_ptr<Pool>& pool = pools_.at(layout_of(surface.tile));
    if (!pool) {
        pool = std::make_shared<Pool>(*device_, surface.tile, ++last_serial_);
    }
    const std::uint32_t serial = pool->serial;
    ranges.clear();
    mingl::DrawRange* range = ranges.extend(surface.run.size());
    for (const Draw& draw : surface.run) {
        const CachedDraw& cached = *draw.cached;
        if (cached.place.pool != serial) [[unlikely]] {
            const Appearance& appearance = scene.appearance_of(draw.batch);
            const TileUse& use = appearance.tiles[draw.tile];
            const Tile& tile = use.within(appearance.mesh->levels[draw.level].error);
            Lease& lease = leases_.get(use.mesh, tile);
            if (lease.pool.expired()) {
                pool->store(tile, lease);
                lease.pool = pool;
            }
            cached.place = {serial, static_cast<std::uint32_t>(lease.first_index)};
        }
        *range++ = {cached.place.first_index, cached.index_count, draw.first, draw.count};
    }
    return pool->mesh();
}

}  // namespace xgfx::detail
