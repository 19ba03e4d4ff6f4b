#include "adventure/chart.hpp"

#include "adventure/art/art.hpp"

namespace adventure {
namespace {

using mingl::srgb;

// The metres that the chart shows round its middle.
constexpr float island_radius = 50.0F;
constexpr float dungeon_radius = 24.0F;

// It shows the first thing that is below `ceiling`. Lower floors are darker.
glm::vec4 dungeon_color(World& world, glm::vec2 offset, float ceiling) {
    const glm::vec3 top =
        raised(world.island.ruins.back().center + offset, std::min(ceiling, dungeon_height + 5.0F));
    const auto floor = world.solids.raycast({top, up(-1.0F)}, 20.0F, {.layers = ground_layer});
    const auto wall = world.solids.raycast({top, up(-1.0F)}, floor ? floor->distance : 20.0F,
                                           {.layers = masonry_layer});
    if (wall) {
        return srgb(wall->distance < 6.0F ? 0xD8D0C0 : 0x706C70);
    }
    return floor ? glm::mix(srgb(0x80705C), srgb(0x302C34),
                            glm::smoothstep(4.0F, 9.0F, floor->distance))
                 : srgb(0x0C0E18);
}

glm::vec4 island_color(const Island& island, glm::vec2 place) {
    const float height = island.on_ground(place).y;
    glm::vec4 color =
        glm::mix(srgb(0x10284C), srgb(0x24708C), glm::smoothstep(-2.5F, 0.0F, height));
    color = glm::mix(color, srgb(0xC8B484), glm::smoothstep(-0.1F, 0.1F, height));
    color = glm::mix(color, srgb(height > 1.6F ? 0x5C8850 : 0x40704C),
                     glm::smoothstep(0.4F, 0.6F, height));
    color =
        glm::mix(srgb(0xA88C60), color, glm::smoothstep(0.6F, 1.3F, island.road_distance(place)));
    color =
        glm::mix(srgb(0xD8D0C0), color, glm::smoothstep(0.3F, 0.9F, island.ruin_distance(place)));
    color =
        glm::mix(srgb(0x585860), color, glm::smoothstep(-1.1F, -0.5F, island.ruin_distance(place)));
    return color;
}

}  // namespace

glm::vec2 to_chart(World& world, const glm::vec3& place) {
    const bool is_below = is_underground(place);
    const glm::vec2 offset =
        is_below ? flat(place) - world.island.ruins.back().center : flat(place);
    return glm::vec2(offset.x - offset.y, offset.x + offset.y) /
           (std::sqrt(2.0F) * (is_below ? dungeon_radius : island_radius));
}

mingl::Image make_chart(World& world, std::optional<float> ceiling) {
    return paint(ceiling ? 160 : 256, [&](glm::vec2 uv) {
        const glm::vec2 point = 2.0F * uv - 1.0F;
        const glm::vec2 turned = glm::vec2(point.x + point.y, point.y - point.x) / std::sqrt(2.0F);
        const glm::vec4 inside = ceiling ? dungeon_color(world, dungeon_radius * turned, *ceiling)
                                         : island_color(world.island, island_radius * turned);
        const glm::vec3 color =
            glm::mix(inside, srgb(0xC8A050), glm::smoothstep(0.945F, 0.96F, glm::length(point)));
        return glm::vec4(color, 1.0F - glm::smoothstep(0.98F, 1.0F, glm::length(point)));
    });
}

}  // namespace adventure
