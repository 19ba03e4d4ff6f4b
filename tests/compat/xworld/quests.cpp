// Quests.

#include <xworld/levels.hpp>
#include <xworld/quests.hpp>
#include <xworld/world.hpp>

#include "compat/check.hpp"

TEST_CASE("A quest is offered in a dialogue, played and rewarded") {
    test::TempFolder folder;
    folder.write("quests/well.json", R"({"version": 1, "title": "The Well", "stages": [
        {"name": "search", "objectives": [{"defeat": "rat"}, {"collect": "ring"}], "next": "success"}],
        "rewards": [{"give": "gold", "count": 50}, {"call": "heal", "with": 20}],
        "dialogue": [{"name": "offer", "with": "mara", "if": {"call": "is_day"}, "text": "Help?",
                      "choices": [{"text": "Yes", "do": {"start": "well"}}, "No"]}]})");
    folder.write("village.json", R"({"version": 1, "objects": [
        {"name": "hero", "quest_player": true}, {"name": "mara", "quest_talker": true},
        {"name": "biter", "quest_enemy": "rat"}, {"quest_item": "ring"}]})");
    xworld::World world({.mounts = {folder.path()}});
    xworld::Quests quests(world);
    double healed = 0;
    quests.add_action("heal",
                      [&](const xgame::QuestCall& call) { healed = call.with.as_number(); });
    quests.add_condition("is_day", [](const xgame::QuestCall&) { return true; });
    xworld::load_level(world, "village.json");
    CHECK(quests.check().empty());

    const xgame::Object hero = world.get("hero");
    REQUIRE(quests.talk(hero));
    quests.choose(hero, {.choice = 0, .turn = quests.conversation(hero)->turn});
    world.tick({0.1F});
    CHECK(quests.markers({}).size() == 1);
    quests.defeat(world.get("biter"));
    CHECK(quests.journal().at(0).status == xgame::QuestStatus::succeeded);
    CHECK(quests.items("gold") == 50);
    CHECK(healed == 20);
    CHECK_REFUSED(quests.start("wall"));
}
