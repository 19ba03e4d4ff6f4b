#include "quests/kit.hpp"

namespace {

using xgame::Quest;

std::string repeated(std::string_view item, int count) {
    std::string text;
    for (int index = 0; index < count; ++index) {
        text += xcore::concat(item, ",");
    }
    return text;
}

// The quest "q" is checked beside one called "other", which has the stage "far".
std::string findings_in(std::string_view body) {
    const Quest quest = xgame::read_quest("q", test::quest_json(body));
    const Quest other{.name = "other", .stages = {{.name = "far", .next = {{.to = "success"}}}}};
    const xgame::QuestNames names{
        {{"is_night"}}, {{"heal"}}, {{"mara", "rat"}}, {{"angry"}}, {{"bell"}}};
    std::string text;
    for (const auto& finding : xgame::check_quests(std::array{&quest, &other}, names)) {
        text += finding.text() + "\n";
    }
    return text;
}

}  // namespace

TEST_CASE("The stored quest opens with the values that it was written from") {
    const xcore::Bytes file = xcore::read_file("tests/stored/written_quest_1/well.json");
    const Quest quest = xgame::read_quest("well", xcore::text_of(file));
    CHECK(quest.title == "The Dry Well");
    CHECK(quest.fails_if.at(0).kind == xgame::ConditionKind::defeated);
    CHECK(quest.stages.at(0).objectives.at(1).full_name() == "defeat rat");
    CHECK(quest.stages.at(0).objectives.at(1).count == 3);
    CHECK(quest.stages.at(1).next.at(0).to == "success");
    CHECK(quest.rewards.at(1).with == xcore::Value(20));
    CHECK(quest.dialogue.at(0).choices.at(1).text == "Not now.");
}

TEST_CASE("A quest is written back as it was typed, and unknown names stay with their parts") {
    const std::string typed = test::quest_json(R"("title": "Zoë \"%s\"", "starts_if": [
        {"not": {"any": [{"flag": "a"}, {"call": "b", "with": {"c": [1]}}]}}, {"item": "d", "count": 2}],
        "stages": [{"name": "one", "objectives": [{"event": "e", "marker": "", "kind": 7}],
                    "next": [{"if": {"done": "event e"}, "to": "two", "early": true}, "failure"],
                    "_at": [10, 20]},
                   {"name": "two", "do": {"give": "f", "once": false}}], "mood": null)");
    Quest quest = xgame::read_quest("q", typed);
    CHECK(xcore::parse_json(xgame::write_quest(quest)) == xcore::parse_json(typed));

    std::swap(quest.stages[0], quest.stages[1]);
    xcore::set_field(quest, "stages.1.objectives.0.count", 4);
    const Quest edited = xgame::read_quest("q", xgame::write_quest(quest));
    CHECK(edited.stages[1].unknown == xcore::parse_json(R"({"_at": [10, 20]})"));
    CHECK(edited.stages[1].objectives[0].count == 4);
    quest.stages[0].name = "one";
    CHECK_ERROR(xgame::write_quest(quest), bad_data, "two stages are called 'one'");
}

TEST_CASE("A quest that is wrong or too large is refused with its place and the cause") {
    const std::string deep = repeated(R"({"any": [)" + repeated(R"("c")", 40) + "]}", 2);
    const std::string line = R"({"name": "l", "choices": [)" + repeated(R"("c")", 60) + "]}";
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("stages": [{"name": "a", "objectives": [{"defeet": "rat"}]}])",
         "stage 'a': objective 1: there is no kind of objective called 'defeet'; the nearest "
         "names are 'defeat'"},
        {R"("rewards": {"give": "a", "take": "b"})", "action 1: it has both 'give' and 'take'"},
        {R"("rewards": {"give": 50})", "'give' needs a name, but has the number 50"},
        {R"("rewards": {"give": "a", "count": -1})", "negative 'count'"},
        {R"("rewards": {"give": "gold "})", "'give' has a space before or after"},
        {R"("fails_if": {})", "fails_if, condition 1: it needs one of 'all'"},
        {R"("stages": {"name": "a", "objectives": {"defeat": "b", "count": 0}})", "field 'count'"},
        {R"("stages": {"name": "a", "objectives": [{"talk": "b"}, {"talk": "b"}]})", "'talk b'"},
        {R"("stages": {"name": "success"})", "needs another name"},
        {R"("stages": {"text": "a"})", "stage 1: it has no 'name'"},
        {R"("dialogue": {"name": "a", "next": {"go": "b"}})", "branch 1: it has no 'to'"},
        {R"("stages": [)" + repeated("{}", 257) + "]", "more than 256 items in 'stages'"},
        {R"("fails_if": [)" + deep + "]", "more than 64 conditions"},
        {R"("dialogue": [)" + repeated(line, 200) + "]", "over 10000 parts"},
        {R"("title": ")" + std::string(4097, 'a') + '"', "more than 4096 bytes in 'title'"},
        {R"("rewards": ")" + std::string(129, 'a') + '"', "more than 128 bytes in 'call'"},
        {std::string(1 << 20, ' '), "more than 1048576 bytes"}};
    for (const auto& each : cases) {
        const auto read = [&] {
            std::ignore = xgame::read_quest("q", test::quest_json(each.first));
        };
        CHECK_THAT(test::error_from(read).message, CONTAINS_TEXT(each.second));
    }
    CHECK_ERROR(xgame::read_quest("q", "[]"), bad_data, "no 'version'");
    CHECK_ERROR(xgame::read_quest("q", R"({"version": 2})"), unsupported, "version is 2");
}

