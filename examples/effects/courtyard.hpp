#pragma once

#include <xgfx/scene.hpp>

namespace effects {

/// The middle of the model of the planets, which is what the camera looks at.
inline constexpr glm::vec3 orrery_center{0.0F, 1.7F, 0.0F};

/// The effects that are nodes of the scene.
struct Shown {
    bool particles = true;
    bool decals = true;
    bool reflection_billboards = true;
};

/// A cloister after rain, with fires, banners, a lantern that swings and an orrery that whirls.
class Courtyard {
public:
    explicit Courtyard(xgfx::Scene& scene);

    void show(xgfx::Scene& scene, const Shown& shown) const;
    /// Moves everything, and then updates the scene.
    void update(xgfx::Scene& scene, const xgfx::Camera& camera, float seconds);

private:
    struct Fire {
        xgfx::Node lamp;
        xgfx::Node billboard;
    };
    struct Wheel {
        xgfx::Node node;
        glm::quat tilt;
        float speed;  // Radians a second.
    };

    void add_brazier(xgfx::Scene& scene, const glm::vec3& foot);
    void add_orrery(xgfx::Scene& scene);
    void add_lantern(xgfx::Scene& scene, const glm::vec3& hook);

    // Each of these three is the parent of all nodes of its kind.
    xgfx::Node particles_;
    xgfx::Node decals_;
    xgfx::Node billboards_;
    xgfx::Material iron_;
    xgfx::Material brass_;
    xgfx::Node lantern_;
    std::vector<Fire> fires_;
    std::vector<Wheel> wheels_;
    float time_ = 0.0F;
};

}  // namespace effects
