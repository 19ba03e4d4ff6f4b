#pragma once

#include <xgfx/scene.hpp>

#include "adventure/maths.hpp"

namespace adventure {

/// A burst of particles.
enum class Effect {
    sparks,     ///< From a blow to a monster.
    wound,      ///< From a blow to the hero.
    glitter,    ///< From a treasure that is taken.
    fireworks,  ///< For the win.
    bolt,       ///< One step of a warlock's missile, which is nothing but its trail.
    blast,      ///< The missile's end.
    shockwave,
    dust,
    footstep,
    vanishing,
    marker,  ///< Where the hero is sent.
    slash,   ///< The trail of a blade.
};

/// A decal that a fight leaves on the ground.
enum class Mark { stain, crack };

/// The game's particles and decals. Each effect has one emitter, which goes where it is needed.
class Effects {
public:
    explicit Effects(xgfx::Scene& scene);

    void play(Effect effect, const glm::vec3& position, float heading = 0.0F);
    /// Once there are many of its kind, it takes the place of the oldest.
    void leave(Mark mark, const glm::vec3& position, float size);

    /// Adds flames with embers above them. At a scale of 1 they suit a camp fire.
    xgfx::Node add_flames(const xgfx::Placement& placement);
    void add_soot(const glm::vec3& position, float size);
    /// Adds a halo round a treasure, which glows on the tiers without bloom too.
    void add_halo(const glm::vec4& color, xgfx::Node treasure);
    /// Adds rings on the ground, and rays that rise from them.
    void add_beacon(const glm::vec4& color, xgfx::Node place);

private:
    struct Source {
        xgfx::Node emitter;
        int count;
    };
    struct Marks {
        std::array<xgfx::Node, 12> decals{};
        std::size_t next = 0;
    };

    xgfx::Scene* scene_;
    mingl::Image ring_;
    mingl::Image blot_;
    std::vector<Source> sources_;   // One for each `Effect`.
    std::array<Marks, 2> marks_{};  // One for each `Mark`.
    Random random_{0};
};

}  // namespace adventure
