#pragma once

#include <xcore/files/files.hpp>

#include "adventure/game.hpp"
#include "support/catch.hpp"

namespace adventure {

inline std::filesystem::path sample_mods() {
    return xcore::executable_folder() / "mods";
}

/// A game without a picture, and a keyboard for it.
struct Table {
    static constexpr glm::ivec2 picture{1280, 720};

    explicit Table(GameOptions options = {.seed = 7}) : game(std::move(options), settings) {}

    void play(float seconds) {
        for (int frame = 0; frame < static_cast<int>(seconds * 60); ++frame) {
            game.update(input, picture, 1.0F / 60);
            input.begin_frame();
        }
    }
    void hold(mingl::Button button, float seconds = 0.1F) {
        input.send_button(button, true);
        play(seconds);
        input.send_button(button, false);
        play(0.1F);
    }
    void click(const char* label) {
        const mingl::Rect button = game.menus().ui.rect_of(label).value_or(mingl::Rect());
        REQUIRE(button.size.x > 0);
        input.send_cursor(button.position + 5);
        hold(mingl::MouseButton::left);
    }
    void obey(const Orders& orders, float seconds) const {
        for (int tick = 0; tick < static_cast<int>(seconds * tick_rate); ++tick) {
            world().play(orders, {1 / tick_rate});
        }
    }

    /// Gives the party the keys, and opens the gates.
    void open_gates() const {
        for (const std::string color : {"red", "green", "blue"}) {
            world().quests.give(color + "_key");
            put_hero_at(flat(world().place(world().get(color + "_gate"))));
            obey({}, 0.2F);
        }
    }

    [[nodiscard]] World& world() const { return game.session().world; }
    [[nodiscard]] glm::vec3 hero() const { return world().place(world().hero()); }
    [[nodiscard]] Fighter& fighter() const { return world().objects.get<Fighter>(world().hero()); }
    [[nodiscard]] glm::vec3 in_dungeon(const glm::vec3& place) const {
        return world().place(world().get("dungeon")) + place;
    }
    void put_hero_at(const glm::vec3& place) const { world().teleport(world().hero(), {place}); }
    void put_hero_at(glm::vec2 place) const { put_hero_at(world().island.on_ground(place)); }
    void kill_monsters(Object spared = {}) const {
        world().objects.each<Monster>([&](Object monster, Monster& /*monster*/) {
            world().kill(monster != spared ? monster : Object());
        });
    }

    Settings settings;
    Game game;
    mingl::Input input;
};

}  // namespace adventure
