#include "adventure/art/sculpt.hpp"

#include <glm/gtc/quaternion.hpp>

namespace adventure {

Sculpt& Sculpt::tube(Coat coat, int sides, const std::vector<Ring>& rings,
                     const xcore::Transform& pose, float rough) {
    const xcore::Affine matrix = xcore::to_affine(pose);
    const float step = turn / static_cast<float>(sides);
    const float bottom = rings.front().height;
    const auto first = static_cast<std::uint32_t>(tile_.positions.size());
    for (const Ring& ring : rings) {
        const glm::vec4 color = glm::mix(mingl::srgb(coat.low), mingl::srgb(coat.high),
                                         (ring.height - bottom) / (rings.back().height - bottom));
        for (int side = 0; side < sides; ++side) {
            const glm::vec2 way = way_of(step * (static_cast<float>(side) + 0.5F));
            const glm::vec3 stray{random.between(-1, 1), random.between(-1, 1),
                                  random.between(-1, 1)};
            const glm::vec3 corner = raised(way * ring.radius / std::cos(step / 2.0F), ring.height);
            tile_.positions.push_back(
                xcore::transform_point(matrix, corner + stray * rough * ring.radius));
            tile_.colors.push_back(color);
        }
    }

    const auto corner = [&](int ring, int side) {
        return first + static_cast<std::uint32_t>(ring * sides + side % sides);
    };
    // A triangle with two corners on a ring that is a point has no area.
    const auto add_on_ring = [&](int ring, int from, int to, std::uint32_t third) {
        if (rings[ring].radius > 0.0F) {
            tile_.indices.insert(tile_.indices.end(),
                                 {corner(ring, from), corner(ring, to), third});
        }
    };
    const int top = static_cast<int>(rings.size()) - 1;
    for (int ring = 0; ring < top; ++ring) {
        for (int side = 0; side < sides; ++side) {
            add_on_ring(ring, side, side + 1, corner(ring + 1, side + 1));
            add_on_ring(ring + 1, side + 1, side, corner(ring, side));
        }
    }
    for (int side = 1; side + 1 < sides; ++side) {
        add_on_ring(0, side + 1, side, corner(0, 0));
        add_on_ring(top, side, side + 1, corner(top, 0));
    }
    return *this;
}

Sculpt& Sculpt::box(Coat coat, glm::vec3 center, glm::vec3 size, glm::quat rotation) {
    return tube(coat, 4, {{-0.5F, 0.5F}, {0.5F, 0.5F}}, {center, rotation, size});
}

Sculpt& Sculpt::block(Coat coat, glm::vec3 center, glm::vec3 size) {
    const std::size_t first = tile_.colors.size();
    const glm::quat askew = facing(random.between(-0.04F, 0.04F));
    tube(coat, 4, {{-0.5F, 0.48F}, {0.32F, 0.5F}, {0.5F, 0.44F}}, {center, askew, size});
    const float shade = random.between(0.7F, 1.1F);
    const float warmth = random.between(-0.05F, 0.05F);
    for (glm::vec4& color : std::span(tile_.colors).subspan(first)) {
        color *= glm::vec4(shade + warmth, shade, shade - warmth, 1.0F);
    }
    return *this;
}

Sculpt& Sculpt::lump(Coat coat, glm::vec3 center, glm::vec3 radii, float rough) {
    const glm::quat rotation = facing(rough > 0.0F ? random.between(0.0F, turn) : 0.0F);
    return tube(coat, 6, {{-0.9F, 0.4F}, {-0.35F, 0.9F}, {0.3F, 0.9F}, {0.8F, 0.5F}, {1.0F, 0.0F}},
                {center, rotation, radii}, rough);
}

Sculpt& Sculpt::spike(Coat coat, glm::vec3 foot, glm::vec3 tip, float radius, int sides) {
    const glm::quat lean(up(1.0F), glm::normalize(tip - foot));
    return tube(coat, sides, {{0.0F, radius}, {glm::distance(foot, tip), 0.0F}}, {foot, lean});
}

Sculpt& Sculpt::glow() {
    earlier_ = std::exchange(tile_, {.material = 1});
    return *this;
}

xgfx::Model Sculpt::model() const {
    std::vector tiles{earlier_, tile_};
    std::erase_if(tiles, [](const xgfx::Tile& tile) { return tile.indices.empty(); });
    return xgfx::Model({.nodes = {{.mesh = 0}},
                        .meshes = {{.tiles = tiles, .generate_lods = false}},
                        .materials = {{}, {.shading = xgfx::Shading::unlit}}});
}

xgfx::Mesh Sculpt::mesh() const {
    return xgfx::Mesh({.tiles = {tile_}, .generate_lods = false});
}

}  // namespace adventure
