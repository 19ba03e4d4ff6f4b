#pragma once

#include <xgame/xgame.hpp>
#include <xgfx/scene.hpp>

namespace examples {

/// Slopes, stairs, a lift and a turntable, with a character to take over them. It needs no GL.
class Course {
public:
    /// A place on the tour.
    struct Stop {
        const char* name;
        glm::vec3 feet;
    };

    Course();

    /// One logic tick. `heading` is level, and at most 1 long.
    void tick(const glm::vec3& heading, bool jumps, float seconds);
    /// The same, heading for the tour's next stop. Returns that stop if the tick reached it.
    std::optional<Stop> tick_on_tour(float seconds);
    /// With all that moves shown `fraction` of the way through the last tick.
    [[nodiscard]] const xgfx::Scene& scene(float fraction);

    [[nodiscard]] const xgame::CharacterController& hero() const { return hero_; }
    [[nodiscard]] static std::span<const Stop> tour();

private:
    struct Piece {
        xgame::Collider collider;
        xgfx::Node node;
    };

    Piece add(const xgame::Shape& shape, const xcore::Transform& pose, std::uint32_t color);
    void add_box(const glm::vec3& lower, const glm::vec3& upper, std::uint32_t color);
    void add_ramp(float x, float degrees);

    xgfx::Scene scene_;
    xgfx::Material paint_;
    xgame::CollisionWorld world_;
    xgame::CharacterController hero_;
    xgfx::Node hero_node_;
    Piece lift_;
    Piece turntable_;
    std::size_t next_stop_ = 0;
    double time_ = 0.0;
    double time_before_ = 0.0;  // Both as of the tick before the last.
    glm::vec3 hero_before_;
};

}  // namespace examples
