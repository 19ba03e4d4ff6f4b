#include "render/gpu/node_textures.hpp"

namespace xgfx::detail {
namespace {

// Their matrices are still in the cache when the driver reads them.
constexpr std::size_t most_pages_at_once = 16;

}  // namespace

PagedTexture::PagedTexture(mingl::Device& device, int width, mingl::PixelFormat format)
    : textures_{{{device, width, format}, {device, width, format}, {device, width, format}}} {}

template <typename BytesOf>
void PagedTexture::catch_up(const PageChanges& changes, const BytesOf& bytes_of) {
    if (revisions_.at(current_) == changes.revision()) {
        return;
    }
    const std::size_t next = (current_ + 1) % frames_in_flight;
    GrowingTexture& texture = textures_.at(next);
    std::uint64_t& seen = revisions_.at(next);
    if (texture.reserve(changes.page_count())) {
        seen = 0;
    }
    for (std::size_t first = 0; first < changes.page_count();) {
        const std::size_t limit = std::min(first + most_pages_at_once, changes.page_count());
        std::size_t end = first;
        while (end < limit && changes.changed_since(seen, end)) {
            ++end;
        }
        if (end > first) {
            texture.write(first, bytes_of(first * rows_per_page, (end - first) * rows_per_page));
        }
        first = std::max(end, first + 1);
    }
    seen = changes.revision();
    current_ = next;
}

NodeTextures::NodeTextures(mingl::Device& device)
    : worlds_(device, 3 * rows_per_page, mingl::PixelFormat::rgba32f),
      tints_(device, rows_per_page, mingl::PixelFormat::rgba16f),
      materials_(device, PackedMaterial().size() * rows_per_page / Materials::rows_per_material,
                 mingl::PixelFormat::rgba32f) {}

void NodeTextures::catch_up(const SceneView& scene) {
    const Hierarchy& hierarchy = scene.hierarchy;
    worlds_.catch_up(hierarchy.world_changes(), [&](std::size_t first, std::size_t count) {
        matrices_.clear();
        const std::size_t present = std::min(count, hierarchy.row_count() - first);
        hierarchy.worlds(static_cast<Row>(first), {matrices_.extend(present), present});
        return xcore::bytes_of(matrices_);
    });
    const PagedArray<Tint>& tints = scene.renderables.tints();
    tints_.catch_up(tints.changes(), [&](std::size_t first, std::size_t count) {
        return std::as_bytes(tints.stored().subspan(first, count));
    });
    tint_count_ = static_cast<int>(tints.stored().size());
    materials_.catch_up(
        scene.materials.number_changes(), [&](std::size_t first, std::size_t count) {
            constexpr std::size_t rows = Materials::rows_per_material;
            return std::as_bytes(scene.materials.numbers().subspan(first / rows, count / rows));
        });
}

}  // namespace xgfx::detail
