#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>

#include "core/built_in.hpp"
#include "core/files.hpp"
#include "core/journal.hpp"
#include "core/session.hpp"

namespace xeditor {
namespace {

struct PathArguments {
    std::string path{};
};

// `then` is the action that a window goes on with, after a question has interrupted it.
struct SaveArguments : Consent {
    std::string path{};
    std::string then{};
};

struct CloseArguments {
    bool discard = false;
    std::string then{};
};

void describe(xcore::FieldTable<PathArguments>& table) {
    table.field("path", &PathArguments::path);
}

void describe(xcore::FieldTable<SaveArguments>& table) {
    table.field("path", &SaveArguments::path)
        .field("replace", &SaveArguments::replace)
        .field("overwrite", &SaveArguments::overwrite)
        .field("lossy", &SaveArguments::lossy)
        .field("then", &SaveArguments::then, {.edited = false});
}

void describe(xcore::FieldTable<CloseArguments>& table) {
    table.field("discard", &CloseArguments::discard)
        .field("then", &CloseArguments::then, {.edited = false});
}

void go_on(Session& session, const std::string& action) {
    if (!action.empty()) {
        session.request(action);
    }
}

[[noreturn]] void ask_before_saving(const Objection& objection, const SaveArguments& given) {
    const bool is_stale = objection.consent == &Consent::overwrite;
    const bool is_lossy = objection.consent == &Consent::lossy;
    const char* flag = is_stale ? "overwrite" : is_lossy ? "lossy" : "replace";
    const char* label = is_stale ? "Overwrite" : is_lossy ? "Save anyway" : "Replace";
    xcore::Value agreed = xcore::to_value(given);
    agreed[flag] = true;
    std::vector<Question::Answer> answers{{"Save elsewhere", "file.save_as"},
                                          {label, "file.save_as", agreed, true}};
    if (is_stale) {
        answers.push_back({"Reload", "file.reload", xcore::Value::Map{{"discard", true}}, true});
    }
    throw Question(objection.text, xcore::concat("\nSet '", flag, "' to save all the same."),
                   std::move(answers));
}

void save_as(Document& document, const SaveArguments& arguments) {
    std::filesystem::path path = xcore::path_from_utf8(arguments.path);
    if (!path.has_filename()) {
        xcore::reject("give the path of a file to save as");
    }
    if (!path.has_extension()) {
        path += document.kind->saved_as.front();
    }
    if (const auto objection = document.session.files().save(document, path, arguments)) {
        ask_before_saving(*objection, arguments);
    }
    go_on(document.session, arguments.then);
}

void save(Document& document, SaveArguments arguments) {
    if (arguments.path.empty() && Files::can_save_as(document, document.file)) {
        arguments.path = xcore::to_utf8(document.file);
    }
    if (arguments.path.empty() && document.session.input != nullptr) {
        document.session.request("file.save_as", xcore::Value::Map{{"then", arguments.then}});
    } else {
        save_as(document, arguments);
    }
}

void suggest_path(Document* document, xcore::AnyRef arguments) {
    auto path =
        document->file.empty() ? std::filesystem::path(document->kind->name) : document->file;
    if (!Files::can_save_as(*document, path)) {
        path.replace_extension(document->kind->saved_as.front());
    }
    xcore::set_field(arguments, "path", xcore::to_utf8(path));
}

[[noreturn]] void ask_before_closing(Document& document, bool is_quitting) {
    const char* after_closing = is_quitting ? "file.quit" : "";
    throw Question(
        "'" + document.session.files().title(document) + "' has changes that are not saved.",
        "Save it, or close it with 'discard'.",
        {{"Save", "file.save",
          xcore::Value::Map{{"then", is_quitting ? "file.quit" : "file.close"}}},
         {"Discard", "file.close", xcore::Value::Map{{"discard", true}, {"then", after_closing}},
          true}});
}

void close_document(Document& document, const CloseArguments& arguments) {
    Session& session = document.session;
    if (!arguments.discard && session.files().is_modified(document)) {
        ask_before_closing(document, false);
    }
    session.files().close(document);
    go_on(session, arguments.then);
}

void reload_document(Document& document, const CloseArguments& arguments) {
    Files& files = document.session.files();
    if (!arguments.discard && files.is_modified(document)) {
        throw Question("Reloading '" + files.title(document) + "' loses your changes.",
                       "Set 'discard' to reload all the same.",
                       {{"Reload", "file.reload", xcore::Value::Map{{"discard", true}}, true}});
    }
    files.reload(document);
}

void quit(Session& session, const NoArguments& /*arguments*/) {
    for (const std::shared_ptr<Document>& document : session.documents()) {
        if (session.files().is_modified(*document)) {
            session.bring_to_front(*document);
            ask_before_closing(*document, true);
        }
    }
    session.is_quitting = true;
}

ActionInfo file_info(const char* name, const char* label, const char* shortcut, const char* summary,
                     Asks asks = Asks::nothing) {
    return {.name = name,
            .label = label,
            .menu = asks == Asks::never ? "" : "File",
            .shortcut = shortcut,
            .summary = summary,
            .asks = asks,
            .has_side_effects = true};
}

void add_opening_actions(Session& session) {
    Action& open = add_session_action<PathArguments>(
        session,
        file_info("file.open", "Open", "Ctrl+O", "Opens a level, a model or a quest in a new tab.",
                  Asks::file_to_open),
        [](Session& its, const PathArguments& arguments) {
            its.files().open(xcore::path_from_utf8(arguments.path));
        });
    open.starts_group = true;
    for (const DocumentKind& kind : session.kinds()) {
        open.extensions.insert(open.extensions.end(), kind.extensions.begin(),
                               kind.extensions.end());
    }
    add_action<Document, CloseArguments>(
        session,
        file_info("file.reload", "Reload", "", "Reads the file again as it is on the disk."),
        [](Document& document) { return !document.file.empty(); }, reload_document);
    add_session_action<PathArguments>(
        session,
        file_info("file.recover", "Recover", "", "Opens the unsaved work in a journal.",
                  Asks::never),
        [](Session& its, const PathArguments& arguments) {
            its.files().recover(xcore::path_from_utf8(arguments.path));
        });
    add_session_action<PathArguments>(
        session,
        file_info("file.discard_recovered", "Discard", "", "Deletes a journal.", Asks::never),
        [](Session& its, const PathArguments& arguments) {
            const std::filesystem::path path = xcore::path_from_utf8(arguments.path);
            if (std::ranges::count(its.files().unsaved_work(), path, &UnsavedWork::journal) == 0) {
                xcore::reject("'", arguments.path, "' is not a journal of unsaved work");
            }
            Journal(path.parent_path(), path).discard();
        });
}

}  // namespace

void add_file_actions(Session& session) {
    add_opening_actions(session);
    add_action<Document, SaveArguments>(
        session, file_info("file.save", "Save", "Ctrl+S", "Writes the file in one step."), nullptr,
        save)
        .starts_group = true;
    add_action<Document, SaveArguments>(
        session,
        file_info("file.save_as", "Save as", "Ctrl+Shift+S", "Writes the file under another name.",
                  Asks::file_to_save),
        nullptr, save_as)
        .suggest = suggest_path;
}

void add_closing_actions(Session& session) {
    add_action<Document, CloseArguments>(
        session, file_info("file.close", "Close", "Ctrl+W", "Closes the tab in front."), nullptr,
        close_document)
        .starts_group = true;
    add_session_action<NoArguments>(
        session, file_info("file.quit", "Quit", "Ctrl+Q", "Ends the editor."), quit);
}

}  // namespace xeditor
