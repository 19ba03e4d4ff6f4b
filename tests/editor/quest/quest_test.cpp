#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xscript/mods.hpp>
#include <xscript/scripts.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/quests.hpp>

#include "core/files.hpp"
#include "core/session.hpp"
#include "quest/quest_cards.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace {

struct QuestEditor {
    xcore::Value run(const char* action, const char* json = "null") {
        return editor.perform(action, xcore::parse_json(json));
    }
    void with_path(const char* action, const std::filesystem::path& path) {
        editor.perform(action, xcore::Value::Map{{"path", xcore::to_utf8(path)}});
    }
    xeditor::QuestDocument& quest() {
        return dynamic_cast<xeditor::QuestDocument&>(*editor.session().document());
    }
    std::string encoded(const std::filesystem::path& path = "well.json") {
        return std::string(xcore::text_of(quest().encode(path).back().bytes));
    }
    xgame::Quest saved() { return xgame::read_quest("well", encoded()); }
    std::string findings() { return xcore::to_json(run("quest.check")); }

    test::TempFolder folder;
    xeditor::Editor editor{{.user_folder = folder.path() / "user"}};
};

std::string text_in(const std::filesystem::path& file) {
    return std::string(xcore::text_of(xcore::read_file(file)));
}

constexpr const char* rats_quest = R"({"version": 1, "stages": [
    {"name": "hunt", "objectives": {"defeat": "rat"}, "next": "back"},
    {"name": "back", "objectives": {"talk": "mara"}, "next": "success"}],
  "dialogue": [
    {"name": "hello", "with": "mara", "if": {"not": {"stage": "back"}}, "next": "back"},
    {"name": "back", "do": [{"go_to": "back"}, {"go_to": "back", "quest": "other"}]}]})";

}  // namespace

TEST_CASE("A quest keeps all that it says through the editor, and its cards do not overlap") {
    for (const char* file : {"tests/stored/written_quest_1/well.json",
                             "examples/assets/chalice/quests/chalice.json"}) {
        QuestEditor app;
        app.with_path("file.open", file);
        xgame::Quest saved = app.saved();
        CHECK(saved.unknown.take("_editor"));
        CHECK(xgame::write_quest(saved) ==
              xgame::write_quest(xgame::read_quest("", text_in(file))));
        CHECK(app.quest().losses().size() == (text_in(file).starts_with("//") ? 1 : 0));

        int overlaps = 0;
        const auto views = xeditor::view_cards(app.quest());
        for (const xeditor::CardView& first : views) {
            for (const xeditor::CardView& second : views) {
                const glm::vec2 apart =
                    app.quest().card(second.object).at - app.quest().card(first.object).at;
                overlaps += glm::all(glm::lessThan(apart, first.size())) &&
                                    glm::all(glm::lessThan(-apart, second.size()))
                                ? 1
                                : 0;
            }
        }
        CHECK(overlaps == static_cast<int>(views.size()));
    }
}

TEST_CASE("The editor's note of version 1 opens and is written back, and a damaged one is named") {
    const std::filesystem::path file =
        std::filesystem::absolute("tests/stored/written_quest_note_1/bell.json");
    QuestEditor app;
    app.with_path("file.open", file);
    CHECK(app.quest().card(app.quest().world.get("ring")).at == glm::vec2(20, -3.5F));
    CHECK(app.encoded(app.quest().file) == text_in(file));

    int number = 0;
    for (const char* note : {"7", R"({"version": 2})", R"({"version": 1, "level": []})",
                             R"({"version": 1, "cards": {"quest": ["nan", 0]}})"}) {
        app.with_path("file.open",
                      app.folder.write(xcore::concat(++number, ".json"),
                                       xcore::concat(R"({"version": 1, "_editor": )", note, "}")));
        CHECK(app.quest().losses().size() == 1);
    }
}

TEST_CASE("A quest with any one character wrong is refused, or else opens and can be saved") {
    const std::string whole = text_in("tests/stored/written_quest_note_1/bell.json");
    QuestEditor app;
    test::Random random(5);
    int opened = 0;
    for (int round = 0; round < 200; ++round) {
        std::string text = whole;
        text[random.below(text.size())] = " 9e-x[\"/"[random.below(8)];
        xeditor::QuestDocument quest(app.editor.session());
        if (!test::error_from([&] { quest.load(xcore::bytes_of(text)); }).code) {
            opened += static_cast<int>(quest.encode("bell.json").size());
        }
    }
    CHECK(opened > 50);
}

