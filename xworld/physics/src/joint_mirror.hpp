#pragma once

#include "body_mirror.hpp"

namespace xworld::detail {

/// Keeps a joint for each `Joint` whose object has a body.
class JointMirror {
public:
    JointMirror(World& world, xgame::PhysicsWorld& physics, const BodyMirror& bodies)
        : world_(world), physics_(physics), bodies_(bodies) {}

    /// Removes the joints whose components have gone or changed, and updates motors.
    void prune();
    /// Makes the joints that are missing. After a load, those are only the ones that were there.
    void follow(bool is_restoring = false);
    /// Writes their positions.
    void write();

private:
    struct Entry {
        Object object;
        xgame::Joint joint;
        Joint made;  // What it was last made from.
        bool has_other_body = false;
    };

    [[nodiscard]] bool holds_to_body(const Joint& component) const;
    void build(Entry& entry);

    World& world_;
    xgame::PhysicsWorld& physics_;
    const BodyMirror& bodies_;
    std::map<xgame::ObjectId, Entry> entries_;
};

}  // namespace xworld::detail
