#include "terrain/tile_tree.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

// How far two triangles between these samples are from the field, at worst.
float error_in_cell(const xcore::HeightField& field, glm::ivec2 lower, glm::ivec2 upper) {
    const auto row_at = [&field](int y) {
        return &field.heights()[static_cast<std::size_t>(y) * field.size().x];
    };
    const float start = row_at(lower.y)[lower.x];
    const float end = row_at(upper.y)[upper.x];
    const float along_x = row_at(lower.y)[upper.x];
    const float along_y = row_at(upper.y)[lower.x];
    const glm::vec2 per_sample = 1.0F / glm::vec2(upper - lower);
    float error = 0.0F;
    for (int y = lower.y; y <= upper.y; ++y) {
        const float* row = row_at(y);
        const float down = static_cast<float>(y - lower.y) * per_sample.y;
        for (int x = lower.x; x <= upper.x; ++x) {
            const float across = static_cast<float>(x - lower.x) * per_sample.x;
            const float drawn = across > down
                                    ? start + (along_x - start) * across + (end - along_x) * down
                                    : start + (along_y - start) * down + (end - along_y) * across;
            error = std::max(error, std::abs(drawn - row[x]));
        }
    }
    return error;
}

}  // namespace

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
                measure(field, {level, {x, y}}, samples);
            }
        }
    }
}

// Only the cells that an edit touches are read, so a tile that it does not cover keeps its error
// if that was larger. Finding the new one would take every sample below the tile.
void TileTree::measure(const xcore::HeightField& field, const TileId& tile,
                       const xcore::GridRect& samples) {
    const glm::ivec2 first = sample_at(tile, glm::ivec2(0));
    const glm::ivec2 last = sample_at(tile, glm::ivec2(tile_size_));
    const auto [lowest, highest] = field.height_range({first, last + 1});
    Entry& entry = entries_[index_of(tile)];
    entry.revision = field.revision();
    entry.bounds = {field.position(first), field.position(last)};
    entry.bounds.lower.y = lowest;
    entry.bounds.upper.y = highest;
    if (tile.level == 0) {
        return;
    }

    const int step = 1 << tile.level;
    const glm::ivec2 begin = glm::max(samples.lower - 1, first) / step * step;
    const glm::ivec2 end = glm::min(samples.upper, last);
    float error = begin == first && end == last ? 0.0F : std::min(entry.error, highest - lowest);
    for (int y = begin.y; y < end.y; y += step) {
        for (int x = begin.x; x < end.x; x += step) {
            error = std::max(error,
                             error_in_cell(field, {x, y}, glm::min(glm::ivec2(x, y) + step, last)));
        }
    }
    entry.error = error;

    entry.error_below = 0.0F;
    for (int corner = 0; corner < 4; ++corner) {
        if (has(tile.child(corner))) {
            const Entry& child = (*this)[tile.child(corner)];
            entry.error_below =
                std::max(entry.error_below, morph_ratio * std::max(child.error, child.error_below));
        }
    }
}

}  // namespace xgfx::detail
