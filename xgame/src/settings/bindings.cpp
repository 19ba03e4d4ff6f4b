#include "settings/bindings.hpp"

#include <xcore/error.hpp>

#include "settings/syntax.hpp"

#include <algorithm>
#include <iterator>

namespace xgame::syntax {

Bindings read_bindings(std::string_view text, bool numbers_are_keys,
                       std::span<const xcore::Button> present) {
    Bindings found;
    const int number = numbers_are_keys ? xcore::parse_int(text).value_or(-1) : -1;
    if (is_key_number(number)) {
        const xcore::Button key(static_cast<xcore::Key>(number));
        const bool is_new = std::ranges::count(present, key) == 0;
        found.buttons.push_back(key);
        std::ranges::copy_if(present, std::back_inserter(found.buttons), [&](xcore::Button button) {
            return button != key && !(is_new && button.key());
        });
        return found;
    }
    // A comma with no name on either side can only be the key.
    for (std::string_view rest = trimmed(text) == "," ? "Comma" : text; !rest.empty();) {
        const std::size_t length = std::min(rest.find(','), rest.size());
        const std::string_view name = trimmed(rest.substr(0, length));
        rest.remove_prefix(std::min(length + 1, rest.size()));
        try {
            if (!name.empty() && xcore::to_lower(name) != "none") {
                found.buttons.push_back(xcore::parse_button(name));
            }
        } catch (const xcore::Error& error) {
            found.unknown_names.emplace_back(name);
            found.complaints.emplace_back(error.what());
        }
    }
    if (found.buttons.empty() && !found.unknown_names.empty()) {
        found.buttons.assign(present.begin(), present.end());
    }
    return found;
}

std::string write_bindings(std::span<const xcore::Button> buttons,
                           std::span<const std::string> unknown_names) {
    if (buttons.empty()) {
        return "None";
    }
    std::string text;
    for (const xcore::Button button : buttons) {
        text += xcore::concat(text.empty() ? "" : ", ", to_string(button));
    }
    for (const std::string& name : unknown_names) {
        text += ", " + name;
    }
    return write(text);
}

}  // namespace xgame::syntax
