#include "window/shortcut.hpp"

#include <xcore/error.hpp>

#include <imgui.h>

namespace xeditor {
namespace {

// What is printed on the keys from `Key::apostrophe` on.
constexpr std::string_view punctuation_keys = "',-./;=[\\]`";

std::optional<xcore::Key> key_called(const std::string& name) {
    const auto after = [](xcore::Key first, auto count) {
        return static_cast<xcore::Key>(static_cast<int>(first) + static_cast<int>(count));
    };
    if (name.size() == 1 && name[0] >= '0' && name[0] <= '9') {
        return after(xcore::Key::digit0, name[0] - '0');
    }
    if (name.size() == 1 && punctuation_keys.find(name) != std::string_view::npos) {
        return after(xcore::Key::apostrophe, punctuation_keys.find(name));
    }
    try {
        return name.empty() ? std::nullopt : xcore::parse_button(name).key();
    } catch (const xcore::Error&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<Shortcut> parse_shortcut(std::string_view text) {
    std::string rest = xcore::to_lower(text);
    std::erase(rest, ' ');
    Shortcut shortcut;
    for (std::size_t plus = rest.find('+'); plus != std::string::npos; plus = rest.find('+')) {
        const std::string word = rest.substr(0, plus);
        rest.erase(0, plus + 1);
        if (word == "ctrl" || word == "control" || word == "cmd") {
            shortcut.control = true;
        } else if (word == "shift") {
            shortcut.shift = true;
        } else if (word == "alt") {
            shortcut.alt = true;
        } else {
            return std::nullopt;
        }
    }
    const std::optional<xcore::Key> key = key_called(rest);
    if (!key || (*key >= xcore::Key::left_shift && *key <= xcore::Key::right_super)) {
        return std::nullopt;
    }
    shortcut.key = *key;
    return shortcut;
}

std::string to_string(const Shortcut& shortcut) {
    std::string_view name = xcore::to_string(shortcut.key);
    if (shortcut.key >= xcore::Key::apostrophe) {
        name = punctuation_keys.substr(static_cast<std::size_t>(shortcut.key) -
                                           static_cast<std::size_t>(xcore::Key::apostrophe),
                                       1);
    } else if (name.starts_with("Digit")) {
        name = name.substr(name.size() - 1);
    }
    return xcore::concat(shortcut.control ? "Ctrl+" : "", shortcut.shift ? "Shift+" : "",
                         shortcut.alt ? "Alt+" : "", name);
}

Shortcut with_modifiers(xcore::Key key) {
    const ImGuiIO& io = ImGui::GetIO();
    return {key, io.KeyCtrl || (io.ConfigMacOSXBehaviors && io.KeySuper), io.KeyShift, io.KeyAlt};
}

}  // namespace xeditor
