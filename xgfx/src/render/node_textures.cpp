#include "render/node_textures.hpp"

namespace xgfx::detail {
namespace {

// Their matrices are still in the cache when the driver reads them.
constexpr std::size_t most_pages_at_once = 16;

}  // namespace

NodeTextures::NodeTextures(mingl::Device& device)
    : worlds_{{device, 3 * rows_per_page, mingl::PixelFormat::rgba32f}},
      tints_{{device, rows_per_page, mingl::PixelFormat::rgba16f}} {}

template <typename BytesOf>
void NodeTextures::Copy::catch_up(PageChanges& changes, const BytesOf& bytes_of) {
    if (texture.reserve(changes.page_count())) {
        checkpoint = 0;
    }
    if (!changes.changed_since(checkpoint)) {
        return;
    }
    for (std::size_t first = 0; first < changes.page_count();) {
        const std::size_t limit = std::min(first + most_pages_at_once, changes.page_count());
        std::size_t end = first;
        while (end < limit && changes.changed_since(checkpoint, end)) {
            ++end;
        }
        if (end > first) {
            texture.write(first, bytes_of(first * rows_per_page, (end - first) * rows_per_page));
        }
        first = std::max(end, first + 1);
    }
    checkpoint = changes.checkpoint();
}

void NodeTextures::catch_up(NodeRows& nodes) {
    worlds_.catch_up(nodes.world_changes, [&](std::size_t first, std::size_t count) {
        matrices_.clear();
        const std::size_t present = std::min(count, nodes.locals.size() - first);
        nodes.worlds(static_cast<Row>(first), {matrices_.extend(present), present});
        return xcore::bytes_of(matrices_);
    });
    tints_.catch_up(nodes.tints.changes(), [&](std::size_t first, std::size_t count) {
        return std::as_bytes(nodes.tints.stored().subspan(first, count));
    });
    tint_count_ = static_cast<int>(nodes.tints.stored().size());
}

}  // namespace xgfx::detail
