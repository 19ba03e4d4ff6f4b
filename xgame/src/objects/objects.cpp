#include <xgame/objects.hpp>

#include <xcore/error.hpp>

#include "going_component.hpp"

#include <utility>

namespace xgame {
namespace detail {

std::uint32_t ComponentSlots::slot_of(Object object) const {
    const std::uint32_t slot =
        object.index < slot_by_index_.size() ? slot_by_index_[object.index] : no_slot;
    return slot != no_slot && slots_[slot].owner == object ? slot : no_slot;
}

std::uint32_t ComponentSlots::vacancy() {
    if (vacant_.empty()) {
        slots_.emplace_back();
        // So that killing allocates nothing.
        vacant_.reserve(slots_.capacity());
        detached_.reserve(slots_.capacity());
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
    slot_by_index_[object.index] = slot;
    ++size_;
}

void ComponentSlots::detach(Object object) {
    const std::uint32_t slot = slot_of(object);
    if (slot != no_slot) {
        slots_[slot].owner = {};
        slot_by_index_[object.index] = no_slot;
        detached_.push_back(slot);
        --size_;
    }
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
}

}  // namespace detail

// Components go while all else is whole, since their destructors may call back.
Objects::~Objects() {
    do {
        for (std::uint32_t index = 0; index < handles_.index_count(); ++index) {
            kill(handles_.at(index));
        }
        sweep();
    } while (size() > 0);
}

void Objects::kill(Object object) {
    if (alive(object)) {
        for (const auto& store : stores_) {
            store->detach(object);
        }
        handles_.release(object);
    }
}

void Objects::tick(const Tick& tick) {
    broadcast(tick);
    sweep();
}

void Objects::frame(const Frame& frame) {
    broadcast(frame);
    sweep();
}

detail::ComponentSlots* Objects::find_slots(const char* type) const {
    for (const auto& store : stores_) {
        if (store->type() == type) {
            return store.get();
        }
    }
    return nullptr;
}

void Objects::throw_missing(Object object) const {
    handles_.check(object, "game object");
    xcore::fail(xcore::ErrorCode::not_found, "the game object has no component of that type");
}

void Objects::check_handler(bool is_callable) {
    if (!is_callable) {
        xcore::reject("a message handler is empty");
    }
}

bool Objects::deliver(Object object, const char* type, const void* message) {
    const Visiting visiting(*this);
    bool taken = false;
    const std::size_t count = handlers_.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Handler& handler = handlers_[index];
        if (handler.message_type != type) {
            continue;
        }
        const std::uint32_t slot = handler.components->slot_of(object);
        if (slot != detail::ComponentSlots::no_slot) {
            handler.call(object, slot, message);
            taken = true;
        }
    }
    return taken;
}

void Objects::deliver_to_all(const char* type, const void* message) {
    const Visiting visiting(*this);
    const std::size_t count = handlers_.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Handler& handler = handlers_[index];
        if (handler.message_type == type) {
            handler.components->each(
                [&](Object object, std::uint32_t slot) { handler.call(object, slot, message); });
        }
    }
}

// A destructor may kill more objects, and add types of component.
void Objects::sweep() {
    if (visits_ > 0) {
        return;
    }
    const Visiting visiting(*this);
    for (bool any = true; std::exchange(any, false);) {
        for (std::size_t index = 0; index < stores_.size();) {
            const bool found = stores_[index]->announce_sweep();
            any = any || found;
            index = found ? 0 : index + 1;
        }
        // NOLINTNEXTLINE(modernize-loop-convert): a component's destructor can add a store.
        for (std::size_t index = 0, count = stores_.size(); index < count; ++index) {
            stores_[index]->sweep();
        }
    }
}

}  // namespace xgame
