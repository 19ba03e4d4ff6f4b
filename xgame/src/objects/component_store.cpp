#include <xgame/detail/component_store.hpp>

#include "going_component.hpp"

#include <algorithm>
#include <utility>

namespace xgame::detail {

std::uint32_t ComponentSlots::vacancy() {
    if (vacant_.empty()) {
        slots_.emplace_back();
        // So that killing, and spawning into a slot that was used before, allocate nothing.
        vacant_.reserve(slots_.capacity());
        detached_.reserve(slots_.capacity());
        order_.reserve(2 * slots_.capacity());
        lent_.reserve(2 * slots_.capacity());
        vacant_.push_back(static_cast<std::uint32_t>(slots_.size() - 1));
    }
    return vacant_.back();
}

void ComponentSlots::attach(Object object) {
    if (object.index >= slot_by_index_.size()) {
        slot_by_index_.resize(std::size_t{object.index} + 1, no_slot);
    }
    detach(object);
    const std::uint32_t slot = vacant_.back();
    vacant_.pop_back();
    slots_[slot] = {object, ++attachments_};
    order_.push_back({attachments_, slot});
    slot_by_index_[object.index] = slot;
    ++size_;
}

void ComponentSlots::detach(Object object) {
    const std::uint32_t slot = slot_of(object);
    if (slot == no_slot) {
        return;
    }
    slots_[slot].owner = {};
    slot_by_index_[object.index] = no_slot;
    detached_.push_back(slot);
    --size_;
    for (const auto& report : reports_) {
        if (const auto list = report.lock()) {
            list->push_back(object);
        }
    }
}

std::span<const ComponentSlots::Attachment> ComponentSlots::attached_after(
    std::uint64_t number) const {
    return {std::ranges::upper_bound(order_, number, {}, &Attachment::number), order_.end()};
}

void ComponentSlots::report_detached(const std::shared_ptr<std::vector<Object>>& list) {
    std::erase_if(reports_, [](const auto& report) { return report.expired(); });
    reports_.emplace_back(list);
}

bool ComponentSlots::announce_sweep() {
    const bool any = announced_ < detached_.size();
    while (announced_ < detached_.size()) {
        announce(detached_[announced_++]);
    }
    return any;
}

void ComponentSlots::sweep() {
    const std::size_t count = announced_;
    for (std::size_t left = count; left > 0; --left) {
        const auto outer = std::exchange(going_component, storage(detached_[left - 1]));
        destroy(detached_[left - 1]);
        going_component = outer;
        vacant_.push_back(detached_[left - 1]);
    }
    detached_.erase(detached_.begin(), detached_.begin() + static_cast<std::ptrdiff_t>(count));
    announced_ -= count;

    // Only once a third are gaps, so that a removal costs the same however many there are.
    if (order_.size() > size_ + size_ / 2) {
        const auto is_gap = [this](const Attachment& attachment) { return !owner_of(attachment); };
        std::erase_if(order_, is_gap);
        std::erase_if(lent_, is_gap);
    }
}

}  // namespace xgame::detail
