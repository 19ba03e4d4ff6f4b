#include <xcore/files/files.hpp>

#include "adventure_table.hpp"
#include "common/stage.hpp"
#include "support/allocated_bytes.hpp"
#include "support/catch.hpp"

using namespace adventure;
using mingl::Key;

TEST_CASE("An island follows from its seed, and every altar can be reached") {
    const std::uint32_t seed = GENERATE(0U, 1U, 2'147'483'647U);
    Island island = make_island(seed);
    CHECK(std::ranges::equal(island.ground->heights(), make_island(seed).ground->heights()));
    CHECK_FALSE(
        std::ranges::equal(island.ground->heights(), make_island(seed + 1).ground->heights()));
    for (const Prop& prop : island.props) {
        REQUIRE_FALSE(island.is_open(prop.place));
    }
    xgame::Path path;
    for (const Ruin& ruin : island.ruins) {
        CHECK(island.paths.find_path(island.home, ruin.altar(), path));
    }
}

TEST_CASE_METHOD(Table, "The island's gates cannot be walked round") {
    const Island& island = world().island;
    const auto reaches = [&](glm::vec2 place) {
        return world().navigation.mesh().find_path(hero(), island.on_ground(place)).reaches_goal;
    };
    for (const Ruin& ruin : island.ruins) {
        CHECK(reaches(ruin.at_gate(1)));
        CHECK(reaches(ruin.at_gate(-2)) == (&ruin == island.ruins.data()));
    }
    int on_island = 0;
    world().objects.each<Monster>(
        [&](Object, const Monster& monster) { on_island += is_underground(monster.lair) ? 0 : 1; });
    CHECK(on_island == 80);
}

TEST_CASE_METHOD(Table, "Time stands still on the title screen and in a pause") {
    play(1);
    CHECK(world().voyage().seconds == 0);
    hold(Key::enter);
    hold(Key::p);
    const float paused_at = world().voyage().seconds;
    play(1);
    CHECK(paused_at > 0);
    CHECK(world().voyage().seconds == paused_at);
    hold(Key::p);
    CHECK(world().voyage().seconds > paused_at);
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
    REQUIRE(game.menus().ui.focused() == "Attack");
    press({Pad::right, Pad::a, Pad::x, Pad::b});
    CHECK(game.menus().ui.focused() == "Options");
    press({Pad::up, Pad::a, Pad::a});
    CHECK(!fighter().is_swinging());
    input.send_button(Pad::x, true);
    play(0.1F);
    CHECK(fighter().is_swinging());
    input.send_button(Pad::x, false);

    input.send_axis(mingl::GamepadAxis::left_y, 0.575F);
    play(0.5F);
    const glm::vec2 place = flat(hero());
    play(0.2F);
    CHECK(glm::distance(flat(hero()), place) == Approx(0.2F * fighter().speed / 2).epsilon(0.02));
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
    const glm::vec2 place = flat(hero());
    click("Go on");
    play(0.5F);
    CHECK(game.menus().ui.focused().empty());
    CHECK(glm::distance(flat(hero()), place) < 0.01F);
}

TEST_CASE_METHOD(Table, "A gate stops a hero without its key, and opens for one with it") {
    hold(Key::enter);
    kill_monsters();
    const Ruin& ruin = world().island.ruins[1];
    const auto gets_in = [&] {
        put_hero_at(ruin.at_gate(2));
        obey({.way = -ruin.outward}, 1);
        return ruin.distance(flat(hero())) < 0;
    };
    CHECK_FALSE(gets_in());
    put_hero_at(world().island.ruins[0].altar());
    play(0.1F);
    CHECK(gets_in());
}

TEST_CASE_METHOD(Table, "A hero who stands among monsters falls, and can start again") {
    const bool same_island = GENERATE(true, false);
    hold(Key::enter);
    put_hero_at(world().island.ruins[0].center);
    play(30);
    REQUIRE(world().voyage().ending == Ending::lost);

    hold(same_island ? Key::r : Key::enter);
    CHECK(world().voyage().ending == Ending::none);
    CHECK(world().island.seed == (same_island ? 7 : 8));
    CHECK(fighter().health == 100);
    CHECK(glm::distance(flat(hero()), world().island.home) < 2);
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
    const test::Outcome outcome = test::run("adventure --autoplay --no-render --seed 2147483647");
    CHECK((outcome.output == "won\n" && outcome.exit_code == 0));
    CHECK(outcome.errors.empty());
    CHECK(test::run("adventure --no-render").exit_code == 2);
    CHECK(test::run("adventure --headless --seed x").exit_code == 2);
}

TEST_CASE("adventure keeps its settings, and leaves a broken file alone") {
    test::TempFolder folder;
    const auto run_with = [&](const char* text, const char* flags = "--tier fixed") {
        return test::run(xcore::concat("adventure --headless --size 64x48 --stats ", flags,
                                       " --settings '", folder.write("mine.ini", text).string(),
                                       "'"));
    };
    CHECK_THAT(run_with("shadows = no", "").output, CONTAINS_TEXT(R"("shadow_draw_calls": 0,)"));
    CHECK(std::filesystem::file_size(folder.path() / "mine.ini") > 12);
    CHECK(run_with("key.forward = 22\nvolume.music = 0.25").errors.empty());
    const xcore::Bytes saved = xcore::read_file(folder.path() / "mine.ini");
    CHECK(xcore::text_of(saved).starts_with(
        "key.forward = W, Up, Left Stick Up\nvolume.music = 0.25"));
    CHECK_THAT(run_with("camera = 3").errors, CONTAINS_TEXT("line 1"));
    CHECK(std::filesystem::file_size(folder.path() / "mine.ini") == 10);
}
