#pragma once

#include <xcore/input/button.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

// The spelling of an action's buttons in a settings file: their names with commas between them, or
// the number of one `Key`, as a game that keeps its keys in `int` settings writes it.

namespace xgame::syntax {

struct Bindings {
    std::vector<xcore::Button> buttons{};
    std::vector<std::string> unknown_names{};
    std::vector<std::string> complaints{};  ///< One for each of those.
};

[[nodiscard]] inline bool is_key_number(std::optional<int> number) {
    return number >= 0 && number <= static_cast<int>(xcore::Key::grave);
}

/// Reads a value without its quotes. The `present` buttons stay if none of its names is known. They
/// also stay beside a key's number, except that a key which is not among them replaces their keys.
[[nodiscard]] Bindings read_bindings(std::string_view text, bool numbers_are_keys,
                                     std::span<const xcore::Button> present);

[[nodiscard]] std::string write_bindings(std::span<const xcore::Button> buttons,
                                         std::span<const std::string> unknown_names);

}  // namespace xgame::syntax
