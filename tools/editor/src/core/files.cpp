#include "core/files.hpp"

#include <xcore/files/files.hpp>
#include <xcore/files/user_folder.hpp>
#include <xcore/log.hpp>

#include "core/journal.hpp"
#include "core/session.hpp"

namespace xeditor {
namespace {

namespace fs = std::filesystem;

// Two paths of one file give the same.
fs::path whole_path(const fs::path& path) {
    std::error_code failure;
    const fs::path whole = fs::weakly_canonical(fs::absolute(path, failure), failure);
    return failure ? path : whole;
}

std::uint64_t fingerprint(xcore::ByteView bytes) {
    return std::hash<std::string_view>()(xcore::text_of(bytes));
}

std::string quoted_name(const fs::path& path) {
    return "'" + xcore::to_utf8(path.filename()) + "'";
}

bool has_extension(const fs::path& path, const std::vector<std::string>& extensions) {
    return std::ranges::count(extensions, xcore::to_lower(xcore::to_utf8(path.extension()))) > 0;
}

// A document of several files must not find this out after it has replaced some of them.
void require_writable(const fs::path& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::exists(status) &&
        (fs::is_directory(status) ||
         (status.permissions() & (fs::perms::owner_write | fs::perms::group_write |
                                  fs::perms::others_write)) == fs::perms::none)) {
        xcore::fail(xcore::ErrorCode::io, "cannot write '", xcore::to_utf8(path), "': it is ",
                    fs::is_directory(status) ? "a folder" : "read-only");
    }
}

const DocumentKind& kind_of(const Session& session, const fs::path& path, xcore::ByteView bytes) {
    const DocumentKind* found = nullptr;
    std::string known;
    for (const DocumentKind& kind : session.kinds()) {
        for (const std::string& extension : kind.extensions) {
            known += known.find(extension) == std::string::npos ? " " + extension : "";
        }
        if (!has_extension(path, kind.extensions)) {
            continue;
        }
        if (kind.recognises != nullptr && kind.recognises(bytes)) {
            return kind;
        }
        found = found == nullptr || found->recognises != nullptr ? &kind : found;
    }
    if (found == nullptr) {
        xcore::fail(xcore::ErrorCode::unsupported, "cannot open '", xcore::to_utf8(path),
                    "': the editor opens files that end in", known);
    }
    return *found;
}

}  // namespace

// A comment starts with a slash, which JSON has nowhere else but in a text.
bool json_has_comments(std::string_view json) {
    bool is_in_text = false;
    for (std::size_t at = 0; at < json.size(); at += json[at] == '\\' ? 2U : 1U) {
        is_in_text = is_in_text != (json[at] == '"');
        if (json[at] == '/' && !is_in_text) {
            return true;
        }
    }
    return false;
}

struct Files::Entry {
    std::vector<std::uint64_t> saved_states{0};  // Those of the history that the file stands for.
    // These are of the files as they were read or written.
    std::map<std::string, std::uint64_t> fingerprints;
    fs::path lossy_original;  // The opened file, until it has been overwritten.
    std::optional<Journal> journal;
    bool has_warned = false;
};

Files::Files(Session& session) : session_(session) {}

Files::~Files() = default;

std::unique_ptr<Document> Files::make(const DocumentKind& kind, const fs::path& path,
                                      const std::function<void(Document&)>& fill) {
    std::unique_ptr<Document> document = kind.make(session_, path);
    document->kind = &kind;
    document->file = path;
    entries_[document.get()] = std::make_unique<Entry>();
    try {
        fill(*document);
        document->start_history();
    } catch (...) {
        entries_.erase(document.get());
        throw;
    }
    return document;
}

std::unique_ptr<Document> Files::read(const fs::path& path) {
    const xcore::Bytes bytes = xcore::read_file(path);
    return make(kind_of(session_, path, bytes), whole_path(path), [&](Document& document) {
        Entry& entry = *entries_.at(&document);
        entry.fingerprints[xcore::to_utf8(document.file)] = fingerprint(bytes);
        entry.lossy_original = document.file;
        try {
            document.load(bytes);
        } catch (const xcore::Error& error) {
            const std::string name = xcore::to_utf8(path.filename());
            const bool is_named = std::string_view(error.what()).find(name) != std::string::npos;
            xcore::fail(error.code(), is_named ? "" : name + ": ", error.what());
        }
    });
}

