#pragma once

#include <xgame/object.hpp>

#include <xcore/detail/type_key.hpp>

#include <deque>
#include <memory>
#include <optional>
#include <span>

// How `Objects` keeps components. Nothing here is part of the API.

namespace xcore {
struct Type;
}

namespace xgame::detail {

/// A small number for each type of component or message, by which it is looked up.
template <typename T>
[[nodiscard]] std::size_t type_number() {
    return xcore::detail::type_key<T>().number();
}

/// Which object has which slot, for one type of component.
class ComponentSlots {
public:
    static constexpr std::uint32_t no_slot = UINT32_MAX;

    /// One adding of a component to an object. They are numbered from 1.
    struct Attachment {
        std::uint64_t number = 0;
        std::uint32_t slot = 0;
    };

    ComponentSlots() = default;
    ComponentSlots(const ComponentSlots&) = delete;
    ComponentSlots& operator=(const ComponentSlots&) = delete;
    virtual ~ComponentSlots() = default;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::uint32_t slot_of(Object object) const {
        const std::uint32_t slot =
            object.index < slot_by_index_.size() ? slot_by_index_[object.index] : no_slot;
        return slot != no_slot && slots_[slot].owner == object ? slot : no_slot;
    }
    /// Returns 0 if the object has none.
    [[nodiscard]] std::uint64_t attachment_of(Object object) const {
        const std::uint32_t slot = slot_of(object);
        return slot != no_slot ? slots_[slot].attachment : 0;
    }
    /// Null if that component has been detached.
    [[nodiscard]] Object owner_of(const Attachment& attachment) const {
        const Slot& entry = slots_[attachment.slot];
        return entry.attachment == attachment.number ? entry.owner : Object{};
    }

    /// Takes the component from its object, if it has one, and leaves it whole until `sweep`.
    void detach(Object object);
    /// Tells what was detached that it will be destroyed, and returns whether any was new.
    bool announce_sweep();
    /// Destroys what has been told so.
    void sweep();

    /// Calls `visit(owner, slot)`, oldest first, for those that are attached both now and when
    /// their turn comes.
    template <typename Visit>
    void each(const Visit& visit) const {
        // NOLINTNEXTLINE(modernize-loop-convert): the visit can attach another.
        for (std::size_t index = 0, count = order_.size(); index < count; ++index) {
            const Attachment attachment = order_[index];
            if (const Object owner = owner_of(attachment)) {
                visit(owner, attachment.slot);
            }
        }
    }

    /// Notes that the game has a reference through which it may change the component at any time.
    void lend(std::uint32_t slot) {
        if (slot != no_slot && !slots_[slot].is_lent) {
            slots_[slot].is_lent = true;
            lent_.push_back({slots_[slot].attachment, slot});
        }
    }
    /// Both lists may hold some that have been detached.
    [[nodiscard]] std::span<const Attachment> lent() const { return lent_; }
    [[nodiscard]] std::span<const Attachment> attached_after(std::uint64_t number) const;
    /// For as long as the list lives, each object that loses its component is appended to it.
    void report_detached(const std::shared_ptr<std::vector<Object>>& list);

    [[nodiscard]] virtual void* address(std::uint32_t slot) = 0;
    virtual void add_moved(Object object, void* component) = 0;
    [[nodiscard]] virtual std::string_view cpp_name() const = 0;

    const xcore::Type* type = nullptr;  ///< Set for a named type.
    bool is_transient = false;

protected:
    /// The slot that `attach` will fill.
    [[nodiscard]] std::uint32_t vacancy();
    void attach(Object object);
    virtual void announce(std::uint32_t slot) = 0;
    [[nodiscard]] virtual std::span<const std::byte> storage(std::uint32_t slot) const = 0;
    virtual void destroy(std::uint32_t slot) = 0;

private:
    struct Slot {
        Object owner{};
        std::uint64_t attachment = 0;
        bool is_lent = false;
    };

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> slot_by_index_;
    std::vector<Attachment> order_;
    std::vector<Attachment> lent_;
    std::vector<std::uint32_t> vacant_;
    std::vector<std::uint32_t> detached_;
    std::vector<std::weak_ptr<std::vector<Object>>> reports_;
    std::size_t announced_ = 0;  // The first of `detached_`.
    std::uint64_t attachments_ = 0;
    std::size_t size_ = 0;
};

template <typename Component>
class ComponentStore final : public ComponentSlots {
public:
    /// Returns the slot.
    std::uint32_t add(Object object, Component&& component) {
        const std::uint32_t slot = vacancy();
        while (values_.size() <= slot) {
            values_.emplace_back();
        }
        values_[slot].emplace(std::move(component));
        attach(object);
        return slot;
    }

    [[nodiscard]] Component* at(std::uint32_t slot) {
        if (slot == no_slot) {
            return nullptr;
        }
        std::optional<Component>& value = values_[slot];
        return value ? &*value : nullptr;
    }

    /// As `at`, for a caller that may change the component unless `Wanted` is const.
    template <typename Wanted>
    [[nodiscard]] Wanted* give(std::uint32_t slot) {
        if constexpr (!std::is_const_v<Wanted>) {
            lend(slot);
        }
        return at(slot);
    }

    [[nodiscard]] void* address(std::uint32_t slot) override { return at(slot); }
    void add_moved(Object object, void* component) override {
        add(object, std::move(*static_cast<Component*>(component)));
    }
    [[nodiscard]] std::string_view cpp_name() const override {
        return xcore::detail::type_key<Component>().name();
    }

private:
    void announce([[maybe_unused]] std::uint32_t slot) override {
        if constexpr (requires(Component& component) { before_component_goes(component); }) {
            if (Component* component = at(slot)) {
                before_component_goes(*component);
            }
        }
    }
    [[nodiscard]] std::span<const std::byte> storage(std::uint32_t slot) const override {
        return std::as_bytes(std::span(&values_[slot], 1));
    }
    void destroy(std::uint32_t slot) override { values_[slot].reset(); }

    std::deque<std::optional<Component>> values_;  // A deque never moves what it holds.
};

}  // namespace xgame::detail
