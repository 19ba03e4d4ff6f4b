#include <xcore/text.hpp>

#include <array>
#include <charconv>

namespace xcore {

void detail::append_number(std::string& text, double number) {
    std::array<char, 32> digits{};
    const auto result = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                      std::chars_format::general, 6);
    text.append(digits.data(), result.ptr);
}

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

}  // namespace xcore
