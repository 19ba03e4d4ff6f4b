#pragma once

#include <xgfx/mesh.hpp>

namespace xgfx::detail {

/// The places where three or more of a tile's vertices coincide: the pole of a sphere, or every
/// corner of a mesh that is shaded flat. The simplifier moves nothing near one, unless they are
/// made one vertex first.
class Junctions {
public:
    explicit Junctions(const Tile& tile);

    [[nodiscard]] bool empty() const { return groups_.empty(); }
    [[nodiscard]] bool has(std::uint32_t vertex) const { return group_of_[vertex] >= 0; }
    /// Gives each corner at a junction the first vertex there.
    [[nodiscard]] std::vector<std::uint32_t> welded(std::vector<std::uint32_t> indices) const;
    /// Gives each corner at a junction the vertex there that suits its triangle best.
    [[nodiscard]] std::vector<std::uint32_t> unwelded(std::vector<std::uint32_t> indices) const;

private:
    const Tile* tile_;
    std::vector<std::vector<std::uint32_t>> groups_;
    std::vector<int> group_of_;  // By vertex, or -1.
};

}  // namespace xgfx::detail
