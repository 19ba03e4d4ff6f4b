#pragma once

#include <mingl/rect.hpp>

#include <optional>
#include <vector>

namespace xgfx::detail {

/// Hands out squares of an atlas. All sizes are powers of two. Cells are kept in Morton order, in
/// which each square is one aligned run, so small squares leave large gaps whole.
class TileAllocator {
public:
    static constexpr int smallest_tile = 32;

    /// Frees all, and gives the atlas that many texels along its side.
    void reset(int size);
    [[nodiscard]] int size() const { return size_; }

    /// Gives nothing if there is no room.
    [[nodiscard]] std::optional<mingl::Rect> allocate(int size);
    void release(const mingl::Rect& tile);

private:
    int size_ = 0;
    std::vector<char> taken_;
};

}  // namespace xgfx::detail
