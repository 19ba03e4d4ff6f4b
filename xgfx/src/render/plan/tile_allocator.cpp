#include "render/plan/tile_allocator.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

std::ptrdiff_t cells_in_tile(int size) {
    const std::ptrdiff_t side = size / TileAllocator::smallest_tile;
    return side * side;
}

}  // namespace

void TileAllocator::reset(int size) {
    size_ = size;
    taken_.assign(cells_in_tile(size), 0);
}

std::optional<mingl::Rect> TileAllocator::allocate(int size) {
    const std::ptrdiff_t cells = cells_in_tile(size);
    for (std::ptrdiff_t first = 0; first + cells <= std::ssize(taken_); first += cells) {
        const auto run = taken_.begin() + first;
        if (std::find(run, run + cells, 1) == run + cells) {
            std::fill_n(run, cells, 1);
            glm::ivec2 corner(0);
            for (int bit = 0; first >> bit != 0; ++bit) {
                corner[bit % 2] |= static_cast<int>(first >> bit & 1) << bit / 2;
            }
            return mingl::Rect{corner * smallest_tile, glm::ivec2(size)};
        }
    }
    return std::nullopt;
}

void TileAllocator::release(const mingl::Rect& tile) {
    const glm::ivec2 corner = tile.position / smallest_tile;
    std::ptrdiff_t first = 0;
    for (int bit = 0; bit < 30; ++bit) {
        first |= (corner[bit % 2] >> bit / 2 & 1) << bit;
    }
    std::fill_n(taken_.begin() + first, cells_in_tile(tile.size.x), 0);
}

}  // namespace xgfx::detail
