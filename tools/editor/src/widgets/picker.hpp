#pragma once

#include "widgets/icons.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace xeditor {

struct PickerEntry {
    std::string text{};
    Icon icon = Icon::none;
    std::string detail{};
    std::uint64_t key = 0;  ///< It is the caller's own.
};

/// Shows a list under the last item, from a frame in which `opens` is true until the user picks an
/// entry or clicks elsewhere. A long list has a search box, in which Enter picks the first match.
/// `list` is called once, as it opens. Pickers in one window each need an `ImGui::PushID`.
std::optional<PickerEntry> picker(bool opens,
                                  const std::function<std::vector<PickerEntry>()>& list);

/// Adds a field that shows what has been picked, and returns whether it was clicked.
bool picker_field(Icon icon, std::string_view text, float width, ImU32 color = colors::text);

}  // namespace xeditor
