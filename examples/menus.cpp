// Every widget, a theme of nine-slice images, and actions that the player can bind to other keys.

#include <xgame/actions.hpp>
#include <xgame/settings.hpp>

#include "common/paint.hpp"
#include "common/stage.hpp"

namespace {

using mingl::GamepadButton;
using mingl::Key;
using mingl::srgb;
using mingl::Tilt;

constexpr const char* usage = R"(usage: menus [--parchment] [--settings FILE] [FLAGS]

Shows every widget. The mouse, the keyboard and a gamepad all work them, and the keys that they
bind move the ball.

  --parchment            Start with a theme that is made of images.
  --settings FILE        Keeps the volumes and the bindings.)";

struct Game {
    xgame::Actions actions{{{"left", {Key::a, Tilt::left_stick_left}},
                            {"right", {Key::d, Tilt::left_stick_right}},
                            {"jump", {Key::w, mingl::MouseButton::left, GamepadButton::y}},
                            {"menu", {Key::m, GamepadButton::start}}},
                           {.axes = {{"roll", "left", "right"}}}};
    float music = 0.7F;
    float effects = 0.9F;
    int theme = 0;
    bool shadows = true;
    std::string name = "Zoë the Bold";
    int color = 1;
    int bounce = 4;
    float energy = 0.6F;  // A jump takes a quarter.
    bool shows_menus = true;
    bool asks_to_quit = false;
    glm::vec2 ball{0.0F};
    float rise = 0.0F;  // Metres a second.
};

struct Paint {
    const char* name;
    std::uint32_t color;
};
constexpr auto paints = std::to_array<Paint>({{"Ember", 0xE8603C},
                                              {"Lagoon", 0x30B0C8},
                                              {"Moss", 0x68A848},
                                              {"Plum", 0x9858B8},
                                              {"Honey", 0xF0B840},
                                              {"Slate", 0x708098},
                                              {"Rose", 0xF088A0},
                                              {"Chalk", 0xE8E4DC}});

// A plate with cut corners and two lines round it, of which the outer 16 texels are not stretched.
mingl::Image plate(std::uint32_t face, std::uint32_t rim) {
    return examples::paint(64, [=](glm::vec2 uv) {
        const glm::vec2 inside = 32.0F - 64.0F * glm::abs(uv - 0.5F);
        const float depth = std::min({inside.x, inside.y, 0.707F * (inside.x + inside.y - 10.0F)});
        const float line =
            std::max(1.0F - glm::smoothstep(3.0F, 4.0F, depth),
                     0.6F * (1.0F - glm::smoothstep(0.4F, 1.2F, std::abs(depth - 7.5F))));
        return glm::vec4(glm::vec3(glm::mix(srgb(face), srgb(rim), line)),
                         glm::smoothstep(-0.5F, 0.5F, depth));
    });
}

xgfx::UiTheme parchment_theme() {
    const auto skin = [](std::uint32_t face, std::uint32_t rim, std::uint32_t text, float scale) {
        return xgfx::UiSkin{.text = srgb(text),
                            .radius = 3.0F,
                            .image = plate(face, rim),
                            .slices = glm::vec4(16.0F),
                            .slice_scale = scale};
    };
    return {.accent = srgb(0x9C3420),
            .dim_text = srgb(0x70583C),
            .warning = srgb(0xC01818),
            .panel = skin(0xEEDDB4, 0x6A4524, 0x382410, 1.3F),
            .button = skin(0xDDC48E, 0x8A6436, 0x382410, 0.5F),
            .focused_button = skin(0x9C3420, 0x58190C, 0xFFF4D8, 0.5F),
            .focused_row = skin(0xF6EACA, 0x9C3420, 0x58190C, 0.4F),
            .field = skin(0xFAF2DC, 0xB09464, 0x382410, 0.35F),
            .track = srgb(0xC8AE7C)};
}

mingl::Image badge() {
    return examples::paint(128, [](glm::vec2 uv) {
        const float light = 1.1F - 1.3F * glm::distance(uv, {0.35F, 0.3F});
        return glm::vec4(glm::vec3(std::max(light * light, 0.04F)),
                         1.0F - glm::smoothstep(0.48F, 0.495F, glm::distance(uv, glm::vec2(0.5F))));
    });
}

