#pragma once

#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cmath>
#include <cstddef>

// The libraries are compiled with glm's default layout. A game must see the same one.
static_assert(sizeof(glm::vec3) == 12 && alignof(glm::vec4) == 4 && alignof(glm::mat4) == 4,
              "xengine needs glm's packed types: do not define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES");
static_assert(sizeof(glm::quat) == 16 && offsetof(glm::quat, x) == 0,
              "xengine needs quaternions stored as xyzw: do not define GLM_FORCE_QUAT_DATA_WXYZ");

namespace xcore {

/// The rotation that turns nothing.
inline constexpr glm::quat no_rotation{1.0F, 0.0F, 0.0F, 0.0F};

/// Whether no component is NaN or infinite.
template <glm::length_t Length>
[[nodiscard]] bool is_finite(const glm::vec<Length, float>& vector) {
    bool finite = true;
    for (glm::length_t index = 0; index < Length; ++index) {
        finite &= std::isfinite(vector[index]);
    }
    return finite;
}

}  // namespace xcore
