#include <xscript/mods.hpp>
#include <xscript/quests.hpp>

#include "quests/kit.hpp"
#include "xscript/kit.hpp"

namespace {

struct LuaQuests : test::ScriptGame {
    LuaQuests() { xscript::expose_quests(scripts, quests); }

    xworld::Quests quests{world};
};

}  // namespace

TEST_CASE_METHOD(LuaQuests, "A script plays the manual's quest, and supplies its action") {
    folder.write("quests/well.json", test::manual_json(0));
    folder.write("village.json", test::manual_json(1));
    quests.reload();
    xworld::load_level(world, "village.json");
    run(R"(
        local hero = world.find("hero")
        quests.action("heal", function(call)
            if call.player == hero and call.quest == "well" then quests.set_flag("healed", call.with) end
        end)
        assert(quests.talker_near(hero) == world.find("mara") and quests.talk(hero))
        local talk = quests.conversation(hero)
        assert(talk.choices[2] == "Not now." and not quests.choose(hero, 0))
        assert(quests.choose(hero, 1, talk.turn) and quests.stage("well") == "search")
        assert(#quests.markers(vec3(0, 0, 0)) == 3 and quests.journal()[1].objectives[2].needed == 3)
        quests.give("ring")
        quests.go_to("well", "return")
        assert(quests.talk(hero) and quests.choose(hero, 1) and quests.leave(hero))
        assert(quests.conversation(hero) == nil and quests.stage("well") == nil)
        assert(quests.status("well") == "succeeded" and quests.take("gold", 5)))");
    CHECK(faults().empty());
    CHECK(quests.items("gold") == 50 + 25 - 5);
    CHECK(quests.flag("healed") == 20);
    CHECK_THAT(eval("quests.start('wel')"), CONTAINS_TEXT("nearest names are 'well'"));
}

TEST_CASE_METHOD(LuaQuests, "A mod keeps to its own names, and does no harm once it has stopped") {
    int blessings = 0;
    quests.add_action("bless", [&](const xgame::QuestCall&) { ++blessings; });
    for (const std::string name : {"a", "b"}) {
        folder.write("mods/" + name + "/mod.json", R"({"version": "1", "name": ")" + name + "\"}");
    }
    folder.write("mods/a/quests/escort.json", test::quest_json(R"("fails_if": {"not": "is_safe"},
        "stages": {"name": "s", "objectives": {"event": "home"}, "next": "success"},
        "rewards": ["cheer", "bless"])"));
    folder.write("mods/a/main.lua", R"(
        quests.condition("is_safe", function()
            while quests.flag("hang") > 0 do end
            return true
        end)
        quests.action("cheer", function() quests.set_flag("cheered") end)
        quests.start("escort"))");
    folder.write("mods/b/main.lua", "");
    xscript::load_mods(scripts, folder.path() / "mods", {.budget = {.steps = 100'000}});
    CHECK_THAT(eval("quests.action('bless', print)", "b"), CONTAINS_TEXT("belongs to the game"));
    CHECK_THAT(eval("quests.condition('is_safe', print)", "b"), CONTAINS_TEXT("the mod 'a'"));
    CHECK(eval("quests.action('cheer', function() quests.set_flag('cheered') end)", "a").empty());

    quests.set_flag("hang");
    CHECK_FALSE(scripts.is_running("a"));
    tick();
    quests.report("home");
    CHECK(quests.status("escort") == xgame::QuestStatus::succeeded);
    CHECK(quests.flag("cheered") == 0);
    CHECK(blessings == 1);
}
