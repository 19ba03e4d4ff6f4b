#pragma once

#include <xworld/components/identity.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/physics.hpp>

#include <xgame/change_tracker.hpp>

#include "bad_objects.hpp"
#include "physics_memory.hpp"
#include "simulation/names.hpp"

#include <map>

namespace xworld::detail {

/// Calls `work`, and complains of the object, by its name, if that throws an `Error`.
template <typename Work>
void for_object(World& world, Object object, const Work& work) {
    try {
        work();
    } catch (const xcore::Error& error) {
        complain_of(
            world, object, error.code(),
            xcore::concat("cannot simulate ", title_of(world.objects, object), ": ", error.what()));
    }
}

/// Keeps a body for each `RigidBody`, made of the world's own colliders.
///
/// Only the world moves those colliders for good, so that characters and triggers feel each motion
/// and a load gives the same bits. Wherever the physics world has moved one, it is put back.
class BodyMirror {
public:
    BodyMirror(World& world, xgame::PhysicsWorld& physics)
        : world_(world), physics_(physics), colliders_(world.objects), parents_(world.objects) {}

    /// Removes the bodies whose components have gone or changed shape, and updates properties.
    void prune();
    /// Makes the bodies that are missing, and takes over the places and speeds that the game set.
    void follow();
    /// Writes what the step has done to the components.
    void write();
    void save();
    /// Makes the bodies that the objects' memories tell of. Their states follow the joints.
    void restore_bodies();
    void restore_states();

    /// Returns the object's own body, or null.
    [[nodiscard]] xgame::Body body_of(Object object) const;
    /// Returns the nearest object that has a `RigidBody`, from this one upwards, or null.
    [[nodiscard]] Object owner_of(Object object) const;
    /// Returns whether the object's body is as its components say, as far as it can tell quickly.
    [[nodiscard]] bool is_current(Object object) const;

private:
    struct Part {
        Object object;
        xgame::Collider collider;
        Transform relative;  // Of the object, to the body's.
        Transform local;     // Of the collider, to the object.
    };

    struct Entry {
        Object object;
        xgame::Body body;
        std::vector<Part> parts;
        bool is_kinematic = false;
        std::optional<glm::vec3> center_of_mass;
        glm::vec3 scale{1.0F};
        Written written;
        bool needs_build = true;
        bool has_moved = false;
    };

    [[nodiscard]] Transform relative_to_body(Object part, Object body) const;
    [[nodiscard]] bool has_same_shape(const Entry& entry, const RigidBody& component) const;
    void add_entries();
    void drop_body(Entry& entry);
    void build(Entry& entry, const Transform& placed);
    void follow(Entry& entry);
    void put_colliders_back(const Entry& entry);
    void write(Entry& entry);

    World& world_;
    xgame::PhysicsWorld& physics_;
    xgame::ChangeTracker<Collider> colliders_;
    xgame::ChangeTracker<Parent> parents_;
    std::map<xgame::ObjectId, Entry> entries_;
    std::vector<Object> family_;
    std::vector<std::pair<std::size_t, Entry*>> nested_;
};

}  // namespace xworld::detail
