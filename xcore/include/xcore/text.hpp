#pragma once

#include <optional>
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

/// Reads all of `text` as a whole number such as `-12`. The result is empty if the text holds
/// anything else, even a blank or a leading `+`, or if the number does not fit.
[[nodiscard]] std::optional<int> parse_int(std::string_view text);

/// Reads all of `text` as the nearest float to a number such as `-12`, `.5` or `1.5e+3`, whatever
/// the locale. The result is empty if the text holds anything else, even a blank, a leading `+`,
/// `inf` or `nan`, or if the number is too large for a float or so small that it would become zero.
[[nodiscard]] std::optional<float> parse_float(std::string_view text);

/// `text` with A to Z in lower case. Other bytes, and so all of UTF-8, stay as they are.
[[nodiscard]] std::string to_lower(std::string_view text);

}  // namespace xcore
