#pragma once

// Undo and redo for everything in the editor. A document is objects with components, so the history
// needs no code for any kind of edit: it keeps each component as the bytes of its fields, asks a
// change tracker which to look at, and stores the runs of bytes that differ.

#include <xgame/change_tracker.hpp>

#include "core/patch.hpp"

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace xeditor {

/// What has happened to one component.
struct Change {
    xgame::ObjectId object = 0;
    const xcore::Type* type = nullptr;
    bool existed = false;
    bool exists = false;
    Patch patch{};
};

using Changes = std::vector<Change>;

/// One thing to undo.
struct Step {
    std::string label{};
    // Steps that follow each other mostly have the same selection, and then share it.
    std::shared_ptr<const xcore::Bytes> selection_before{};
    std::shared_ptr<const xcore::Bytes> selection_after{};
    Changes changes{};
    std::uint64_t state = 0;  ///< No other step has this number.
};

class History {
public:
    /// What the objects hold now is the start, which cannot be undone.
    explicit History(xgame::Objects& objects);

    /// Makes a step of all that has changed, and returns it to be named, or null if nothing has.
    /// References to objects that have died become null as part of it.
    Step* commit();
    /// Tells `on_change` what has changed so far, without making a step of it yet.
    void report_unfinished();
    /// Returns whether it has been told of changes that are in no step.
    [[nodiscard]] bool has_unfinished() const { return !unfinished_.empty(); }
    /// Puts back all that has changed since the last step.
    void revert();
    /// These two return the step, or null if there is none. They first `revert`.
    const Step* undo();
    const Step* redo();
    /// Makes one step, with this label, of those that have been done from `first` on, if there are
    /// several.
    void merge_from(std::size_t first, std::string_view label);
    void forget_undone() { steps_.resize(position_); }

    /// The first `position` of them are done, and the others have been undone.
    [[nodiscard]] const std::deque<Step>& steps() const { return steps_; }
    [[nodiscard]] std::size_t position() const { return position_; }
    /// Returns a number that is the same whenever undo or redo has led back to the same state.
    [[nodiscard]] std::uint64_t state() const;
    /// Returns the highest such number so far.
    [[nodiscard]] std::uint64_t newest_state() const { return states_; }
    /// Returns the memory that the changes of all steps take.
    [[nodiscard]] std::size_t byte_size() const;

    /// Returns the changes that lead from no objects to those of the last step.
    [[nodiscard]] Changes everything() const;
    /// Is told what each commit, undo and redo has changed.
    std::function<void(const Changes& changes)> on_change;

private:
    struct Record {
        xgame::ObjectId object = 0;
        xcore::Bytes bytes{};
    };
    struct Column {
        const xcore::Type* type;
        xgame::AnyChangeTracker tracker;
        std::vector<Record> records{};  // By the index of the object's handle.
    };

    void track_new_types();
    void collect(Column& column, Changes& changes);
    [[nodiscard]] Changes collect();
    void clear_dead_references();
    [[nodiscard]] xcore::Bytes recorded(const Change& change) const;
    [[nodiscard]] Changes combined(const Changes& changes) const;
    void report(const Changes& changes) const;
    Changes apply(const Changes& changes, bool backwards);

    xgame::Objects& objects_;
    std::deque<Column> columns_;
    std::deque<Step> steps_;
    Changes unfinished_;
    std::size_t position_ = 0;
    std::uint64_t states_ = 0;
};

}  // namespace xeditor
