// The computer player. It gives the same orders as a person, once in each tick, so that neither
// the camera nor the frame rate changes its game. It reads only what a guest's replica has too.

#include "adventure/rules/world.hpp"

namespace adventure {
namespace {

constexpr std::string_view main_quest = "chalice";
constexpr int reading_ticks = 24;
// After this many seconds it gives up on side quests, since it may not be able to do them.
constexpr float errand_seconds = 600.0F;

struct Target {
    Object object{};
    glm::vec3 place{0.0F};
    float distance = FLT_MAX;
};

// His foe is the nearest of those that are hunting, and that he can get at.
Target find_foe(World& world, const glm::vec3& here, float reach) {
    Target foe{.distance = 9.0F};
    world.objects.each<const Monster>([&](Object object, const Monster& monster) {
        const glm::vec3 place = world.place(object);
        const float distance = glm::distance(here, place);
        if (monster.prey && distance < foe.distance && world.is_in_sight(here, place) &&
            (distance < reach || world.navigation.mesh().can_walk_straight(here, place))) {
            foe = {object, place, distance};
        }
    });
    return foe;
}

// He helps a fallen friend up. Otherwise he follows the markers, and those of side quests first.
Target find_goal(World& world, const glm::vec3& here) {
    Target goal{.place = here};
    const bool runs_errands = world.voyage().seconds < errand_seconds;
    for (const xworld::QuestMarker& marker : world.quests.markers(here)) {
        const float distance =
            marker.distance + ((marker.quest == main_quest) == runs_errands ? 1e4F : 0.0F);
        if (distance < goal.distance) {
            goal = {marker.object, world.place(marker.object), distance};
        }
    }
    world.objects.each<const Hero>([&](Object other, const Hero& /*hero*/) {
        if (!world.stands(other) && glm::distance(here, world.place(other)) < 20.0F) {
            goal = {other, world.place(other)};
        }
    });
    return goal;
}

// He gives the first answer. Of several topics, he leaves that of the main quest for the last.
xgame::DialogueAnswer answer_to(World& world, const xgame::Conversation& talk) {
    const xgame::Quest* quest = world.quests.find(main_quest);
    const bool passes_over = talk.quest.empty() && talk.choices.size() > 1 && quest != nullptr &&
                             talk.choices[0] == quest->title;
    return {passes_over ? 1 : 0, talk.turn};
}

}  // namespace

Orders autoplay(World& world) {
    const Object hero = world.hero();
    if (!world.stands(hero) || !world.voyage().is_under_way()) {
        return {};
    }
    const glm::vec3 here = world.place(hero);
    const auto& fighter = world.objects.get<const Fighter>(hero);
    auto* known = world.objects.find<Autoplayer>(hero);
    Autoplayer& memory = known != nullptr ? *known : world.objects.add(hero, Autoplayer{});
    const bool is_ready = ++memory.waited > reading_ticks;

    const Target foe = find_foe(world, here, fighter.reach);
    const bool attacks = foe.distance < fighter.reach + 1.0F;
    if (const xgame::Conversation* talk = world.quests.conversation(hero)) {
        if (is_ready) {
            memory.waited = 0;
            world.answer(answer_to(world, *talk));
        }
        return {.destination = here, .attack = attacks};
    }

    // Wounded, he rests, and runs for home if he is not left in peace.
    const float least_health = foe.object ? 0.45F : 0.7F;
    memory.is_wounded = fighter.health_share() < (memory.is_wounded ? 0.95F : least_health);
    const glm::vec3 home = world.island.on_ground(world.island.home);
    if (memory.is_wounded && (foe.object || fighter.since_hurt < 1.0F) &&
        glm::distance(here, home) > 2.0F) {
        return {.destination = world.way_to(home)};
    }
    if (memory.is_wounded || foe.distance < fighter.reach) {
        return {.destination = here, .attack = attacks};
    }
    const Target goal = foe.object ? foe : find_goal(world, here);
    if (goal.object && goal.object == world.quests.talker_near(hero)) {
        memory.waited = is_ready ? 0 : memory.waited;
        return {.destination = here, .talk = is_ready};
    }
    return {.destination = world.way_to(goal.place), .attack = attacks};
}

}  // namespace adventure