TEST_CASE(
    "Renaming or deleting a stage follows it through the quest, and spares a line of its name") {
    QuestEditor app;
    app.with_path("file.open", app.folder.write("well.json", rats_quest));
    const std::string opened = app.encoded();
    app.quest().select(app.quest().cards(xeditor::CardKind::stage)[1]);
    app.run("edit.rename", R"({"name": " hunt "})");
    app.run("object.set", R"({"component": "stage", "field": "name", "value": "home"})");
    const xgame::Quest renamed = app.saved();
    CHECK(renamed.stages[1].was == std::vector<std::string>{"back"});
    CHECK(renamed.stages[0].next[0].to == "home");
    CHECK(renamed.dialogue[0].conditions[0].of[0].target == "home");
    CHECK(renamed.dialogue[0].next[0].to == "back");
    CHECK(renamed.dialogue[1].actions[0].target == "home");
    CHECK(renamed.dialogue[1].actions[1].target == "back");

    app.run("edit.delete");
    CHECK(app.saved().stages.at(0).next.empty());
    CHECK_THAT(app.findings(), CONTAINS_TEXT("there is no stage called 'home'"));
    CHECK_THROWS(app.run("quest.connect", R"({"from": "hunt", "to": "hello"})"));
    for (int step = 0; step < 3; ++step) {
        app.run("edit.undo");
    }
    CHECK(app.encoded() == opened);
}

TEST_CASE("A quest is checked against its level and the quests beside it") {
    QuestEditor app;
    const auto level = app.folder.write("farm.json", R"({"version": 1, "objects": [
        {"name": "mara", "quest_talker": true}, {"quest_enemy": "rats"}, {"quest_enemy": "rats"}]})");
    app.with_path("file.open", app.folder.write("quests/side/well.json", rats_quest));
    CHECK_THAT(app.findings(), CONTAINS_TEXT("quest 'side/well'") && CONTAINS_TEXT("'other'"));
    app.folder.write("quests/other.json", R"({"version": 1, "stages": {"name": "back"}})");
    CHECK(app.quest().findings().size() == 1);
    CHECK(app.run("quest.check").as_list().empty());

    app.with_path("quest.use_level", level);
    CHECK(app.quest().surroundings().targets.at({xgame::ObjectiveKind::defeat, "rats"}) == 2);
    CHECK_THAT(app.findings(), CONTAINS_TEXT("there is no object called 'rat'"));
    CHECK_THROWS(app.with_path("quest.use_level", app.folder.path() / "missing.json"));
    app.run("object.set",
            R"({"object": "quest", "component": "setting", "value": {"spawned": ["rat"]}})");
    CHECK(app.quest().findings().empty());
    CHECK_THAT(app.encoded(app.quest().file), CONTAINS_TEXT(R"("level": "../../farm.json")"));
}

TEST_CASE("A quest that was made by actions and exported is played to its end in a game") {
    for (const char* mod : {"mods/bell.zip", "mods/bell"}) {
        QuestEditor app;
        const test::LogCapture log;
        app.run("file.new_quest");
        app.run("object.set", R"({"component": "quest", "value": {"autostart": false}})");
        app.run("quest.add_stage", R"({"name": "ring"})");
        app.run("quest.add_objective", R"({"kind": "event", "target": "rung", "count": 2})");
        app.run("quest.add_line", R"({"name": "offer"})");
        app.run("object.set",
                R"x({"component": "line", "value": {"with": "mara", "text": "Ring it.",
            "do": [{"kind": "start", "target": "(this quest)"}]}})x");
        app.with_path("quest.export_mod", app.folder.path() / mod);
        CHECK_THROWS_AS(app.with_path("quest.export_mod", app.folder.path() / mod),
                        xeditor::Question);

        xworld::World world({.mounts = {app.folder.path()}});
        xworld::Quests quests(world);
        xscript::Scripts scripts(world);
        const xscript::ModReport report = xscript::load_mods(scripts, app.folder.path() / "mods");
        CHECK(report.problems.empty());
        const xgame::Object hero = world.objects.spawn(xcore::Transform{}, xworld::QuestPlayer{});
        world.objects.spawn(xworld::Name{"mara"}, xcore::Transform{}, xworld::QuestTalker{});
        world.tick({});
        CHECK(quests.talk(hero));
        quests.report("rung");
        CHECK(quests.stage("bell") == "ring");
        quests.report("rung");
        CHECK(quests.status("bell") == xgame::QuestStatus::succeeded);
    }
}

TEST_CASE("A recovered quest still asks before its file's comments are lost") {
    test::TempFolder folder;
    const auto file = folder.write("well.json", std::string("// Mine.\n") + rats_quest);
    const xeditor::EditorOptions options{.user_folder = folder.path()};
    {
        xeditor::Editor killed(options);
        killed.session().files().keep_journals();
        killed.session().files().open(file);
        killed.perform("quest.add_line");
    }
    xeditor::Editor editor(options);
    xeditor::Files& files = editor.session().files();
    files.recover(files.unsaved_work().at(0).journal);
    CHECK_THROWS_WITH(editor.perform("file.save"), CONTAINS_TEXT("comments"));
}
