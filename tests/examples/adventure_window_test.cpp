#include "adventure/game.hpp"
#include "common/stage.hpp"
#include "support/player.hpp"

using namespace adventure;

TEST_CASE("The adventure is played in a window with real keys and a real mouse") {
    test::Player player;
    examples::Arguments arguments({"--size", "320x180"});
    examples::Stage stage({arguments, "Test"});
    Settings settings{.shadows = false};
    Game game({.stage = &stage}, settings);
    World& world = game.session().world;
    const auto play_until = [&](const std::function<bool()>& is_done) {
        for (int frame = 0; frame < 600 && stage.next_frame(); ++frame) {
            game.update(stage.window().input(), {320, 180}, 1.0F / 15);
            if (is_done()) {
                return true;
            }
        }
        return false;
    };
    const auto tap = [&](KeySym key) {
        player.key(key, true);
        player.key(key, false);
    };

    REQUIRE(play_until([&] { return game.menus().ui.focused() == "Set out"; }));
    const mingl::Rect button = game.menus().ui.rect_of("Set out").value_or(mingl::Rect());
    player.move_to(button.position.x + 5, button.position.y + 5);
    player.button(1, true);
    player.button(1, false);
    REQUIRE(play_until([&] { return world.voyage().seconds > 0; }));

    const glm::vec2 place = world.island.home - glm::vec2(1, 3);
    const glm::ivec2 pixel = game.session()
                                 .rig.camera()
                                 .pixel_of(world.island.on_ground(place), {320, 180})
                                 .value_or(glm::vec2(0));
    player.move_to(pixel.x, pixel.y);
    player.button(1, true);
    player.button(1, false);
    CHECK(play_until([&] { return glm::distance(flat(world.place(world.hero())), place) < 0.5F; }));

    // Down the picture is along +X and +Z.
    player.key(XK_s, true);
    CHECK(play_until(
        [&] { return glm::dot(flat(world.place(world.hero())) - place, glm::vec2(1)) > 2; }));
    player.key(XK_s, false);

    tap(XK_space);
    CHECK(play_until([&] { return world.objects.get<Fighter>(world.hero()).is_swinging(); }));
    tap(XK_c);
    CHECK(play_until(
        [&] { return game.session().rig.camera().projection == xgfx::Projection::perspective; }));

    tap(XK_p);
    REQUIRE(play_until([&] { return game.menus().ui.focused() == "Go on"; }));
    tap(XK_Escape);
    CHECK(play_until([&] { return game.menus().ui.focused().empty(); }));
}
