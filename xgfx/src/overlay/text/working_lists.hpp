#pragma once

namespace xgfx::detail {

/// Gives lists room for a short paragraph, so that a score which gains a digit allocates nothing.
void reserve_working_lists(auto&... lists) {
    (lists.reserve(256), ...);
}

}  // namespace xgfx::detail
