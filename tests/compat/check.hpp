#pragma once

#include "support/catch.hpp"

#include <glm/gtc/constants.hpp>

namespace compat {

inline constexpr float pi = glm::pi<float>();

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

#define CHECK_CLOSE(...) CHECK(compat::is_close(__VA_ARGS__))

/// Checks that the expression throws an `xcore::Error`, whatever its code and its wording.
#define CHECK_REFUSED(...) CHECK(test::error_from([&] { static_cast<void>(__VA_ARGS__); }).code)
