#include "notes.hpp"
#include "support/catch.hpp"

TEST_CASE("A script is one step, and one that fails is put back and names its line") {
    test::TempFolder folder;
    test::NotesEditor app(folder);
    app.editor.perform("file.new_notes");
    app.add("start");
    app.editor.run_script(folder.write("good.lua", R"(
        assert(not editor.enabled("edit.undo"))
        for number = 1, 3 do editor.run("notes.add", { text = "n" .. number }) end
        editor.run("edit.undo", {})
        editor.run("object.set", { object = "n1", component = "note", value = { next = "n2", numbers = { 4, 5 } } })
        assert(editor.run("object.get", { object = "n1", component = "note", field = "numbers" })[2] == 5)
        assert(editor.run("object.get", { object = "n1" }).note.next == editor.run("object.find", { name = "n2" }))
        assert(#editor.run("object.list", { component = "note" }) == 3)
        assert(editor.run("object.find", { name = "n3" }) == nil))"));
    CHECK(app.notes().text() == "start\nn1\nn2\n");

    const auto bad =
        folder.write("bad.lua", "editor.run('notes.add')\neditor.run('notes.add', { txet = 1 })");
    CHECK_THROWS_WITH(app.editor.run_script(bad),
                      CONTAINS_TEXT("bad.lua:2") && CONTAINS_TEXT("'text'"));
    CHECK(app.notes().text() == "start\nn1\nn2\n");
    app.editor.perform("edit.undo");
    CHECK(app.notes().text() == "start\n");
    app.editor.perform("edit.redo");
    CHECK(app.notes().text() == "start\nn1\nn2\n");
}

TEST_CASE("An action that Lua defines says when it is enabled, and is replaced by a second run") {
    test::TempFolder folder;
    test::NotesEditor app(folder);
    const auto define = [&](const std::string& text) {
        app.editor.run_script(folder.write("twins.lua", R"(editor.action {
            name = "my.add_twins",
            enabled = function() return #editor.run("object.selected") > 0 end,
            run = function() for _ = 1, 2 do editor.run("notes.add", { text = ")" +
                                                            text + R"(" }) end end })"));
    };
    define("old");
    define("new");
    CHECK(!app.editor.is_enabled("my.add_twins"));
    app.editor.perform("file.new_notes");
    CHECK(!app.editor.is_enabled("my.add_twins"));
    app.add("one");
    app.editor.perform("my.add_twins");
    CHECK(app.notes().text() == "one\nnew\nnew\n");
    CHECK(app.notes().history().steps().back().label == "Add twins");
    CHECK_THROWS_WITH(app.editor.run_script(folder.write(
                          "a.lua", "editor.action { name = 'file.save', run = print }")),
                      CONTAINS_TEXT("already"));
}

TEST_CASE("A script may run, replace and close what it likes without harm") {
    test::TempFolder folder;
    test::NotesEditor app(folder);
    app.editor.perform("file.new_notes");
    const std::string path = xcore::to_utf8(folder.path() / "self.lua");
    folder.write("self.lua",
                 "editor.run('notes.add') editor.run('script.run', { path = [[" + path + "]] })");
    CHECK_THROWS_WITH(app.editor.run_script(path), CONTAINS_TEXT("16 deep"));
    CHECK(app.notes().text().empty());

    app.editor.run_script(folder.write("once.lua", R"(
        editor.action { name = "my.once", label = "A label that is too long to be inline", run = function()
            editor.action { name = "my.once", run = print }
            for _ = 1, 2 do editor.run("notes.add") end
        end }
        editor.run("file.quit"))"));
    app.editor.perform("my.once");
    CHECK(app.notes().history().steps().back().label == "A label that is too long to be inline");
    CHECK(!app.session.is_quitting);
}

TEST_CASE("A broken 'enabled' is told once, and an action that fails says why each time") {
    test::TempFolder folder;
    test::NotesEditor app(folder);
    const test::LogCapture log;
    app.editor.perform("file.new_notes");
    app.editor.run_script(folder.write("broken.lua", R"(local count = 0
        editor.action { name = "my.fail", run = function() count = count + 1 error("try " .. count) end }
        editor.action { name = "my.edits", run = print, enabled = function() editor.run("notes.add") end }
        editor.action { name = "my.defines", run = print,
            enabled = function() editor.action { name = "my.defines", run = print } end })"));
    for (const char* wanted : {"broken.lua:2: try 1", "broken.lua:2: try 2"}) {
        CHECK_THROWS_WITH(app.editor.perform("my.fail"), wanted);
        CHECK((!app.editor.is_enabled("my.edits") && !app.editor.is_enabled("my.defines")));
    }
    CHECK((std::ranges::count(log.text(), '\n') == 2 && app.notes().text().empty()));
}
