#include "assets/tile_trees.hpp"

#include <xcore/detail/triangle_tree.hpp>

#include "assets/mesh_data.hpp"

#include <mutex>
#include <utility>

namespace xgfx::detail {
namespace {

constexpr std::size_t least_triangles_in_tree = 32;
// A build costs about as much as this many rays without a tree. A dynamic mesh waits for that many
// after each change, so it never pays much more than it would have with hindsight.
constexpr int rays_that_pay_for_tree = 8;

}  // namespace

struct TileTrees::Slot {
    static constexpr std::uint64_t never = UINT64_MAX;

    std::atomic<std::uint64_t> built_for = never;  // A revision of the mesh.
    std::mutex mutex;                              // It guards all writing.
    xcore::detail::TriangleTree tree;
    std::uint64_t counted_for = never;
    int rays = 0;
};

TileTrees::~TileTrees() {
    delete[] slots_.load();
}

const xcore::detail::TriangleTree* TileTrees::for_ray(const MeshData& mesh, std::size_t tile) {
    const xcore::detail::IndexedTriangles triangles{mesh.tiles()[tile].positions,
                                                    mesh.tiles()[tile].indices};
    if (triangles.size() < least_triangles_in_tree) {
        return nullptr;
    }
    Slot* slots = slots_.load();
    if (slots == nullptr) {
        auto made = std::make_unique<Slot[]>(mesh.tiles().size());
        if (slots_.compare_exchange_strong(slots, made.get())) {
            slots = made.release();
        }
    }
    Slot& slot = slots[tile];
    if (slot.built_for == mesh.revision) {
        return &slot.tree;
    }

    const std::scoped_lock lock(slot.mutex);
    if (slot.built_for == mesh.revision) {
        return &slot.tree;  // Another thread has built it meanwhile.
    }
    if (mesh.revision == 0) {
        slot.tree = xcore::detail::TriangleTree(triangles);
    } else {
        slot.rays =
            std::exchange(slot.counted_for, mesh.revision) == mesh.revision ? slot.rays + 1 : 1;
        if (slot.rays <= rays_that_pay_for_tree) {
            return nullptr;
        }
        slot.tree.rebuild(triangles);
    }
    slot.built_for = mesh.revision;
    return &slot.tree;
}

}  // namespace xgfx::detail
