#pragma once

// Described types that have every kind of field.

#include <xcore/fields/fields.hpp>
#include <xcore/fields/standard_types.hpp>

#include "support/support.hpp"

#include <map>

namespace samples {

enum class Metal : std::uint8_t { iron, silver, gold };

inline void describe(xcore::FieldTable<Metal>& table) {
    table.values({"iron", "silver", "gold"});
}

struct Item {
    std::string name{};
    Metal metal = Metal::iron;
    std::vector<Item> contents{};
};

inline void describe(xcore::FieldTable<Item>& table) {
    table.field("name", &Item::name)
        .field("metal", &Item::metal)
        .field("contents", &Item::contents);
}

struct Knight {
    int health = 100;
    float speed = 1.5F;
    double age = 0.0;
    bool awake = true;
    std::uint64_t seed = 0;
    std::int8_t mood = 0;
    glm::vec4 color{1.0F};
    float heading = 0.0F;
    xcore::Transform place{};
    std::optional<glm::ivec2> home{};
    std::vector<Item> items{};
    std::map<std::string, int> deeds{};
    xcore::Value notes{};
    int cache = 0;
};

inline void describe(xcore::FieldTable<Knight>& table) {
    table.name("knight")
        .field("health", &Knight::health, {.min = 0, .max = 100, .was = {"hp"}})
        .field("speed", &Knight::speed, {.min = 0.1})
        .field("age", &Knight::age)
        .field("awake", &Knight::awake)
        .field("seed", &Knight::seed, {.edited = false})
        .field("mood", &Knight::mood)
        .field("color", &Knight::color, {.hint = xcore::FieldHint::color})
        .field("heading", &Knight::heading, {.hint = xcore::FieldHint::angle})
        .field("place", &Knight::place)
        .field("home", &Knight::home)
        .field("items", &Knight::items)
        .field("deeds", &Knight::deeds)
        .field("notes", &Knight::notes)
        .field("cache", &Knight::cache, {.saved = false});
}

inline std::vector<Item> random_items(test::Random& random, int depth) {
    const std::array names{"", "sword", "Zoë's \"cup\"", "盾", "a\\b\n// c,]"};
    std::vector<Item> items(depth > 0 ? random.below(4) : 0);
    for (Item& item : items) {
        item = {names.at(random.below(names.size())), static_cast<Metal>(random.below(3)),
                random_items(random, depth - 1)};
    }
    return items;
}

inline Knight random_knight(test::Random& random) {
    Knight knight;
    knight.health = static_cast<int>(random.below(101));
    knight.speed = std::ldexp(random.between(1.0F, 2.0F), static_cast<int>(random.below(100)));
    knight.age = random.next() / 3.0;
    knight.awake = random.below(2) == 0;
    knight.seed = (std::uint64_t{random.next()} << 32U) | random.next();
    knight.mood = static_cast<std::int8_t>(random.next());
    knight.place = {random.vector(-1e3F, 1e3F), random.rotation(), random.vector(0.0F, 1e-3F)};
    if (random.below(2) == 0) {
        knight.home = glm::ivec2(random.vector(-9.0F, 9.0F));
    }
    knight.items = random_items(random, 3);
    for (std::size_t left = random.below(4); left > 0; --left) {
        knight.deeds[std::to_string(random.below(6))] = -static_cast<int>(random.below(1000));
        knight.notes[xcore::concat("note", random.below(6))] = random.below(3);
    }
    return knight;
}

}  // namespace samples
