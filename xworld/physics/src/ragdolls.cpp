// Ragdolls live in a physics world of their own, on the same colliders. Their bodies are in no
// layer, so nothing else sees them, and to them the real bodies are colliders that move.

#include <xworld/components/solids.hpp>
#include <xworld/ragdolls.hpp>

#include <xanim/animux.hpp>
#include <xcore/log.hpp>
#include <xcore/profile.hpp>
#include <xgame/physics/ragdoll.hpp>

#include "physics_memory.hpp"
#include "simulation/simulation.hpp"
#include "world_state.hpp"

#include <map>

namespace xworld {

struct Ragdolls::State {
    struct Entry {
        Object object;
        std::optional<xgame::Ragdoll> ragdoll;  // It is empty if it could not be made.
        std::optional<xanim::Skeleton> skeleton;
        Transform place;
        float recovery = 0.0F;
        bool is_recovering = false;
        bool was_awake = true;
    };

    State(World& its_world, const xgame::PhysicsOptions& options)
        : world(its_world), physics(its_world.solids, options) {}

    void start(Entry& entry, const Ragdoll& component, const Figure& figure,
               const Triangles& triangles);
    bool show(Entry& entry, const Figure& figure, const xgame::Frame& frame);

    World& world;
    xgame::PhysicsWorld physics;
    std::map<xgame::ObjectId, Entry> entries;
    std::vector<Object> family;
    float tick_seconds = 0.0F;
};

void Ragdolls::State::start(Entry& entry, const Ragdoll& component, const Figure& figure,
                            const Triangles& triangles) {
    xanim::Animux& animux = *figure.animux;
    entry = {
        .object = entry.object, .ragdoll = {}, .skeleton = animux.clips().skeleton(), .place = {}};
    try {
        xgame::RagdollOptions options{.layers = 0, .collides_with = component.collides_with};
        if (component.pose.size() == animux.clips().skeleton().size()) {
            for (std::size_t joint = 0; joint < component.pose.size(); ++joint) {
                animux.set_transform(joint, component.pose[joint]);
            }
        } else {
            const auto* character = world.objects.find<const Character>(entry.object);
            options.velocity =
                component.velocity +
                (character != nullptr ? character->real_velocity() : glm::vec3(0.0F));
        }
        animux.evaluate();
        const auto surface = triangles(entry.object);
        options.triangles = surface;
        entry.ragdoll.emplace(physics, animux.pose(), figure.place, options);
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat(detail::title_of(world.objects, entry.object),
                                 " gets no ragdoll: ", error.what()));
    }
}

bool Ragdolls::State::show(Entry& entry, const Figure& figure, const xgame::Frame& frame) {
    if (!entry.ragdoll || determinant(to_affine(figure.place)) == 0.0F) {
        return false;
    }
    xgame::Ragdoll& ragdoll = *entry.ragdoll;
    const bool is_awake = ragdoll.bodies().empty() || !physics.is_asleep(ragdoll.bodies().front());
    const bool has_changed = std::exchange(entry.was_awake, is_awake) || is_awake ||
                             !detail::same_place(entry.place, figure.place);
    entry.place = figure.place;
    ragdoll.update(*figure.animux, figure.place, glm::max(frame.seconds, 0.0F),
                   (1.0F - glm::clamp(frame.fraction, 0.0F, 1.0F)) * tick_seconds);
    return has_changed;
}

Ragdolls::Ragdolls(World& world, const xgame::PhysicsOptions& options)
    : System(world, Stage::last), state_(std::make_unique<State>(world, options)) {
    detail::add_physics_types(world.objects);
}

Ragdolls::~Ragdolls() = default;

bool Ragdolls::pose(const std::function<Figure(Object)>& find, const Triangles& triangles,
                    const xgame::Frame& frame) {
    const xcore::ProfileScope scope("Ragdolls");
    xgame::Objects& objects = world().objects;
    objects.each<const Ragdoll>([&](Object object, const Ragdoll& /*ragdoll*/) {
        state_->entries[objects.id_of(object)].object = object;
    });
    bool has_changed = false;
    for (auto next = state_->entries.begin(); next != state_->entries.end();) {
        State::Entry& entry = next->second;
        const auto* component = objects.find<const Ragdoll>(entry.object);
        const Figure figure = objects.alive(entry.object) ? find(entry.object) : Figure();
        if (figure.animux == nullptr || entry.skeleton != figure.animux->clips().skeleton()) {
            entry.ragdoll.reset();
            entry.skeleton.reset();
        }
        if (component != nullptr && figure.animux != nullptr) {
            if (!entry.skeleton || entry.is_recovering) {
                state_->start(entry, *component, figure, triangles);
            }
            entry.recovery = glm::clamp(component->recovery, 0.0F, 1e9F);
        } else if (entry.ragdoll && !std::exchange(entry.is_recovering, true)) {
            entry.ragdoll->recover(entry.recovery);
        }
        has_changed |= state_->show(entry, figure, frame);
        const bool is_over =
            component == nullptr && (!entry.ragdoll || entry.ragdoll->has_recovered());
        next = is_over ? state_->entries.erase(next) : std::next(next);
    }
    return has_changed;
}

std::optional<glm::vec3> Ragdolls::position(Object object) const {
    const auto found = state_->entries.find(world().objects.id_of(object));
    if (found == state_->entries.end()) {
        return std::nullopt;
    }
    const auto& ragdoll = found->second.ragdoll;
    return ragdoll ? std::optional(ragdoll->position()) : std::nullopt;
}

// A ragdoll starts inside the colliders of its own object and of what that carries.
void Ragdolls::tick(const xgame::Tick& tick) {
    for (const auto& [id, entry] : state_->entries) {
        if (!entry.ragdoll) {
            continue;
        }
        world().state().simulation->hierarchy.collect(entry.object, state_->family);
        for (const Object member : state_->family) {
            const xgame::Collider own = world().collider_of(member);
            for (const xgame::Body body : entry.ragdoll->bodies()) {
                if (own) {
                    state_->physics.ignore(body, own);
                }
            }
        }
    }
    state_->physics.step(tick.seconds);
    state_->tick_seconds = tick.seconds;
}

void Ragdolls::before_save() {
    for (auto& [id, entry] : state_->entries) {
        auto* component = world().objects.find<Ragdoll>(entry.object);
        if (component != nullptr && entry.ragdoll && !entry.is_recovering &&
            determinant(to_affine(entry.place)) != 0.0F) {
            const xanim::Pose& pose = entry.ragdoll->pose(entry.place);
            component->pose.resize(pose.skeleton().size());
            for (std::size_t joint = 0; joint < component->pose.size(); ++joint) {
                component->pose[joint] = pose.transform(joint);
            }
        }
    }
}

void Ragdolls::after_restore() {
    state_->entries.clear();
}

}  // namespace xworld
