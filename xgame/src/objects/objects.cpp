#include <xgame/objects.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>

#include <utility>

namespace xgame {

void describe(xcore::FieldTable<Object>& table) {
    table.name("object").type().kind = xcore::TypeKind::reference;
}

Objects::Objects() {
    const auto name_of = [this](xcore::AnyHandle handle) {
        return xcore::Value(id_of({handle.index, handle.generation}));
    };
    const auto handle_of = [this](const xcore::Value& id) {
        const Object object = with_id(id.as_unsigned());
        return object ? xcore::AnyHandle{object.index, object.generation}
                      : xcore::AnyHandle{UINT32_MAX, 1};
    };
    references_ = std::make_unique<xcore::References>(xcore::References{name_of, handle_of});
}

// Components go while all else is whole, since their destructors may call back.
Objects::~Objects() {
    clear();
}

void Objects::clear() {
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

detail::ComponentSlots& Objects::add_store(std::size_t number,
                                           std::unique_ptr<detail::ComponentSlots> store) {
    store_by_number_.resize(std::max(store_by_number_.size(), number + 1));
    store_by_number_[number] = stores_.emplace_back(std::move(store)).get();
    return *stores_.back();
}

Object Objects::first_in(const detail::ComponentSlots* store) {
    if (store != nullptr) {
        for (const auto& attachment : store->attached_after(0)) {
            if (const Object owner = store->owner_of(attachment)) {
                return owner;
            }
        }
    }
    return {};
}

void Objects::throw_missing(Object object) const {
    try {
        handles_.check(object, "game object");
    } catch (const xcore::Error& error) {
        throw MissingComponent(error, object);
    }
    throw MissingComponent(
        {xcore::ErrorCode::not_found, "the game object has no component of that type"}, object);
}

Subscription Objects::catch_errors(Catcher catcher) {
    check_handler(static_cast<bool>(catcher));
    auto kept = std::make_shared<const Catcher>(std::move(catcher));
    catcher_ = kept;
    return kept;
}

inline void Objects::call(const Handler& handler, Object self, std::uint32_t slot,
                          const void* message) {
    try {
        handler.call(self, slot, message);
    } catch (const std::exception& error) {
        const auto catcher = catcher_.lock();
        if (!catcher || !(*catcher)(self, error)) {
            throw;
        }
    }
}

void Objects::check_handler(bool is_callable) {
    if (!is_callable) {
        xcore::reject("a message handler is empty");
    }
}

bool Objects::deliver(Object object, std::size_t type, const void* message) {
    const Visiting visiting(*this);
    bool taken = false;
    if (const auto found = handlers_.find(type); found != handlers_.end()) {
        const std::deque<Handler>& handlers = found->second;
        // NOLINTNEXTLINE(modernize-loop-convert): a handler can add another.
        for (std::size_t index = 0, count = handlers.size(); index < count; ++index) {
            const std::uint32_t slot = handlers[index].components->slot_of(object);
            if (slot != detail::ComponentSlots::no_slot) {
                call(handlers[index], object, slot, message);
                taken = true;
            }
        }
    }
    if (object) {
        tell_listeners(object, type, message);
    }
    return taken;
}

void Objects::deliver_to_all(std::size_t type, const void* message) {
    const Visiting visiting(*this);
    if (const auto found = handlers_.find(type); found != handlers_.end()) {
        const std::deque<Handler>& handlers = found->second;
        // NOLINTNEXTLINE(modernize-loop-convert): a handler can add another.
        for (std::size_t index = 0, count = handlers.size(); index < count; ++index) {
            const Handler& handler = handlers[index];
            handler.components->each(
                [&](Object object, std::uint32_t slot) { call(handler, object, slot, message); });
        }
    }
    tell_listeners({}, type, message);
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
    forget_dead_ids();
}

}  // namespace xgame
