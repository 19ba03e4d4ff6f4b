#pragma once

#include "rig.hpp"

#include <optional>
#include <vector>

namespace character {

// clang-format off
/// A texel of the character's one texture.
enum class Paint : std::uint8_t {
    skin, blush, ink, white, hair, steel, dark_steel, gold,
    blue, red, green, dark_green, leather, dark_leather, violet, crystal,
};
inline constexpr std::array<std::uint32_t, 16> paint_colors{
    0xF6C9A0, 0xEE9C86, 0x2A2330, 0xF4F1EA, 0xB5562B, 0xC9D3DE, 0x76829A, 0xF2BC42,
    0x3572D6, 0xDB3F3F, 0x58A84B, 0x2F6E44, 0x9A6238, 0x5A3A28, 0x7A52C7, 0x6FF0F0,
};
// clang-format on

/// A level cut through a limb.
struct Ring {
    glm::vec3 center;
    glm::vec2 radius;  ///< In X and Z, to the flat sides. Zero makes a point.
    Joint joint = root;
    std::optional<Joint> shared{};  ///< A second joint, which gets half of the weight.
};

struct Vertex {
    glm::vec3 position;
    Paint paint;
    std::array<Joint, 2> joints;
};

/// Triangles without normals, which glTF shades flat.
struct Shape {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;

    /// A closed tube through rings that rise.
    void loft(Paint paint, int sides, const std::vector<Ring>& rings);
    void box(Paint paint, glm::vec3 center, glm::vec3 size, Joint joint = root);
    /// Adds `left` and its mirror image.
    void add_pair(const Shape& left);
};

}  // namespace character
