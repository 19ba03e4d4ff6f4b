#pragma once

#include <xcore/input/button.hpp>

#include <optional>
#include <string>

namespace xeditor {

/// A key with its modifiers.
struct Shortcut {
    xcore::Key key = xcore::Key::a;
    bool control = false;  ///< Control, or Command on a Mac.
    bool shift = false;
    bool alt = false;

    friend bool operator==(const Shortcut&, const Shortcut&) = default;
};

/// Reads a text such as "Ctrl+Shift+S" or "alt + [". It gives nothing for any other text.
[[nodiscard]] std::optional<Shortcut> parse_shortcut(std::string_view text);
[[nodiscard]] std::string to_string(const Shortcut& shortcut);
/// Returns the key with the modifiers that ImGui sees in this frame.
[[nodiscard]] Shortcut with_modifiers(xcore::Key key);

}  // namespace xeditor
