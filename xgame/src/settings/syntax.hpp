#pragma once

#include <string>
#include <string_view>

// The spelling of a settings file. Whatever reads throws an `Error` that says what is wrong.

namespace xgame::syntax {

/// The parts of one line, as views of it. One that sets nothing has no name.
struct Line {
    std::string_view name{};
    std::string_view value{};  ///< With its quotes, and without a comment.
};

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string unquoted(std::string_view text);
[[nodiscard]] bool is_name(std::string_view text);
[[nodiscard]] Line split(std::string_view line);

void read(std::string_view text, bool& value);
void read(std::string_view text, int& value);
void read(std::string_view text, float& value);
void read(std::string_view text, std::string& value);

[[nodiscard]] std::string write(bool value);
[[nodiscard]] std::string write(int value);
[[nodiscard]] std::string write(float value);
[[nodiscard]] std::string write(const std::string& value);

/// A written value as it must stand where `old` did, with `rest` of the file after it.
[[nodiscard]] std::string in_place_of(std::string_view old, std::string value,
                                      std::string_view rest);

}  // namespace xgame::syntax
