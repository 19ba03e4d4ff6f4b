#include "notes.hpp"
#include "support/catch.hpp"

namespace {

std::string question_from(const std::function<void()>& action) {
    try {
        action();
    } catch (const xeditor::Question& question) {
        return question.text;
    }
    return "no question";
}

// Leaves what a killed editor would, which is a journal of "a.notes" with two more notes.
std::filesystem::path leave_unsaved_work(test::TempFolder& folder) {
    folder.write("a.notes", "saved\n");
    {
        test::NotesEditor app(folder);
        app.session.files().keep_journals();
        app.with_path("file.open", "a.notes");
        app.add("one");
        app.add("undone");
        app.editor.perform("edit.undo");
        app.add("two");
    }
    return xcore::list_folder(folder.path() / "user" / "unsaved").at(0);
}

}  // namespace

TEST_CASE("Saving asks before it loses another program's change, another file or a comment") {
    test::TempFolder folder;
    folder.write("a.notes", "one\n# a comment\n");
    folder.write("other.notes", "other\n");
    test::NotesEditor app(folder);
    app.with_path("file.open", "a.notes");
    app.add("two");

    CHECK_THAT(question_from([&] { app.editor.perform("file.save"); }),
               CONTAINS_TEXT("# a comment"));
    CHECK(app.on_disk("a.notes") == "one\n# a comment\n");
    app.with_path("file.save_as", "a.notes", "lossy");
    CHECK(app.on_disk("a.notes") == "one\ntwo\n");

    // It has the same size, and perhaps the same time.
    folder.write("a.notes", "ONE\nTWO\n");
    CHECK_THAT(question_from([&] { app.with_path("file.save_as", "a.notes", "replace"); }),
               CONTAINS_TEXT("changed by another program"));
    CHECK(app.on_disk("a.notes") == "ONE\nTWO\n");
    app.with_path("file.save_as", "a.notes", "overwrite");
    CHECK(app.on_disk("a.notes") == "one\ntwo\n");

    CHECK_THAT(question_from([&] { app.with_path("file.save_as", "other"); }),
               CONTAINS_TEXT("already exists"));
    CHECK(app.on_disk("other.notes") == "other\n");
    CHECK_THROWS_WITH(app.with_path("file.save_as", "a.txt"), CONTAINS_TEXT("ends in .notes"));
}

TEST_CASE("Closing, reloading and quitting ask first, unless undo has led back to what was saved") {
    test::TempFolder folder;
    folder.write("a.notes", "one\n");
    test::NotesEditor app(folder);
    app.with_path("file.open", "a.notes");
    app.add("two");
    for (const char* action : {"file.close", "file.reload", "file.quit"}) {
        CHECK_THAT(question_from([&] { app.editor.perform(action); }), CONTAINS_TEXT("a.notes"));
    }
    CHECK((app.notes().text() == "one\ntwo\n" && !app.session.is_quitting));
    app.editor.perform("edit.undo");
    app.editor.perform("file.close");
    CHECK(app.session.document() == nullptr);
}

TEST_CASE("New documents have different titles") {
    const test::TempFolder folder;
    test::NotesEditor app(folder);
    app.editor.perform("file.new_notes");
    CHECK(app.session.files().title(app.notes()) == "Untitled notes");
    app.editor.perform("file.new_notes");
    CHECK(app.session.files().title(app.notes()) == "Untitled notes 2");
}

TEST_CASE("A file that cannot be opened is named, and leaves the open one alone") {
    test::TempFolder folder;
    folder.write("a.notes", "one\n");
    folder.write("bad.notes", "fine\ndamage\n");
    folder.write("picture.png", "");
    test::NotesEditor app(folder);
    app.with_path("file.open", "a.notes");
    app.add("two");
    for (const char* name : {"bad.notes", "missing.notes", "picture.png"}) {
        CHECK_THROWS_WITH(app.with_path("file.open", name), CONTAINS_TEXT(name));
    }
    folder.write("a.notes", "damage\n");
    CHECK_THROWS_WITH(app.editor.perform("file.reload", xcore::Value::Map{{"discard", true}}),
                      CONTAINS_TEXT("damaged"));
    CHECK((app.session.documents().size() == 1 && app.notes().text() == "one\ntwo\n"));
}

