#pragma once

#include <xgfx/scene.hpp>

#include "adventure/maths.hpp"

namespace adventure {

enum class Look {
    glow,   ///< A soft spot of light.
    smoke,  ///< The only one that covers what is behind it.
    flame,
    beam,   ///< A shaft of light.
    ring,   ///< Flat on the ground.
    slash,  ///< The trail of a blade, level and towards +Z.
};

struct Particle {
    Look look = Look::glow;
    glm::vec3 position{0.0F};
    glm::vec3 velocity{0.0F};
    glm::vec4 color{1.0F};
    glm::vec2 size{0.3F, 0.0F};  ///< Metres, at first and at last.
    float seconds = 0.5F;
    float gravity = 0.0F;
    float heading = 0.0F;
    float spin = 0.0F;  ///< Radians a second.
};

/// All that is see-through. Particles take turns in a fixed number of nodes.
class Effects {
public:
    explicit Effects(xgfx::Scene& scene);

    /// One that lasts, a metre across.
    xgfx::Node add(Look look, const glm::vec4& color, const xgfx::Placement& placement);
    void emit(const Particle& particle);
    /// `count` of them, each with up to `speed` more in a random direction.
    void burst(Particle particle, int count, float speed);
    void update(float seconds);

private:
    struct Slot {
        xgfx::Node node;
        Particle particle{.seconds = 0.0F};
        float age = 0.0F;
    };
    struct Pool {
        xgfx::Mesh mesh;
        xgfx::Material material;
        std::vector<Slot> slots{};
        std::size_t next = 0;
    };

    xgfx::Scene* scene_;
    std::vector<Pool> pools_;  // One for each look.
    Random random_{0};
};

}  // namespace adventure
