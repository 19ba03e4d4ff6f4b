#include "adventure/rules/components.hpp"

namespace adventure {

const xcore::FieldOptions running{.edited = false};  // Saves keep it, but level files do not.
const xcore::FieldOptions prefab{.asset = "prefab"};
const xcore::FieldOptions seen{.replicated = true};  // Guests get it too.
const xcore::FieldOptions live{.edited = false, .replicated = true};
const xcore::FieldOptions timer{.edited = false, .replicated = true, .step = 0.01};
const xcore::FieldOptions tint{.min = 0, .hint = xcore::FieldHint::color, .replicated = true};

void describe(FieldTable<Ending>& table) {
    table.values({"none", "won", "lost"});
}

void describe(FieldTable<Voyage>& table) {
    table.name("voyage")
        .field("seed", &Voyage::seed, live)
        .field("awaited", &Voyage::awaited, {.saved = false, .edited = false, .replicated = true})
        .field("slain", &Voyage::slain, live)
        .field("seconds", &Voyage::seconds, {.edited = false, .replicated = true, .step = 0.5})
        .field("ending", &Voyage::ending, live);
}

void describe(FieldTable<SetOut>& table) {
    table.name("set_out");
}

// A guest predicts his hero, so he gets exactly all that `steer` reads.
void describe(FieldTable<Fighter>& table) {
    table.name("fighter")
        .field("most_health", &Fighter::most_health, {.min = 1, .max = 1e6, .replicated = true})
        .field("damage", &Fighter::damage, {.min = 0, .max = 1e6})
        .field("armour", &Fighter::armour, {.min = 0, .max = 1})
        .field("speed", &Fighter::speed, {.min = 0.1, .max = 50, .replicated = true})
        .field("reach", &Fighter::reach, {.min = 0, .replicated = true})
        .field("swing_seconds", &Fighter::swing_seconds, {.min = 0.1, .max = 8, .replicated = true})
        .field("blow", &Fighter::blow, prefab)
        .field("wound", &Fighter::wound, prefab)
        .field("health", &Fighter::health,
               {.min = 0, .max = 1e6, .edited = false, .replicated = true})
        .field("since_swing", &Fighter::since_swing, live)
        .field("since_hurt", &Fighter::since_hurt, timer)
        .field("shove", &Fighter::shove,
               {.min = -100, .max = 100, .edited = false, .replicated = true})
        .field("is_on_left_foot", &Fighter::is_on_left_foot, running);
}

void describe(FieldTable<Hit>& table) {
    table.name("hit")
        .field("damage", &Hit::damage, {.min = 0, .max = 1e6})
        .field("way", &Hit::way, {.min = -1, .max = 1})
        .field("volume", &Hit::volume, {.min = 0, .max = 1});
}

void describe(FieldTable<Orders>& table) {
    table.name("orders")
        .field("way", &Orders::way, {.min = -1, .max = 1})
        .field("attack", &Orders::attack)
        .field("talk", &Orders::talk);
}

void describe(FieldTable<Route>& table) {
    table.name("route").internal().field("agent", &Route::agent);
}

void describe(FieldTable<Hero>& table) {
    table.name("hero")
        .field("name", &Hero::name, seen)
        .field("color", &Hero::color, tint)
        .field("recovery", &Hero::recovery)
        .field("rising", &Hero::rising, timer)
        .field("notice", &Hero::notice, live)
        .field("notice_seconds", &Hero::notice_seconds, timer);
}

void describe(FieldTable<Gear>& table) {
    table.name("gear")
        .field("item", &Gear::item)
        .field("is_single", &Gear::is_single)
        .field("damage", &Gear::damage, {.min = 0, .max = 1000})
        .field("armour", &Gear::armour, {.min = 0, .max = 1})
        .field("hides", &Gear::hides)
        .field("notice", &Gear::notice)
        .field("effect", &Gear::effect, prefab);
}

void describe(FieldTable<Monster>& table) {
    table.name("monster")
        .field("hearing", &Monster::hearing)
        .field("patience", &Monster::patience)
        .field("leash", &Monster::leash)
        .field("rest", &Monster::rest, {.min = 0, .max = 8})
        .field("is_timid", &Monster::is_timid)
        .field("is_heavy", &Monster::is_heavy)
        .field("lair", &Monster::lair, running)
        .field("goal", &Monster::goal, running)
        .field("prey", &Monster::prey, live)
        .field("hunt_seconds", &Monster::hunt_seconds, running);
}

void describe(FieldTable<Pickup>& table) {
    table.name("pickup")
        .field("health", &Pickup::health, {.min = 0, .max = 1e6})
        .field("effect", &Pickup::effect, prefab);
}

void describe(FieldTable<Gate>& table) {
    table.name("gate").field("key", &Gate::key);
}

void describe(FieldTable<Passage>& table) {
    table.name("passage").field("to", &Passage::to);
}

void describe(FieldTable<Bolt>& table) {
    table.name("bolt").field("speed", &Bolt::speed, {.min = 0.1}).field("damage", &Bolt::damage);
}

void describe(FieldTable<Fleeting>& table) {
    table.name("fleeting")
        .field("seconds", &Fleeting::seconds)
        .field("then", &Fleeting::then, prefab)
        .field("shake", &Fleeting::shake, {.min = 0, .max = 10, .replicated = true})
        .field("takes", &Fleeting::takes, {.min = 0});
}

void describe(FieldTable<Stonework>& table) {
    table.name("stonework")
        .field("from", &Stonework::from, {.min = -100, .max = 100, .replicated = true})
        .field("to", &Stonework::to, {.min = -100, .max = 100, .replicated = true})
        .field("color", &Stonework::color, tint)
        .field("is_floor", &Stonework::is_floor, seen);
}

void describe(FieldTable<Storey>& table) {
    table.name("storey");
}

void describe(FieldTable<Bobbing>& table) {
    table.name("bobbing");
}

void describe(FieldTable<Glow>& table) {
    table.name("glow")
        .field("color", &Glow::color, tint)
        .field("radius", &Glow::radius, {.min = 1, .max = 64, .replicated = true});
}

void describe(FieldTable<Costume>& table) {
    table.name("costume")
        .field("parts", &Costume::parts, seen)
        .field("colors", &Costume::colors, tint);
}

void describe(FieldTable<Autoplayer>& table) {
    table.name("autoplayer")
        .field("is_wounded", &Autoplayer::is_wounded)
        .field("waited", &Autoplayer::waited);
}

void add_game_types(xgame::Objects& objects) {
    objects.add_types<Voyage, Fighter, Route, Hero, Gear, Monster, Pickup, Gate, Passage, Bolt,
                      Fleeting, Stonework, Storey, Bobbing, Glow, Costume, Autoplayer>();
    objects.add_messages<SetOut, Hit>();
}

}  // namespace adventure
