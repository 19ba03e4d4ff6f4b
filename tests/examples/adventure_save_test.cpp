#include <xcore/files/files.hpp>

#include "adventure_table.hpp"

using namespace adventure;

namespace {

test::Outcome autoplay_with(const test::TempFolder& folder, const std::string& flags) {
    return test::run(
        xcore::concat("cd '", folder.path().string(), "' && adventure --autoplay ", flags));
}

}  // namespace

TEST_CASE("A game that is saved and loaded in a new process ends as one that was not") {
    test::TempFolder folder;
    const auto bytes_of = [&](const char* name) { return xcore::read_file(folder.path() / name); };
    Table table({.seed = 3, .autoplay = true});
    World& world = table.world();
    const auto save_when = [&](const char* name, const auto& is_time) {
        while (!is_time() && world.voyage().ending == Ending::none && world.seconds() < 900) {
            table.game.update(table.input, Table::picture, 1.0F / 60);
        }
        REQUIRE(is_time());
        table.game.session().save(folder.path() / name);
    };
    const auto is_fighting = [&] { return table.fighter().since_hurt < 0.2F; };
    save_when("early", [&] { return world.ticks() == 100; });
    save_when("island", [&] { return world.quests.items("green_key") > 0 && is_fighting(); });
    save_when("dungeon", [&] { return is_underground(table.hero()) && is_fighting(); });
    save_when("end", [&] { return world.voyage().ending == Ending::won; });
    CHECK(world.objects.count<Gate>() == 0);

    for (const std::string name : {"island", "dungeon"}) {
        const test::Outcome outcome =
            autoplay_with(folder, "--no-render --save again --load " + name);
        CAPTURE(name, outcome.errors);
        CHECK((outcome.output == "won\n" && outcome.exit_code == 0 && outcome.errors.empty()));
        CHECK((bytes_of("again") == bytes_of("end")));
    }

    // Two frames make a tick, whether they are drawn or not.
    for (const std::string flags : {"--no-render --frames 200",
                                    "--headless --tier fixed --size 32x24 --skip 3.3 --frames 2"}) {
        const test::Outcome outcome = autoplay_with(folder, "--seed 3 --save cut " + flags);
        CAPTURE(flags, outcome.errors);
        CHECK((outcome.output == "unfinished\n" && outcome.exit_code == 1));
        CHECK((bytes_of("cut") == bytes_of("early")));
    }
}

TEST_CASE("--load names a file that is missing or is no save, and writes none") {
    test::TempFolder folder;
    folder.write("notes", "Buy a shield");
    for (const std::string name : {"notes", "nothing"}) {
        const test::Outcome outcome =
            autoplay_with(folder, "--no-render --save out --load " + name);
        CHECK(outcome.exit_code == 1);
        CHECK_THAT(outcome.errors, CONTAINS_TEXT(name));
    }
    CHECK_FALSE(std::filesystem::exists(folder.path() / "out"));
}

TEST_CASE("A game that cannot be saved says so before the player leaves it") {
    test::TempFolder folder;
    Table table({.slot = folder.write("file", "") / "slot"});
    table.play(0.1F);
    table.click("Set out");
    table.hold(mingl::Key::p);
    table.click("Back to the title");
    CHECK_THAT(table.game.menus().message, CONTAINS_TEXT("could not be saved"));
    CHECK(table.world().ticks() > 0);
    table.click("Back to the title");
    CHECK(table.world().ticks() == 0);
}

TEST_CASE("Continue goes on with the game that was left, or with the one before a damaged save") {
    using mingl::Key;
    test::TempFolder folder;
    const std::filesystem::path slot = folder.path() / "slot";
    Table first({.seed = 7, .slot = slot});
    first.play(0.1F);
    first.click("Continue");
    CHECK(first.game.menus().ui.focused() == "Set out");
    first.game.save_for_later();
    CHECK_FALSE(std::filesystem::exists(slot));

    first.click("Set out");
    first.hold(Key::s, 0.3F);
    const glm::vec3 earlier = first.hero();
    first.game.save_for_later();
    first.hold(Key::w, 0.3F);
    first.hold(Key::p);
    const glm::vec3 later = first.hero();
    REQUIRE(glm::distance(earlier, later) > 1);
    first.click("Back to the title");
    first.click("Continue");
    CHECK(glm::distance(first.hero(), later) < 0.01F);

    const auto damage = [](const std::filesystem::path& file) {
        std::filesystem::resize_file(file, std::filesystem::file_size(file) / 2);
    };
    damage(slot);
    Table second({.seed = 1, .slot = slot});
    second.play(0.1F);
    second.click("Continue");
    CHECK_THAT(second.game.menus().message, CONTAINS_TEXT("the one before"));
    CHECK(second.world().island.seed == 7);
    CHECK(second.hero() == earlier);

    damage(xworld::previous_save(slot));
    Table third({.slot = slot});
    third.play(0.1F);
    third.click("Continue");
    CHECK_THAT(third.game.menus().message, CONTAINS_TEXT("damaged"));
    CHECK(third.world().ticks() == 0);
}
