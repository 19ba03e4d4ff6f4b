#include "fields/short_forms.hpp"

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>

#include <charconv>
#include <limits>
#include <numbers>

namespace xcore::detail {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180.0;

const Value* degrees_in(const Value& value) {
    return value.is_map() && value.as_map().size() == 1 ? value.find("degrees") : nullptr;
}

// It rolls about Z, then pitches about X, and then turns about Y.
Value rotation_of_degrees(const Value& degrees) {
    const glm::dvec3 angles = from_value<glm::dvec3>(degrees) * radians_per_degree;
    const auto turn = glm::angleAxis(angles.y, glm::dvec3(0, 1, 0)) *
                      glm::angleAxis(angles.x, glm::dvec3(1, 0, 0)) *
                      glm::angleAxis(angles.z, glm::dvec3(0, 0, 1));
    return Value::List{turn.x, turn.y, turn.z, turn.w};
}

Value color_of_hex(const Value& value, std::size_t count) {
    const std::string& text = value.as_text();
    const char* end = text.data() + text.size();
    std::uint32_t bits = 0;
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 1 + 2 * count) ||
        std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
        fail(ErrorCode::bad_data, "expected a list of numbers or \"#rrggbb\", but found ",
             value.summary());
    }
    bits = text.size() == 7 ? (bits << 8U) | 0xFFU : bits;
    Value::List channels;
    for (std::size_t index = 0; index < count; ++index) {
        const double share = ((bits >> (24 - 8 * index)) & 0xFFU) / 255.0;
        const double linear =
            share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
        channels.emplace_back(index < 3 ? linear : share);
    }
    return channels;
}

std::optional<Value> spelled_out_number(const Value& value, FieldHint hint) {
    using Limits = std::numeric_limits<double>;
    if (const Value* degrees = degrees_in(value); degrees != nullptr && hint == FieldHint::angle) {
        return degrees->as_number() * radians_per_degree;
    }
    for (const auto& [name, number] : {std::pair("inf", Limits::infinity()),
                                       {"-inf", -Limits::infinity()},
                                       {"nan", Limits::quiet_NaN()}}) {
        if (value.is_text() && value.as_text() == name) {
            return number;
        }
    }
    return std::nullopt;
}

Value pairs_of_names(const Value& names) {
    Value::List pairs;
    for (const auto& [name, value] : names.as_map()) {
        pairs.emplace_back(Value::Map{{"key", name}, {"value", value}});
    }
    return pairs;
}

}  // namespace

bool is_list_of_pairs(const Type& type) {
    if (type.kind != TypeKind::list) {
        return false;
    }
    const std::vector<Field>& fields = type.element->fields;
    return fields.size() == 2 && fields[0].name == "key" && fields[1].name == "value";
}

std::optional<Value> spelled_out(const Value& value, const Type& type, FieldHint hint) {
    if (type.kind == TypeKind::real) {
        return spelled_out_number(value, hint);
    }
    if (value.is_map() && is_list_of_pairs(type)) {
        return pairs_of_names(value);
    }
    if (type.kind != TypeKind::array || type.element->kind != TypeKind::real) {
        return std::nullopt;
    }
    if (const Value* degrees = degrees_in(value); degrees != nullptr && type.is_rotation) {
        return rotation_of_degrees(*degrees);
    }
    if (hint == FieldHint::scale && value.is_number()) {
        return Value::List(type.count, value);
    }
    if (hint != FieldHint::color || (type.count != 3 && type.count != 4)) {
        return std::nullopt;
    }
    if (value.is_text()) {
        return color_of_hex(value, type.count);
    }
    if (type.count == 4 && value.is_list() && value.as_list().size() == 3) {
        Value opaque = value;
        opaque.as_list().emplace_back(1);
        return opaque;
    }
    return std::nullopt;
}

}  // namespace xcore::detail
