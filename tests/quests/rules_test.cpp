#include "quests/kit.hpp"

#include <climits>

using test::QuestGame;
using xgame::QuestCall;

TEST_CASE_METHOD(QuestGame, "What was done before a quest began counts, unless it must be fresh") {
    add("q", R"("stages": [
        {"name": "old", "objectives": [{"defeat": "rat", "count": 3}, {"collect": "key"},
            {"event": "bell"}, {"defeat": "bat", "optional": true}], "next": "new"},
        {"name": "new", "objectives": [{"defeat": "rat", "count": 2, "fresh": true}], "next": "success"}])");
    defeat("rat", 2);
    quests.give("key");
    CHECK(quests.take("key"));
    quests.report("bell");
    CHECK(quests.start("q"));
    CHECK(at("q") == "old");
    defeat("rat", 5);
    CHECK(at("q") == "new");
    defeat("rat");
    CHECK(at("q") == "new");
    defeat("rat");
    CHECK(at("q") == "succeeded");
    CHECK_FALSE(quests.start("q"));
}

TEST_CASE_METHOD(QuestGame, "Each kind of condition holds exactly when it should") {
    add("on", R"("autostart": true, "stages": [{"name": "a", "next": "b"},
        {"name": "b", "objectives": [{"event": "bell", "name": "rung"}, {"talk": "x"}]}])");
    add("won", R"("autostart": true, "stages": {"name": "a", "next": "success"})");
    add("lost", R"("starts_if": {"succeeded": "won"}, "stages": {"name": "a", "next": "failure"})");
    quests.add_condition("echo", [](const QuestCall& call) { return call.with.as_bool(); });
    quests.set_flag("two", 2);
    quests.give("gold", 5);
    quests.report("bell");
    defeat("rat", 2);
    const std::vector<std::pair<std::string, std::string>> true_and_false{
        {R"({"unstarted": "none"})", R"({"unstarted": "won"})"},
        {R"({"active": "on"})", R"({"active": "won"})"},
        {R"({"succeeded": "won"})", R"({"succeeded": "lost"})"},
        {R"({"failed": "lost"})", R"({"failed": "won"})"},
        {R"({"stage": "b", "quest": "on"})", R"({"stage": "a", "quest": "won"})"},
        {R"({"visited": "a", "quest": "on"})", R"({"visited": "a"})"},
        {R"({"done": "rung", "quest": "on"})", R"({"done": "talk x", "quest": "on"})"},
        {R"({"flag": "two", "count": 2})", R"({"flag": "two", "count": 3})"},
        {R"({"item": "gold", "count": 5})", R"({"item": "gold", "count": 6})"},
        {R"({"defeated": "rat", "count": 2})", R"({"defeated": "gold"})"},
        {R"({"event": "bell"})", R"({"event": "bell", "count": 2})"},
        {R"({"call": "echo", "with": true})", R"({"call": "echo", "with": false})"},
        {R"({"all": [{"flag": "two"}, {"item": "gold"}]})", R"([{"flag": "two"}, {"item": "x"}])"},
        {R"({"not": [{"flag": "x"}, {"item": "x"}]})",
         R"({"not": [{"flag": "x"}, {"item": "gold"}]})"},
        {R"({"any": ["missing", {"flag": "two"}]})", R"({"not": "missing"})"},
        {R"({"not": {"all": ["missing", {"flag": "x"}]}})", R"({"not": "echo"})"}};
    for (const auto& [holds, fails] : true_and_false) {
        CAPTURE(holds);
        add("ask", xcore::concat(R"("dialogue": {"name": "l", "with": "sage", "choices": [)",
                                 R"({"text": "yes", "if": )", holds, R"(}, {"text": "no", "if": )",
                                 fails, "}]}"));
        talk("sage");
        CHECK(heard() == "sage: |yes");
        answer();
    }
}

TEST_CASE_METHOD(QuestGame, "An early branch interrupts a stage, and the others wait for it") {
    const std::string body = R"("autostart": true, "rewards": {"give": "gold"}, "stages": [
        {"name": "a", "objectives": {"defeat": "troll", "do": {"add": "kills"}}, "next": [
            {"if": {"flag": "kills", "count": 9}, "to": "failure"},
            {"if": {"flag": "early"}, "to": "b", "early": true}, {"if": {"flag": "kills"}, "to": "c"}]},
        {"name": "b"}, {"name": "c"}], "fails_if": {"event": "fire"})";
    add("q", body);
    const bool is_early = GENERATE(false, true);
    is_early ? quests.set_flag("early") : defeat("troll");
    CHECK(at("q") == (is_early ? "b" : "c"));
    quests.report("fire");
    CHECK(at("q") == "failed");
    CHECK(quests.items("gold") == 0);
}

