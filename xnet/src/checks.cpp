#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>
#include <xnet/checks.hpp>

#include <cmath>

namespace xnet {
namespace {

constexpr char32_t not_a_character = 0xFFFFFFFF;

// Takes one character of UTF-8 from the front, or one byte if there is no valid one.
char32_t take_character(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    text.remove_prefix(1);
    if (length == 0) {
        return first;
    }
    if (length == 1 || length > 4 || text.size() < length - 1) {
        return not_a_character;
    }
    char32_t character = first & (0x7FU >> length);
    for (const char next : text.substr(0, length - 1)) {
        if ((next & 0xC0) != 0x80) {
            return not_a_character;
        }
        character = (character << 6U) | (next & 0x3FU);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
    const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < least[length - 2] || character > 0x10FFFF || is_surrogate) {
        return not_a_character;
    }
    text.remove_prefix(length - 1);
    return character;
}

bool is_line_or_tab(char32_t character) {
    return character == '\n' || character == '\r' || character == '\t' || character == 0x2028 ||
           character == 0x2029;
}

bool is_printable(char32_t character) {
    const bool is_control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool is_override = character == 0x202D || character == 0x202E;
    return character != not_a_character && !is_control && !is_override &&
           !is_line_or_tab(character);
}

std::string cleaned(std::string_view text, std::size_t max_size, bool allow_lines) {
    std::string result;
    while (!text.empty()) {
        std::string_view piece = text;
        const char32_t character = take_character(text);
        piece.remove_suffix(text.size());
        if (!is_printable(character) && !(allow_lines && is_line_or_tab(character))) {
            piece = is_line_or_tab(character) ? " " : "\xEF\xBF\xBD";
        }
        if (result.size() + piece.size() > max_size) {
            break;
        }
        result += piece;
    }
    return result;
}

struct Cleaner {
    void clean(std::string& text, bool is_prose) {
        if (!is_text(text, allow_lines && is_prose)) {
            text = cleaned(text, SIZE_MAX, allow_lines && is_prose);
            has_changed = true;
        }
    }

    void clean(xcore::Value& value) {
        if (value.is_text() && !is_text(value.as_text(), allow_lines)) {
            value = cleaned(value.as_text(), SIZE_MAX, allow_lines);
            has_changed = true;
        } else if (value.is_list()) {
            for (xcore::Value& item : value.as_list()) {
                clean(item);
            }
        } else if (value.is_map()) {
            for (xcore::Value::Member& member : value.as_map()) {
                clean(member.name, false);
                clean(member.value);
            }
        }
    }

    bool allow_lines;
    bool has_changed = false;
};

void check_finite(double number) {
    if (!std::isfinite(number)) {
        xcore::fail(xcore::ErrorCode::bad_data, "a number is not finite");
    }
}

void check_text(std::string_view text, bool allow_lines) {
    if (!is_text(text, allow_lines)) {
        xcore::fail(xcore::ErrorCode::bad_data, "the string \"", to_text(text, 40),
                    "\" has a control character or is not UTF-8");
    }
}

void check_value(const xcore::Value& value, bool allow_lines) {
    if (value.is_number()) {
        check_finite(value.as_number());
    } else if (value.is_text()) {
        check_text(value.as_text(), allow_lines);
    } else if (value.is_list()) {
        for (const xcore::Value& item : value.as_list()) {
            check_value(item, allow_lines);
        }
    } else if (value.is_map()) {
        for (const xcore::Value::Member& member : value.as_map()) {
            check_text(member.name, false);
            check_value(member.value, allow_lines);
        }
    }
}

}  // namespace

bool is_text(std::string_view text, bool allow_lines) {
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (!is_printable(character) && !(allow_lines && is_line_or_tab(character))) {
            return false;
        }
    }
    return true;
}

std::string to_text(std::string_view text, std::size_t max_size) {
    return cleaned(text, max_size, false);
}

bool clean_texts(xcore::AnyRef message, bool allow_lines) {
    Cleaner cleaner{allow_lines};
    xcore::visit_fields(message,
                        [&cleaner](xcore::AnyRef part, const xcore::FieldOptions& /*options*/) {
                            if (part.type->kind == xcore::TypeKind::text) {
                                cleaner.clean(*static_cast<std::string*>(part.data), true);
                            } else if (part.type->kind == xcore::TypeKind::value) {
                                cleaner.clean(*static_cast<xcore::Value*>(part.data));
                            }
                        });
    return cleaner.has_changed;
}

void check_message(xcore::AnyRef message, bool allow_lines) {
    xcore::visit_fields(
        message, [allow_lines](xcore::AnyRef part, const xcore::FieldOptions& /*options*/) {
            if (part.type->kind == xcore::TypeKind::real) {
                check_finite(part.type->size == sizeof(float) ? *static_cast<float*>(part.data)
                                                              : *static_cast<double*>(part.data));
            } else if (part.type->kind == xcore::TypeKind::text) {
                check_text(*static_cast<std::string*>(part.data), allow_lines);
            } else if (part.type->kind == xcore::TypeKind::value) {
                check_value(*static_cast<xcore::Value*>(part.data), allow_lines);
            }
        });
}

}  // namespace xnet
