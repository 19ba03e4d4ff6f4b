#pragma once

#include <xgfx/xgfx.hpp>

#include "common/character.hpp"

/// It flies in front of the hero, or is attached to its left hand.
class Firefly {
public:
    Firefly(xgfx::Scene& scene, xgfx::Node hero)
        : scene_(scene),
          node_(scene.add(xgfx::sphere_mesh({.radius = 0.05F}),
                          scene.add_material(
                              {.color = mingl::srgb(0xFFB629), .shading = xgfx::Shading::unlit}))) {
        const xanim::Skeleton& skeleton = scene.animux(hero).clips().skeleton();
        if (const auto hand = examples::find_joint(skeleton, {"hand.l", "hand_l", "lefthand"})) {
            hand_ = scene.joint(hero, skeleton.joints()[*hand].name);
        }
    }

    void catch_or_release() {
        caught_ = !caught_ && scene_.contains(hand_);
        scene_.set_parent(node_, caught_ ? hand_ : xgfx::Node());
        const float scale =
            caught_ ? 2.0F / glm::length(scene_.world_matrix(hand_).column(0)) : 1.0F;
        scene_.set_transform(node_, {.scale = glm::vec3(scale)});
    }

    /// Returns its place in the world.
    glm::vec3 fly(const glm::vec3& hero_place, const glm::quat& hero_rotation, float seconds) {
        time_ += seconds;
        const glm::vec3 flight(-0.9 * std::cos(0.9 * time_), 1.5 + 0.35 * std::sin(1.7 * time_),
                               1.0);
        if (!caught_) {
            scene_.set_position(node_, hero_place + hero_rotation * flight);
        }
        return scene_.world_matrix(node_).position();
    }

private:
    xgfx::Scene& scene_;
    xgfx::Node node_;
    xgfx::Node hand_;
    double time_ = 0.0;
    bool caught_ = false;
};
