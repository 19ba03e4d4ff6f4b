#pragma once

#include "rigid_body.hpp"

namespace xgame::detail {

/// How something that no body can move is moving.
struct Motion {
    glm::vec3 center{0.0F};
    glm::vec3 velocity{0.0F};
    glm::vec3 angular_velocity{0.0F};

    [[nodiscard]] glm::vec3 velocity_at(const glm::vec3& point) const {
        return velocity + glm::cross(angular_velocity, point - center);
    }
    [[nodiscard]] bool is_still() const {
        return velocity == glm::vec3(0.0F) && angular_velocity == glm::vec3(0.0F);
    }
};

/// Where a body touches one other thing, with one normal.
struct Manifold {
    struct Point {
        glm::vec3 position{0.0F};  ///< On the first body.
        float distance = 0.0F;
        float impulse = 0.0F;  ///< The solver starts from it, and leaves its answer here.
        float bounce = 0.0F;
    };

    BodyData* first = nullptr;
    BodyData* second = nullptr;  ///< It has the higher id, and is null unless it is simulated.
    std::uint64_t order = 0;     ///< Tells the manifolds of one pair apart.
    Collider collider;           ///< The second one's.
    Motion motion;               ///< The collider's, if there is no second body.
    float pusher_mass = 0.0F;    ///< Above 0, the collider is a character that gives way.
    glm::vec3 load{0.0F};        ///< With no points, it is the weight of a character at the first.
    glm::vec3 normal{0.0F};      ///< Towards the first.
    float friction = 0.0F;
    float bounce = 0.0F;
    float speed = 0.0F;  ///< The greatest with which a point comes closer.
    bool had_touched = false;
    bool is_on_field = false;
    int count = 0;
    std::array<Point, 4> storage;

    [[nodiscard]] std::span<Point> points() {
        return {storage.data(), static_cast<std::size_t>(count)};
    }
    [[nodiscard]] std::uint64_t other_id() const { return second != nullptr ? second->id : 0; }
};

}  // namespace xgame::detail
