#include <xworld/physics.hpp>

#include <xcore/log.hpp>
#include <xcore/profile.hpp>
#include <xgame/detail/collision_access.hpp>

#include "joint_mirror.hpp"
#include "loose_bodies.hpp"

namespace xworld {
namespace {

using detail::PhysicsMemory;
using xgame::detail::CollisionAccess;

// The capsules of characters that are not solid. They are in no layer except during the step, so
// that only bodies meet them.
class HiddenCapsules {
public:
    explicit HiddenCapsules(World& world) : world_(world) {}

    void show(bool is_shown) const {
        for (const auto& [id, capsule] : capsules_) {
            CollisionAccess::swap_layers(world_.solids, capsule.collider,
                                         is_shown ? capsule.layers : 0);
        }
    }

    // Removes those that are out of date. They must be shown, so that the bodies near them wake.
    void prune() {
        std::erase_if(capsules_, [this](const auto& item) {
            const Capsule& capsule = item.second;
            const Object object = world_.objects.with_id(item.first);
            const auto* character = world_.objects.find<const Character>(object);
            const bool stays = character != nullptr && !world_.collider_of(object) &&
                               character->radius == capsule.radius &&
                               character->height == capsule.height &&
                               character->layers == capsule.layers;
            if (!stays) {
                world_.solids.remove(capsule.collider);
            }
            return !stays;
        });
    }

    xgame::Collider place(Object object, const Character& character) {
        const glm::vec3 middle =
            world_.world_transform(object).position + glm::vec3(0, character.height / 2, 0);
        const xgame::ObjectId id = world_.objects.id_of(object);
        if (!capsules_.contains(id)) {
            add(id, {middle, character.radius}, character.height, character.layers);
        }
        const xgame::Collider collider = capsules_[id].collider;
        const glm::vec3 before = world_.solids.transform(collider).position;
        if (glm::distance(before, middle) > 2.0F) {
            world_.solids.teleport(collider, {middle});
        } else if (before != middle) {
            world_.solids.set_transform(collider, {middle});
        }
        return collider;
    }

    void add(xgame::ObjectId id, const glm::vec4& ball, float height, std::uint32_t layers) {
        const xgame::Collider collider = world_.solids.add(xgame::Shape::capsule(ball.w, height),
                                                           {{glm::vec3(ball)}, layers, id});
        capsules_[id] = {collider, ball.w, height, layers};
    }

    void clear() {
        for (const auto& [id, capsule] : std::exchange(capsules_, {})) {
            world_.solids.remove(capsule.collider);
        }
    }

    void save() const {
        for (const auto& [id, capsule] : capsules_) {
            PhysicsMemory& memory = detail::memory_of(world_.objects, world_.objects.with_id(id));
            memory.capsule = {world_.solids.transform(capsule.collider).position, capsule.radius};
            memory.height = capsule.height;
            memory.layers = capsule.layers;
        }
    }

    [[nodiscard]] Object object_of(xgame::Collider collider) const {
        const auto found = capsules_.find(world_.solids.user(collider));
        return found != capsules_.end() && found->second.collider == collider
                   ? world_.objects.with_id(found->first)
                   : Object();
    }

private:
    struct Capsule {
        xgame::Collider collider;
        float radius = 0.0F;
        float height = 0.0F;
        std::uint32_t layers = 0;
    };

    World& world_;
    std::map<xgame::ObjectId, Capsule> capsules_;
};

// Shows the capsules for as long as it lives.
class ShownCapsules {
public:
    explicit ShownCapsules(const HiddenCapsules& capsules) : capsules_(capsules) {
        capsules_.show(true);
    }
    ShownCapsules(const ShownCapsules&) = delete;
    ShownCapsules& operator=(const ShownCapsules&) = delete;
    ~ShownCapsules() { capsules_.show(false); }

private:
    const HiddenCapsules& capsules_;
};

void forget_memories(xgame::Objects& objects) {
    objects.each<const PhysicsMemory>([&](Object object, const PhysicsMemory& /*memory*/) {
        objects.remove<PhysicsMemory>(object);
    });
}

// Paths go round and over a body that is nearly still, if a walker could not push it away. It is
// not asked whether it sleeps, since a walker who comes near wakes it.
bool is_fixture(const RigidBody& body, bool has_joint, float gravity) {
    if (body.kinematic) {
        return body.velocity == glm::vec3(0.0F) && body.angular_velocity == glm::vec3(0.0F);
    }
    return !has_joint && body.mass * body.friction * gravity > Pusher().strength &&
           glm::length(body.velocity) < 0.2F && glm::length(body.angular_velocity) < 0.2F;
}

}  // namespace

struct Physics::State {
    State(World& its_world, xgame::PhysicsWorld& its_physics)
        : world(its_world), physics(its_physics) {}

    void prune() {
        bodies.prune();
        joints.prune();
    }
    void follow() {
        prune();
        bodies.follow();
        joints.follow();
    }
    void step(float seconds);
    void collect_messages();
    void restore();
    [[nodiscard]] bool is_loose(xgame::Collider collider) const;

