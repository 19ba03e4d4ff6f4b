#include "draw/modelling.hpp"

#include <xgfx/shapes.hpp>

#include <algorithm>
#include <numbers>

namespace bench {

float noise(int first, int second, int third) {
    std::uint32_t bits = 1;
    for (const int part : {first, second, third}) {
        bits = (bits + static_cast<std::uint32_t>(part)) * 0x9E37'79B1U;
        bits = (bits ^ bits >> 15U) * 0x85EB'CA6BU;
        bits ^= bits >> 13U;
    }
    return static_cast<float>(bits >> 8U) / 0x1p24F;
}

void add_box(xgfx::Tile& tile, const glm::vec3& lower, const glm::vec3& upper) {
    static const xgfx::Tile cube = xgfx::box_mesh().tiles().front();
    for (const std::uint32_t index : cube.indices) {
        tile.indices.push_back(static_cast<std::uint32_t>(tile.positions.size()) + index);
    }
    for (std::size_t vertex = 0; vertex < cube.positions.size(); ++vertex) {
        const glm::vec3 at =
            glm::mix(lower, upper, glm::greaterThan(cube.positions[vertex], glm::vec3(0.0F)));
        const glm::vec3 normal = cube.normals[vertex];
        tile.positions.push_back(at);
        tile.normals.push_back(normal);
        tile.uv0.push_back(0.5F * glm::vec2(std::abs(normal.x) > 0.5F ? at.z : at.x,
                                            std::abs(normal.y) > 0.5F ? at.z : at.y));
    }
}

void add_lathe(xgfx::Tile& tile, const std::vector<glm::vec2>& profile, int segments,
               const glm::vec3& foot) {
    const auto row = static_cast<std::uint32_t>(segments + 1);
    for (std::size_t ring = 0; ring < profile.size(); ++ring) {
        const glm::vec2 slope = glm::normalize(profile[std::min(ring + 1, profile.size() - 1)] -
                                               profile[std::max<std::size_t>(ring, 1) - 1]);
        for (int segment = 0; segment <= segments; ++segment) {
            const auto count = static_cast<float>(segments);
            const float angle =
                2.0F * std::numbers::pi_v<float> * static_cast<float>(segment % segments) / count;
            const glm::vec3 out(std::sin(angle), 0.0F, std::cos(angle));
            const auto at = static_cast<std::uint32_t>(tile.positions.size());
            tile.positions.push_back(foot + out * profile[ring].x +
                                     glm::vec3(0.0F, profile[ring].y, 0.0F));
            tile.normals.push_back(out * slope.y - glm::vec3(0.0F, slope.x, 0.0F));
            tile.uv0.emplace_back(static_cast<float>(segment) / count, 0.5F * profile[ring].y);
            // A ring of no radius needs only one of a quad's triangles.
            if (ring > 0 && segment > 0 && profile[ring - 1].x > 0.0F) {
                tile.indices.insert(tile.indices.end(), {at - row - 1, at - row, at});
            }
            if (ring > 0 && segment > 0 && profile[ring].x > 0.0F) {
                tile.indices.insert(tile.indices.end(), {at - row - 1, at, at - 1});
            }
        }
    }
}

mingl::Image mottled(int size, glm::ivec2 cells, int seed) {
    const auto blotches = [seed](glm::vec2 uv, glm::ivec2 count) {
        const glm::vec2 at = uv * glm::vec2(count);
        const auto corner = [&](int x, int y) {
            const glm::ivec2 cell = (glm::ivec2(at) + glm::ivec2(x, y)) % count;
            return noise(cell.x, cell.y, seed + count.x);
        };
        const glm::vec2 share = glm::fract(at);
        return glm::mix(glm::mix(corner(0, 0), corner(1, 0), share.x),
                        glm::mix(corner(0, 1), corner(1, 1), share.x), share.y);
    };
    xcore::Bytes pixels;
    for (int index = 0; index < size * size; ++index) {
        const glm::vec2 uv = glm::vec2(index % size, index / size) / static_cast<float>(size);
        const auto grey = static_cast<std::byte>(static_cast<int>(
            150.0F + 65.0F * blotches(uv, cells) + 40.0F * blotches(uv, 4 * cells)));
        pixels.insert(pixels.end(), {grey, grey, grey, std::byte{255}});
    }
    return {glm::ivec2(size), mingl::PixelFormat::srgba8, std::move(pixels)};
}

}  // namespace bench