void ball_menu(xgfx::Ui& ui, Game& game, const mingl::Image& picture) {
    ui.panel({.title = "Your ball", .anchor = xgfx::Anchor::left, .width = 380}, [&] {
        ui.row([&] {
            ui.image(picture, {72, 72}, srgb(paints.at(game.color).color));
            ui.label("It rolls and jumps with the keys on the right, unless you are typing.",
                     {.size = 17.0F});
        });
        ui.space(4);
        ui.text_field("Name", game.name, {.placeholder = "Nobody", .max_length = 24});
        ui.slider("Jump", game.bounce, 1, 8);
        ui.progress_bar("Energy", game.energy);
        ui.list({.height = 222}, [&] {
            for (int index = 0; const Paint& paint : paints) {
                game.color =
                    ui.button(paint.name, {.selected = index == game.color}) ? index : game.color;
                ++index;
            }
        });
    });
}

void options_menu(xgfx::Ui& ui, Game& game) {
    ui.panel({.title = "Options", .anchor = xgfx::Anchor::right, .width = 540}, [&] {
        ui.slider("Music", game.music);
        ui.slider("Effects", game.effects);
        ui.choice("Theme", game.theme, {"Night", "Parchment"});
        ui.toggle("Shadows", game.shadows);
        ui.space(4);
        ui.key_binders(game.actions);
        ui.space(4);
        ui.row([&] {
            if (ui.button("Default keys")) {
                game.actions.reset();
            }
            game.shows_menus &= !ui.button("Hide");
            game.asks_to_quit |= ui.button("Quit");
        });
    });
}

void ask_to_quit(xgfx::Ui& ui, Game& game, mingl::Window& window) {
    ui.panel({.title = "Quit?", .width = 360, .modal = true}, [&] {
        ui.row([&] {
            game.asks_to_quit = !ui.button("Stay") && !ui.back();
            if (ui.button("Leave")) {
                window.close();
            }
        });
    });
}

void play(Game& game, float seconds) {
    game.shows_menus = game.shows_menus != game.actions.pressed("menu");
    if (game.actions.pressed("jump") && game.ball.y == 0.0F && game.energy >= 0.25F) {
        game.energy -= 0.25F;
        game.rise = std::sqrt(2.0F * 14.0F * 0.43F * static_cast<float>(game.bounce));
    }
    game.energy = std::min(game.energy + 0.1F * seconds, 1.0F);
    game.rise = std::max(game.rise - 14.0F * seconds, -20.0F);
    game.ball += glm::vec2(4.0F * game.actions.value("roll"), game.rise) * seconds;
    game.ball = glm::clamp(game.ball, {-5.0F, 0.0F}, {6.0F, 10.0F});
}

void menus(examples::Arguments& arguments) {
    Game game;
    game.theme = arguments.flag("--parchment") ? 1 : 0;
    const std::optional<std::string> file = arguments.text("--settings");
    examples::StageOptions options(arguments, "xengine: menus");
    options.keys = {{"M", "Show or hide the menus"}};
    options.show_help = options.show_help.value_or(false);
    options.window.samples = 4;
    arguments.finish();
    const std::vector<xgame::Setting> settings{{"volume.music", game.music, 0, 1},
                                               {"volume.effects", game.effects, 0, 1},
                                               {"key", game.actions}};
    if (file) {
        xgame::load_settings(*file, settings);
    }

    xgfx::Scene scene;
    examples::add_floor(scene, {{-30, 0, -40}, {30, 1, 10}}, 1.0F, 0x9AA4B4, 0x7C8698);
    const xgfx::Node ball =
        scene.add(xgfx::sphere_mesh({.radius = 0.5F}), scene.add_material({.roughness = 0.35F}));
    const xgfx::Camera camera{.position = {0.55F, 1.9F, 6.0F}};
    const std::array themes{xgfx::UiTheme(), parchment_theme()};
    const mingl::Image picture = badge();

    examples::Stage stage(options);
    xgfx::Ui ui;
    while (const auto frame = stage.next_frame()) {
        game.actions.update(stage.input());
        play(game, frame->seconds);
        scene.set_position(ball, {game.ball.x, game.ball.y + 0.5F, 0.0F});
        scene.set_tint(ball, srgb(paints.at(game.color).color));
        scene.set_environment({.sun = {.shadows = game.shadows, .shadow_distance = 20.0F},
                               .sky = xgfx::Sky(),
                               .fog = xgfx::Fog{.start = 8.0F, .end = 40.0F}});
        stage.draw(scene, camera);

        ui.set_theme(themes.at(game.theme));
        ui.begin(stage.window().input(), *frame);
        if (game.shows_menus) {
            options_menu(ui, game);
            ball_menu(ui, game, picture);
        }
        if (game.asks_to_quit) {
            ask_to_quit(ui, game, stage.window());
        }
        ui.end(stage.overlay());
    }
    if (file) {
        xgame::save_settings(*file, settings);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, menus);
}
