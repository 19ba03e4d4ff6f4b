#include "text_tools.hpp"

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

namespace xgfx::importing {
namespace {

const utf8proc_uint8_t* utf8_units(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

void append_code_point(std::uint32_t code, std::string& text) {
    std::array<utf8proc_uint8_t, 4> units{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), units.data());
    text.append(units.begin(), units.begin() + length);
}

bool is_valid_utf8(std::string_view text) {
    for (utf8proc_int32_t code = 0; !text.empty();) {
        const auto length = utf8proc_iterate(utf8_units(text), std::ssize(text), &code);
        if (length <= 0) {
            return false;
        }
        text.remove_prefix(length);
    }
    return true;
}

template <typename Unit>
std::string narrowed(xcore::ByteView file, std::endian order) {
    xcore::ByteReader reader(file, "text", order);
    std::string text;
    std::uint32_t high = 0;
    for (std::size_t index = 0; index < file.size() / sizeof(Unit); ++index) {
        const std::uint32_t unit = reader.read<Unit>();
        if (unit >= 0xD800 && unit < 0xDC00) {
            high = unit - 0xD800;
        } else if (unit >= 0xDC00 && unit < 0xE000) {
            append_code_point(0x10000 + (high << 10U) + (unit - 0xDC00), text);
        } else {
            append_code_point(unit, text);
        }
    }
    return text;
}

// Model files start with a byte-order mark or with ASCII, so their first units show the encoding.
template <typename Unit>
bool starts_in_units_of(xcore::ByteView file, std::endian order) {
    if (file.size() < 2 * sizeof(Unit)) {
        return false;
    }
    xcore::ByteReader reader(file, "text", order);
    const auto is_ascii = [](Unit unit) { return unit > 0 && unit < 0x80; };
    const Unit first = reader.read<Unit>();
    return (first == 0xFEFF || is_ascii(first)) && is_ascii(reader.read<Unit>());
}

}  // namespace

std::string_view trim_blanks(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view take_word(std::string_view& rest) {
    rest.remove_prefix(std::ranges::find_if_not(rest, is_blank) - rest.begin());
    const std::string_view word =
        rest.substr(0, std::ranges::find_if(rest, is_blank) - rest.begin());
    rest.remove_prefix(word.size());
    return word;
}

std::string_view take_line(std::string_view& rest) {
    const auto is_end = [](char letter) { return letter == '\n' || letter == '\r'; };
    const std::string_view line = rest.substr(0, std::ranges::find_if(rest, is_end) - rest.begin());
    rest.remove_prefix(line.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
    return line;
}

std::optional<float> to_float(std::string_view word) {
    std::array<char, 96> text{};
    if (word.empty() || word.size() >= text.size()) {
        return std::nullopt;
    }
    std::ranges::replace_copy(word, text.begin(), ',', '.');
    char* end = nullptr;
    const float number = std::strtof(text.data(), &end);
    if (end == text.data() + word.size()) {
        return number;
    }
    // Microsoft's library used to print NaN and infinity as 1.#QNAN, -1.#IND and 1.#INF.
    return word.find("1.#") <= 1 ? std::optional(NAN) : std::nullopt;
}

std::optional<std::int64_t> to_integer(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    std::int64_t number = 0;
    const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number);
    return fault == std::errc() && end == word.data() + word.size() ? std::optional(number)
                                                                    : std::nullopt;
}

float require_float(std::string_view word) {
    const std::optional<float> number = to_float(word);
    if (!number) {
        xcore::reject(in_quotes(word), " is not a number");
    }
    return *number;
}

std::int64_t require_integer(std::string_view word) {
    const std::optional<std::int64_t> number = to_integer(word);
    if (!number) {
        xcore::reject(in_quotes(word), " is not a whole number");
    }
    return *number;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::string shown = as_utf8(text.substr(0, longest));
    std::ranges::replace_if(shown, is_blank, ' ');
    return xcore::concat("'", shown, "'");
}

std::string_view decode_text(xcore::ByteView file, std::string& storage) {
    std::string_view text = xcore::text_of(file);
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        if (starts_in_units_of<std::uint32_t>(file, order)) {
            text = storage = narrowed<std::uint32_t>(file, order);
        } else if (starts_in_units_of<std::uint16_t>(file, order)) {
            text = storage = narrowed<std::uint16_t>(file, order);
        }
    }
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string as_utf8(std::string_view name) {
    if (is_valid_utf8(name)) {
        return std::string(name);
    }
    // Elsewhere, the code page has Unicode's own numbers.
    constexpr std::u16string_view from_128 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
    std::string text;
    for (const char letter : name) {
        const std::uint32_t code = static_cast<unsigned char>(letter);
        append_code_point(code >= 128 && code < 160 ? from_128[code - 128] : code, text);
    }
    return text;
}

std::string folded_name(std::string_view name) {
    const std::string text = as_utf8(name);
    utf8proc_uint8_t* folded = nullptr;
    const auto length = utf8proc_map(
        utf8_units(text), std::ssize(text), &folded,
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, void (*)(void*)> owner(folded, [](void* data) { std::free(data); });
    return length < 0 ? text : std::string(folded, folded + length);
}

std::string ending_of(const std::filesystem::path& path) {
    return xcore::to_lower(xcore::to_utf8(path.extension()));
}

}  // namespace xgfx::importing
