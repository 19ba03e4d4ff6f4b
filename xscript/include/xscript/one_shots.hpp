#pragma once

#include <xworld/system.hpp>

#include <xgame/object.hpp>

#include <memory>
#include <vector>

namespace xscript {

class Scripts;

/// A burst has at most this many particles.
inline constexpr int max_burst_particles = 10'000;

/// Lets scripts start sounds, music and bursts of particles with one call:
///
///     sound.play("sounds/hit.ogg", { at = position })
///     sound.music("music/night.ogg")
///     particles.burst(position, 30, { preset = "sparks" })
///
/// Each is an object with a `Sound` or an `Emitter`, so it needs neither a window nor a mixer. That
/// of a sound or a burst is killed after a second, and a view plays it to its end. Make this before
/// the scripts run or a save is loaded, and keep it for as long as they run.
class OneShots final : public xworld::System {
public:
    explicit OneShots(Scripts& scripts);

private:
    struct Charge {
        xgame::Object object;
        std::shared_ptr<const void> memory;
    };

    void tick(const xgame::Tick& tick) override;
    xgame::Object spawn(Scripts& scripts, std::size_t bytes);

    std::vector<Charge> charges_;
};

}  // namespace xscript
