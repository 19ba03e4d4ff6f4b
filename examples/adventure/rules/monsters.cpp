// The game's monsters share one behaviour tree, and their prefabs make them differ. A mod's monster
// may bring its own tree. It still gets its prey, its wounds and its death from here.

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

    [[nodiscard]] xworld::NavAgent& agent() const {
        return world.objects.get<xworld::NavAgent>(self);
    }
    [[nodiscard]] glm::vec3 prey() const { return world.place(monster.prey); }
    [[nodiscard]] bool sees(const glm::vec3& point, float range) const {
        return glm::distance(place, point) < range && world.is_in_sight(place, point);
    }
    [[nodiscard]] glm::vec3 somewhere_near(const glm::vec3& center) const {
        return world.navigation.mesh().random_point(center, 4.0F, world.random).value_or(place);
    }
};

using Do = xgame::Behavior<Mind>;
using Brain = xgame::Brain<Mind>;

constexpr float sight = 8.5F;
constexpr float wake_radius = 26.0F;  // Those further from every hero stand still.

Do walk(float pace, glm::vec3 (*goal)(Mind&)) {
    const auto set_pace = [pace](Mind& mind) { mind.agent().speed = pace * mind.fighter.speed; };
    return Do::sequence({Do::instant("set pace", set_pace),
                         Do::always_succeed(xgame::go_to<Mind>(&Mind::agent, goal, 2.0F))});
}

Do make_tree() {
    const auto is_hunting = [](Mind& mind) { return static_cast<bool>(mind.monster.prey); };
    const auto is_scared = [](Mind& mind) {
        return mind.monster.is_timid && mind.fighter.health_share() < 0.5F;
    };
    const auto can_strike = [](Mind& mind) { return mind.sees(mind.prey(), mind.fighter.reach); };
    const auto is_rested = [](Mind& mind) {
        return mind.fighter.since_swing >=
               std::min(mind.fighter.swing_seconds + mind.monster.rest, long_ago);
    };
    const auto aim = [](Mind& mind) { face(mind.world, mind.self, mind.prey()); };
    const auto strike = [](Mind& mind, const xgame::ActionStep& step) {
        if (step.is_first) {
            swing(mind.world, mind.self);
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
        walk(1.0F, [](Mind& mind) { return mind.prey(); }),
    });
    return Do::priority({
        Do::guard("hunting", is_hunting, hunt),
        Do::sequence({Do::instant("stroll", stroll), walk(0.4F, goal), Do::wait(0.5F, 3.0F)}),
    });
}

// It goes for the nearest hero whom it notices, but keeps to its prey unless another is 1 m nearer.
void sense(const Mind& mind, float seconds) {
    World& world = mind.world;
    Monster& monster = mind.monster;
    const bool is_alert =
        world.voyage().is_under_way() && glm::distance(mind.place, monster.lair) < monster.leash;
    Object noticed;
    float nearest = FLT_MAX;
    world.objects.each<const Hero>([&](Object hero, const Hero& /*hero*/) {
        const glm::vec3 place = world.place(hero);
        const float distance = glm::distance(mind.place, place);
        const float felt = distance - (hero == monster.prey ? 1.0F : 0.0F);
        if (is_alert && felt < nearest && world.stands(hero) &&
            (distance < monster.hearing || mind.sees(place, sight))) {
            noticed = hero;
            nearest = felt;
        }
    });
    monster.hunt_seconds =
        noticed ? monster.patience : std::max(monster.hunt_seconds - seconds, 0.0F);
    const bool goes_on = monster.hunt_seconds > 0.0F && world.stands(monster.prey);
    monster.prey = noticed || !goes_on ? noticed : monster.prey;
}

void think(Mind mind, Brain& brain, bool is_scripted, float seconds) {
    sense(mind, seconds);
    if (is_scripted || !mind.world.nearest_hero(mind.place, wake_radius) ||
        (mind.fighter.since_hurt < 0.3F && !mind.monster.is_heavy)) {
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
    ++world.voyage().slain;
    objects.add(self, Fleeting{.seconds = 3.0F, .then = "effects/vanishing.json"});
    objects.remove<Brain>(self);
    objects.remove<Monster>(self);
    objects.remove<Fighter>(self);
    objects.remove<xworld::NavAgent>(self);
    objects.remove<xworld::Character>(self);
    objects.remove(self, objects.type("behavior_tree"));
    world.quests.defeat(self, world.nearest_hero(world.place(self)));
}

void reel(World& world, Object self, const Monster& monster, const Hit& hit) {
    auto* fighter = world.objects.find<Fighter>(self);
    if (!world.stands(self)) {
        die(world, self, monster);
    } else if (!monster.is_heavy) {
        stand(world, self);
        fighter->shove = hit.way * 6.0F;
        fighter->since_swing = std::max(fighter->since_swing, fighter->swing_seconds);
        if (auto* animation = world.objects.find<xworld::Animation>(self);
            animation != nullptr && !animation->layers.empty()) {
            animation->layers[0].stop(0.1F);
        }
    }
}

// No two are quite alike.
void vary(World& world, Object self) {
    const float growth = world.random.between(0.88F, 1.12F);
    if (auto* fighter = world.objects.find<Fighter>(self)) {
        const float health = std::min(static_cast<float>(fighter->most_health) * growth, 1e6F);
        fighter->health = fighter->most_health = static_cast<int>(std::lround(health));
    }
    if (auto* transform = world.objects.find<Transform>(self)) {
        transform->scale *= growth;
    }
    if (auto* animation = world.objects.find<xworld::Animation>(self)) {
        animation->phase = world.random.between(0.0F, 1.0F);
    }
    face(world, self, world.place(self) + raised(world.random.in_disc(1.0F)));
}

}  // namespace

void add_monster_rules(World& world) {
    xgame::Objects& objects = world.objects;
    const Do tree = make_tree();
    const xgame::AnyComponents scripted = objects.components(objects.type("behavior_tree"));
    objects.add_types<Brain>();
    objects.on<Monster, xworld::Spawned>([&, tree](Object self, Monster& monster, const auto&) {
        vary(world, self);
        monster.lair = world.place(self);
        objects.add(self, Brain(tree, world.random.next()));
    });
    objects.on<Brain, xworld::Restored>(
        [tree](Object, Brain& brain, const auto&) { brain.resume(tree); });
    objects.on<Brain, xgame::Tick>([&, scripted](Object self, Brain& brain, const auto& tick) {
        if (world.stands(self) && objects.find<Monster>(self) != nullptr &&
            objects.find<xworld::NavAgent>(self) != nullptr) {
            think({world, self}, brain, scripted.read(self) != nullptr, tick.seconds);
        }
    });
    objects.on<Monster, Hit>(
        [&](Object self, Monster& monster, const Hit& hit) { reel(world, self, monster, hit); });
}

}  // namespace adventure
