#pragma once

// All the test framework that these programs have, so that no other one can change under them.

#include <xcore/error.hpp>

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include <filesystem>
#include <optional>
#include <string_view>

namespace compat {

inline constexpr float pi = glm::pi<float>();

/// Has `main` run `body`.
bool add_case(const char* name, void (*body)());

/// Ends the case, as a failure, unless `holds`.
void check(bool holds, const char* text, const char* file, int line);

/// A file name in a folder that is empty when the case starts, and is removed after it.
[[nodiscard]] std::filesystem::path scratch(std::string_view name);

/// The code of the `xcore::Error` that `work` throws, if it throws one.
template <typename Work>
[[nodiscard]] std::optional<xcore::ErrorCode> error_of(const Work& work) {
    try {
        work();
    } catch (const xcore::Error& error) {
        return error.code();
    }
    return std::nullopt;
}

/// For floats and glm's vectors.
template <typename Value>
[[nodiscard]] bool is_close(const Value& first, const Value& second, float tolerance = 0.002F) {
    return glm::distance(first, second) <= tolerance;
}

[[nodiscard]] inline glm::quat turn_about_y(float radians) {
    return glm::angleAxis(radians, glm::vec3(0, 1, 0));
}

/// Whether the channels that `pure` has are bright in `color`, and the others dark.
[[nodiscard]] inline bool looks_like(const glm::vec4& color, const glm::vec4& pure) {
    return glm::greaterThan(glm::vec3(color), glm::vec3(0.5F)) ==
           glm::greaterThan(glm::vec3(pure), glm::vec3(0.5F));
}

inline constexpr glm::vec4 black{0, 0, 0, 1};
inline constexpr glm::vec4 white{1, 1, 1, 1};
inline constexpr glm::vec4 red{1, 0, 0, 1};
inline constexpr glm::vec4 green{0, 1, 0, 1};
inline constexpr glm::vec4 blue{0, 0, 1, 1};

}  // namespace compat

#define CASE(name)                                                                      \
    static void name();                                                                 \
    [[maybe_unused]] static const bool name##_is_added = compat::add_case(#name, name); \
    static void name()

#define CHECK(...) compat::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

#define CHECK_CLOSE(...) CHECK(compat::is_close(__VA_ARGS__))

/// The expression throws an `xcore::Error`.
#define CHECK_THROWS(...) CHECK(compat::error_of([&] { static_cast<void>(__VA_ARGS__); }))

/// The same, with that `xcore::ErrorCode`.
#define CHECK_FAILS(code, ...) \
    CHECK(compat::error_of([&] { static_cast<void>(__VA_ARGS__); }) == xcore::ErrorCode::code)
