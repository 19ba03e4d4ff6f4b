#pragma once

// The simplest kind of document, so that what all kinds share is tested alone. Its file has a line
// for each note, and a line that starts with "#" is lost.

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xworld/components/identity.hpp>

#include "core/files.hpp"
#include "core/session.hpp"
#include "support/support.hpp"

#include <sstream>

namespace test {

struct Note {
    std::vector<float> numbers{};
    xgame::Object next{};
};

inline void describe(xcore::FieldTable<Note>& table) {
    table.name("note").field("numbers", &Note::numbers).field("next", &Note::next);
}

/// What a later version of a game might make of `Note`.
struct LaterNote {
    int rank = 3;
    xgame::Object follower{};
};

inline void describe(xcore::FieldTable<LaterNote>& table) {
    table.name("note")
        .field("rank", &LaterNote::rank)
        .field("follower", &LaterNote::follower, {.was = {"next"}});
}

struct NoteText {
    std::string text = "note";
};

inline void describe(xcore::FieldTable<NoteText>& table) {
    table.field("text", &NoteText::text);
}

class Notes final : public xeditor::Document {
public:
    explicit Notes(xeditor::Session& its_session) : Document(its_session, {}) {
        objects.add_types<Note>();
    }

    xgame::Object add(const std::string& text) { return objects.spawn(xworld::Name{text}, Note{}); }

    [[nodiscard]] std::string text() {
        std::string lines;
        for (const xgame::Object object : objects.all()) {
            lines += objects.get<const xworld::Name>(object).text + "\n";
        }
        return lines;
    }

    void start() override {}
    void load(xcore::ByteView bytes) override {
        std::istringstream lines{std::string(xcore::text_of(bytes))};
        for (std::string line; std::getline(lines, line);) {
            if (line == "damage") {
                xcore::fail(xcore::ErrorCode::bad_data, "a line is damaged");
            }
            if (line.starts_with('#')) {
                comments_.push_back(line);
            } else {
                add(line);
            }
        }
    }
    std::vector<xeditor::OutputFile> encode(const std::filesystem::path& path) override {
        const std::string lines = text();
        const xcore::ByteView bytes = xcore::bytes_of(lines);
        return {{path, {bytes.begin(), bytes.end()}}};
    }
    std::vector<std::string> losses() override { return comments_; }
    std::vector<xeditor::PanelKind> panel_kinds() override { return {}; }
    std::vector<xeditor::PanelPlace> default_layout() override { return {}; }

private:
    std::vector<std::string> comments_;
};

/// An editor that knows notes, and has the action "notes.add".
struct NotesEditor {
    explicit NotesEditor(const TempFolder& its_folder)
        : folder(its_folder.path()), editor({.user_folder = folder / "user"}) {
        session.add_kind({"notes",
                          {".notes"},
                          {".notes"},
                          [](xeditor::Session& its, const std::filesystem::path& /*file*/) {
                              return std::unique_ptr<xeditor::Document>(new Notes(its));
                          }});
        xeditor::add_action<Notes, NoteText>(session, {.name = "notes.add", .label = "Add"},
                                             nullptr, [](Notes& notes, const NoteText& given) {
                                                 notes.select(notes.add(given.text));
                                                 if (given.text == "fail") {
                                                     xcore::reject("it fails half-way");
                                                 }
                                             });
    }

    [[nodiscard]] Notes& notes() const { return dynamic_cast<Notes&>(*session.document()); }
    void add(const char* text) { editor.perform("notes.add", xcore::Value::Map{{"text", text}}); }
    void with_path(const char* action, const char* name, const char* consent = nullptr) {
        xcore::Value arguments = xcore::Value::Map{{"path", xcore::to_utf8(folder / name)}};
        if (consent != nullptr) {
            arguments[consent] = true;
        }
        editor.perform(action, arguments);
    }
    [[nodiscard]] std::string on_disk(const char* name) const {
        return std::string(xcore::text_of(xcore::read_file(folder / name)));
    }

    std::filesystem::path folder;
    xeditor::Editor editor;
    xeditor::Session& session = editor.session();
};

}  // namespace test
