#pragma once

#include <xcore/fields/any.hpp>
#include <xworld/world.hpp>

#include "core/history.hpp"
#include "core/panel.hpp"

#include <filesystem>
#include <optional>

namespace xeditor {

class Document;
class Session;
using xgame::Object;

/// Levels, characters or quests.
struct DocumentKind {
    std::string name;                     ///< As in "level". "file.new_level" makes one.
    std::vector<std::string> extensions;  ///< Those that it opens, in lower case, as ".json".
    std::vector<std::string> saved_as;    ///< Those that it writes, the usual one first.
    /// Makes one that has its types and no objects. The path is empty for a new document.
    std::unique_ptr<Document> (*make)(Session& session, const std::filesystem::path& file);
    /// Claims a file whose extension another kind has too. It may be null.
    bool (*recognises)(xcore::ByteView bytes) = nullptr;
};

/// One of the files that a document is saved as.
struct OutputFile {
    std::filesystem::path path;
    xcore::Bytes bytes;
};

/// An open file. All that is saved or undone must be in the named components of `world`, and all
/// else in a derived class must follow from those or be a matter of display. That is what lets one
/// history serve every edit, and a journal bring the work back after a crash.
///
/// Undo gives an object that comes back a new handle with its old id. So keep ids between frames,
/// or check `alive`.
class Document {
public:
    Document(Session& its_session, const xworld::WorldOptions& options);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    virtual ~Document();

    // What a kind of document supplies.

    /// Makes the objects that a new document starts with.
    virtual void start() = 0;
    /// Makes the objects from `file`, whose bytes these are. It may throw.
    virtual void load(xcore::ByteView bytes) = 0;
    /// Returns the files that saving as `path` would write, that one last. It changes no component,
    /// and the same components always give the same bytes. Throws if they cannot be saved.
    [[nodiscard]] virtual std::vector<OutputFile> encode(const std::filesystem::path& path) = 0;
    /// Returns a sentence for each thing in the opened file that `encode` would leave out.
    [[nodiscard]] virtual std::vector<std::string> losses() { return {}; }
    /// Restores the document's own rules after an edit, as part of its step.
    virtual void before_commit() {}
    /// Is called after loading, recovery, and each step, undo, redo and cancel.
    virtual void after_change() {}
    /// Returns a described struct that says what is selected besides objects, such as vertices.
    /// Undo brings it back, but changing it is no step.
    [[nodiscard]] virtual xcore::AnyRef inner_selection() { return {}; }
    /// Returns whether the user may add this type of component to an object, and remove it.
    [[nodiscard]] virtual bool is_optional(const xcore::Type& /*type*/) const { return false; }
    /// While this is false, as during play, undo and redo are disabled.
    [[nodiscard]] virtual bool is_editable() const { return true; }

    // What it supplies to a window. Nothing else calls these.

    /// Is called once a frame for the document in front, before its panels are drawn.
    virtual void update(PanelContext& /*context*/) {}
    /// Draws the row of buttons below the tabs.
    virtual void draw_toolbar(PanelContext& /*context*/) {}
    /// Returns a sentence for the status bar that says what the mouse does now, or what to do next.
    [[nodiscard]] virtual std::string hint() { return {}; }
    [[nodiscard]] virtual std::vector<PanelKind> panel_kinds() = 0;
    [[nodiscard]] virtual std::vector<PanelPlace> default_layout() = 0;

    // Editing. An action needs none of these, since `Session::perform` calls them.

    /// A panel calls this before it changes components, in each frame in which it does. The window
    /// commits once the mouse is up and no field is being typed in, so a drag is one step.
    void edit(std::string_view label);
    /// Makes a step of what has changed, if anything has.
    void commit();
    /// Puts back what has changed since the last step, as Escape does during a drag.
    void cancel();
    /// Returns whether `edit` has been called since the last step.
    [[nodiscard]] bool is_editing() const { return label_.has_value(); }
    void undo();
    void redo();
    /// Returns a number that grows with each `edit` and each `after_change`, as a key for caches.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] History& history() { return *history_; }
    [[nodiscard]] const History& history() const { return *history_; }
    /// Makes the objects as they are now the start of the history.
    void start_history();

    // The selection. Dead objects leave it at the next step.

    /// Returns the selected objects, the newest choice last.
    [[nodiscard]] std::span<const Object> selection() const { return selection_; }
    /// Returns the last of them, or null.
    [[nodiscard]] Object active() const;
    /// Takes constant time.
    [[nodiscard]] bool is_selected(Object object) const;
    /// Replaces the selection. Null, dead and repeated objects are left out.
    void select(std::span<const Object> chosen);
    void select(Object object) { select({&object, 1}); }
    void toggle_selected(Object object);
    /// Returns a number that grows whenever the selection changes.
    [[nodiscard]] std::uint64_t selection_revision() const { return selection_revision_; }

    Session& session;
    xworld::World world;
    xgame::Objects& objects = world.objects;
    const DocumentKind* kind = nullptr;
    std::filesystem::path file{};  ///< It is absolute, or empty until the first save.

private:
    [[nodiscard]] std::shared_ptr<const xcore::Bytes> store_selection();
    void restore_selection(const std::shared_ptr<const xcore::Bytes>& stored);
    void changed();

    std::unique_ptr<History> history_;
    std::optional<std::string> label_;
    std::shared_ptr<const xcore::Bytes> selection_before_;
    std::shared_ptr<const xcore::Bytes> last_stored_;
    std::vector<Object> selection_;
    std::vector<Object> selected_by_index_;
    std::uint64_t revision_ = 0;
    std::uint64_t selection_revision_ = 0;
};

}  // namespace xeditor
