#include "workload.hpp"

#include <xcore/error.hpp>
#include <xgfx/lightmap.hpp>

#include <random>

namespace bench {
namespace {

constexpr int side = 512;
constexpr int light_count = 64;

// 64 lights of radius 12, evenly spread among short walls that cover about a twentieth of the map.
class Level {
public:
    Level() {
        std::mt19937 random(1);
        for (int wall = 0; wall < 2400; ++wall) {
            const glm::ivec2 start{random() % side, random() % side};
            map_.set_blockers(
                {start, start + (wall % 2 == 0 ? glm::ivec2(6, 1) : glm::ivec2(1, 6))});
        }
        for (int index = 0; index < light_count; ++index) {
            const glm::vec2 position = glm::vec2(glm::ivec2(index % 8, index / 8)) * 64.0F + 32.5F;
            lights_.at(index) = map_.add_light({position, 12.0F, {1.0F, 0.7F, 0.4F}});
        }
        map_.update();
    }

    void move_one() {
        step_next_light();
        map_.update();
    }

    // Every light is cast again, and a new ambient light has every texel encoded again.
    void rebuild() {
        for (int index = 0; index < light_count; ++index) {
            step_next_light();
        }
        map_.set_ambient(glm::vec3(steps_ / light_count % 2 == 0 ? 0.1F : 0.1001F));
        map_.update();
    }

    [[nodiscard]] const xgfx::Lightmap& map() const { return map_; }

private:
    void step_next_light() {
        const xgfx::MapLightHandle light = lights_.at(steps_ % light_count);
        const float way = steps_ / light_count % 2 == 0 ? 1.0F : -1.0F;
        map_.set_position(light, map_.light(light).position + glm::vec2(way, 0.0F));
        ++steps_;
    }

    xgfx::Lightmap map_{{.size = {side, side}}};
    std::array<xgfx::MapLightHandle, light_count> lights_{};
    std::size_t steps_ = 0;
};

Contender contender_for(const char* name, void (Level::*work)()) {
    return {name, [work]() -> Step {
                return [work, level = std::make_shared<Level>()] { (*level.*work)(); };
            }};
}

std::string compare() {
    Level moved;
    Level rebuilt;
    std::size_t texels = 0;
    for (int step = 0; step < 2 * light_count; ++step) {
        const std::uint64_t seen = moved.map().revision();
        moved.move_one();
        for (const xcore::GridRect& area : moved.map().changes_since(seen)) {
            texels += area.area();
        }
    }
    rebuilt.rebuild();
    rebuilt.rebuild();
    const xcore::ByteView expected = rebuilt.map().texels();
    if (texels == 0 ||
        !std::equal(expected.begin(), expected.end(), moved.map().texels().begin())) {
        xcore::fail(xcore::ErrorCode::bad_data, "moving lights one by one gives another lightmap");
    }
    return xcore::concat("the same texels either way; a move changes ", texels / light_count / 2,
                         " of ", side * side);
}

}  // namespace

std::vector<Workload> lightmap_workloads() {
    return {
        {"lightmap/move",
         {contender_for("xengine", &Level::move_one), contender_for("rebuild", &Level::rebuild)},
         compare}};
}

}  // namespace bench
