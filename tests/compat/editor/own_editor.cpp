// docs/editor-scripts.md

#include <xeditor/editor.hpp>

#include <xcore/fields/field_table.hpp>
#include <xworld/world.hpp>

#include "support/catch.hpp"

namespace {

struct Chest {
    int gold = 10;
};

void describe(xcore::FieldTable<Chest>& table) {
    table.name("chest").field("gold", &Chest::gold, {.min = 0, .max = 1000});
}

void empty_chests(xeditor::Editor& editor) {
    editor.world().objects.each<Chest>([](xgame::Object, Chest& chest) { chest.gold = 0; });
}

}  // namespace

TEST_CASE("A game's own editor knows its component, and undoes its action") {
    xeditor::Editor editor({
        .add_types = [](xworld::World& world) { world.objects.add_types<Chest>(); },
        .set_up =
            [](xeditor::Editor& its) {
                its.add_action({.name = "game.empty_chests", .run = empty_chests});
            },
    });
    const xcore::Value chest = xcore::Value::Map{{"component", "chest"}};
    editor.perform("file.new_level");
    editor.perform("add.empty");
    editor.perform("object.add_component", chest);
    editor.perform("game.empty_chests");
    CHECK(editor.perform("object.get", chest).at("gold").as_integer() == 0);
    editor.perform("edit.undo");
    CHECK(editor.perform("object.get", chest).at("gold").as_integer() == 10);
}