TEST_CASE("Unsaved work comes back, and is not offered while an editor has it") {
    test::TempFolder folder;
    const std::filesystem::path journal = leave_unsaved_work(folder);
    folder.write("a.notes", "changed meanwhile\n");
    test::NotesEditor app(folder);
    test::NotesEditor second(folder);
    app.session.files().keep_journals();
    const std::vector<xeditor::UnsavedWork> work = app.session.files().unsaved_work();
    REQUIRE(work.size() == 1);
    CHECK((work[0].journal == journal && work[0].file.filename() == "a.notes"));

    app.session.files().recover(journal);
    CHECK(app.notes().text() == "saved\none\ntwo\n");
    CHECK(second.session.files().unsaved_work().empty());
    CHECK_THROWS_WITH(second.session.files().recover(journal), CONTAINS_TEXT("another editor"));
    CHECK_THAT(question_from([&] { app.editor.perform("file.save"); }),
               CONTAINS_TEXT("changed by"));
    app.with_path("file.save_as", "b.notes");
    app.editor.perform("file.close");
    CHECK(xcore::list_folder(journal.parent_path()).empty());
}

TEST_CASE(
    "A journal that is cut anywhere gives an error or an earlier step, and so does a damaged one") {
    test::TempFolder folder;
    const std::filesystem::path journal = leave_unsaved_work(folder);
    const xcore::Bytes whole = xcore::read_file(journal);
    const test::LogCapture warnings;
    test::NotesEditor app(folder);
    const auto recovered = [&](xcore::ByteView bytes) -> std::string {
        try {
            app.session.files().recover(folder.write("cut.journal", bytes));
        } catch (const xcore::Error&) {
            return "error";
        }
        std::string text = app.notes().text();
        app.session.files().close(app.notes());
        return text;
    };
    std::vector<std::string> outcomes;
    for (std::size_t size = 0; size <= whole.size(); size += size + 5 < whole.size() ? 3 : 1) {
        outcomes.push_back(recovered(std::span(whole).first(size)));
        xcore::Bytes damaged = whole;
        damaged[size % whole.size()] ^= std::byte{0xF3};
        static_cast<void>(recovered(damaged));
    }
    outcomes.erase(std::unique(outcomes.begin(), outcomes.end()), outcomes.end());
    CHECK(outcomes == std::vector<std::string>{"error", "saved\none\n", "saved\none\nundone\n",
                                               "saved\none\n", "saved\none\ntwo\n"});
}

TEST_CASE("A read-only level is refused before its terrain's maps are replaced") {
    const test::TempFolder folder;
    xeditor::Editor editor;
    editor.perform("file.new_level");
    editor.perform("add.terrain", xcore::parse_json(R"({"size": 8, "samples": 9})"));
    const std::filesystem::path level = folder.path() / "hill.json";
    editor.perform("file.save_as", xcore::Value::Map{{"path", xcore::to_utf8(level)}});
    const auto contents = [&folder] {
        std::vector<xcore::Bytes> files;
        for (const std::filesystem::path& file : xcore::list_folder(folder.path())) {
            files.push_back(xcore::read_file(file));
        }
        return files;
    };
    const std::vector<xcore::Bytes> saved = contents();
    editor.perform("terrain.sculpt");
    std::filesystem::permissions(level, std::filesystem::perms::owner_read);
    CHECK_THROWS_WITH(editor.perform("file.save"), CONTAINS_TEXT("read-only"));
    CHECK((saved.size() > 1 && contents() == saved));
}
