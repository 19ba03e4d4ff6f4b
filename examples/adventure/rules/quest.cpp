// What quests/chalice.json asks of the game: the events that it waits for, and its actions.

#include "adventure/rules/world.hpp"

namespace adventure {
namespace {

using xgame::QuestCall;

// An open gate is no longer solid, and sinks into the ground.
void work_gate(World& world, Object self, const Gate& gate, float seconds) {
    xgame::Objects& objects = world.objects;
    const auto* trigger = objects.find<const xworld::Trigger>(self);
    if (objects.find<const xworld::Collider>(self) == nullptr) {
        Transform pose = world.world_transform(self);
        pose.position.y -= 5.0F * seconds;
        world.set_world_transform(self, pose);
    } else if (trigger == nullptr || trigger->inside.empty()) {
        return;
    } else if (world.quests.items(gate.key) == 0) {
        for (const Object hero : trigger->inside) {
            tell(world, hero, "Locked", 1.0F);
        }
    } else {
        objects.remove<xworld::Collider>(self);
        objects.add(self, Fleeting{.seconds = 0.6F});
        world.make("effects/opening.json", {world.place(self)});
        if (const auto* name = objects.find<const xworld::Name>(self)) {
            world.quests.report(name->text, 1, trigger->inside.front());
        }
    }
}

glm::vec3 camp_of(const World& world) {
    return world.island.on_ground(world.island.home);
}

// A `reach` objective would be met by a friend who has stayed at the camp.
void watch_camp(World& world) {
    const Object bearer = bearer_of(world, "chalice");
    if (world.voyage().is_under_way() && world.stands(bearer) &&
        glm::distance(world.place(bearer), camp_of(world)) < 2.0F) {
        world.quests.report("chalice_home", 1, bearer);
    }
}

void win(World& world) {
    world.voyage().ending = Ending::won;
    world.quests.take("chalice");
    if (const Object bearer = bearer_of(world, "chalice")) {
        world.kill(xworld::find_part(world, bearer, "chalice"));
    }
    world.make("effects/victory.json", {camp_of(world)});
}

}  // namespace

void add_quest_rules(World& world) {
    using xgame::Tick;
    xgame::Objects& objects = world.objects;
    objects.on<Gate, Tick>([&](Object self, Gate& gate, const Tick& tick) {
        work_gate(world, self, gate, tick.seconds);
    });
    objects.on<Voyage, Tick>([&](Object, Voyage&, const Tick&) { watch_camp(world); });
    objects.on<Hero, xgame::DialogueAnswer>(
        [&](Object self, Hero&, const auto& answer) { world.quests.choose(self, answer); });
    objects.on<Voyage, xgame::QuestEnded>([&](Object, Voyage&, const xgame::QuestEnded& end) {
        if (const xgame::Quest* quest = world.quests.find(end.quest);
            quest != nullptr && !quest->title.empty()) {
            const std::string text = (end.succeeded ? "Completed: " : "Failed: ") + quest->title;
            objects.each<const Hero>([&](Object self, const Hero& hero) {
                if (hero.notice_seconds < 4.0F) {  // What a reward has just told him stays.
                    tell(world, self, text, 4.0F);
                }
            });
        }
    });

    world.quests.add_action("win", [&](const QuestCall&) { win(world); });
    world.quests.add_action("light_beacon", [&](const QuestCall&) {
        world.make("items/beacon.json", {camp_of(world)});
    });
    world.quests.add_action("drop", [&](const QuestCall& call) {
        world.make(call.with.as_text(), {world.place(call.player)});
    });
}

}  // namespace adventure
