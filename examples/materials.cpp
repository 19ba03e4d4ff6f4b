// Three scenes in split panels: the shading models, many lights, and a ghost.

#include "common/stage.hpp"
#include "materials/exhibits.hpp"

namespace {

constexpr const char* usage = R"(usage: materials [--fade] [FLAGS]

Shows the shading models with shadows, 256 lights, and a character behind walls.

  --fade                 Fade the walls rather than show a ghost.)";

struct Exhibit {
    const char* title;
    xgfx::Scene* scene;
    xgfx::Panel panel;
    examples::Orbit orbit;
    xgfx::Camera camera{};
};

void arrange(xgfx::Panels& panels, const mingl::Input& input) {
    const xgfx::Panel pointed = panels.panel_at(input.cursor());
    if (input.pressed(mingl::Key::m)) {
        panels.set_maximized(panels.maximized() ? xgfx::Panel() : pointed);
    }
    if (input.pressed(mingl::Key::c) && pointed) {
        panels.set_collapsed(pointed, !panels.collapsed(pointed));
    }
}

void materials(examples::Arguments& arguments) {
    bool fade = arguments.flag("--fade");
    examples::StageOptions options(arguments, "xengine: materials");
    options.window.samples = 4;
    options.keys = {{"G", "Ghost, or fading walls"},
                    {"M", "Maximise the panel"},
                    {"C", "Collapse the panel"},
                    {"Left drag", "Orbit, or move a divider"},
                    {"Wheel", "Zoom"}};
    arguments.finish();

    xgfx::Scene gallery = examples::make_gallery();
    examples::Night night;
    examples::Courtyard courtyard;

    xgfx::Panels panels({.collapsed_size = 36});
    const xgfx::Panel left = panels.all().front();
    const xgfx::Panel upper = panels.split(left, xgfx::Side::right, 0.38F);
    const xgfx::Panel lower = panels.split(upper, xgfx::Side::bottom);
    std::array exhibits{
        Exhibit{
            "Shading", &gallery, left,
            examples::Orbit({{-3.8F, 0, -2.5F}, {3.8F, 1, 2.5F}}, {{-0.1F, -0.85F, -1}, 1, 1.04F})},
        Exhibit{"256 lights", &night.scene, upper,
                examples::Orbit({{-4, 0, -3}, {4, 1, 5}}, {{-0.3F, -0.8F, -1}, 1, 0.8F})},
        Exhibit{"Behind walls", &courtyard.scene, lower,
                examples::Orbit({{-2, 0, -2}, {2, 2, 2}}, {{-0.5F, -0.55F, -1}, 1, 1.0F})}};

    examples::Stage stage(options);
    const mingl::Input no_input;
    while (const auto frame = stage.next_frame()) {
        const mingl::Input& input = stage.input();
        fade = fade != input.pressed(mingl::Key::g);
        panels.set_area({.size = frame->size});
        arrange(panels, input);
        const xgfx::Panel pointed =
            panels.drag(input) ? xgfx::Panel() : panels.panel_at(input.cursor());
        for (Exhibit& exhibit : exhibits) {
            exhibit.camera = exhibit.orbit.follow(exhibit.panel == pointed ? input : no_input,
                                                  panels.rect(exhibit.panel).size);
        }
        gallery.update(frame->seconds);
        night.update(frame->seconds);
        courtyard.update(frame->seconds, exhibits.back().camera, fade);

        const mingl::Pass dividers(stage.window().device());
        for (const Exhibit& exhibit : exhibits) {
            const mingl::Rect area = panels.rect(exhibit.panel);
            stage.draw(*exhibit.scene, exhibit.camera, {.viewport = area});
            const xgfx::TextOptions style = stage.text_style();
            const glm::vec2 margin(10, 6);
            stage.overlay().quad({0, 0},
                                 style.font.measure(exhibit.title, style.size) + 2.0F * margin,
                                 {0, 0, 0, 0.85F});
            stage.overlay().text(exhibit.title, margin, style);
            stage.overlay().draw({.viewport = area});
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, materials);
}
