// Mistakes that a designer makes, and that would otherwise go unnoticed.

#include "played_game.hpp"

TEST_CASE("A quest's misspelt objects are told while it is played, and listed on request") {
    test::PlayedGame played;
    played.folder.write("game/quests/q.json", R"({"version": 1, "title": "Q", "autostart": true,
        "stages": {"name": "s", "next": "success", "objectives": [{"reach": "Well"},
            {"defeat": "rats"}, {"collect": "rnig"}, {"defeat": "bat"}, {"collect": "key2"}]},
        "dialogue": {"name": "hello", "with": "mera", "text": "Hello."}})");
    played.run(R"(for _, name in ipairs { "well", "rat", "ring", "key1", "mara" } do
        world.create { name = name, transform = {} }
    end)");
    played.frames(30, 0.1F);
    played.expect({{"quests.talk(world.get('rat'), world.get('mara'))", "false"},
                   {"quests.check():find(\"called 'bat'\") ~= nil", "true"},
                   {"quests.check { 'Well', 'rats', 'rnig', 'bat', 'key2', 'mera' }", "nil"}});
    const std::string log = played.log.text();
    for (const char* part : {"'Well', but there is 'well'", "'rats', but there is 'rat'",
                             "'rnig', but there is 'ring'", "'mera', but there is 'mara'"}) {
        CHECK_THAT(log, CONTAINS_TEXT(part));
    }
    CHECK(log.find("'bat'") == std::string::npos);
    CHECK(log.find("'key2'") == std::string::npos);
}

TEST_CASE("A misspelt name in a template is told once, before anything spawns it") {
    test::PlayedGame played;
    played.run(
        R"(template("fine", {base = "boss", stats = vary.chance(0.5, {health = 1}), name = "x"})
        template("boss", {stats = {helth = 1}})
        template("pet", {stat = true})
        template("orphan", {base = "bos"})
        component("stats", {health = 10}))");
    played.frames(5);
    const std::string log = played.log.text();
    for (const char* part : {"'boss': component 'stats': there is no field called 'helth'",
                             "'pet': there is no component called 'stat'",
                             "'orphan': there is no template called 'bos'"}) {
        CHECK_THAT(log, CONTAINS_TEXT(part));
    }
    CHECK(log.find("'helth'") == log.rfind("'helth'"));
    CHECK(log.find("template 'fine'") == std::string::npos);
    CHECK(played.faults().empty());
}

TEST_CASE("A state that draws in a method that is never called is told so") {
    test::PlayedGame played;
    played.run(R"(local Title, Menu = state("title"), state("menu", {overlay = true})
        function Title:draw() end
        function Menu:draw() end
        function Menu:frame() self:draw() end
        states.push("title")
        states.push("menu"))");
    played.frames(3);
    CHECK_THAT(played.log.text(), CONTAINS_TEXT("the state 'title' has a method 'draw'"));
    CHECK(played.log.text().find("'menu'") == std::string::npos);
}

TEST_CASE("A wrong result of a tree's function is a fault at that function's file and line") {
    test::PlayedGame played;
    played.run(R"(world.create { transform = {}, behavior_tree = { name = "t" } }
        behavior_tree("t", bt.action("act", function() return "sucess" end)))");
    played.frames(3);
    REQUIRE(played.game->scripts.faults().size() == 1);
    CHECK(played.game->scripts.faults()[0].file == "main.lua");
    CHECK(played.game->scripts.faults()[0].line == 2);
}

TEST_CASE("Each faulty handler that is typed into the console is reported") {
    test::PlayedGame played;
    played.run("");
    played.expect({{"on('tick', function() error('first') end)", ""},
                   {"on('tick', function() error('second') end)", ""}});
    played.frames(3);
    CHECK(played.game->scripts.faults().size() == 2);
    CHECK_THAT(played.faults(), CONTAINS_TEXT("second"));
}
