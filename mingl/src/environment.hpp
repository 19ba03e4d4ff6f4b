#pragma once

#include <optional>
#include <string_view>

namespace mingl::detail {

/// Empty if the variable is not set.
[[nodiscard]] std::string_view environment_text(const char* name);
/// Whether it is set to anything but 0, false, no or off.
[[nodiscard]] bool environment_switch(const char* name);
/// Throws if it is set to anything but a whole number from 0 on.
[[nodiscard]] std::optional<int> environment_number(const char* name);

[[noreturn]] void reject_variable(const char* name, std::string_view expected);

}  // namespace mingl::detail
