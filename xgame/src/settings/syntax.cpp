#include "settings/syntax.hpp"

#include <xcore/error.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace xgame::syntax {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::size_t nowhere = std::string_view::npos;

template <typename... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
    xcore::fail(xcore::ErrorCode::bad_data, parts...);
}

// A doubled quote stands for one.
std::string_view quoted_value(std::string_view rest) {
    std::size_t end = rest.find('"', 1);
    while (end != nowhere && rest.substr(end).starts_with("\"\"")) {
        end = rest.find('"', end + 2);
    }
    if (end == nowhere) {
        refuse("the quote is not closed");
    }
    const std::string_view after = trimmed(rest.substr(end + 1));
    if (!after.empty() && !after.starts_with('#')) {
        refuse("there is more after the closing quote");
    }
    return rest.substr(0, end + 1);
}

// Only a # that stands alone starts a comment, so that #ff8800 and C# are values.
std::string_view bare_value(std::string_view rest) {
    const auto is_gap = [&](std::size_t index) {
        return index >= rest.size() || blanks.find(rest[index]) != nowhere;
    };
    for (std::size_t mark = rest.find('#'); mark != nowhere; mark = rest.find('#', mark + 1)) {
        if ((mark == 0 || is_gap(mark - 1)) && is_gap(mark + 1)) {
            return trimmed(rest.substr(0, mark));
        }
    }
    return rest;
}

// Enough to tell UTF-8 from the 8-bit code pages.
bool is_utf8(std::string_view text) {
    int awaited = 0;
    for (const char character : text) {
        const int ones = std::countl_one(static_cast<unsigned char>(character));
        if ((ones == 1) != (awaited > 0) || ones > 4) {
            return false;
        }
        awaited = ones == 1 ? awaited - 1 : std::max(ones - 1, 0);
    }
    return awaited == 0;
}

std::string_view without_plus(std::string_view number) {
    return number.substr(number.starts_with('+') && !number.starts_with("+-") ? 1 : 0);
}

}  // namespace

// No-break spaces go too: they come with text copied from a web page, and cannot be seen.
std::string_view trimmed(std::string_view text) {
    for (std::size_t before = nowhere; text.size() != before;) {
        before = text.size();
        for (const std::string_view blank : {" ", "\t", "\xC2\xA0"}) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

std::string unquoted(std::string_view text) {
    if (!text.starts_with('"')) {
        return std::string(text);
    }
    std::string plain;
    for (std::size_t index = 1; index + 1 < text.size(); index += text[index] == '"' ? 2 : 1) {
        plain += text[index];
    }
    return plain;
}

bool is_name(std::string_view text) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_.-";
    return !text.empty() && xcore::to_lower(text).find_first_not_of(allowed) == nowhere;
}

Line split(std::string_view line) {
    if (line.find('\0') != nowhere) {
        refuse("this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    }
    line = trimmed(line);
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) {
        return {};
    }
    const std::size_t equals = line.find('=');
    const std::string_view name = trimmed(line.substr(0, equals));
    if (equals == nowhere || !is_name(name)) {
        refuse("expected 'name = value', not '", line.substr(0, 60), "'");
    }
    const std::string_view rest = trimmed(line.substr(equals + 1));
    return {name, rest.starts_with('"') ? quoted_value(rest) : bare_value(rest)};
}

void read(std::string_view text, bool& value) {
    const std::string word = xcore::to_lower(unquoted(text));
    value = word == "true" || word == "yes" || word == "on" || word == "1";
    if (!value && word != "false" && word != "no" && word != "off" && word != "0") {
        refuse("expected true or false, not '", text, "'");
    }
}

void read(std::string_view text, int& value) {
    const std::optional<int> parsed = xcore::parse_int(without_plus(unquoted(text)));
    if (!parsed) {
        refuse("expected a whole number of 32 bits, not '", text, "'");
    }
    value = *parsed;
}

void read(std::string_view text, float& value) {
    std::string number = unquoted(text);
    const std::size_t comma = number.find(',');
    if (comma != nowhere) {
        number[comma] = '.';
    }
    const std::optional<float> parsed = xcore::parse_float(without_plus(number));
    if (!parsed) {
        refuse("expected a number, not '", text, "'");
    }
    value = *parsed;
    if (comma != nowhere && number.size() - comma == 4 && std::abs(value) >= 1.0F &&
        std::abs(value) < 1000.0F) {
        refuse("the comma in '", text, "' may mark decimals or thousands; use a point or nothing");
    }
}

void read(std::string_view text, std::string& value) {
    if (text.find_first_of(std::string_view("\r\n\0", 3)) != nowhere || !is_utf8(text)) {
        refuse("expected one line of text in UTF-8");
    }
    value = unquoted(text);
}

std::string write(bool value) {
    return value ? "true" : "false";
}

std::string write(int value) {
    return std::to_string(value);
}

std::string write(float value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string write(const std::string& value) {
    if (!value.empty() && trimmed(value) == value && value.find_first_of("\"#") == nowhere) {
        return value;
    }
    std::string text = "\"";
    for (const char character : value) {
        text.append(character == '"' ? 2 : 1, character);
    }
    return text + '"';
}

// After a quote, any # starts a comment. Without the quotes, "#note" would join the value.
std::string in_place_of(std::string_view old, std::string value, std::string_view rest) {
    const std::string_view tail = rest.substr(0, rest.find_first_of("\r\n"));
    if (old.starts_with('"') && !value.starts_with('"') && tail.find('#') != nowhere) {
        value = '"' + value + '"';
    }
    return tail.starts_with('#') ? value + " " : value;
}

}  // namespace xgame::syntax
