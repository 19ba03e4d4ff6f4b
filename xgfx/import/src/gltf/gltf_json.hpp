#pragma once

// Reads the members of glTF's JSON objects. One of the wrong type throws an error that names it.
// So does null in place of a number, since that is how exporters write NaN.

#include <xcore/error.hpp>
#include <xcore/geometry/math.hpp>

#include <nlohmann/json.hpp>

#include <span>

namespace xgfx::importing::gltf {

using Json = nlohmann::json;

/// Gives null if the member is missing, or if `object` is no object.
[[nodiscard]] const Json& member(const Json& object, const char* name);
[[nodiscard]] const Json& extension(const Json& object, const char* name);

/// Gives a whole number from 0 to `INT_MAX`, which may be written as 4.0. `name` is for the error.
[[nodiscard]] int as_whole(const Json& value, std::string_view name);
/// Throws if the member is missing.
[[nodiscard]] int whole(const Json& object, const char* name);
[[nodiscard]] int whole_or(const Json& object, const char* name, int fallback);
[[nodiscard]] float number_or(const Json& object, const char* name, float fallback);

// Names and flags of the wrong type are common and harmless, so these two take them as missing.

[[nodiscard]] std::string_view text_or(const Json& object, const char* name,
                                       std::string_view fallback = {});
[[nodiscard]] bool flag_or(const Json& object, const char* name, bool fallback);

// Each of these is empty if the member is missing.

[[nodiscard]] std::span<const Json> list(const Json& object, const char* name);
[[nodiscard]] std::vector<int> wholes(const Json& object, const char* name);
[[nodiscard]] std::vector<float> numbers(const Json& object, const char* name);

/// Reads a glm vector or matrix.
template <typename Vector>
[[nodiscard]] Vector vector_or(const Json& object, const char* name, Vector fallback) {
    constexpr std::size_t length = sizeof(Vector) / sizeof(float);
    const std::vector<float> stated = numbers(object, name);
    if (!stated.empty() && stated.size() != length) {
        xcore::reject("its ", name, " has ", stated.size(), " numbers, not ", length);
    }
    std::ranges::copy(stated, reinterpret_cast<float*>(&fallback));
    return fallback;
}

/// Gives `items[index]`, or throws an error that calls it a `kind`.
template <typename Items>
const auto& element(const Items& items, int index, const char* kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        xcore::reject("it refers to ", kind, " ", index, ", but there are ", items.size());
    }
    return items.data()[index];
}

/// Converts each item of a list, and names the one that fails.
template <typename Read>
auto read_each(std::span<const Json> items, const char* kind, const Read& read) {
    std::vector<decltype(read(items.front()))> results;
    for (const Json& item : items) {
        const std::string_view name = text_or(item, "name");
        const std::string context = xcore::concat(
            kind, " ", results.size(), name.empty() ? "" : xcore::concat(" ('", name, "')"));
        results.push_back(xcore::with_context(context, [&] { return read(item); }));
    }
    return results;
}

}  // namespace xgfx::importing::gltf
