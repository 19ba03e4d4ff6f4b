#pragma once

// The control for each kind of single value. Each fills `width` and returns whether it changed the
// value. `fields.cpp` arranges them.

#include <xcore/fields/value.hpp>

#include "widgets/fields.hpp"

#include <glm/gtc/quaternion.hpp>

namespace xeditor {

struct ValueControl {
    xcore::AnyRef value;
    const xcore::FieldOptions& field;
    float width = 0.0F;
    bool is_mixed = false;

    /// `axis` colours it as X, Y or Z.
    [[nodiscard]] bool number(int axis = -1) const;
    /// Shows a quaternion's angle about one axis, and returns its degrees if they were changed.
    [[nodiscard]] std::optional<double> angle(int axis) const;
    [[nodiscard]] bool color() const;
    [[nodiscard]] bool enumeration() const;
    [[nodiscard]] bool text(const std::vector<std::string>& choices, std::string_view name) const;
    [[nodiscard]] bool asset(Document& document) const;
    [[nodiscard]] bool object(Document& document) const;
    /// Edits a `Value` as JSON. If what is typed is not that, it sets `refusal`.
    [[nodiscard]] bool json(std::string& refusal) const;
};

/// Returns the angles about X, Y and Z that a rotation is shown as.
[[nodiscard]] glm::dvec3 degrees_of_rotation(const glm::quat& rotation);
/// Returns what sets a rotation to these angles.
[[nodiscard]] xcore::Value rotation_in_degrees(const glm::dvec3& degrees);
/// Shows a box to tick, which has a dot instead while it is mixed.
bool check_box(const char* id, bool& is_ticked, bool is_mixed);

}  // namespace xeditor
