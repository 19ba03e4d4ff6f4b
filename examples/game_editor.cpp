// A game's own editor. It is the whole of the program `editor`, with a component of the game's in
// the Inspector, a rule that runs during play, and an action in the menus.

#include <xeditor/editor.hpp>
#include <xworld/world.hpp>

namespace {

struct Spinner {
    float speed = 1.5F;  // Radians a second.
};

void describe(xcore::FieldTable<Spinner>& table) {
    table.name("spinner").field("speed", &Spinner::speed, {.hint = xcore::FieldHint::angle});
}

void add_types(xworld::World& world) {
    world.objects.add_types<Spinner>();
}

std::shared_ptr<void> start_game(xworld::World& world, const xcore::Input& /*input*/) {
    world.objects.on<Spinner, xgame::Tick>(
        [&world](xgame::Object self, Spinner& spinner, const xgame::Tick& tick) {
            glm::quat& rotation = world.objects.get<xcore::Transform>(self).rotation;
            rotation = glm::angleAxis(spinner.speed * tick.seconds, glm::vec3(0, 1, 0)) * rotation;
        });
    return nullptr;  // A game returns what holds its systems, which lives until play stops.
}

void make_selection_spin(xeditor::Editor& editor) {
    editor.perform("object.add_component", xcore::Value::Map{{"component", "spinner"}});
}

void add_actions(xeditor::Editor& editor) {
    editor.add_action(
        {.name = "game.make_spin",
         .shortcut = "Ctrl+Shift+T",
         .enabled = [](xeditor::Editor& its) { return its.is_enabled("object.drop"); },
         .run = make_selection_spin});
}

}  // namespace

int main(int argc, char** argv) {
    return xeditor::run(argc, argv,
                        {.add_types = add_types, .start_game = start_game, .set_up = add_actions});
}
