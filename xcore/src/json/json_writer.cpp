#include <xcore/error.hpp>

#include "fields/encoding.hpp"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace xcore {
namespace {

constexpr std::size_t json_columns = 100;

std::string json_text(const std::string& text) {
    try {
        return nlohmann::json(text).dump();
    } catch (const nlohmann::json::exception&) {
        fail(ErrorCode::bad_data, "a text is not UTF-8, so JSON cannot hold it");
    }
}

template <typename Real>
std::string json_real(Real number) {
    if (!std::isfinite(number)) {
        return std::isnan(number) ? "\"nan\"" : concat("\"", number, "\"");
    }
    if (number == 0 && std::signbit(number)) {
        return "-0.0";
    }
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string json_leaf(const Value& value) {
    return value.visit([]<typename Held>(const Held& held) -> std::string {
        if constexpr (std::is_floating_point_v<Held>) {
            return json_real(held);
        } else if constexpr (Number<Held>) {
            return std::to_string(held);
        } else if constexpr (std::is_same_v<Held, bool>) {
            return held ? "true" : "false";
        } else if constexpr (std::is_same_v<Held, std::string>) {
            return json_text(held);
        } else {
            return "null";
        }
    });
}

// `column` is where the value starts in its line.
std::string json_of(const Value& value, int depth, std::size_t column) {
    if (!value.is_list() && !value.is_map()) {
        return json_leaf(value);
    }
    detail::check_nesting(depth + 1);
    const std::string indent(2 * static_cast<std::size_t>(depth), ' ');
    std::vector<std::string> parts;
    const auto add = [&](const std::string& label, const Value& part) {
        parts.push_back(label + json_of(part, depth + 1, indent.size() + 2 + label.size()));
        column +=
            parts.back().find('\n') == std::string::npos ? parts.back().size() + 2 : json_columns;
    };
    if (value.is_list()) {
        for (const Value& item : value.as_list()) {
            add("", item);
        }
    } else {
        for (const Value::Member& member : value.as_map()) {
            add(json_text(member.name) + ": ", member.value);
        }
    }

    const bool fits = column < json_columns || parts.empty();
    std::string text = value.is_list() ? "[" : "{";
    for (const std::string& part : parts) {
        const bool is_first = &part == parts.data();
        text += is_first ? "" : ",";
        text += fits ? std::string(is_first ? "" : " ") : concat("\n  ", indent);
        text += part;
    }
    return concat(text, fits ? "" : concat("\n", indent), value.is_list() ? "]" : "}");
}

}  // namespace

std::string to_json(const Value& value) {
    return json_of(value, 0, 0) + '\n';
}

}  // namespace xcore
