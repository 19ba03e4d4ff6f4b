#pragma once

#include "core/document.hpp"

#include <map>
#include <optional>

namespace xeditor {

/// What the user has agreed to lose in a save.
struct Consent {
    bool replace = false;    ///< A file that the document has neither read nor written.
    bool overwrite = false;  ///< What another program has put in one of the document's files.
    bool lossy = false;      ///< What `Document::losses` names.
};

/// Why a save was not made.
struct Objection {
    std::string text;
    bool Consent::* consent;  ///< What would overrule it.
};

/// Work that an editor had not saved when it was killed.
struct UnsavedWork {
    std::filesystem::path journal;
    std::string kind;
    std::filesystem::path file;  ///< It is empty if the document was never saved.
    std::filesystem::file_time_type time;
};

/// Returns whether JSON has comments, which saving would lose.
[[nodiscard]] bool json_has_comments(std::string_view json);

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
    /// Puts the file as it is on the disk in the document's place.
    void reload(Document& document);
    /// Returns the open document of that file, or null.
    [[nodiscard]] Document* find(const std::filesystem::path& path) const;
    /// Writes nothing if that would lose more than the user has agreed to.
    [[nodiscard]] std::optional<Objection> save(Document& document,
                                                const std::filesystem::path& path,
                                                const Consent& consent);
    [[nodiscard]] static bool can_save_as(const Document& document,
                                          const std::filesystem::path& path);
    /// Closes without asking, and forgets the unsaved work.
    void close(Document& document);

    [[nodiscard]] bool is_modified(const Document& document) const;
    /// Notes that the document as it is now is what opening its file would give.
    void note_unmodified(const Document& document);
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

    [[nodiscard]] std::unique_ptr<Document> make(const DocumentKind& kind,
                                                 const std::filesystem::path& path,
                                                 const std::function<void(Document&)>& fill);
    [[nodiscard]] std::unique_ptr<Document> read(const std::filesystem::path& path);
    Document& show(std::unique_ptr<Document> document);
    [[nodiscard]] static std::optional<Objection> objection_to(const Entry& entry,
                                                               const OutputFile& output,
                                                               const Consent& consent);
    void record(const Document& document, const Changes& changes);

    Session& session_;
    std::map<const Document*, std::unique_ptr<Entry>> entries_;
    bool keeps_journals_ = false;
};

}  // namespace xeditor
