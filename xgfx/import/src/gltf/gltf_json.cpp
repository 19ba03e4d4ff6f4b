#include "gltf/gltf_json.hpp"

#include <climits>

namespace xgfx::importing::gltf {
namespace {

[[noreturn]] void reject_value(std::string_view name, const Json& value, const char* expected) {
    constexpr std::size_t longest_shown = 60;
    xcore::reject("'", name, "' is ", value.dump(-1, ' ', true).substr(0, longest_shown),
                  ", but must be ", expected);
}

}  // namespace

const Json& member(const Json& object, const char* name) {
    static const Json nothing;
    const auto found = object.find(name);
    return found != object.end() ? *found : nothing;
}

const Json& extension(const Json& object, const char* name) {
    return member(member(object, "extensions"), name);
}

int as_whole(const Json& value, std::string_view name) {
    const double number = value.is_number() ? value.get<double>() : -1.0;
    if (number < 0.0 || number > INT_MAX || number != std::floor(number)) {
        reject_value(name, value, "a whole number from 0 to 2147483647");
    }
    return static_cast<int>(number);
}

int whole(const Json& object, const char* name) {
    if (!object.contains(name)) {
        xcore::reject("'", name, "' is missing");
    }
    return as_whole(member(object, name), name);
}

int whole_or(const Json& object, const char* name, int fallback) {
    return object.contains(name) ? as_whole(member(object, name), name) : fallback;
}

float number_or(const Json& object, const char* name, float fallback) {
    const Json& value = member(object, name);
    if (!value.is_number() && object.contains(name)) {
        reject_value(name, value, "a number");
    }
    return value.is_null() ? fallback : value.get<float>();
}

std::string_view text_or(const Json& object, const char* name, std::string_view fallback) {
    const Json& value = member(object, name);
    return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : fallback;
}

bool flag_or(const Json& object, const char* name, bool fallback) {
    const Json& value = member(object, name);
    return value.is_boolean() ? value.get<bool>() : fallback;
}

std::span<const Json> list(const Json& object, const char* name) {
    const Json& value = member(object, name);
    if (value.is_array()) {
        return value.get_ref<const Json::array_t&>();
    }
    if (!value.empty()) {
        reject_value(name, value, "a list");
    }
    return {};
}

std::vector<int> wholes(const Json& object, const char* name) {
    std::vector<int> result;
    for (const Json& value : list(object, name)) {
        result.push_back(as_whole(value, name));
    }
    return result;
}

std::vector<float> numbers(const Json& object, const char* name) {
    std::vector<float> result;
    for (const Json& value : list(object, name)) {
        if (!value.is_number()) {
            reject_value(name, member(object, name), "made of numbers");
        }
        result.push_back(value.get<float>());
    }
    return result;
}

}  // namespace xgfx::importing::gltf
