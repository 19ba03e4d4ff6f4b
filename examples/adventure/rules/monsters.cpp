// All monsters share one behaviour tree. Their prefabs make them differ.

#include "adventure/rules/world.hpp"

#include <xgame/navigation/go_to.hpp>

namespace adventure {
namespace {

/// What the tree works on. It lasts for one tick.
struct Mind {
    World& world;
    Object self;
    Monster& monster = world.objects.get<Monster>(self);
    Fighter& fighter = world.objects.get<Fighter>(self);
    glm::vec3 place = world.place(self);
    glm::vec3 hero = world.place(world.hero());

    [[nodiscard]] xworld::NavAgent& agent() const {
        return world.objects.get<xworld::NavAgent>(self);
    }
    [[nodiscard]] bool sees_hero(float range) const {
        return glm::distance(place, hero) < range && world.is_in_sight(place, hero);
    }
    [[nodiscard]] glm::vec3 somewhere_near(const glm::vec3& center) const {
        return world.navigation.mesh().random_point(center, 4.0F, world.random).value_or(place);
    }
};

using Do = xgame::Behavior<Mind>;
using Brain = xgame::Brain<Mind>;

constexpr float sight = 8.5F;
constexpr float wake_radius = 26.0F;  // Those further from the hero stand still.

Do walk(float pace, glm::vec3 (*goal)(Mind&)) {
    const auto set_pace = [pace](Mind& mind) { mind.agent().speed = pace * mind.fighter.speed; };
    return Do::sequence({Do::instant("set pace", set_pace),
                         Do::always_succeed(xgame::go_to<Mind>(&Mind::agent, goal, 2.0F))});
}

Do make_tree() {
    const auto is_hunting = [](Mind& mind) { return mind.monster.hunt_seconds > 0.0F; };
    const auto is_scared = [](Mind& mind) {
        return mind.monster.is_timid && mind.fighter.health_share() < 0.5F;
    };
    const auto can_strike = [](Mind& mind) { return mind.sees_hero(mind.fighter.reach); };
    const auto is_rested = [](Mind& mind) {
        return mind.fighter.since_swing > mind.fighter.swing_seconds + mind.monster.rest;
    };
    const auto aim = [](Mind& mind) { face(mind.world, mind.self, flat(mind.hero - mind.place)); };
    const auto strike = [](Mind& mind, const xgame::ActionStep& step) {
        if (step.is_first) {
            swing(mind.world, mind.self, mind.fighter);
        }
        return mind.fighter.is_swinging() ? xgame::Outcome::running : xgame::Outcome::success;
    };
    const auto stroll = [](Mind& mind) {
        mind.monster.goal = mind.somewhere_near(mind.monster.lair);
    };
    const auto flee = [](Mind& mind) { mind.monster.goal = mind.somewhere_near(mind.place); };
    const auto goal = [](Mind& mind) { return mind.monster.goal; };

    const Do attack = Do::semaphore(xgame::Semaphore(3), Do::action("strike", strike));
    const Do hunt = Do::priority({
        Do::cooldown(8.0F, Do::sequence({Do::condition("scared", is_scared),
                                         Do::instant("flee", flee), walk(1.0F, goal)})),
        Do::sequence(
            {Do::condition("in reach", can_strike), Do::instant("aim", aim),
             Do::always_succeed(Do::sequence({Do::condition("rested", is_rested), attack}))}),
        walk(1.0F, [](Mind& mind) { return mind.hero; }),
    });
    return Do::priority({
        Do::guard("hunting", is_hunting, hunt),
        Do::sequence({Do::instant("stroll", stroll), walk(0.4F, goal), Do::wait(0.5F, 3.0F)}),
    });
}

void think(Mind mind, Brain& brain, float seconds) {
    Monster& monster = mind.monster;
    const float distance = glm::distance(mind.place, mind.hero);
    const bool notices = (distance < monster.hearing || mind.sees_hero(sight)) &&
                         glm::distance(mind.place, monster.lair) < monster.leash &&
                         mind.world.quest().ending == Ending::none;
    monster.hunt_seconds = notices ? monster.patience : monster.hunt_seconds - seconds;
    if (distance > wake_radius || (mind.fighter.since_hurt < 0.3F && !monster.is_heavy)) {
        brain.halt(mind);
    } else {
        brain.tick(mind, seconds);
    }
    brain.forget_agent();
}

// What is left is a ragdoll that soon vanishes.
void die(World& world, Object self, const Monster& monster) {
    xgame::Objects& objects = world.objects;
    if (monster.is_heavy || world.random.chance(0.2F)) {
        world.make("items/heart.json", {world.place(self)});
    }
    ++world.quest().slain;
    objects.add(self, Fleeting{.seconds = 3.0F, .then = "effects/vanishing.json"});
    objects.remove<Brain>(self);
    objects.remove<Monster>(self);
    objects.remove<Fighter>(self);
    objects.remove<xworld::NavAgent>(self);
    objects.remove<xworld::Character>(self);
}

void reel(World& world, Object self, const Monster& monster, const Hit& hit) {
    auto& fighter = world.objects.get<Fighter>(self);
    if (fighter.health == 0) {
        die(world, self, monster);
    } else if (!monster.is_heavy) {
        stand(world, self);
        fighter.shove = hit.way * 6.0F;
        fighter.since_swing = std::max(fighter.since_swing, fighter.swing_seconds);
        world.objects.get<xworld::Animation>(self).layers.at(0).stop(0.1F);
    }
}

}  // namespace

void add_monster_rules(World& world) {
    xgame::Objects& objects = world.objects;
    const Do tree = make_tree();
    objects.add_types<Brain>();
    objects.on<Monster, xworld::Spawned>([&, tree](Object self, Monster& monster, const auto&) {
        const float growth = world.random.between(0.88F, 1.12F);
        auto& fighter = objects.get<Fighter>(self);
        fighter.health = fighter.most_health =
            static_cast<int>(std::lround(static_cast<float>(fighter.most_health) * growth));
        objects.get<Transform>(self).scale *= growth;
        objects.get<xworld::Animation>(self).phase = world.random.between(0.0F, 1.0F);
        face(world, self, world.random.in_disc(1.0F));
        monster.lair = world.place(self);
        objects.add(self, Brain(tree, world.random.next()));
    });
    objects.on<Brain, xworld::Restored>(
        [tree](Object, Brain& brain, const auto&) { brain.resume(tree); });
    objects.on<Brain, xgame::Tick>([&](Object self, Brain& brain, const xgame::Tick& tick) {
        think({world, self}, brain, tick.seconds);
    });
    objects.on<Monster, Hit>(
        [&](Object self, Monster& monster, const Hit& hit) { reel(world, self, monster, hit); });
}

}  // namespace adventure
