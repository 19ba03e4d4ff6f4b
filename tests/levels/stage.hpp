#pragma once

// A world whose files are in a folder of its own, and some components of a game.

#include <xworld/components/identity.hpp>
#include <xworld/components/lights.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/levels.hpp>
#include <xworld/world.hpp>

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>

#include "support/catch.hpp"

namespace level_test {

using xgame::Object;
using xworld::Light;
using xworld::Name;
using xworld::Parent;
using xworld::Transform;

struct Health {
    int points = 10;
    float armour = 0.0F;
    float hurt_for = 0.0F;
};

struct Lever {
    Object opens{};
    std::vector<Object> also{};
};

struct Item {
    std::string kind = "coin";
    int count = 1;
};

struct Chest {
    std::vector<Item> items{};
    std::optional<Item> key{};
    std::string label{};
    std::string guard{};
    std::string note{};
    glm::vec3 drop{0.0F};
    bool locked = false;
};

inline void describe(xcore::FieldTable<Health>& table) {
    table.name("health")
        .field("points", &Health::points, {.min = 0, .max = 100, .was = {"hp"}})
        .field("armour", &Health::armour)
        .field("hurt_for", &Health::hurt_for, {.edited = false});
}

inline void describe(xcore::FieldTable<Lever>& table) {
    table.name("lever").field("opens", &Lever::opens).field("also", &Lever::also);
}

inline void describe(xcore::FieldTable<Item>& table) {
    table.field("kind", &Item::kind).field("count", &Item::count);
}

inline void describe(xcore::FieldTable<Chest>& table) {
    table.name("chest")
        .field("items", &Chest::items)
        .field("key", &Chest::key)
        .field("label", &Chest::label)
        .field("guard", &Chest::guard, {.asset = "prefab"})
        .field("note", &Chest::note, {.asset = "note"})
        .field("drop", &Chest::drop)
        .field("locked", &Chest::locked);
}

inline constexpr const char* door_json = R"({"version": 1, "name": "door", "health": {"points": 20},
    "children": [
        {"id": "handle", "lever": {"opens": "."}, "transform": {"position": [0.5, 1, 0]}},
        {"id": "lamp", "light": {"intensity": 2, "range": 4}, "children": [{"id": "moth"}]}]})";

inline constexpr const char* house_json = R"({"version": 1, "children": [
    {"id": "front", "prefab": "door.json", "overrides": {"lamp": {"light": {"range": 6}}}},
    {"id": "bell", "lever": {"opens": "front", "also": ["front/lamp"]}}]})";

struct Game : xworld::World {
    explicit Game(const std::filesystem::path& folder) : World({.mounts = {folder}}) {
        objects.add_types<Health, Lever, Chest>();
    }
};

struct Stage {
    Stage() {
        folder.write("door.json", door_json);
        folder.write("house.json", house_json);
    }

    /// Writes level.json with these objects.
    void write_level(std::string_view objects) {
        folder.write("level.json", xcore::concat(R"({"version": 1, "objects": [)", objects, "]}"));
    }

    Object load(std::string_view objects) {
        write_level(objects);
        return level = xworld::load_level(world, "level.json");
    }

    Object part(std::string_view path) { return xworld::find_part(world, level, path); }

    template <typename Component>
    Component& of(std::string_view path) {
        return world.objects.get<Component>(part(path));
    }

    template <typename Component>
    bool has(std::string_view path) {
        REQUIRE(part(path));
        return world.objects.find<Component>(part(path)) != nullptr;
    }

    [[nodiscard]] std::string text_of(const char* file) const {
        return std::string(xcore::text_of(xcore::read_file(folder.path() / file)));
    }

    std::string save(const char* file = "saved.json") {
        xworld::save_level(world, level, folder.path() / file);
        return text_of(file);
    }

    test::LogCapture log;
    test::TempFolder folder;
    Game world{folder.path()};
    Object level;
};

}  // namespace level_test
