#pragma once

#include <xgame/object.hpp>

#include <unordered_map>

namespace xworld::detail {

struct ObjectHash {
    std::size_t operator()(xgame::Object object) const noexcept { return object.index; }
};

/// Its values stay at one address. A dead object may be in it beside the heir of its index.
template <typename Value>
using ObjectMap = std::unordered_map<xgame::Object, Value, ObjectHash>;

}  // namespace xworld::detail
