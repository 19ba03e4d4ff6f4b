#pragma once

#include <xgame/fixed_step.hpp>

namespace xworld {

class World;

/// Says where in a tick a system runs.
enum class Stage {
    first,     ///< It runs before all else, as what takes in the network's news does.
    rules,     ///< It runs right after the game's own handlers of `xgame::Tick`, as scripts do.
    steering,  ///< It runs before colliders are placed and characters move.
    physics,   ///< It runs after those, and before triggers and animation.
    last,      ///< It runs when all else is done, and should only read.
};

/// Says whether a system runs on a replica, which is a client's copy of a server's world.
enum class OnReplica {
    by_stage,  ///< It runs there only if its stage is `first` or `last`, since the others are
               ///< rules.
    run,       ///< It always runs, and asks `World::is_replica` what to leave out.
};

/// Something that takes part in every tick of a world, for as long as both exist. The game owns it.
/// Systems of one stage run in the order in which they were made.
class System {
public:
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System();

    virtual void tick(const xgame::Tick& tick) = 0;
    /// Puts into components what the system keeps elsewhere. It must not change how the game goes.
    virtual void before_save() {}
    /// Is called when a save has replaced all objects, and the world's colliders are up to date.
    virtual void after_restore() {}

protected:
    System(World& world, Stage stage, OnReplica on_replica = OnReplica::by_stage);

    /// Throws if the world has been destroyed.
    [[nodiscard]] World& world() const;

private:
    friend class World;

    World* world_;
    Stage stage_;
    bool runs_on_replica_;
};

}  // namespace xworld
