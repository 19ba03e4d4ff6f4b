#pragma once

// Names for places on the screen, by which tests find what to click.
//
//     An action's button       its name, as "tool.move"
//     Another button           its label, or else its tooltip
//     A field                  its path, as "transform.position.x" or "guard.route.2.z"
//     An entry of a picker     "pick/" and its text
//     A row of the Outliner    "outliner/" and the object's label

#include <glm/vec2.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace xeditor {

struct MarkedPlace {
    glm::vec2 min{};
    glm::vec2 max{};

    [[nodiscard]] glm::vec2 center() const { return (min + max) / 2.0F; }
};

/// Turns marking on or off, and forgets all marks. It is off at first, and then costs nothing.
void keep_marks(bool is_on);

/// Names the last ImGui item, unless it is scrolled out of sight.
void mark(std::string_view name);
/// Names a rectangle, in pixels.
void mark(std::string_view name, glm::vec2 min, glm::vec2 max);

/// Returns the place that was last given that name in the newest ImGui frame.
[[nodiscard]] std::optional<MarkedPlace> find_mark(std::string_view name);
/// Returns the names of that frame with commas between them, for a test's message.
[[nodiscard]] std::string list_marks();

}  // namespace xeditor
