#pragma once

// Things to collide with, and a character to send through them.

#include <xgame/collision/character_controller.hpp>

#include <xcore/geometry/height_field.hpp>

#include "support/catch.hpp"

#include <glm/gtc/quaternion.hpp>

namespace test {

inline constexpr float tick = 1.0F / 60;
inline constexpr float skin = 0.002F;

inline xgame::Collider add_box(xgame::CollisionWorld& world, const glm::vec3& lower,
                               const glm::vec3& upper) {
    return world.add(xgame::Shape::box(upper - lower), {.transform = {(lower + upper) / 2.0F}});
}

/// Its top is at height 0.
inline xgame::Collider add_floor(xgame::CollisionWorld& world) {
    return add_box(world, {-200, -1, -200}, {200, 0, 200});
}

/// A slab whose top passes through `point`, and rises along +X by `degrees`.
inline xgame::Collider add_slope(xgame::CollisionWorld& world, float degrees,
                                 const glm::vec3& point = {}) {
    const glm::quat tilt = glm::angleAxis(glm::radians(degrees), glm::vec3(0, 0, 1));
    return world.add(xgame::Shape::box({100, 1, 100}),
                     {.transform = {point - tilt * glm::vec3(0, 0.5F, 0), tilt}});
}

/// `side` samples each way, centred on the origin.
inline std::shared_ptr<xcore::HeightField> make_field(
    int side, float cell, const std::function<float(glm::vec3)>& height) {
    const float corner = -cell * static_cast<float>(side - 1) / 2;
    auto field = std::make_shared<xcore::HeightField>(
        glm::ivec2(side), std::vector<float>(static_cast<std::size_t>(side) * side),
        xcore::HeightFieldOptions{.cell_size = glm::vec2(cell), .origin = {corner, 0, corner}});
    field->edit({{0, 0}, glm::ivec2(side)}, height);
    return field;
}

inline xgame::TriangleMesh to_mesh(const xcore::HeightField& field) {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    const glm::ivec2 cells = field.size() - 1;
    for (int cell = 0; cell < cells.x * cells.y; ++cell) {
        for (const auto& triangle : field.triangles({cell % cells.x, cell / cells.x})) {
            for (const glm::vec3& corner : triangle) {
                indices.push_back(static_cast<std::uint32_t>(positions.size()));
                positions.push_back(corner);
            }
        }
    }
    return {positions, indices};
}

/// A world with a character in it. Every tick checks that it overlaps nothing.
struct Course {
    xgame::CollisionWorld world;
    xgame::CharacterController hero;
    int ticks_in_air = 0;

    /// Lets it fall from there until it lands.
    void drop_at(const glm::vec3& feet) {
        hero.teleport(feet);
        for (int index = 0; index < 300 && !hero.grounded(); ++index) {
            run({}, 1);
        }
        REQUIRE(hero.grounded());
        ticks_in_air = 0;
    }

    /// Returns how far it got.
    glm::vec3 run(const glm::vec3& velocity, int ticks, float seconds = tick) {
        const glm::vec3 start = hero.position();
        for (int index = 0; index < ticks; ++index) {
            hero.move(world, velocity, seconds);
            INFO("at " + describe(hero.position()));
            REQUIRE_FALSE(world.overlaps(hero.shape(), hero.transform(), hero.options().filter));
            ticks_in_air += hero.grounded() ? 0 : 1;
        }
        return hero.position() - start;
    }

    /// The length of the path that it takes in a second.
    float wander(const glm::vec3& velocity) {
        float length = 0.0F;
        for (int index = 0; index < 60; ++index) {
            length += glm::length(run(velocity, 1));
        }
        return length;
    }
};

/// Under a steady push it must come to rest or get somewhere: not go to and fro on the spot.
inline void check_steady_push(Course& course, const glm::vec3& velocity, float seconds) {
    course.run(velocity, 100, seconds);
    xcore::Aabb visited;
    visited.add(course.hero.position());
    float path = 0.0F;
    for (int index = 0; index < 40; ++index) {
        path += glm::length(course.run(velocity, 1, seconds));
        visited.add(course.hero.position());
    }
    const float extent = 2 * glm::length(visited.half_size());
    INFO("at " + describe(course.hero.position()) + " pushing " + describe(velocity));
    CAPTURE(path, extent);
    CHECK(path < 4 * extent + 0.002F);
}

}  // namespace test