Document& Files::show(std::unique_ptr<Document> document) {
    Document& shown = *document;
    shown.history().on_change = [this, &shown](const Changes& changes) { record(shown, changes); };
    session_.add_document(std::move(document));
    return shown;
}

Document& Files::create(const DocumentKind& kind) {
    return show(make(kind, {}, &Document::start));
}

Document* Files::find(const fs::path& path) const {
    const fs::path whole = whole_path(path);
    for (const std::shared_ptr<Document>& document : session_.documents()) {
        if (!whole.empty() && document->file == whole) {
            return document.get();
        }
    }
    return nullptr;
}

Document& Files::open(const fs::path& path) {
    if (Document* document = find(path)) {
        session_.bring_to_front(*document);
        return *document;
    }
    return show(read(path));
}

void Files::reload(Document& document) {
    show(read(document.file));
    close(document);
}

std::unique_ptr<Document> Files::peek(const fs::path& path) {
    std::unique_ptr<Document> document = read(path);
    entries_.erase(document.get());
    return document;
}

bool Files::can_save_as(const Document& document, const fs::path& path) {
    return has_extension(path, document.kind->saved_as);
}

std::optional<Objection> Files::objection_to(const Entry& entry, const OutputFile& output,
                                             const Consent& consent) {
    if (std::error_code ignored; !fs::is_regular_file(output.path, ignored)) {
        return std::nullopt;
    }
    const auto known = entry.fingerprints.find(xcore::to_utf8(whole_path(output.path)));
    const bool is_known = known != entry.fingerprints.end();
    if (is_known ? consent.overwrite : consent.replace) {
        return std::nullopt;
    }
    const std::uint64_t now = fingerprint(xcore::read_file(output.path));
    if (now == fingerprint(output.bytes) || (is_known && now == known->second)) {
        return std::nullopt;
    }
    if (is_known) {
        return Objection{quoted_name(output.path) + " has been changed by another program.",
                         &Consent::overwrite};
    }
    return Objection{quoted_name(output.path) + " already exists.", &Consent::replace};
}

std::optional<Objection> Files::save(Document& document, const fs::path& path,
                                     const Consent& consent) {
    if (!can_save_as(document, path)) {
        xcore::reject("cannot save as '", xcore::to_utf8(path), "': the name of a ",
                      document.kind->name, " ends in ", document.kind->saved_as.front());
    }
    if (const Document* other = find(path); other != nullptr && other->file != document.file) {
        xcore::reject("cannot save as ", quoted_name(path), ": it is open in another tab");
    }
    document.commit();
    Entry& entry = *entries_.at(&document);
    const fs::path target = whole_path(path);
    const std::vector<OutputFile> outputs = document.encode(target);
    for (const OutputFile& output : outputs) {
        require_writable(output.path);
        if (auto objection = objection_to(entry, output, consent)) {
            return objection;
        }
    }
    const std::vector<std::string> losses =
        entry.lossy_original.empty() ? std::vector<std::string>() : document.losses();
    if (!losses.empty() && target == entry.lossy_original && !consent.lossy) {
        std::string text = "Saving over " + quoted_name(target) + " would lose this:";
        for (const std::string& loss : losses) {
            text += "\n- " + loss;
        }
        return Objection{text, &Consent::lossy};
    }

    for (const OutputFile& output : outputs) {
        std::error_code ignored;
        fs::create_directories(output.path.parent_path(), ignored);
        xcore::write_file(output.path, output.bytes);
        entry.fingerprints[xcore::to_utf8(whole_path(output.path))] = fingerprint(output.bytes);
    }
    if (target == entry.lossy_original) {
        entry.lossy_original.clear();
    } else if (target != document.file) {
        for (const std::string& loss : losses) {
            xcore::log(xcore::LogLevel::warning, quoted_name(target) + " lacks this: " + loss);
        }
    }
    document.file = target;
    entry.saved_states.clear();
    note_unmodified(document);
    return std::nullopt;
}

void Files::close(Document& document) {
    if (std::optional<Journal>& journal = entries_.at(&document)->journal) {
        journal->discard();
    }
    document.history().on_change = {};
    entries_.erase(&document);
    session_.remove_document(document);
}

bool Files::is_modified(const Document& document) const {
    const auto entry = entries_.find(&document);
    const History& history = document.history();
    return entry != entries_.end() &&
           (std::ranges::count(entry->second->saved_states, history.state()) == 0 ||
            history.has_unfinished());
}