TEST_CASE("The check names each kind of mistake once, with the nearest name") {
    const std::string ending = R"("stages": {"name": "a", "next": "success"}, )";
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("stages": [{"name": "a", "next": "sucess"}])",
         "quest 'q': stage 'a': there is no stage called 'sucess'; the nearest names are "
         "'success'"},
        {ending + R"("rewards": {"start": "othr"})",
         "quest called 'othr'; the nearest names are 'other'"},
        {ending + R"("fails_if": {"stage": "fa", "quest": "other"})", "names are 'far'"},
        {ending + R"("fails_if": {"not": "is_nihgt"})", "names are 'is_night'"},
        {ending + R"("fails_if": {"done": "x"})", "no objective called 'x'"},
        {ending + R"("fails_if": {"flag": "angy"})", "names are 'angry'"},
        {ending + R"("fails_if": {"event": "bel"})", "names are 'bell'"},
        {ending + R"("rewards": "heel")", "action called 'heel'; the nearest names are 'heal'"},
        {ending + R"("titel": "x", "_note": 1)",
         "field called 'titel'; the nearest names are 'title'"},
        {R"("stages": {"name": "a", "objectives": {"reach": "marra"}, "next": "success"})",
         "object called 'marra'; the nearest names are 'mara'"},
        {R"("dialogue": {"name": "hi", "with": "mara", "next": "ho"})",
         "line 'hi': there is no line"},
        {R"("dialogue": {"name": "hi"})", "line 'hi': it is never said"},
        {R"("dialogue": [{"name": "a", "with": "mara"}, {"name": "b", "with": "mara"}])",
         "line 'b': it is never said"},
        {R"("stages": [{"name": "a", "next": ["success", "b"]}, {"name": "b", "next": "a"}])",
         "stage 'b': it cannot be reached"},
        {R"("stages": [{"name": "a", "next": "b"}, {"name": "b", "next": "a"}])",
         "stage 'a': it is in a loop that waits for nothing"},
        {R"("stages": [{"name": "a", "next": [{"if": "is_night", "to": "b"}, "success"]},
                       {"name": "b", "objectives": {"defeat": "rat"}, "next": "b"}])",
         "stage 'b': it is in a loop that never ends"},
        {R"("stages": [{"name": "a"}, {"name": "b"}], "dialogue": [
            {"name": "hi", "with": "mara", "if": {"stage": "a"}, "next": "go"},
            {"name": "go", "choices": {"text": "Yes", "do": {"go_to": "b"}}}])",
         "stage 'b': it is a dead end"},
        {R"("autostart": true)", "it has no stages"}};
    for (const auto& each : cases) {
        const std::string found = findings_in(each.first);
        CHECK_THAT(found, CONTAINS_TEXT(each.second));
        CHECK(std::ranges::count(found, '\n') == 1);
    }
    CHECK(
        findings_in(R"("stages": {"name": "a", "do": [{"set": "x"}, {"give": "y"}, {"report": "z"}],
        "objectives": [{"collect": "y"}, {"event": "z"}], "next": {"if": {"flag": "x"}, "to": "a"}})")
            .empty());
}
