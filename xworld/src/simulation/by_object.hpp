#pragma once

#include <xgame/object.hpp>

namespace xworld::detail {

/// A `T` for some objects, found by their index. It is kept after an object has died, until the
/// next object with that index asks for one.
template <typename T>
class ByObject {
public:
    [[nodiscard]] const T* find(xgame::Object object) const {
        const bool has_one =
            object && object.index < slots_.size() && slots_[object.index].owner == object;
        return has_one ? &slots_[object.index].value : nullptr;
    }
    [[nodiscard]] T* find(xgame::Object object) {
        return const_cast<T*>(static_cast<const ByObject&>(*this).find(object));
    }

    /// Makes one if there is none, which may move the others. The object must be alive.
    T& operator[](xgame::Object object) {
        if (object.index >= slots_.size()) {
            slots_.resize(std::size_t{object.index} + 1);
        }
        Slot& slot = slots_[object.index];
        if (slot.owner != object) {
            slot = {object, T()};
        }
        return slot.value;
    }

    template <typename Visit>
    void each(const Visit& visit) const {
        for (const Slot& slot : slots_) {
            visit(slot.owner, slot.value);
        }
    }

private:
    struct Slot {
        xgame::Object owner{};
        T value{};
    };

    std::vector<Slot> slots_;
};

}  // namespace xworld::detail