void Files::note_unmodified(const Document& document) {
    entries_.at(&document)->saved_states.push_back(document.history().state());
    record(document, {});
}

std::string Files::title(const Document& document) const {
    if (!document.file.empty()) {
        return xcore::to_utf8(document.file.filename());
    }
    int number = 1;
    for (const std::shared_ptr<Document>& other : session_.documents()) {
        if (other.get() == &document) {
            break;
        }
        number += other->kind == document.kind && other->file.empty() ? 1 : 0;
    }
    return "Untitled " + document.kind->name + (number > 1 ? xcore::concat(' ', number) : "");
}

void Files::note_read(const Document& document, const fs::path& path) {
    const auto entry = entries_.find(&document);
    if (std::error_code ignored; entry != entries_.end() && fs::is_regular_file(path, ignored)) {
        entry->second->fingerprints[xcore::to_utf8(whole_path(path))] =
            fingerprint(xcore::read_file(path));
    }
}

void Files::keep_journals() {
    keeps_journals_ = true;
}

fs::path Files::user_folder() const {
    if (session_.options.user_folder.empty()) {
        return xcore::user_folder("xengine-editor");
    }
    std::error_code ignored;
    fs::create_directories(session_.options.user_folder, ignored);
    return session_.options.user_folder;
}

// An edit goes on even if it cannot be recorded. The next one tries again.
void Files::record(const Document& document, const Changes& changes) {
    Entry& entry = *entries_.at(&document);
    if (!is_modified(document)) {
        if (entry.journal) {
            entry.journal->discard();
            entry.journal.reset();
        }
        return;
    }
    if (!keeps_journals_) {
        return;
    }
    try {
        Journal& journal =
            entry.journal ? *entry.journal : entry.journal.emplace(user_folder() / "unsaved");
        if (!journal.wants_restart()) {
            journal.append(changes);
            return;
        }
        xcore::Value fingerprints = xcore::Value::Map{};
        for (const auto& [path, number] : entry.fingerprints) {
            fingerprints[path] = number;
        }
        journal.restart(xcore::Value::Map{{"kind", document.kind->name},
                                          {"file", xcore::to_utf8(document.file)},
                                          {"original", xcore::to_utf8(entry.lossy_original)},
                                          {"fingerprints", fingerprints}},
                        document.history().everything());
    } catch (const xcore::Error& error) {
        if (!std::exchange(entry.has_warned, true)) {
            xcore::log(xcore::LogLevel::warning,
                       xcore::concat("unsaved work would not survive a crash: ", error.what()));
        }
    }
}

std::vector<UnsavedWork> Files::unsaved_work() const {
    std::vector<UnsavedWork> found;
    for (const fs::path& journal : Journal::abandoned(user_folder() / "unsaved")) {
        std::error_code ignored;
        UnsavedWork& work =
            found.emplace_back(journal, "", "", fs::last_write_time(journal, ignored));
        try {
            const xcore::Value about = Journal::read_about(journal);
            work.kind = about.at("kind").as_text();
            work.file = xcore::path_from_utf8(about.at("file").as_text());
        } catch (const xcore::Error&) {
            work.kind = "file";  // Recovering it will say what is wrong.
        }
    }
    std::ranges::sort(found, std::greater(), &UnsavedWork::time);
    return found;
}

Document& Files::recover(const fs::path& journal) {
    Journal taken(journal.parent_path(), journal);
    const xcore::Value about = Journal::read_about(journal);
    const auto kind =
        std::ranges::find(session_.kinds(), about.at("kind").as_text(), &DocumentKind::name);
    if (kind == session_.kinds().end()) {
        xcore::reject("this editor cannot open a ", about.at("kind").as_text());
    }
    const fs::path file = xcore::path_from_utf8(about.at("file").as_text());
    Document* twin = find(file);
    Document& recovered = show(make(*kind, file, [&](Document& document) {
        Journal::read_objects(journal, document.objects);
        Entry& entry = *entries_.at(&document);
        entry.saved_states.clear();
        entry.lossy_original = xcore::path_from_utf8(about.at("original").as_text());
        for (const xcore::Value::Member& known : about.at("fingerprints").as_map()) {
            entry.fingerprints[known.name] = known.value.as_unsigned();
        }
        entry.journal = std::move(taken);
    }));
    if (twin != nullptr && !is_modified(*twin)) {
        close(*twin);
    }
    return recovered;
}

}  // namespace xeditor
