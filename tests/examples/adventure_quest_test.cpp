#include "adventure_table.hpp"

using namespace adventure;

TEST_CASE_METHOD(Table, "Maren gives the quest in a talk with choices, and the journal pauses") {
    using mingl::Key;
    hold(Key::enter);
    xworld::Quests& quests = world().quests;
    CHECK(quests.check().empty());
    const Object maren = world().get("villager");
    CHECK(quests.markers(hero()).at(0).object == maren);
    obey({.destination = world().place(maren) + glm::vec3(0, 0, 1.5F)}, 1);
    hold(Key::f);
    click("Who took it?");
    click("Continue");
    click("Continue");
    CHECK(quests.stage("chalice") == "red");
    CHECK(flat(quests.markers(hero()).at(0).position) == world().island.ruins[0].altar());

    hold(Key::j);
    const std::uint64_t ticks = world().ticks();
    play(0.5F);
    CHECK(game.menus().ui.rect_of("The Chalice").has_value());
    CHECK(world().ticks() == ticks);
    hold(Key::j);
    CHECK(world().ticks() > ticks);
}

TEST_CASE("The computer does the mod's quest, whose monsters outlast a save without the mod") {
    using xgame::QuestStatus;
    test::TempFolder folder;
    Table table({.autoplay = true, .mods = sample_mods()});
    World& world = table.world();
    const auto play_until = [&](const std::function<bool()>& is_done) {
        while (!is_done() && world.voyage().is_under_way() && world.seconds() < 900) {
            world.play(autoplay(world), {1 / tick_rate});
        }
        return is_done();
    };
    const auto wraiths_in = [](Table& other) {
        return other.world().scripts.evaluate("world.count('wraith')").text;
    };
    CHECK(world.quests.check({.objects = std::vector<std::string>{"wraith"}}).empty());
    // Only the mod's behaviour tree makes a wraith cast this bolt.
    REQUIRE(play_until([&] {
        const auto* bolt = world.objects.find<const xworld::Instance>(world.objects.first<Bolt>());
        return bolt != nullptr && bolt->file == "wraiths/frost.json";
    }));
    CHECK(world.quests.stage("wraiths") == "hunt");
    const std::string wraiths = wraiths_in(table);
    CHECK(wraiths == "3");
    table.game.session().save(folder.path() / "with");
    CHECK(play_until([&] { return world.voyage().ending == Ending::won; }));
    CHECK(world.quests.status("wraiths") == QuestStatus::succeeded);
    CHECK(table.fighter().most_health == 120);
    CHECK((world.problems.empty() && world.scripts.faults().empty()));

    Table without({.load = folder.path() / "with"});
    CHECK_THAT(without.world().problems.at(0), CONTAINS_TEXT("saved with the mod 'wraiths'"));
    without.obey({}, 0.2F);
    without.game.session().save(folder.path() / "without");
    Table again({.load = folder.path() / "without", .mods = sample_mods()});
    CHECK(wraiths_in(again) == wraiths);
    CHECK(again.world().quests.stage("wraiths") == "hunt");
}

TEST_CASE("The game tells of bad mods and goes on, and its console calls the game's functions") {
    test::TempFolder folder;
    for (const std::string name : {"a", "b"}) {
        std::filesystem::create_directories(folder.path() / name / "monsters");
        folder.write(name + "/mod.json", R"({"version": "1", "name": ")" + name + R"("})");
        folder.write(name + "/monsters/ogre.json", R"({"version": 1, "monster": true})");
    }
    folder.write("b/main.lua", R"(on("tick", function()
        for monster in world.each("monster") do pcall(monster.remove, monster, "nav_agent") end
        pcall(function() world.find("hero"):kill() end)
        error("oops")
    end))");
    Table table({.mods = folder.path()});
    table.hold(mingl::Key::enter);
    World& world = table.world();
    REQUIRE(world.problems.size() == 1);
    CHECK_THAT(world.problems[0], CONTAINS_TEXT("monsters/ogre.json"));
    REQUIRE(world.scripts.faults().size() == 1);
    CHECK(world.scripts.faults()[0].line == 4);
    REQUIRE(world.stands(world.hero()));

    table.hold(mingl::Key::grave);
    table.input.send_text("game.tell('Hello')");
    table.play(0.1F);
    table.hold(mingl::Key::enter);
    CHECK(world.objects.get<Hero>(world.hero()).notice == "Hello");
}
