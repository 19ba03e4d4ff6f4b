#include "core/document.hpp"

#include <xcore/fields/fields.hpp>

namespace xeditor {

Document::Document(Session& its_session, const xworld::WorldOptions& options)
    : session(its_session), world(options) {}

Document::~Document() = default;

void Document::start_history() {
    label_.reset();
    history_ = std::make_unique<History>(objects);
    changed();
}

void Document::edit(std::string_view label) {
    ++revision_;
    if (!label_) {
        label_ = label;
        selection_before_ = store_selection();
    }
}

void Document::commit() {
    before_commit();
    const bool was_editing = is_editing();
    std::string label = std::exchange(label_, {}).value_or("Edit");
    if (Step* step = history_->commit()) {
        changed();
        step->label = std::move(label);
        step->selection_after = store_selection();
        step->selection_before = was_editing ? selection_before_ : step->selection_after;
    }
}

void Document::cancel() {
    history_->revert();
    restore_selection(std::exchange(label_, {}) ? selection_before_ : nullptr);
}

void Document::undo() {
    label_.reset();
    const Step* step = history_->undo();
    restore_selection(step != nullptr ? step->selection_before : nullptr);
}

void Document::redo() {
    label_.reset();
    const Step* step = history_->redo();
    restore_selection(step != nullptr ? step->selection_after : nullptr);
}

void Document::changed() {
    ++revision_;
    if (!std::ranges::all_of(selection_, [this](Object object) { return objects.alive(object); })) {
        select(selection_);
    }
    after_change();
}

Object Document::active() const {
    return selection_.empty() ? Object{} : selection_.back();
}

bool Document::is_selected(Object object) const {
    return object && object.index < selected_by_index_.size() &&
           selected_by_index_[object.index] == object;
}

void Document::select(std::span<const Object> chosen) {
    const std::vector<Object> wanted(chosen.begin(), chosen.end());
    for (const Object object : std::exchange(selection_, {})) {
        selected_by_index_[object.index] = {};
    }
    for (const Object object : wanted) {
        if (objects.alive(object) && !is_selected(object)) {
            toggle_selected(object);
        }
    }
    ++selection_revision_;
}

void Document::toggle_selected(Object object) {
    if (is_selected(object)) {
        std::erase(selection_, object);
        selected_by_index_[object.index] = {};
    } else if (objects.alive(object)) {
        selected_by_index_.resize(
            std::max<std::size_t>(selected_by_index_.size(), object.index + 1));
        selected_by_index_[object.index] = object;
        selection_.push_back(object);
    }
    ++selection_revision_;
}

std::shared_ptr<const xcore::Bytes> Document::store_selection() {
    xcore::ByteWriter writer;
    xcore::write_varint(writer, selection_.size());
    for (const Object object : selection_) {
        xcore::write_varint(writer, objects.id_of(object));
    }
    if (const xcore::AnyRef inner = inner_selection()) {
        xcore::write_fields(writer, inner, {.references = &objects.references()});
    }
    if (!last_stored_ || *last_stored_ != writer.bytes()) {
        last_stored_ = std::make_shared<const xcore::Bytes>(writer.bytes());
    }
    return last_stored_;
}

void Document::restore_selection(const std::shared_ptr<const xcore::Bytes>& stored) {
    if (stored) {
        xcore::ByteReader reader(*stored);
        std::vector<Object> chosen(xcore::read_varint(reader));
        for (Object& object : chosen) {
            object = objects.with_id(xcore::read_varint(reader));
        }
        select(chosen);
        if (const xcore::AnyRef inner = inner_selection()) {
            xcore::read_fields(reader, inner,
                               {.checked = false, .references = &objects.references()});
        }
    }
    changed();
}

}  // namespace xeditor
