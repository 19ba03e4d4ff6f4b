#pragma once

#include <xgame/collision/queries.hpp>

#include "common/stage.hpp"

namespace examples {

/// One shape that drifts through another, beside their Minkowski difference.
class ShapePair {
public:
    ShapePair();

    void update(const mingl::Input& input, float seconds);
    void draw(Stage& stage, glm::ivec2 picture_size);

private:
    struct Member {
        std::size_t kind;
        std::uint32_t color;
        xcore::Transform pose;
        xgfx::Node node{};
    };

    void rebuild();
    /// Negative if they overlap.
    [[nodiscard]] xgame::Gap signed_gap() const;

    xgfx::Scene scene_;
    Orbit orbit_;
    xgfx::Material glass_;
    Member first_;
    Member second_;
    xgfx::Node difference_;
    float time_ = 0.0F;
    bool paused_ = false;
};

}  // namespace examples
