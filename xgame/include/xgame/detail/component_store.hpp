#pragma once

#include <xgame/object.hpp>

#include <deque>
#include <optional>
#include <span>

// How `Objects` keeps components. Nothing here is part of the API.

namespace xgame::detail {

/// Its address tells types apart. It is not const, so that no linker merges two.
template <typename T>
inline char type_tag = 0;

/// Which object has which slot, for one type of component.
class ComponentSlots {
public:
    static constexpr std::uint32_t no_slot = UINT32_MAX;

    explicit ComponentSlots(const char* type) : type_(type) {}
    ComponentSlots(const ComponentSlots&) = delete;
    ComponentSlots& operator=(const ComponentSlots&) = delete;
    virtual ~ComponentSlots() = default;

    [[nodiscard]] const char* type() const { return type_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::uint32_t slot_of(Object object) const;

    /// Takes the component from its object, if it has one, and leaves it whole until `sweep`.
    void detach(Object object);
    /// Tells what was detached that it will be destroyed, and returns whether any was new.
    bool announce_sweep();
    /// Destroys what has been told so.
    void sweep();

    /// Calls `visit(owner, slot)` for those that are attached both now and when their turn comes.
    template <typename Visit>
    void each(const Visit& visit) const {
        const std::uint64_t newest = attachments_;
        const std::size_t count = slots_.size();
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            const Slot entry = slots_[slot];
            if (entry.owner && entry.attachment <= newest) {
                visit(entry.owner, slot);
            }
        }
    }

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
    };

    const char* type_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> slot_by_index_;
    std::vector<std::uint32_t> vacant_;
    std::vector<std::uint32_t> detached_;
    std::size_t announced_ = 0;  // The first of `detached_`.
    std::uint64_t attachments_ = 0;
    std::size_t size_ = 0;
};

template <typename Component>
class ComponentStore final : public ComponentSlots {
public:
    ComponentStore() : ComponentSlots(&type_tag<Component>) {}

    Component& add(Object object, Component&& component) {
        const std::uint32_t slot = vacancy();
        while (values_.size() <= slot) {
            values_.emplace_back();
        }
        Component& added = values_[slot].emplace(std::move(component));
        attach(object);
        return added;
    }

    [[nodiscard]] Component* at(std::uint32_t slot) {
        if (slot == no_slot) {
            return nullptr;
        }
        std::optional<Component>& value = values_[slot];
        return value ? &*value : nullptr;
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
