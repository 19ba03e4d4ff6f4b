#include "terrain/tile_tree.hpp"

#include <algorithm>

namespace xgfx::detail {

TileTree::TileTree(glm::ivec2 samples, int tile_size)
    : last_sample_(samples - 1), tile_size_(tile_size) {
    std::size_t total = 0;
    for (int width = tile_size; levels_.empty() || levels_.back().size != glm::ivec2(1);
         width *= 2) {
        const glm::ivec2 size = (last_sample_ + width - 1) / width;
        levels_.push_back({size, total});
        total += static_cast<std::size_t>(size.x) * size.y;
    }
    entries_.resize(total);
}

// A sample on a border is in the tiles on both sides.
void TileTree::refresh(const xcore::HeightField& field, const xcore::GridRect& samples) {
    for (int level = 0; level <= root().level; ++level) {
        const int width = tile_size_ << level;
        const glm::ivec2 first = glm::max(samples.lower - 1, 0) / width;
        const glm::ivec2 last = glm::min((samples.upper - 1) / width, levels_[level].size - 1);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                measure(field, {level, {x, y}});
            }
        }
    }
}

// The error is a bound, from those of the children: an exact one would have to read every sample
// below, after every edit.
void TileTree::measure(const xcore::HeightField& field, const TileId& tile) {
    Entry entry{.revision = field.revision()};
    if (tile.level == 0) {
        const glm::ivec2 first = sample_at(tile, glm::ivec2(0));
        const glm::ivec2 last = sample_at(tile, glm::ivec2(tile_size_));
        const auto [lowest, highest] = field.height_range({first, last + 1});
        entry.bounds = {field.position(first), field.position(last)};
        entry.bounds.lower.y = lowest;
        entry.bounds.upper.y = highest;
    } else {
        for (int corner = 0; corner < 4; ++corner) {
            if (const TileId child = tile.child(corner); has(child)) {
                entry.bounds.add((*this)[child].bounds);
                entry.error = std::max(entry.error, (*this)[child].error);
            }
        }
        entry.error += error_against_children(field, tile);
    }
    entries_[index_of(tile)] = entry;
}

// The children's further vertices lie on this tile's edges and diagonals.
float TileTree::error_against_children(const xcore::HeightField& field, const TileId& tile) const {
    const std::span<const float> heights = field.heights();
    const auto height = [&](glm::ivec2 sample) {
        return heights[static_cast<std::size_t>(sample.y) * (last_sample_.x + 1) + sample.x];
    };
    const TileId finer = tile.child(0);
    const int half_step = 1 << finer.level;
    const glm::ivec2 start = sample_at(tile, glm::ivec2(0));
    const glm::ivec2 last =
        glm::min(glm::ivec2(2 * tile_size_), (last_sample_ - start + half_step - 1) / half_step);
    float error = 0.0F;
    for (int y = 0; y <= last.y; ++y) {
        for (int x = 0; x <= last.x; ++x) {
            const glm::ivec2 lower = sample_at(tile, glm::ivec2(x, y) / 2);
            const glm::ivec2 upper = sample_at(tile, (glm::ivec2(x, y) + 1) / 2);
            const glm::ivec2 sample = sample_at(finer, {x, y});
            const glm::vec2 share =
                glm::vec2(sample - lower) / glm::vec2(glm::max(upper - lower, 1));
            const float corner = height(share.x > share.y ? glm::ivec2(upper.x, lower.y)
                                                          : glm::ivec2(lower.x, upper.y));
            const float drawn = height(lower) +
                                (corner - height(lower)) * std::max(share.x, share.y) +
                                (height(upper) - corner) * std::min(share.x, share.y);
            error = std::max(error, std::abs(drawn - height(sample)));
        }
    }
    return error;
}

}  // namespace xgfx::detail
