#pragma once

#include <xcore/containers/carray.hpp>

#include "particles/emitter_checks.hpp"
#include "particles/particle_random.hpp"
#include "particles/path_kernel.hpp"

#include <algorithm>

namespace xgfx::detail {

/// What each update reads of a particle. The rest is in other arrays, to keep that loop light.
struct Particle {
    double age;
    float lifetime;
    float size;  ///< With the scale that its node had at its birth.
};

/// What only drawing reads of a particle.
struct ParticleLooks {
    float angle;
    float spin;
    float color_share;  ///< Of the emitter's other colour.
    float frame_share;  ///< Of the frames, if it starts at a random one.
};

/// The particles of one emitter, and its clock. Each is born at its exact moment within a step,
/// where the node then was, so the steps' lengths do not matter. `world` is the node's matrix.
class ParticleSystem {
public:
    /// The description has been checked. `seed` serves while that has none.
    ParticleSystem(const EmitterDesc& desc, std::uint32_t seed);

    [[nodiscard]] const EmitterDesc& desc() const { return desc_; }
    /// Living particles stay where they are, unless they are in another space.
    void set_desc(const EmitterDesc& desc);

    /// Takes the clock back to 0, and forgets where the node was.
    void start();
    void stop() { running_ = false; }
    /// Whether the rate or a burst has particles still to give.
    [[nodiscard]] bool is_emitting() const;
    /// Adds as many of `count` as there is room for.
    void burst(std::size_t count, const xcore::Affine& world);
    void advance(float seconds, const xcore::Affine& world);

    [[nodiscard]] std::span<const Particle> particles() const { return particles_; }
    [[nodiscard]] std::span<const ParticleLooks> looks() const { return looks_; }
    /// How many particles it has memory for.
    [[nodiscard]] std::size_t capacity() const { return particles_.capacity(); }

    /// Brings all that follows up to date, and says whether that was needed.
    bool trace();
    /// Where the particles are for 0, and from 1 on the joints of their trails. Each point is in
    /// the world or, in local space, in the node.
    [[nodiscard]] std::span<const glm::vec4> points(std::size_t joint = 0) const {
        return {points_.data() + joint * particles_.size(), particles_.size()};
    }
    /// Where stretched particles end.
    [[nodiscard]] std::span<const glm::vec4> tails() const {
        return points(trail_segments(desc_) + 1);
    }
    /// A box in the world round all that is drawn.
    [[nodiscard]] xcore::Aabb bounds(const xcore::Affine& world = {}) const;

private:
    /// How the node has moved in one update.
    struct Step {
        xcore::Transform from;
        xcore::Transform to;
        double seconds;
    };
    enum Source : std::uint8_t { from_rate, from_call, from_first_burst };

    [[nodiscard]] xcore::Transform place_of(const xcore::Affine& world) const;
    [[nodiscard]] ParticleRandom stream_of(std::size_t source) const;
    [[nodiscard]] ParticlePaths paths() const { return {ages_, starts_, velocities_, eddies_}; }
    template <typename Visit>
    void for_each_array(const Visit& visit);
    void resize(std::size_t count);
    void keep_places(const ParticleForces& old_forces);
    void grow_older(double seconds);
    void emit_at_rate(const Step& step, double emitting_seconds);
    void emit_bursts(const Step& step, double until);
    void give_birth(ParticleRandom random, double age, const Step& step);

    EmitterDesc desc_;
    std::uint32_t seed_;

    bool running_ = true;
    double clock_ = 0.0;  // Seconds since the start.
    double due_ = 0.5;    // How much of a particle the rate has yet to give before the next birth.
    double eddy_phase_ = 0.0;
    std::uint64_t restarts_ = 0;
    std::uint64_t rate_births_ = 0;
    std::uint64_t called_births_ = 0;
    std::optional<xcore::Transform> place_;  // Of the node, at the last update.
    glm::vec3 node_velocity_{0.0F};

    // One element for each particle. Blended ones are in the order in which they were added.
    xcore::CArray<Particle> particles_;
    xcore::CArray<ParticleLooks> looks_;
    xcore::CArray<float> ages_;
    xcore::CArray<glm::vec4> starts_;
    xcore::CArray<glm::vec4> velocities_;
    xcore::CArray<glm::vec4> eddies_;
    float largest_size_ = 0.0F;

    bool traced_ = true;
    xcore::CArray<glm::vec4> points_;
    xcore::Aabb box_;     // Round the points.
    float reach_ = 0.0F;  // How far from its point a vertex may be.
};

/// How much a matrix scales the axis that it scales most.
[[nodiscard]] inline float largest_scale(const xcore::Affine& matrix) {
    return std::max({glm::length(matrix.column(0)), glm::length(matrix.column(1)),
                     glm::length(matrix.column(2))});
}

}  // namespace xgfx::detail
