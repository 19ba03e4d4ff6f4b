#include <xcore/files/files.hpp>

#include "adventure/game.hpp"
#include "adventure/monster.hpp"
#include "common/stage.hpp"
#include "support/allocated_bytes.hpp"
#include "support/catch.hpp"

using namespace adventure;
using mingl::Key;

namespace {

constexpr glm::ivec2 picture{1280, 720};

// A game without a picture, and a keyboard for it.
struct Table {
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
    [[nodiscard]] World& world() const { return game.session().world; }
    void put_hero_at(glm::vec2 place) const {
        world().hero_body().controller.teleport(world().level.on_ground(place));
    }

    Settings settings;
    Game game{{.seed = 7}, settings};
    mingl::Input input;
};

}  // namespace

TEST_CASE("An island follows from its seed, and its gates cannot be walked round") {
    const std::uint32_t seed = GENERATE(0U, 1U, 2U, 3U, 2'147'483'647U);
    World world(seed);
    const Level& level = world.level;
    CHECK(std::ranges::equal(level.ground->heights(), make_level(seed).ground->heights()));
    CHECK_FALSE(
        std::ranges::equal(level.ground->heights(), make_level(seed + 1).ground->heights()));
    CHECK(world.objects.count<Monster>() == 80);
    for (const Prop& prop : level.props) {
        REQUIRE_FALSE(level.is_open(prop.place));
    }
    xgame::Path path;
    for (const Ruin& ruin : level.ruins) {
        CHECK(world.level.paths.find_path(level.home, ruin.at_gate(1), path));
        CHECK(world.level.paths.find_path(level.home, ruin.altar(), path) ==
              (&ruin == level.ruins.data()));
    }
}

TEST_CASE_METHOD(Table, "Time stands still on the title screen and in a pause") {
    play(1);
    CHECK(world().seconds_played() == 0);
    hold(Key::enter);
    hold(Key::p);
    const float paused_at = world().seconds_played();
    play(1);
    CHECK(paused_at > 0);
    CHECK(world().seconds_played() == paused_at);
    hold(Key::p);
    CHECK(world().seconds_played() > paused_at);
}

TEST_CASE_METHOD(Table,
                 "A gamepad alone sets a volume, rebinds the attack and walks at half speed") {
    using Pad = mingl::GamepadButton;
    const auto press = [&](std::initializer_list<Pad> buttons) {
        for (const Pad button : buttons) {
            hold(button);
        }
    };
    input.send_gamepad_connected(true);
    play(0.1F);
    press({Pad::a, Pad::start, Pad::down, Pad::a, Pad::down, Pad::down, Pad::left, Pad::left});
    CHECK(settings.music_volume == 0.9F);
    press({Pad::up, Pad::up, Pad::right, Pad::right, Pad::a});
    press({Pad::down, Pad::down, Pad::down, Pad::down, Pad::down, Pad::down});
    REQUIRE(game.ui().focused() == "Attack");
    press({Pad::right, Pad::a, Pad::x, Pad::b});
    CHECK(game.ui().focused() == "Options");
    press({Pad::up, Pad::a, Pad::a});
    CHECK(world().hero_state().since_swing >= Hero::swing_seconds);
    input.send_button(Pad::x, true);
    play(0.1F);
    CHECK(world().hero_state().since_swing < Hero::swing_seconds);
    input.send_button(Pad::x, false);

    input.send_axis(mingl::GamepadAxis::left_y, 0.575F);
    play(0.5F);
    const glm::vec2 place = world().hero_body().place();
    play(0.2F);
    CHECK(glm::distance(world().hero_body().place(), place) ==
          Approx(0.2F * Hero::speed / 2).epsilon(0.02));
}

TEST_CASE_METHOD(
    Table,
    "The game pauses when its window or its gamepad goes, and a click on Go on walks nobody") {
    input.send_gamepad_connected(true);
    hold(Key::enter);
    hold(mingl::GamepadButton::y);
    GENERATE(true, false) ? input.send_focus(false) : input.send_gamepad_connected(false);
    play(0.1F);
    input.send_focus(true);
    const glm::vec2 place = world().hero_body().place();
    const mingl::Rect button = game.ui().rect_of("Go on").value_or(mingl::Rect());
    REQUIRE(button.size.x > 0);
    input.send_cursor(button.position + 5);
    hold(mingl::MouseButton::left);
    play(0.5F);
    CHECK(game.ui().focused().empty());
    CHECK(glm::distance(world().hero_body().place(), place) < 0.01F);
}

TEST_CASE_METHOD(Table, "A gate stops a hero without its key, and opens for one with it") {
    hold(Key::enter);
    world().objects.each<Monster>(
        [&](xgame::Object monster, Monster&) { world().objects.kill(monster); });
    const Ruin& ruin = world().level.ruins[1];
    const auto gets_in = [&] {
        put_hero_at(ruin.at_gate(2));
        for (int tick = 0; tick < 30; ++tick) {
            world().tick({.way = -ruin.outward}, {1.0F / 30});
        }
        return ruin.distance(world().hero_body().place()) < 0;
    };
    CHECK_FALSE(gets_in());
    put_hero_at(world().level.ruins[0].altar());
    play(0.1F);
    CHECK(gets_in());
}

TEST_CASE_METHOD(Table, "A hero who stands among monsters falls, and can start again") {
    const bool same_island = GENERATE(true, false);
    hold(Key::enter);
    put_hero_at(world().level.ruins[0].center);
    play(30);
    REQUIRE(world().ending() == Ending::lost);

    hold(same_island ? Key::r : Key::enter);
    CHECK(world().ending() == Ending::none);
    CHECK(world().level.seed == (same_island ? 7 : 8));
    CHECK(world().hero_body().health == 100);
    CHECK(glm::distance(world().hero_body().place(), world().level.home) < 2);
}

TEST_CASE("The computer wins through each camera") {
    Settings settings{.camera = GENERATE(1, 2)};
    Game game({.seed = 11, .autoplay = true}, settings);
    mingl::Input input;
    World& world = game.session().world;
    while (world.ending() == Ending::none && world.seconds_played() < 600) {
        input.begin_frame();
        game.update(input, picture, 1.0F / 60);
    }
    CHECK(world.ending() == Ending::won);
    CHECK(world.objects.count<Gate>() == 0);
}

TEST_CASE("At the camp fire, a steady frame allocates nothing") {
    examples::Arguments arguments({"--headless", "--size", "64x36", "--frames", "1000"});
    examples::Stage stage({arguments, "Test"});
    Settings settings;
    Game game({.stage = &stage}, settings);
    const auto play = [&](int frames, float seconds) {
        for (int frame = 0; frame < frames && stage.next_frame(); ++frame) {
            game.update(stage.window().input(), {64, 36}, seconds);
        }
    };
    // The buffers of the particles grow until they have held the most that live at once.
    play(20, 0.25F);
    CHECK(test::count_allocated_bytes([&] { play(5, 1.0F / 60); }) == 0);
    CHECK(stage.renderer().stats().objects_drawn > 100);
}

TEST_CASE("adventure prints won, and exits 0, only on a win") {
    for (const char* seed : {"0", "1", "2", "3", "26", "2147483647"}) {
        const test::Outcome outcome =
            test::run(xcore::concat("adventure --headless --autoplay --no-render --seed ", seed));
        CAPTURE(seed);
        CHECK(outcome.output == "won\n");
        CHECK(outcome.exit_code == 0);
    }
    const test::Outcome cut = test::run("adventure --headless --autoplay --frames 1 --size 64x48");
    CHECK((cut.output == "unfinished\n" && cut.exit_code == 1));
    CHECK(test::run("adventure --no-render").exit_code == 2);
    CHECK(test::run("adventure --headless --seed x").exit_code == 2);
}

TEST_CASE("adventure keeps its settings, and leaves a broken file alone") {
    test::TempFolder folder;
    const auto run_with = [&](const char* text) {
        return test::run(xcore::concat("adventure --headless --size 64x48 --stats --settings '",
                                       folder.write("mine.ini", text).string(), "'"));
    };
    CHECK_THAT(run_with("shadows = no").output, CONTAINS_TEXT(R"("shadow_draw_calls": 0,)"));
    CHECK(std::filesystem::file_size(folder.path() / "mine.ini") > 12);
    CHECK(run_with("key.forward = 22\nvolume.music = 0.25").errors.empty());
    const xcore::Bytes saved = xcore::read_file(folder.path() / "mine.ini");
    CHECK(xcore::text_of(saved).starts_with(
        "key.forward = W, Up, Left Stick Up\nvolume.music = 0.25"));
    CHECK_THAT(run_with("camera = 3").errors, CONTAINS_TEXT("line 1"));
    CHECK(std::filesystem::file_size(folder.path() / "mine.ini") == 10);
}
