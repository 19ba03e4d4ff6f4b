#include "assets/triangle_fans.hpp"

#include <numeric>
#include <utility>

namespace xgfx::detail {

// A counting sort of the corners by their vertex.
TriangleFans::TriangleFans(std::span<const std::uint32_t> indices, std::size_t vertex_count)
    : indices_(indices), starts_(vertex_count + 1), triangles_(indices.size()) {
    for (const std::uint32_t vertex : indices) {
        ++starts_[vertex];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        triangles_[--starts_[indices[corner]]] = corner / 3;
    }
}

// It looks through the smaller fan, since that of a pole may have thousands of triangles.
std::optional<std::size_t> TriangleFans::with_edge(std::uint32_t first, std::uint32_t second,
                                                   std::size_t except) const {
    if (starts_[first + 1] - starts_[first] > starts_[second + 1] - starts_[second]) {
        std::swap(first, second);
    }
    for (std::uint32_t place = starts_[first]; place < starts_[first + 1]; ++place) {
        const std::size_t triangle = triangles_[place];
        const std::uint32_t* corners = &indices_[3 * triangle];
        if (triangle != except &&
            (corners[0] == second || corners[1] == second || corners[2] == second)) {
            return triangle;
        }
    }
    return std::nullopt;
}

}  // namespace xgfx::detail
