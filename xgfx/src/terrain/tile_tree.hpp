#pragma once

#include <xcore/geometry/height_field.hpp>

namespace xgfx::detail {

/// A tile splits at some distance from the eye, and its children have morphed to their own shape by
/// the time that it is this many times nearer.
inline constexpr float morph_ratio = 1.25F;

/// A tile: `level` 0 has every sample, and each further one is twice as wide.
struct TileId {
    int level = 0;
    glm::ivec2 place{0};

    [[nodiscard]] TileId parent() const { return {level + 1, place >> 1}; }
    /// `corner` is from 0 to 3.
    [[nodiscard]] TileId child(int corner) const {
        return {level - 1, place * 2 + glm::ivec2(corner & 1, corner >> 1)};
    }
};

/// A quadtree of tiles over a height field. All have as many vertices; those past the field's
/// edge are moved onto it.
class TileTree {
public:
    struct Entry {
        xcore::Aabb bounds{};
        float error = 0.0F;  ///< The most that it strays from the field, in metres of height.
        /// The largest error of its descendants, times `morph_ratio` for each level between.
        float error_below = 0.0F;
        std::uint64_t revision = 0;  ///< Of the field, when its vertices last changed.
    };

    TileTree(glm::ivec2 samples, int tile_size);

    /// Works out anew the tiles that have any of these samples.
    void refresh(const xcore::HeightField& field, const xcore::GridRect& samples);

    [[nodiscard]] int tile_size() const { return tile_size_; }
    [[nodiscard]] TileId root() const { return {static_cast<int>(levels_.size()) - 1}; }
    /// How many tiles a level has each way.
    [[nodiscard]] glm::ivec2 size_of(int level) const { return levels_[level].size; }
    [[nodiscard]] bool has(const TileId& tile) const {
        const glm::uvec2 place(tile.place);
        const glm::uvec2 size(size_of(tile.level));
        return place.x < size.x && place.y < size.y;
    }
    /// Below `count`.
    [[nodiscard]] std::size_t index_of(const TileId& tile) const {
        const Level& level = levels_[tile.level];
        return level.first + static_cast<std::size_t>(tile.place.y) * level.size.x + tile.place.x;
    }
    [[nodiscard]] std::size_t count() const { return entries_.size(); }
    [[nodiscard]] const Entry& operator[](std::size_t index) const { return entries_[index]; }
    [[nodiscard]] const Entry& operator[](const TileId& tile) const {
        return entries_[index_of(tile)];
    }

    /// The sample at one of a tile's vertices, which count from 0 to `tile_size` each way.
    [[nodiscard]] glm::ivec2 sample_at(const TileId& tile, glm::ivec2 vertex) const {
        return glm::min((tile.place * tile_size_ + vertex) << tile.level, last_sample_);
    }

private:
    struct Level {
        glm::ivec2 size;
        std::size_t first;
    };

    void measure(const xcore::HeightField& field, const TileId& tile,
                 const xcore::GridRect& samples);

    glm::ivec2 last_sample_;
    int tile_size_;
    std::vector<Level> levels_;
    std::vector<Entry> entries_;
};

}  // namespace xgfx::detail
