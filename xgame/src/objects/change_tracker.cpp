#include <xgame/change_tracker.hpp>

#include <xcore/fields/fields.hpp>

namespace xgame {

AnyChangeTracker::AnyChangeTracker(Objects& objects, const xcore::Type& type)
    : store_(&objects.named_store(type)), before_(type) {
    store_->report_detached(detached_);
}

AnyChangeTracker::Copy* AnyChangeTracker::copy_of(Object object) {
    const bool has_one = object.index < copies_.size() && copies_[object.index].owner == object;
    return has_one ? &copies_[object.index] : nullptr;
}

xcore::ConstAnyRef AnyChangeTracker::component_in(std::uint32_t slot) const {
    return {*store_->type, store_->address(slot)};
}

void AnyChangeTracker::begin_round() {
    for (const auto& attachment : store_->lent()) {
        const Object owner = store_->owner_of(attachment);
        if (!owner || attachment.number > newest_seen_) {
            continue;
        }
        const Copy* copy = copy_of(owner);
        if (copy == nullptr || !same_fields(copy->component.ref(), component_in(attachment.slot))) {
            pending_.push_back(attachment);
        }
    }
    for (const auto& attachment : store_->attached_after(newest_seen_)) {
        pending_.push_back(attachment);
        newest_seen_ = attachment.number;
    }
    // The order of lending is not saved, so it must not show.
    std::ranges::sort(pending_, std::greater(), &detail::ComponentSlots::Attachment::number);
}

std::optional<AnyChangeTracker::Change> AnyChangeTracker::next() {
    while (next_detached_ < detached_->size()) {
        const Object object = (*detached_)[next_detached_++];
        Copy* copy = copy_of(object);
        if (copy != nullptr && store_->slot_of(object) == detail::ComponentSlots::no_slot) {
            copy->owner = {};
            return Change{object, {}, copy->component.ref()};
        }
    }
    detached_->clear();
    next_detached_ = 0;

    if (!std::exchange(is_in_round_, true)) {
        begin_round();
    }
    while (!pending_.empty()) {
        const auto attachment = pending_.back();
        pending_.pop_back();
        const Object object = store_->owner_of(attachment);
        if (!object) {
            continue;
        }
        const xcore::ConstAnyRef now = component_in(attachment.slot);
        Copy* copy = copy_of(object);
        if (copy != nullptr && same_fields(copy->component.ref(), now)) {
            continue;
        }
        if (copy != nullptr) {
            std::swap(copy->component, before_);
        }
        const Change change{object, now, copy != nullptr ? before_.ref() : xcore::AnyRef()};
        accept(object);
        return change;
    }
    is_in_round_ = false;
    return std::nullopt;
}

void AnyChangeTracker::accept(Object object) {
    const xcore::ConstAnyRef now = component_in(store_->slot_of(object));
    if (!now) {
        return;
    }
    if (object.index >= copies_.size()) {
        copies_.resize(std::size_t{object.index} + 1);
    }
    Copy& copy = copies_[object.index];
    if (copy.owner && copy.owner != object) {
        return;  // The removal of the index's last user is still to be reported.
    }
    if (!copy.component) {
        copy.component = xcore::Any(*now.type);
    }
    copy_fields(copy.component.ref(), now);
    copy.owner = object;
}

}  // namespace xgame
