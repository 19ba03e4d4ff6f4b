#include "adventure/rules/components.hpp"

namespace adventure {

const xcore::FieldOptions running{.edited = false};  // Saves keep it, but level files do not.
const xcore::FieldOptions prefab{.asset = "prefab"};
const xcore::FieldOptions tint{.min = 0, .hint = xcore::FieldHint::color};

void describe(FieldTable<Ending>& table) {
    table.values({"none", "won", "lost"});
}

void describe(FieldTable<Quest>& table) {
    table.name("quest")
        .field("keys", &Quest::keys)
        .field("gates_opened", &Quest::gates_opened)
        .field("has_chalice", &Quest::has_chalice)
        .field("slain", &Quest::slain)
        .field("seconds", &Quest::seconds)
        .field("ending", &Quest::ending);
}

void describe(FieldTable<Fighter>& table) {
    table.name("fighter")
        .field("most_health", &Fighter::most_health, {.min = 1, .max = 1e6})
        .field("damage", &Fighter::damage, {.min = 0, .max = 1e6})
        .field("armour", &Fighter::armour, {.min = 0, .max = 1})
        .field("speed", &Fighter::speed, {.min = 0.1, .max = 50})
        .field("reach", &Fighter::reach, {.min = 0})
        .field("swing_seconds", &Fighter::swing_seconds, {.min = 0.1, .max = 8})
        .field("blow", &Fighter::blow, prefab)
        .field("wound", &Fighter::wound, prefab)
        .field("health", &Fighter::health, running)
        .field("since_swing", &Fighter::since_swing, running)
        .field("since_hurt", &Fighter::since_hurt, running)
        .field("stride", &Fighter::stride, running)
        .field("shove", &Fighter::shove, running)
        .field("is_on_left_foot", &Fighter::is_on_left_foot, running);
}

void describe(FieldTable<Hero>& table) {
    table.name("hero")
        .field("recovery", &Hero::recovery)
        .field("notice", &Hero::notice, running)
        .field("notice_seconds", &Hero::notice_seconds, running);
}

void describe(FieldTable<Monster>& table) {
    table.name("monster")
        .field("hearing", &Monster::hearing)
        .field("patience", &Monster::patience)
        .field("leash", &Monster::leash)
        .field("rest", &Monster::rest)
        .field("is_timid", &Monster::is_timid)
        .field("is_heavy", &Monster::is_heavy)
        .field("lair", &Monster::lair, running)
        .field("goal", &Monster::goal, running)
        .field("hunt_seconds", &Monster::hunt_seconds, running);
}

void describe(FieldTable<Pickup>& table) {
    table.name("pickup")
        .field("keys", &Pickup::keys, {.min = 0, .max = 3})
        .field("is_chalice", &Pickup::is_chalice)
        .field("health", &Pickup::health, {.min = 0, .max = 1e6})
        .field("damage", &Pickup::damage, {.min = 0, .max = 1e6})
        .field("armour", &Pickup::armour, {.min = 0, .max = 1})
        .field("shows", &Pickup::shows)
        .field("hides", &Pickup::hides)
        .field("notice", &Pickup::notice)
        .field("effect", &Pickup::effect, prefab);
}

void describe(FieldTable<Gate>& table) {
    table.name("gate").field("keys", &Gate::keys);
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
        .field("shake", &Fleeting::shake, {.min = 0})
        .field("takes", &Fleeting::takes, {.min = 0});
}

void describe(FieldTable<Stonework>& table) {
    table.name("stonework")
        .field("from", &Stonework::from, {.min = -100, .max = 100})
        .field("to", &Stonework::to, {.min = -100, .max = 100})
        .field("color", &Stonework::color, tint)
        .field("is_floor", &Stonework::is_floor);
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
        .field("radius", &Glow::radius, {.min = 1});
}

void describe(FieldTable<Costume>& table) {
    table.name("costume").field("parts", &Costume::parts).field("colors", &Costume::colors, tint);
}

void describe(FieldTable<Autoplayer>& table) {
    table.name("autoplayer").field("is_wounded", &Autoplayer::is_wounded);
}

void add_component_types(xgame::Objects& objects) {
    objects.add_types<Quest, Fighter, Hero, Monster, Pickup, Gate, Passage, Bolt, Fleeting,
                      Stonework, Storey, Bobbing, Glow, Costume, Autoplayer>();
}

}  // namespace adventure
