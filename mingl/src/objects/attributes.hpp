#pragma once

#include <mingl/vertex_format.hpp>

#include <xcore/geometry/math.hpp>

#include <GL/glew.h>

#include <array>

namespace mingl::detail {

/// By `Attribute`, whose number is also its location in every program.
inline constexpr std::array<const char*, 16> attribute_names{
    "a_position", "a_normal",  "a_tangent", "a_color",   "a_uv0",     "a_uv1",
    "a_joints",   "a_weights", "a_custom0", "a_custom1", "a_custom2", "a_custom3",
    "a_custom4",  "a_custom5", "a_custom6", "a_custom7"};

/// Attributes as bits, numbered by location.
struct AttributeSet {
    unsigned all = 0;
    unsigned integers = 0;
};

[[nodiscard]] AttributeSet attributes_of(const VertexFormat& format);

struct ScalarInfo {
    GLenum type;
    std::size_t bytes;
    bool normalised;
    bool integer;
};

[[nodiscard]] ScalarInfo info_of(Scalar scalar);

/// An element as a shader would see it, for emulated instancing.
[[nodiscard]] glm::vec4 read_floats(const VertexElement& element, const std::byte* bytes);
[[nodiscard]] glm::uvec4 read_integers(const VertexElement& element, const std::byte* bytes);

}  // namespace mingl::detail
