#pragma once

#include "core/document.hpp"

#include <map>
#include <optional>

namespace xeditor {

/// What the user has agreed to lose in a save.
struct Consent {
    bool overwrite = false;  ///< What another program has put in a file, or a file that is not ours.
    bool lossy = false;      ///< What `Document::losses` names.
};

/// Work that an editor had not saved when it was killed.
struct UnsavedWork {
    std::filesystem::path journal;
    std::string kind;
    std::filesystem::path file;  ///< It is empty if the document was never saved.
    std::filesystem::file_time_type time;
};

/// Opens, saves and closes documents so that nothing is lost.
class Files {
public:
    explicit Files(Session& session);
    ~Files();

    Document& create(const DocumentKind& kind);
    /// Brings the file to the front, and opens it first if need be.
    Document& open(const std::filesystem::path& path);
    /// Reads a file as a document that has no tab and is not edited, to look things up in.
    [[nodiscard]] std::unique_ptr<Document> peek(const std::filesystem::path& path);
    /// Returns what would be lost by saving there without more consent, or nothing.
    [[nodiscard]] std::optional<std::string> objection(Document& document,
                                                       const std::filesystem::path& path,
                                                       Consent& needed);
    /// Writes without asking.
    void save(Document& document, const std::filesystem::path& path);
    /// Closes without asking, and forgets the unsaved work.
    void close(Document& document);

    [[nodiscard]] bool is_modified(const Document& document) const;
    /// Returns the name for its tab.
    [[nodiscard]] std::string title(const Document& document) const;
    /// Notes the contents of another file that belongs to the document, such as a heightmap, as it
    /// is read. Saving then asks before it overwrites one that has changed.
    void note_read(const Document& document, const std::filesystem::path& path);

    /// From now on each step goes to a journal in the user's folder. A window turns this on.
    void keep_journals();
    /// Returns the journals that no running editor has, newest first.
    [[nodiscard]] std::vector<UnsavedWork> unsaved_work() const;
    /// Opens one as a document that is not saved.
    Document& recover(const std::filesystem::path& journal);
    /// Returns the folder for the settings and the journals, which it creates.
    [[nodiscard]] std::filesystem::path user_folder() const;

private:
    struct Entry;

    Session& session_;
    std::map<const Document*, std::unique_ptr<Entry>> entries_;
    bool keeps_journals_ = false;
};

}  // namespace xeditor