TEST_CASE_METHOD(QuestGame,
                 "Actions and handlers call back into the rules, and all runs in order") {
    add("a", R"("stages": {"name": "s", "do": ["ring", {"start": "b"}],
        "objectives": {"event": "bell"}, "next": "success"}, "rewards": ["boom", {"give": "gold"}])");
    add("b", R"("stages": {"name": "t", "objectives": {"collect": "gold"}, "next": "success"})");
    quests.add_action("ring", [&](const QuestCall& call) {
        quests.report("bell");
        quests.remove(call.quest == "a" && call.player == hero ? "none" : "b");
    });
    quests.add_action("boom",
                      [&](const QuestCall&) { std::ignore = xworld::save_to_bytes(world); });
    std::string news;
    const auto listening = objects.listen([&](xgame::Object, xcore::ConstAnyRef message) {
        const xcore::Value fields = xcore::to_value(message, {.references = &objects.references()});
        news += message.type->name + " " + fields.as_map()[0].value.as_text() + ", ";
    });
    quests.start("a", hero);
    CHECK(news ==
          "quest_started a, quest_advanced a, quest_started b, quest_advanced b, objective_done a, "
          "quest_ended a, quest_item_changed gold, objective_done b, quest_ended b, ");
    CHECK_THAT(log.text(), CONTAINS_TEXT("quest 'a': the action 'boom': cannot save"));
}

TEST_CASE_METHOD(QuestGame, "Loops that wait for nothing go round once a call, and never hang") {
    add("stages",
        R"("autostart": true, "stages": [{"name": "a", "do": {"add": "x"}, "next": "a"}])");
    add("action",
        R"("autostart": true, "stages": [{"name": "a", "do": [{"add": "y"}, {"go_to": "a"}]}])");
    add("again",
        R"("autostart": true, "repeatable": true, "stages": {"name": "a", "next": "success"},
        "rewards": [{"add": "z"}, {"start": "again"}, {"go_to": "success"}])");
    for (int round = 0; round < 5; ++round) {
        quests.update();
    }
    CHECK(std::array{quests.flag("x"), quests.flag("y"), quests.flag("z")} == std::array{5, 5, 5});
}

TEST_CASE_METHOD(QuestGame,
                 "A handler that calls itself is stopped, and a condition may only read") {
    objects.on<xworld::QuestPlayer, xgame::QuestItemChanged>(
        [&](xgame::Object, xworld::QuestPlayer&, const auto&) { quests.give("gold"); });
    quests.give("gold");
    CHECK(quests.items("gold") == 10'001);
    CHECK_THAT(log.text(), CONTAINS_TEXT("go in a circle"));

    add("q", R"("starts_if": "meddle", "stages": {"name": "a"})");
    quests.add_condition("meddle", [&](const QuestCall&) { return quests.start("q"); });
    quests.update();
    CHECK(at("q") == "unstarted");
    CHECK_THAT(log.text(), CONTAINS_TEXT("a condition may only read"));
}

TEST_CASE_METHOD(QuestGame, "A repeated quest counts no deed twice, and rewards each run") {
    add("q", R"("repeatable": true, "rewards": {"give": "gold", "count": 10},
        "stages": {"name": "a", "objectives": {"defeat": "rat", "count": 3}, "next": "success"})");
    defeat("rat", 7);
    for (int run = 0; run < 4; ++run) {
        quests.start("q");
    }
    CHECK(quests.items("gold") == 7 / 3 * 10);
    defeat("rat", 2);
    CHECK(quests.items("gold") == 9 / 3 * 10);
}

TEST_CASE_METHOD(QuestGame, "A call that makes no sense is refused, and counts do not overflow") {
    add("chalice", R"("stages": {"name": "keys"})");
    CHECK_ERROR(quests.start("chalise"), not_found, "nearest names are 'chalice'");
    CHECK_ERROR(quests.go_to("chalice", "key"), not_found, "nearest names are 'keys'");
    CHECK_ERROR(quests.give("gold", -1), invalid_argument, "-1");
    CHECK_FALSE(quests.go_to("chalice", "success"));
    quests.give("gold", INT_MAX);
    quests.give("gold", INT_MAX);
    CHECK_FALSE(quests.take("gold", INT_MAX));
    CHECK(quests.items("gold") == xgame::max_quest_count);
}
