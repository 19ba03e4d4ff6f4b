#pragma once

#include <xworld/xworld.hpp>

#include <xcore/model_outline.hpp>

#include "support/catch.hpp"

namespace kit {

using namespace xworld;

inline constexpr float step = 1.0F / 64;

inline void run(World& world, int ticks) {
    for (int index = 0; index < ticks; ++index) {
        world.tick({step});
    }
}

/// Its top is at the height 0.
inline Object add_floor(World& world) {
    return world.objects.spawn(Transform{{0, -0.5F, 0}}, Primitive{.size = {40, 1, 40}},
                               Collider{});
}

/// Puts "model" in the assets: a level square of 2 m at that height, with three clips.
inline void put_model(World& world, float height = 1.0F) {
    xcore::ModelOutline outline;
    outline.nodes = {{.transform = {{0, height, 0}}}, {.parent = 0, .mesh = 0}};
    outline.meshes = {{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}, {0, 2, 1, 0, 3, 2}}};
    outline.clips = {{"Rig|Idle", 2.0F, {}},
                     {"Walk", 1.0F, {{"left", 0.0F}, {"right", 0.5F}}},
                     {"Attack", 0.5F, {{"hit", 0.25F}}}};
    world.assets.put("model", std::move(outline), "model");
}

/// Returns the height of what lies under that point, or -100.
inline float height_under(World& world, float x, float z) {
    const auto hit = world.raycast({{x, 50, z}, {0, -1, 0}});
    return hit ? hit->position.y : -100.0F;
}

/// Writes a line for each message that reaches an object with a `Transform`.
inline void record(World& world, std::string& log) {
    xgame::Objects& objects = world.objects;
    const auto note = [&](Object self, const auto&... parts) {
        log += xcore::concat(objects.id_of(self), ": ", parts..., "\n");
    };
    objects.on<const Transform, Entered>(
        [&objects, note](Object self, auto&, const Entered& message) {
            note(self, objects.id_of(message.visitor), " entered ", objects.id_of(message.trigger));
        });
    objects.on<const Transform, Left>([&objects, note](Object self, auto&, const Left& message) {
        note(self, objects.id_of(message.visitor), " left ", objects.id_of(message.trigger));
    });
    objects.on<const Transform, AnimationEvent>(
        [note](Object self, auto&, const AnimationEvent& event) { note(self, event.name); });
    objects.on<const Transform, AnimationFinished>(
        [note](Object self, auto&, const AnimationFinished& end) {
            note(self, end.clip, " ends");
        });
}

}  // namespace kit
