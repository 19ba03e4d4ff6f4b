#pragma once

// Words, numbers and encodings, for the readers of text formats.

#include <xcore/bytes.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace xgfx::importing {

/// Whether it is a space or a control character.
[[nodiscard]] inline bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

[[nodiscard]] std::string_view trim_blanks(std::string_view text);
/// Removes the next word from `rest` and returns it. It is empty if there are no more.
std::string_view take_word(std::string_view& rest);
/// Removes the next line from `rest` and returns it without its LF, CRLF or CR.
std::string_view take_line(std::string_view& rest);

/// Reads a whole word as a number, which may have a decimal comma and may be NaN or infinite.
/// The thread must have a `CLocale`.
[[nodiscard]] std::optional<float> to_float(std::string_view word);
[[nodiscard]] std::optional<std::int64_t> to_integer(std::string_view word);
/// As those above, but these throw an `Error` that shows the word.
[[nodiscard]] float require_float(std::string_view word);
[[nodiscard]] std::int64_t require_integer(std::string_view word);
/// The start of a text from a file, in quotes, for a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// A file's text without its byte-order mark. UTF-16 and UTF-32 are made UTF-8 in `storage`.
[[nodiscard]] std::string_view decode_text(xcore::ByteView file, std::string& storage);
/// A name as it is if that is UTF-8. Otherwise it is taken for Windows-1252, and converted.
[[nodiscard]] std::string as_utf8(std::string_view name);
/// The same text for all names that differ only in letter case, in how accents are composed, or in
/// variants of one character, such as a no-break space.
[[nodiscard]] std::string folded_name(std::string_view name);
/// A file name's ending in lower case, with its dot.
[[nodiscard]] std::string ending_of(const std::filesystem::path& path);

}  // namespace xgfx::importing
