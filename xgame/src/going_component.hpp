#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace xgame::detail {

/// The bytes of the component that `Objects` is destroying on this thread, if there is one.
inline thread_local std::span<const std::byte> going_component;

/// A component's destructor can rely on nothing outside it, since its siblings may have gone first.
[[nodiscard]] inline bool may_have_gone(const void* thing) {
    const std::less<const void*> before;
    return !going_component.empty() &&
           (before(thing, going_component.data()) ||
            !before(thing, going_component.data() + going_component.size()));
}

}  // namespace xgame::detail
