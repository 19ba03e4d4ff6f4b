// Up to four heroes come and go, share what they find, and help each other up.

#include "adventure/rules/world.hpp"

#include <xworld/components/bodies.hpp>

namespace adventure {
namespace {

using xgame::Tick;

constexpr float seconds_to_rise = 15.0F;  // It takes a fifth of that with a friend beside him.
constexpr float helping_distance = 2.5F;

// Keeps one hero for each player. A save may hold the heroes of friends who are not here today.
void muster(World& world) {
    static const xworld::Player alone;
    const auto players = world.network ? world.network->players() : std::span(&alone, 1);
    world.objects.each<const Hero, const xworld::Owner>(
        [&](Object hero, const Hero&, const xworld::Owner& owner) {
            if (std::ranges::count(players, owner.player, &xworld::Player::id) == 0) {
                world.kill(hero);
            }
        });
    for (const xworld::Player& player : players) {
        const Object known = world.hero_of(player.id);
        auto* hero = world.objects.find<Hero>(known ? known : add_hero(world, player.id));
        if (hero != nullptr && !player.name.empty()) {
            hero->name = player.name;
        }
        if (hero != nullptr && !known) {
            tell(world, {}, hero->name + " has joined");
        }
    }
    if (std::cmp_greater_equal(players.size(), world.voyage().awaited)) {
        world.voyage().awaited = 0;
    }
}

// The game is lost only by a blow that leaves nobody standing, and never because a guest has left.
void fall(World& world, Object self, Hero& hero) {
    hero.rising = 0.0F;
    world.objects.remove<xworld::QuestPlayer>(self);
    world.quests.choose(self, {xgame::DialogueAnswer::leave});
    if (world.nearest_hero({})) {
        tell(world, {}, hero.name + " has fallen");
    } else {
        world.voyage().ending = Ending::lost;
    }
}

void rise(World& world, Object self, Hero& hero, Fighter& fighter, float seconds) {
    const bool is_helped =
        static_cast<bool>(world.nearest_hero(world.place(self), helping_distance));
    hero.rising += seconds * (is_helped ? 5.0F : 1.0F) / seconds_to_rise;
    if (hero.rising >= 1.0F) {
        hero.rising = 0.0F;
        fighter.health = (fighter.most_health + 1) / 2;
        world.objects.remove<xworld::Ragdoll>(self);
        world.objects.add(self, xworld::QuestPlayer{});
        world.make("effects/healing.json", {world.place(self)});
    }
}

Object wearer_of(World& world, Object part) {
    const auto* parent = world.objects.find<const xworld::Parent>(part);
    return parent != nullptr ? parent->object : Object();
}

void put_on(World& world, Object part, const Gear& gear) {
    const Object hero = wearer_of(world, part);
    auto* model = world.objects.find<xworld::Model>(part);
    auto* fighter = world.objects.find<Fighter>(hero);
    if (model == nullptr || fighter == nullptr || std::exchange(model->visible, true)) {
        return;
    }
    fighter->damage += gear.damage;
    fighter->armour = std::max(fighter->armour, gear.armour);
    auto* costume = world.objects.find<Costume>(hero);
    if (!gear.hides.empty() &&
        (costume == nullptr || std::erase(costume->parts, gear.hides) == 0)) {
        world.kill(xworld::find_part(world, hero, gear.hides));
    }
}

}  // namespace

Object add_hero(World& world, xworld::PlayerId player) {
    constexpr std::array<const char*, most_heroes> prefabs{
        "hero.json", "heroes/ranger.json", "heroes/wizard.json", "heroes/squire.json"};
    const Island& island = world.island;
    glm::vec3 place = island.on_ground(island.home + glm::vec2(0.5F, 1.5F));
    if (const Object other = world.nearest_hero(place)) {
        place = world.place(other);
        place = world.navigation.mesh().random_point(place, 2.0F, world.random).value_or(place);
    }
    const Object hero = world.make(prefabs.at(player % most_heroes), {place, facing(turn / 8.0F)});
    if (hero) {
        world.objects.add(hero, xworld::Owner{player});
    }
    return hero;
}

Object bearer_of(World& world, std::string_view item) {
    Object bearer;
    world.objects.each<const Gear, const xworld::Model>(
        [&](Object part, const Gear& gear, const xworld::Model& model) {
            bearer = gear.item == item && model.visible ? wearer_of(world, part) : bearer;
        });
    return bearer;
}

void add_party_rules(World& world) {
    xgame::Objects& objects = world.objects;
    objects.on<Voyage, Tick>([&](Object, Voyage& voyage, const Tick& tick) {
        muster(world);
        voyage.seconds += voyage.is_under_way() ? tick.seconds : 0.0F;
    });
    objects.on<Hero, xworld::PlayerLeft>([&](Object self, Hero& hero, const auto& left) {
        if (self == world.hero_of(left.player) && !world.is_replica()) {
            tell(world, {}, hero.name + " has left");
        }
    });
    objects.on<Hero, Tick>([&](Object self, Hero& hero, const Tick& tick) {
        auto* fighter = objects.find<Fighter>(self);
        if (fighter == nullptr || fighter->health > 0 || !world.voyage().is_under_way()) {
            return;
        }
        if (objects.find<const xworld::QuestPlayer>(self) != nullptr) {
            fall(world, self, hero);
        } else {
            rise(world, self, hero, *fighter, tick.seconds);
        }
    });
    objects.on<Gear, xgame::QuestItemChanged>([&](Object part, Gear& gear, const auto& news) {
        if (news.item == gear.item && news.change > 0) {
            tell(world, wearer_of(world, part), gear.notice);
            if (news.player && wearer_of(world, part) == news.player) {
                put_on(world, part, gear);
                world.make(gear.effect, {world.place(news.player)});
            }
        }
    });
    // So a friend who comes late gets it too, and what a leaver has carried passes to another.
    objects.on<Gear, Tick>([&](Object part, Gear& gear, const Tick&) {
        if (world.quests.items(gear.item) > 0 && !(gear.is_single && bearer_of(world, gear.item))) {
            put_on(world, part, gear);
        }
    });
}

}  // namespace adventure
