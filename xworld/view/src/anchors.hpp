#pragma once

#include <xworld/components/identity.hpp>
#include <xworld/world.hpp>

#include <xgame/change_tracker.hpp>
#include <xgfx/scene.hpp>

#include "object_map.hpp"
#include "warnings.hpp"

namespace xworld::detail {

/// Mirrors `Transform` and `Parent`. An object's anchor is the empty node that stands where the
/// object is drawn. What its components show hangs below it, and so do the anchors of its children.
class Anchors {
public:
    Anchors(World& world, xgfx::Scene& scene, Warnings& warnings);

    /// Notes where the tick that is ending has left everything.
    void end_tick();
    /// Takes over what has changed outside a tick, and places what is moving between its last two.
    void update(float fraction);

    /// Returns the object's anchor, which stays until each call has had its `release`.
    xgfx::Node acquire(Object object);
    void release(Object object);
    /// Returns the anchor of a living object, and makes one if it has none.
    [[nodiscard]] xgfx::Node get(Object object);
    /// Returns null if the object has none.
    [[nodiscard]] xgfx::Node find(Object object) const;
    /// Returns the object of the nearest anchor at or above the node, or null.
    [[nodiscard]] Object object_of(xgfx::Node node) const;

    /// Returns the instance of the object's model, or null.
    [[nodiscard]] xgfx::Node body(Object object) const;
    /// Moves the children that are on joints to another instance, so that the old one can go.
    void set_body(Object object, xgfx::Node instance);
    /// Calls `work` while no child is below the instance, so that it reaches the instance alone.
    template <typename Work>
    void without_riders(Object object, const Work& work) {
        const xgfx::Node instance = body(object);
        set_body(object, {});
        work();
        set_body(object, instance);
    }

private:
    struct Anchor {
        Object object{};
        xgfx::Node node{};
        xgfx::Node body{};
        Transform previous{};
        Transform current{};
        Parent parent{};
        std::vector<Anchor*> riders{};  // They are the children that name a joint.
        int users = 0;
        bool is_listed = false;  // It is among `moving_`, which counts as a user.
    };

    Anchor& use(Object object);
    void read_parents();
    void read_transforms(bool is_tick);
    void list(Anchor& anchor);
    void detach(Anchor& anchor);
    void attach(const Anchor& anchor);

    World* world_;
    xgfx::Scene* scene_;
    Warnings* warnings_;
    xgame::ChangeTracker<Transform> transforms_;
    xgame::ChangeTracker<Parent> parents_;

    ObjectMap<Anchor> anchors_;
    std::vector<Anchor*> by_node_;  // By the node's index.
    std::vector<Anchor*> moving_;
    std::vector<Anchor*> adopted_;
    std::vector<Object> asked_for_;  // These have an anchor only because the game wanted one.
    std::vector<xgfx::Node> placed_nodes_;
    std::vector<Transform> places_;
};

}  // namespace xworld::detail
