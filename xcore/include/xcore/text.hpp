#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace xcore {

namespace detail {
void append_number(std::string& text, double number);
}

/// Joins strings, characters and numbers. Numbers have six digits and ignore the locale.
template <typename... Parts>
[[nodiscard]] std::string concat(const Parts&... parts) {
    std::string text;
    const auto append = [&text]<typename Part>(const Part& part) {
        if constexpr (std::is_floating_point_v<Part>) {
            detail::append_number(text, part);
        } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
            text += std::to_string(part);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

/// `text` with A to Z in lower case. Other bytes, and so all of UTF-8, stay as they are.
[[nodiscard]] std::string to_lower(std::string_view text);

}  // namespace xcore
