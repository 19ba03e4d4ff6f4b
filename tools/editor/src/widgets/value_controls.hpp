#pragma once

// The control for each kind of single value. Each fills `width` and returns whether it changed the
// value. `fields.cpp` arranges them.

#include "widgets/fields.hpp"

namespace xeditor {

struct ValueControl {
    xcore::AnyRef value;
    const xcore::FieldOptions& field;
    float width = 0.0F;
    bool is_mixed = false;

    /// `axis` colours it as X, Y or Z.
    [[nodiscard]] bool number(int axis = -1) const;
    /// Shows a quaternion as degrees about X, Y and Z, which are marked `name` and ".x" and so on.
    [[nodiscard]] bool rotation(const std::string& name) const;
    [[nodiscard]] bool color() const;
    [[nodiscard]] bool enumeration() const;
    [[nodiscard]] bool text(const std::vector<std::string>& choices, std::string_view name) const;
    [[nodiscard]] bool asset(Document& document) const;
    [[nodiscard]] bool object(Document& document) const;
    /// Edits a `Value` as JSON. If what is typed is not that, it sets `refusal`.
    [[nodiscard]] bool json(std::string& refusal) const;
};

}  // namespace xeditor