    World& world;
    xgame::PhysicsWorld& physics;
    detail::BodyMirror bodies{world, physics};
    detail::JointMirror joints{world, physics, bodies};
    HiddenCapsules capsules{world};
    std::vector<std::pair<Object, Impact>> impacts;
    std::vector<Object> fallen;
};

void Physics::State::step(float seconds) {
    const ShownCapsules shown(capsules);
    capsules.prune();
    world.objects.each<const Character>([&](Object object, const Character& character) {
        const auto* own = world.objects.find<const Pusher>(object);
        const Pusher pusher = own != nullptr ? *own : Pusher();
        detail::for_object(world, object, [&] {
            const xgame::Collider solid = world.collider_of(object);
            physics.push_with(solid ? solid : capsules.place(object, character), character.velocity,
                              {pusher.mass, pusher.strength});
        });
    });
    physics.step(seconds);
}

void Physics::State::collect_messages() {
    const auto object_of = [this](xgame::Body body) {
        return bodies.owner_of(world.object_of(physics.collider(body)));
    };
    impacts.clear();
    for (const xgame::BodyContact& contact : physics.contacts()) {
        if (!contact.is_impact) {
            continue;
        }
        const Object own = object_of(contact.body);
        Object other = contact.other ? object_of(contact.other) : world.object_of(contact.collider);
        other = other ? other : capsules.object_of(contact.collider);
        impacts.emplace_back(
            own, Impact{other, contact.position, contact.normal, contact.impulse, contact.speed});
        impacts.emplace_back(
            other, Impact{own, contact.position, -contact.normal, contact.impulse, contact.speed});
    }
    fallen.clear();
    for (const xgame::Body body : physics.lost()) {
        fallen.push_back(object_of(body));
    }
}

void Physics::State::restore() {
    bodies.restore_bodies();
    joints.follow(true);
    bodies.restore_states();
    try {
        std::vector<xgame::ColliderChange> changes;
        world.objects.each<const PhysicsMemory>([&](Object object, const PhysicsMemory& memory) {
            if (memory.change) {
                changes.emplace_back(*memory.change).collider = world.collider_of(object);
            }
            if (memory.capsule) {
                capsules.add(world.objects.id_of(object), *memory.capsule, memory.height,
                             memory.layers);
            }
        });
        physics.set_collider_changes(changes);
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("a part of the saved physics is left out: ", error.what()));
    }
    capsules.show(false);
    forget_memories(world.objects);
}

bool Physics::State::is_loose(xgame::Collider collider) const {
    const xgame::Objects& objects = world.objects;
    Object object = world.object_of(collider);
    if (!object) {
        return static_cast<bool>(physics.body_of(collider));
    }
    const float gravity = glm::length(physics.options().gravity);
    while ((object = bodies.owner_of(object))) {
        if (!is_fixture(objects.get<RigidBody>(object), objects.find<Joint>(object) != nullptr,
                        gravity)) {
            return true;
        }
        const auto* parent = objects.find<Parent>(object);
        object = parent != nullptr ? parent->object : Object();
    }
    return false;
}

Physics::Physics(World& world, const xgame::PhysicsOptions& options)
    : System(world, Stage::physics), bodies_(world.solids, options) {
    detail::add_physics_types(world.objects);
    state_ = std::make_unique<State>(world, bodies_);
    auto& loose = world.state().extension<detail::LooseBodies>();
    loose.includes = [this](xgame::Collider collider) { return state_->is_loose(collider); };
    loose.types = {&xcore::type_of<RigidBody>(), &xcore::type_of<Joint>()};
}

Physics::~Physics() {
    try {
        auto& loose = world().state().extension<detail::LooseBodies>();
        loose.includes = nullptr;
        loose.types.clear();
        state_->capsules.clear();
    } catch (const xcore::Error&) {  // NOLINT(bugprone-empty-catch): the world took them along.
    }
}

void Physics::tick(const xgame::Tick& tick) {
    const xcore::ProfileScope scope("Rigid bodies");
    xgame::Objects& objects = world().objects;
    forget_memories(objects);
    if (tick.seconds == 0.0F) {
        return;
    }
    world().update_solids();
    state_->follow();
    state_->step(tick.seconds);
    state_->bodies.write();
    state_->joints.write();
    state_->collect_messages();
    for (const auto& [object, impact] : state_->impacts) {
        objects.send(object, impact);
    }
    for (const Object object : state_->fallen) {
        objects.send(object, FellOut{});
    }
}

// What has gone cannot be saved, so its going takes effect now. The next tick would do the same.
void Physics::before_save() {
    xgame::Objects& objects = world().objects;
    forget_memories(objects);
    state_->prune();
    {
        const ShownCapsules shown(state_->capsules);
        state_->capsules.prune();
        bodies_.notice_removals();
    }
    state_->bodies.save();
    state_->capsules.save();
    std::map<xgame::ObjectId, xgame::ColliderChange> changes;
    for (const xgame::ColliderChange& change : bodies_.collider_changes()) {
        if (const Object object = world().object_of(change.collider)) {
            changes[objects.id_of(object)] = change;
        }
    }
    for (const auto& [id, change] : changes) {
        detail::memory_of(objects, objects.with_id(id)).change = change;
    }
}

void Physics::after_restore() {
    state_->capsules.clear();
    bodies_ = xgame::PhysicsWorld(world().solids, bodies_.options());
    state_ = std::make_unique<State>(world(), bodies_);
    state_->restore();
}

xgame::Body Physics::body_of(Object object) {
    if (!state_->bodies.is_current(object)) {
        world().update_solids();
        object = state_->bodies.owner_of(object);
    }
    if (object && !state_->bodies.is_current(object)) {
        state_->follow();
    }
    return state_->bodies.body_of(object);
}

void Physics::add_impulse(Object object, const glm::vec3& impulse,
                          const std::optional<glm::vec3>& at) {
    if (const xgame::Body body = body_of(object)) {
        bodies_.add_impulse(body, impulse, at);
    }
}

void Physics::add_force(Object object, const glm::vec3& force, const std::optional<glm::vec3>& at) {
    if (const xgame::Body body = body_of(object)) {
        bodies_.add_force(body, force, at);
    }
}

}  // namespace xworld
