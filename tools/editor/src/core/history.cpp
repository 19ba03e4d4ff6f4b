#include "core/history.hpp"

#include <xcore/fields/fields.hpp>

#include <algorithm>
#include <map>
#include <ranges>

namespace xeditor {
namespace {

using xgame::Object;

bool can_refer(const xcore::Type& type, std::vector<const xcore::Type*>& seen) {
    if (std::ranges::find(seen, &type) != seen.end()) {
        return false;
    }
    seen.push_back(&type);
    return type.kind == xcore::TypeKind::reference ||
           (type.element != nullptr && can_refer(*type.element, seen)) ||
           std::ranges::any_of(type.fields, [&](const xcore::Field& field) {
               return can_refer(*field.type, seen);
           });
}

// Returns whether there was one.
bool clear_dead(const xgame::Objects& objects, xcore::AnyRef component) {
    bool has_cleared = false;
    xcore::visit_fields(component,
                        [&](xcore::AnyRef field, const xcore::FieldOptions& /*options*/) {
                            if (field.type == &xcore::type_of<Object>()) {
                                Object& target = *static_cast<Object*>(field.data);
                                if (target && !objects.alive(target)) {
                                    target = {};
                                    has_cleared = true;
                                }
                            }
                        });
    return has_cleared;
}

}  // namespace

History::History(xgame::Objects& objects) : objects_(objects) {
    clear_dead_references();
    static_cast<void>(collect());
}

void History::track_new_types() {
    for (const xcore::Type* type : objects_.types()) {
        if (!objects_.is_transient(*type) &&
            std::ranges::find(columns_, type, &Column::type) == columns_.end()) {
            columns_.push_back({type, xgame::AnyChangeTracker(objects_, *type)});
        }
    }
}

void History::collect(Column& column, Changes& changes) {
    while (const auto change = column.tracker.next()) {
        if (change->object.index >= column.records.size()) {
            column.records.resize(std::size_t{change->object.index} + 1);
        }
        Record& record = column.records[change->object.index];
        xcore::ByteWriter now;
        if (change->now) {
            record.object = objects_.id_of(change->object);
            xcore::write_fields(now, change->now, {.references = &objects_.references()});
        }
        Change noted{record.object, column.type, static_cast<bool>(change->before),
                     static_cast<bool>(change->now), Patch::between(record.bytes, now.bytes())};
        record = noted.exists ? Record{record.object, now.bytes()} : Record{};
        if (noted.existed != noted.exists || !noted.patch.bytes().empty()) {
            changes.push_back(std::move(noted));
        }
    }
}

Changes History::collect() {
    track_new_types();
    Changes changes;
    for (Column& column : columns_) {
        collect(column, changes);
    }
    return changes;
}

// A dead handle could not be brought back by undo, since the object then gets a new one.
void History::clear_dead_references() {
    for (const xcore::Type* type : objects_.types()) {
        if (std::vector<const xcore::Type*> seen; !can_refer(*type, seen)) {
            continue;
        }
        xcore::Any copy(*type);
        for (const Object owner : objects_.owners_of(*type)) {
            xcore::copy_fields(copy.ref(), objects_.read(owner, *type));
            if (clear_dead(objects_, copy.ref())) {
                xcore::copy_fields(objects_.edit(owner, *type), copy.ref());
            }
        }
    }
}

Step* History::commit() {
    Changes changes = collect();
    if (std::ranges::any_of(changes, [this](const Change& change) {
            return !change.exists && !objects_.with_id(change.object);
        })) {
        clear_dead_references();
        std::ranges::move(collect(), std::back_inserter(changes));
        changes = combined(changes);
    }
    objects_.sweep();
    Changes whole = std::exchange(unfinished_, {});
    const bool was_begun = !whole.empty();
    whole.insert(whole.end(), changes.begin(), changes.end());
    if (was_begun) {
        whole = combined(whole);
    }
    Step* step = nullptr;
    if (!whole.empty()) {
        forget_undone();
        step = &steps_.emplace_back(Step{.changes = std::move(whole), .state = ++states_});
        ++position_;
    }
    if (!changes.empty()) {
        report(changes);
    }
    return step;
}

void History::report_unfinished() {
    if (const Changes changes = collect(); !changes.empty()) {
        unfinished_.insert(unfinished_.end(), changes.begin(), changes.end());
        unfinished_ = combined(unfinished_);
        report(changes);
    }
}

void History::report(const Changes& changes) const {
    if (on_change) {
        on_change(changes);
    }
}

xcore::Bytes History::recorded(const Change& change) const {
    const Column& column = *std::ranges::find(columns_, change.type, &Column::type);
    const Object object = objects_.with_id(change.object);
    return object && object.index < column.records.size() ? column.records[object.index].bytes
                                                          : xcore::Bytes();
}

// No component may come twice in `changes`. Returns what has happened, as changes that go forwards.
Changes History::apply(const Changes& changes, bool backwards) {
    const auto remains = [&](const Change& change) {
        return backwards ? change.existed : change.exists;
    };
    for (const Change& change : changes) {
        if (remains(change) && !objects_.with_id(change.object)) {
            objects_.spawn_with_id(change.object);
        }
    }
    for (const Change& change : changes) {
        const Object object = objects_.with_id(change.object);
        if (!remains(change)) {
            objects_.remove(object, *change.type);
            continue;
        }
        const xcore::Bytes bytes = change.patch.apply(recorded(change), backwards);
        xcore::ByteReader reader(bytes);
        xcore::Any component(*change.type);
        xcore::read_fields(reader, component.ref(),
                           {.checked = false, .references = &objects_.references()});
        if (const xcore::AnyRef present = objects_.edit(object, *change.type)) {
            xcore::copy_fields(present, component.ref());
        } else {
            objects_.move_in(object, component.ref());
        }
    }
    for (const Change& change : changes) {
        const Object object = objects_.with_id(change.object);
        if (!remains(change) && std::ranges::none_of(columns_, [&](const Column& column) {
                return static_cast<bool>(objects_.read(object, *column.type));
            })) {
            objects_.kill(object);
        }
    }
    Changes done = collect();
    objects_.sweep();
    return done;
}

// Returns the same effect with each component only once. The changes must be the latest ones.
Changes History::combined(const Changes& changes) const {
    struct Ends {
        Change change;
        xcore::Bytes before;
        xcore::Bytes after;
    };
    std::map<std::pair<xgame::ObjectId, std::string_view>, Ends> components;
    for (const Change& change : std::views::reverse(changes)) {
        const auto [entry, is_new] = components.try_emplace({change.object, change.type->name});
        Ends& ends = entry->second;
        if (is_new) {
            ends.change = {change.object, change.type, false, change.exists};
            ends.before = ends.after = recorded(change);
        }
        ends.change.existed = change.existed;
        ends.before = change.patch.apply(ends.before, true);
    }
    Changes result;
    for (auto& [key, ends] : components) {
        if (ends.change.existed != ends.change.exists || ends.before != ends.after) {
            ends.change.patch = Patch::between(ends.before, ends.after);
            result.push_back(std::move(ends.change));
        }
    }
    return result;
}

// This goes by way of a step, so that references to what was killed meanwhile are put back too.
void History::revert() {
    std::deque<Step> undone(std::make_move_iterator(steps_.begin() + std::ptrdiff_t(position_)),
                            std::make_move_iterator(steps_.end()));
    forget_undone();
    // The listener hears of the way back only if it has heard of a part of the way there.
    auto listener = has_unfinished() ? on_change : std::exchange(on_change, {});
    if (const Step* step = commit()) {
        const Changes back = apply(step->changes, true);
        steps_.resize(--position_);
        report(back);
    }
    on_change = std::move(listener);
    std::ranges::move(undone, std::back_inserter(steps_));
}

const Step* History::undo() {
    revert();
    if (position_ == 0) {
        return nullptr;
    }
    const Step& step = steps_[--position_];
    report(apply(step.changes, true));
    return &step;
}

const Step* History::redo() {
    revert();
    if (position_ == steps_.size()) {
        return nullptr;
    }
    const Step& step = steps_[position_++];
    report(apply(step.changes, false));
    return &step;
}

void History::merge_from(std::size_t first, std::string_view label) {
    if (first + 1 >= position_) {
        return;
    }
    Step& merged = steps_[first];
    merged.label = label;
    for (std::size_t index = first + 1; index < position_; ++index) {
        std::ranges::move(steps_[index].changes, std::back_inserter(merged.changes));
        merged.selection_after = steps_[index].selection_after;
        merged.state = steps_[index].state;
    }
    merged.changes = combined(merged.changes);
    steps_.erase(steps_.begin() + std::ptrdiff_t(first + 1),
                 steps_.begin() + std::ptrdiff_t(position_));
    position_ = first + 1;
}

std::uint64_t History::state() const {
    return position_ == 0 ? 0 : steps_[position_ - 1].state;
}

std::size_t History::byte_size() const {
    std::size_t size = 0;
    for (const Step& step : steps_) {
        for (const Change& change : step.changes) {
            size += sizeof(Change) + change.patch.bytes().size();
        }
    }
    return size;
}

Changes History::everything() const {
    Changes changes;
    for (const Column& column : columns_) {
        for (const Record& record : column.records) {
            if (record.object != 0) {
                changes.push_back(
                    {record.object, column.type, false, true, Patch::between({}, record.bytes)});
            }
        }
    }
    return changes;
}

}  // namespace xeditor
