#include "adventure/monster.hpp"

#include "adventure/world.hpp"

#include <algorithm>

namespace adventure {
namespace {

using Do = xgame::Behavior<Monster>;
using xgame::Outcome;

constexpr float sight = 8.5F;
constexpr float leash = 16.0F;        // From its lair, beyond which it gives up.
constexpr float wake_radius = 26.0F;  // Those further from the hero stand still.

Body& body_of(const Monster& monster) {
    return monster.world->objects.get<Body>(monster.self);
}

glm::vec2 to_hero(const Monster& monster) {
    return monster.world->hero_body().place() - body_of(monster).place();
}

bool sees_hero(const Monster& monster, float range) {
    World& world = *monster.world;
    return glm::length(to_hero(monster)) < range && world.ending() == Ending::none &&
           world.is_in_sight(body_of(monster).place(), world.hero_body().place());
}

bool can_strike(const Monster& monster) {
    return sees_hero(monster, template_of(monster.species).reach);
}

void keep_watch(Monster& monster, float seconds) {
    const Body& body = body_of(monster);
    const bool sees =
        sees_hero(monster, sight) && glm::distance(body.place(), monster.lair) < leash;
    monster.unseen_seconds = sees ? 0.0F : monster.unseen_seconds + seconds;
    monster.is_hunting = sees || (monster.is_hunting && monster.unseen_seconds < 3.0F);
}

Do plan(const char* name, glm::vec2 (*goal)(Monster&)) {
    return Do::instant(name, [goal](Monster& monster) {
        monster.world->level.paths.find_path(body_of(monster).place(), goal(monster), monster.path,
                                             {.max_cells = 400});
    });
}

Do walk(float pace, float max_seconds) {
    const auto step = [pace](Monster& monster, const xgame::ActionStep& /*step*/) {
        Body& body = body_of(monster);
        const float speed = template_of(monster.species).speed * pace;
        body.stride = monster.path.steer(body.place(), 0.3F) * speed;
        return monster.path.finished() ? Outcome::success : Outcome::running;
    };
    return Do::always_succeed(Do::timeout(max_seconds, Do::action("walk", step)));
}

void aim(Monster& monster) {
    body_of(monster).heading = heading_of(to_hero(monster));
}

void strike(Monster& monster) {
    World& world = *monster.world;
    const Template& kind = template_of(monster.species);
    const Body& body = body_of(monster);
    const glm::vec2 way = way_of(body.heading);
    if (monster.species == Species::warlock) {
        world.objects.spawn(Bolt{.position = body.controller.position() + raised(way * 0.6F, 1.1F),
                                 .velocity = raised(way * 7.0F),
                                 .damage = kind.damage});
        return;
    }
    if (monster.species == Species::ogre) {
        world.announce({News::stomped, {}, world.level.on_ground(body.place() + way * 1.6F)});
    }
    if (sees_hero(monster, kind.reach + 0.4F) && glm::dot(way, to_hero(monster)) > 0.0F) {
        world.objects.send(world.hero, Hit{kind.damage, way});
    }
}

// The blow lands half way through the swing, so the hero can step out of it.
Do attack(const Template& kind) {
    const auto wind_up = [](Monster& monster) {
        aim(monster);
        monster.world->announce(News::swung, monster.self);
    };
    return Do::sequence({Do::instant("wind up", wind_up), Do::wait(kind.swing_seconds / 2.0F),
                         Do::instant("strike", strike), Do::wait(kind.swing_seconds / 2.0F)});
}

Do make_tree(Species species, const xgame::Semaphore& attackers) {
    const auto is_scared = [](Monster& monster) {
        return monster.species == Species::goblin && body_of(monster).health_share() < 0.5F;
    };
    const auto away = [](Monster& monster) {
        return body_of(monster).place() - 5.0F * towards({}, to_hero(monster));
    };
    const auto at_hero = [](Monster& monster) { return monster.world->hero_body().place(); };
    const auto near_lair = [](Monster& monster) {
        const glm::vec2 place = monster.lair + monster.world->random.in_disc(4.0F);
        const bool is_altar = monster.world->level.paths.cost(Level::cell_of(place)) == altar_cost;
        return is_altar ? body_of(monster).place() : place;
    };
    const float rest = species == Species::warlock ? 1.6F : 0.5F;

    const Do hunt = Do::priority({
        Do::cooldown(8.0F, Do::sequence({Do::condition("scared", is_scared), plan("flee", away),
                                         walk(1.0F, 1.0F)})),
        Do::sequence({
            Do::condition("in reach", can_strike),
            Do::selector({
                Do::cooldown(rest, Do::semaphore(attackers, attack(template_of(species)))),
                Do::instant("glare", aim),
            }),
        }),
        Do::sequence({plan("chase", at_hero), walk(1.0F, 0.5F)}),
    });
    return Do::priority({
        Do::guard(
            "hunting", [](Monster& monster) { return monster.is_hunting; }, hunt),
        Do::sequence({plan("patrol", near_lair), walk(0.4F, 8.0F), Do::wait(0.5F, 3.0F)}),
    });
}

void think(Monster& monster, const xgame::Tick& tick) {
    monster.stunned_seconds -= tick.seconds;
    if (monster.stunned_seconds <= 0.0F && glm::length(to_hero(monster)) < wake_radius) {
        keep_watch(monster, tick.seconds);
        monster.world->objects.get<MonsterBrain>(monster.self).tick(monster, tick.seconds);
    }
}

void suffer(Monster& monster, const Hit& hit) {
    World& world = *monster.world;
    Body& body = body_of(monster);
    body.health -= hit.damage;
    world.announce(body.health > 0 ? News::hurt : News::died, monster.self);
    if (body.health <= 0) {
        if (monster.species == Species::ogre || world.random.chance(0.2F)) {
            world.drop({Item::heart, body.controller.position()});
        }
        world.objects.kill(monster.self);
    } else if (monster.species != Species::ogre) {
        body.shove = hit.way * 6.0F;
        monster.stunned_seconds = 0.3F;
        world.objects.get<MonsterBrain>(monster.self).halt(monster);
    }
}

void spawn(World& world, const Do& tree, Species species, glm::vec2 lair, float spread) {
    const Level& level = world.level;
    glm::vec2 place = lair + world.random.in_disc(spread);
    if (!level.paths.is_clear(lair, place, 0.4F)) {
        place = lair + world.random.in_disc(0.2F);
    }
    const Template& kind = template_of(species);
    const float growth = world.random.between(0.88F, 1.12F);
    const float size = kind.size * growth;
    const xgame::Object self = world.objects.spawn(
        Body{.controller = xgame::CharacterController(level.on_ground(place), {.radius = 0.35F}),
             .most_health = static_cast<int>(std::lround(static_cast<float>(kind.health) * growth)),
             .heading = world.random.between(0.0F, turn)},
        MonsterBrain(tree, world.objects.size()));
    world.objects.add(self, Monster{&world, self, species, size, lair});
}

}  // namespace

const Template& template_of(Species species) {
    // clang-format off
    static constexpr std::array<Template, 4> templates{{
        {.health = 14, .damage = 4,  .speed = 4.0F, .reach = 1.4F, .swing_seconds = 0.6F, .size = 0.78F},
        {.health = 22, .damage = 7,  .speed = 2.9F, .reach = 1.7F, .swing_seconds = 0.8F, .size = 1.0F},
        {.health = 14, .damage = 6,  .speed = 2.4F, .reach = 6.5F, .swing_seconds = 1.0F, .size = 1.0F},
        {.health = 60, .damage = 14, .speed = 2.2F, .reach = 2.3F, .swing_seconds = 1.4F, .size = 1.6F},
    }};
    // clang-format on
    return templates.at(static_cast<std::size_t>(species));
}

void add_monsters(World& world) {
    using enum Species;
    world.objects.on<Monster, xgame::Tick>(
        [](xgame::Object, Monster& monster, const xgame::Tick& tick) { think(monster, tick); });
    world.objects.on<Monster, Hit>(
        [](xgame::Object, Monster& monster, const Hit& hit) { suffer(monster, hit); });

    const xgame::Semaphore attackers(3);
    const std::array trees{make_tree(goblin, attackers), make_tree(skeleton, attackers),
                           make_tree(warlock, attackers), make_tree(ogre, attackers)};
    const auto add = [&](Species species, glm::vec2 lair, float spread) {
        spawn(world, trees.at(static_cast<std::size_t>(species)), species, lair, spread);
    };

    // Each ruin has more of this list than the one before.
    const std::array guards{skeleton, goblin,   skeleton, warlock, goblin,   skeleton, ogre,
                            warlock,  skeleton, skeleton, goblin,  skeleton, warlock,  ogre};
    std::size_t strength = 5;
    for (const Ruin& ruin : world.level.ruins) {
        for (std::size_t index = 0; index < strength; ++index) {
            const float share = static_cast<float>(index) / static_cast<float>(strength);
            const glm::vec2 lair = ruin.at_gate(-5.0F - share * (2.0F * ruin.half - 11.0F),
                                                index % 2 == 0 ? 2.0F : -2.0F);
            add(guards.at(index), lair, 3.0F);
        }
        strength += 3;
    }

    const std::array<std::array<Species, 3>, 4> packs{{{goblin, goblin, goblin},
                                                       {skeleton, skeleton, warlock},
                                                       {goblin, goblin, warlock},
                                                       {goblin, goblin, ogre}}};
    std::vector<glm::vec2> lairs;
    // The packs keep apart, but less and less so, in case the island is small.
    for (float gap = 12.0F; world.objects.count<Monster>() < monster_count; gap -= 0.01F) {
        const glm::vec2 lair = glm::round(world.random.in_disc(42.0F));
        const auto is_near = [&](glm::vec2 other) { return glm::distance(lair, other) < gap; };
        if (world.level.is_open(lair) && world.level.ruin_distance(lair) > 2.0F &&
            glm::distance(lair, world.level.home) > leash + 2.0F &&
            std::ranges::none_of(lairs, is_near)) {
            for (const Species species : packs.at(lairs.size() % packs.size())) {
                add(species, lair, 2.5F);
            }
            lairs.push_back(lair);
        }
    }
}

}  // namespace adventure
