// What docs/editor-scripts.md and docs/editor-actions.md show, and a journal as version 1 wrote it.

#include <xworld/components/lights.hpp>

#include "core/journal.hpp"
#include "core/reference.hpp"
#include "notes.hpp"
#include "support/catch.hpp"

namespace {

std::string file_text(const std::filesystem::path& file) {
    return std::string(xcore::text_of(xcore::read_file(file)));
}

std::string lua_below(const std::string& heading) {
    const std::string page = file_text("docs/editor-scripts.md");
    const std::size_t start = page.find("```lua", page.find("## " + heading)) + 6;
    return page.substr(start, page.find("```", start) - start);
}

constexpr const char* stored_journal = "tests/stored/written_journal_1/level.journal";

}  // namespace

TEST_CASE("The program runs the manual's scripts and saves, with no display and no OpenGL") {
    test::TempFolder folder;
    folder.write("ring.lua", lua_below("Scripts"));
    folder.write("turn.lua", lua_below("Your own actions") + "editor.run('my.turn_at_random')");
    folder.write("bad.lua", "editor.run('add.box')\nwhile true do editor.run('add.bx') end");
    folder.write("cellar.json", R"({"version": 1, "objects": [{"name": "floor"}]} // A comment.)");
    const auto run = [&](const std::string& words) {
        return test::run("cd '" + folder.path().string() +
                         "' && DISPLAY= __EGL_VENDOR_LIBRARY_FILENAMES=/none editor --headless " +
                         words);
    };

    const test::Outcome failed = run("cellar.json --run bad.lua --save-as out.json");
    CHECK((failed.exit_code == 1 && !std::filesystem::exists(folder.path() / "out.json")));
    CHECK_THAT(failed.errors, CONTAINS_TEXT("bad.lua:2") && CONTAINS_TEXT("add.box"));
    CHECK_THAT(run("cellar.json --save-as cellar.json").errors, CONTAINS_TEXT("comments"));
    CHECK_THAT(file_text(folder.path() / "cellar.json"), CONTAINS_TEXT("A comment"));
    CHECK(run("cellar.json --save").exit_code == 2);

    REQUIRE(
        run("cellar.json --run ring.lua --run turn.lua --save-as cellar.json --lossy").exit_code ==
        0);
    const xcore::Value level = xcore::parse_json(file_text(folder.path() / "cellar.json"));
    const xcore::Value::List& objects = level.at("objects").as_list();
    REQUIRE(objects.size() == 11);
    CHECK(objects[5].at("transform").at("position").as_list()[0].as_number() == Approx(-8));
    CHECK(objects[10].at("light").at("range").as_number() == 6);
    CHECK(objects[10].at("transform").find("rotation") != nullptr);
}

TEST_CASE("The manual lists the actions that there are") {
    xeditor::Editor editor;
    INFO("Put the output of `editor --list-actions` below the page's introduction.");
    CHECK(
        file_text("docs/editor-actions.md").ends_with(xeditor::action_reference(editor.session())));
}

TEST_CASE("A journal of version 1 gives its level back") {
    test::TempFolder folder;
    xeditor::Editor editor({.user_folder = folder.path()});
    const auto copy = folder.write("level.journal", xcore::read_file(stored_journal));
    xworld::World& world = editor.session().files().recover(copy).world;
    const xgame::Object lamp = world.get("lamp");
    CHECK(world.world_transform(lamp).position == glm::vec3(1, 2, 3));
    CHECK(world.objects.get<const xworld::Light>(lamp).range == 7);
    editor.perform("file.save_as",
                   xcore::Value::Map{{"path", xcore::to_utf8(folder.path() / "a.json")}});
    CHECK_THAT(file_text(folder.path() / "a.json"), CONTAINS_TEXT("lamp"));
}

TEST_CASE("Writes the sample of a journal", "[.][write]") {
    test::TempFolder folder;
    {
        xeditor::Editor editor({.user_folder = folder.path()});
        editor.session().files().keep_journals();
        editor.perform("file.new_level");
        editor.perform("add.point_light", xcore::parse_json(R"({"position": [1, 2, 3]})"));
        editor.perform("edit.rename", xcore::parse_json(R"({"name": "lamp"})"));
        editor.perform("object.set",
                       xcore::parse_json(R"({"component": "light", "value": {"range": 7}})"));
    }
    const std::filesystem::path journal = xcore::list_folder(folder.path() / "unsaved").at(0);
    CHECK(std::filesystem::copy_file(journal, stored_journal));
}

TEST_CASE("A journal opens after a component's fields have changed") {
    const test::TempFolder folder;
    xgame::Objects before;
    before.add_types<test::Note>();
    const xgame::Object first = before.spawn(test::Note{{1, 2}});
    before.spawn(test::Note{{}, first});
    xeditor::Journal(folder.path()).restart({}, xeditor::History(before).everything());

    xgame::Objects after;
    after.add_types<test::LaterNote>();
    xeditor::Journal::read_objects(xcore::list_folder(folder.path()).at(0), after);
    const auto& second = after.get<const test::LaterNote>(after.with_id(2));
    CHECK((second.follower == after.with_id(1) && second.rank == 3));
}
