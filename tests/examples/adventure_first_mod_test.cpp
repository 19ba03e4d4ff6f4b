// "Your first mod" of docs/mods.md, as it is typed there, in the real game.

#include "adventure_table.hpp"

namespace adventure {

// Each paragraph that starts with a path in `mods` is followed by a block with that file's text.
static int type_first_mod(test::TempFolder& folder) {
    const std::string page(xcore::text_of(xcore::read_file("docs/mods.md")));
    int count = 0;
    for (std::size_t at = 0; (at = page.find("\n`mods/", at)) != std::string::npos; ++count) {
        at += 2;
        const std::size_t text = page.find('\n', page.find("```", at)) + 1;
        folder.write(page.substr(at, page.find('`', at) - at),
                     page.substr(text, page.find("```", text) - text));
    }
    return count;
}

static void collect_orb(const Table& table) {
    World& world = table.world();
    const auto orbs = world.objects.owners_of(world.objects.type("floating"));
    REQUIRE(!orbs.empty());
    table.put_hero_at(flat(world.place(orbs.front())));
    table.obey({}, 0.1F);
}

TEST_CASE("The manual's first mod is begun as a folder, left out, and finished as a zip") {
    test::TempFolder folder;
    const std::filesystem::path& home = folder.path();
    REQUIRE(type_first_mod(folder) == 4);
    std::filesystem::create_directory(home / "zipped");
    const std::string zip = "' && cmake -E tar cf ../zipped/orbs.zip --format=zip orbs";
    REQUIRE(test::run("cd '" + (home / "mods").string() + zip).exit_code == 0);

    Table first({.seed = 7, .mods = home / "mods"});
    first.hold(mingl::Key::enter);
    CHECK(first.world().scripts.evaluate("world.count('floating')").text == "3");
    collect_orb(first);
    CHECK(first.world().quests.items("orb") == 1);
    CHECK((first.world().problems.empty() && first.world().quests.check().empty()));
    first.game.session().save(home / "with");

    Table without({.load = home / "with"});
    CHECK_THAT(without.world().problems.at(0), CONTAINS_TEXT("saved with the mod 'orbs'"));
    without.obey({}, 0.1F);
    without.game.session().save(home / "without");

    Table again({.load = home / "without", .mods = home / "zipped"});
    World& world = again.world();
    collect_orb(again);
    CHECK(world.quests.status("orbs") == xgame::QuestStatus::active);
    collect_orb(again);
    CHECK(world.quests.status("orbs") == xgame::QuestStatus::succeeded);
    CHECK(world.objects.get<Hero>(world.hero()).notice == "The orbs hum happily");
    CHECK((world.problems.empty() && world.scripts.faults().empty()));
}

}  // namespace adventure
