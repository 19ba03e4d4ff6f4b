#include <xcore/text.hpp>

#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

namespace xcore {

void detail::append_number(std::string& text, double number) {
    std::array<char, 32> digits{};
    const auto result = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                      std::chars_format::general, 6);
    text.append(digits.data(), result.ptr);
}

std::optional<int> parse_int(std::string_view text) {
    int number = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number);
    return result.ec == std::errc{} && result.ptr == end ? std::optional(number) : std::nullopt;
}

// `from_chars` for floats is missing on macOS before 26 and in Emscripten, and `strtof` follows the
// game's locale. That leaves a stream, on whose edge cases the standard libraries differ.
std::optional<float> parse_float(std::string_view text) {
    // Some streams would read hexadecimal, `inf` and `nan`.
    if (text.starts_with('+') ||
        text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) {
        return std::nullopt;
    }
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    float number = 0.0F;
    stream >> number;

    // libc++ fails on a subnormal number that it has read well, and libstdc++ lets an underflow to
    // zero pass.
    const bool is_subnormal = number != 0.0F && std::abs(number) <= FLT_MIN;
    const bool underflows =
        number == 0.0F && text.find_first_of("123456789") < text.find_first_of("eE");
    if (!stream.eof() || (stream.fail() && !is_subnormal) || underflows) {
        return std::nullopt;
    }
    return number;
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
