#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace xgfx::detail {

/// The triangles round each vertex of a mesh, by which it finds those that share an edge.
class TriangleFans {
public:
    /// `indices` has three for each triangle, and must outlive this.
    TriangleFans(std::span<const std::uint32_t> indices, std::size_t vertex_count);

    /// A triangle other than `except` that has both vertices.
    [[nodiscard]] std::optional<std::size_t> with_edge(std::uint32_t first, std::uint32_t second,
                                                       std::size_t except = SIZE_MAX) const;

private:
    std::span<const std::uint32_t> indices_;
    std::vector<std::uint32_t> starts_;  // By vertex, in `triangles_`.
    std::vector<std::uint32_t> triangles_;
};

}  // namespace xgfx::detail
