#include "collide/characters.hpp"

#include <xgame/collision/character_controller.hpp>

#include <xcore/error.hpp>
#include <xcore/geometry/height_field.hpp>

namespace bench {
namespace {

constexpr int samples = 129;
constexpr float tick = 1.0F / 60;
constexpr float speed = 4.0F;

glm::vec3 on_hills(float x, float z) {
    return {x, 1.5F * std::sin(0.3F * x) * std::cos(0.23F * z), z};
}

struct Runners {
    Runners() {
        const auto field = std::make_shared<xcore::HeightField>(
            glm::ivec2(samples), std::vector<float>(std::size_t{samples} * samples));
        field->edit({{0, 0}, glm::ivec2(samples)},
                    [](const glm::vec3& sample) { return on_hills(sample.x, sample.z).y; });
        world.add(field);
        for (int index = 0; index < 400; ++index) {
            const glm::vec2 place = 24.0F + 4.0F * glm::vec2(glm::ivec2(index % 20, index / 20));
            const glm::quat turn = glm::angleAxis(static_cast<float>(index), glm::vec3(0, 1, 0));
            world.add(xgame::Shape::box({1.5F, index % 2 == 0 ? 3.0F : 0.4F, 1.0F}),
                      {.transform = {on_hills(place.x, place.y), turn}});
            if (index % 4 == 0) {
                characters.emplace_back(on_hills(place.x + 2.0F, place.y + 2.0F));
            }
        }
    }

    void run_tick() {
        heading = std::fmod(heading + 0.7F * tick, glm::radians(360.0F));
        float own = heading;
        for (xgame::CharacterController& character : characters) {
            own += 1.0F;
            character.move(world, speed * glm::vec3(std::cos(own), 0, std::sin(own)), tick);
        }
    }

    xgame::CollisionWorld world;
    std::vector<xgame::CharacterController> characters;
    float heading = 0.0F;
};

std::string check() {
    Runners runners;
    double mean_speed = 0.0;
    constexpr int ticks = 300;
    for (int index = 0; index < ticks; ++index) {
        runners.run_tick();
        for (const xgame::CharacterController& character : runners.characters) {
            if (runners.world.overlaps(character.shape(), character.transform())) {
                xcore::fail(xcore::ErrorCode::bad_data, "a character is inside something");
            }
            mean_speed += glm::length(character.velocity()) / (ticks * 100.0);
        }
    }
    if (mean_speed < 0.7 * speed || mean_speed > 1.1 * speed) {
        xcore::fail(xcore::ErrorCode::bad_data, "the mean speed is ", mean_speed, " m/s");
    }
    return xcore::concat("clear of everything, at a mean of ", mean_speed, " m/s");
}

}  // namespace

Workload characters_workload() {
    const auto prepare = []() -> Step {
        return [runners = std::make_shared<Runners>()] { runners->run_tick(); };
    };
    return {"collide/characters", {{"xengine", prepare}}, check};
}

}  // namespace bench
