#pragma once

#include <xcore/fields/type.hpp>
#include <xcore/fields/value.hpp>

namespace xcore::detail {

/// People may type a colour, an angle, a rotation, a scale or an infinite number in a form of its
/// own. Returns the plain form of `value` for a field of `type`, if it is in such a one.
[[nodiscard]] std::optional<Value> spelled_out(const Value& value, const Type& type,
                                               FieldHint hint);

/// Returns whether the type is what a `std::map` is stored as.
[[nodiscard]] bool is_list_of_pairs(const Type& type);

}  // namespace xcore::detail
