#pragma once

#include <xgfx/emitter.hpp>

namespace xgfx::detail {

/// Throws if a number is out of its range, or if the emitter could pass `max_particles`.
void check(const EmitterDesc& emitter);

/// The segments of each particle's trail, which are none without one.
[[nodiscard]] inline std::size_t trail_segments(const EmitterDesc& emitter) {
    return emitter.trail.seconds > 0.0F ? static_cast<std::size_t>(emitter.trail.segments) : 0;
}

/// How many particles the emitter has room for.
[[nodiscard]] inline std::size_t particle_limit(const EmitterDesc& emitter) {
    return max_particles / (1 + trail_segments(emitter));
}

/// How many particles its rate and its bursts can keep alive at once.
[[nodiscard]] double most_alive(const EmitterDesc& emitter);

}  // namespace xgfx::detail
