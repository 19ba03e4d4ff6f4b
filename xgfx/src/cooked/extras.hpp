#pragma once

#include <xgfx/model.hpp>

#include <xcore/fields/value.hpp>

namespace xgfx::detail {

[[nodiscard]] inline xcore::Value value_of(const Extras& extras) {
    xcore::Value::Map members;
    for (const auto& [name, extra] : extras) {
        members.push_back(
            {name, std::visit([](const auto& held) { return xcore::Value(held); }, extra)});
    }
    return members;
}

/// Throws unless `value` is a map of booleans, numbers and texts.
[[nodiscard]] inline Extras extras_of(const xcore::Value& value) {
    Extras extras;
    for (const auto& [name, extra] : value.as_map()) {
        if (extra.is_bool()) {
            extras.emplace(name, extra.as_bool());
        } else if (extra.is_text()) {
            extras.emplace(name, extra.as_text());
        } else {
            extras.emplace(name, extra.as_number());
        }
    }
    return extras;
}

}  // namespace xgfx::detail
