#pragma once

#include <xgame/physics/physics_world.hpp>

#include "support/catch.hpp"
#include "support/support.hpp"

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#endif

#include <numbers>
#include <utility>

namespace physics_test {

using glm::vec3;
using xgame::Body;
using xgame::Shape;

inline constexpr float tick = 1.0F / 60;
inline constexpr float g = 9.81F;
inline constexpr float pi = std::numbers::pi_v<float>;

inline auto near(double value, double margin) {
    return Catch::Matchers::WithinAbs(value, margin);
}

/// Returns a level square of triangles round the origin.
inline xgame::TriangleMesh tiled_floor(int cells, float cell_size) {
    std::vector<std::array<vec3, 3>> triangles;
    for (int cell = 0; cell < cells * cells; ++cell) {
        const auto corner = [&](int x, int z) {
            const glm::ivec3 steps(cell % cells + x - cells / 2, 0, cell / cells + z - cells / 2);
            return vec3(steps) * cell_size;
        };
        triangles.push_back({corner(0, 0), corner(0, 1), corner(1, 1)});
        triangles.push_back({corner(0, 0), corner(1, 1), corner(1, 0)});
    }
    return xgame::TriangleMesh(triangles);
}

/// The two worlds, at first with nothing in them.
struct Yard {
    /// Adds a box whose top is at height 0.
    xgame::Collider add_ground() {
        return solids.add(Shape::box({200, 1, 200}), {{.position = {0, -0.5F, 0}}});
    }
    Body add_crate(const vec3& position, float mass = 10.0F) {
        return physics.add(Shape::box(vec3(1)), {.transform = {position}, .mass = mass});
    }
    void run(float seconds, float step = tick) {
        for (long left = std::lround(seconds / step); left > 0; --left) {
            physics.step(step);
        }
    }
    [[nodiscard]] vec3 at(Body body) const { return physics.transform(body).position; }

    xgame::CollisionWorld solids;
    xgame::PhysicsWorld physics{solids};
};

}  // namespace physics_test
