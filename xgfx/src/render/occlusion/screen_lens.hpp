#pragma once

#include <xgfx/camera.hpp>

#include "render/occlusion/planar_region.hpp"

#include <array>

// On the screen, X and Y are pixels from the middle of the picture, with Y up. Depth is kept as
// nearness, which is 1 at the near plane, falls towards 0 with distance, and is linear across a
// flat surface. A line or a surface's nearness is a `glm::vec3` to multiply by (x, y, 1).

namespace xgfx::detail {

/// Gaps that are narrower than this many pixels count as closed. They are the seams between pieces,
/// which rounding opens and shuts at random on the GPU too.
inline constexpr float seam_pixels = 1.0F / 128.0F;

/// Moves a line outwards by a quarter of a pixel or more, which no rounding on the GPU reaches.
[[nodiscard]] inline glm::vec3 moved_out(const glm::vec3& line) {
    return {line.x, line.y, line.z + 0.25F * (std::abs(line.x) + std::abs(line.y))};
}

/// Takes the world to the screen.
struct ScreenLens {
    ScreenLens() = default;
    /// `margin` is the metres by which a surface may be outside its box.
    ScreenLens(const Camera& camera, glm::ivec2 picture_size, float margin);

    /// Gives a point of the camera's space as X, Y and the number to divide them by.
    [[nodiscard]] glm::vec3 homogeneous(const glm::vec3& point) const {
        return {point.x * focal, point.y * focal, perspective ? -point.z : 1.0F};
    }
    /// Gives the nearness over the screen of a plane in the camera's space.
    [[nodiscard]] glm::vec3 nearness_of(const glm::vec4& plane) const;
    /// Gives the nearness of what is so many metres deeper.
    [[nodiscard]] float behind(float nearness, float metres) const;
    /// Moves a surface back by more than a depth buffer of 16 bits, or rounding, can get wrong.
    [[nodiscard]] glm::vec3 pushed_back(const glm::vec3& nearness) const {
        return nearness * (perspective ? 0.998F : 1.0F) - glm::vec3(0.0F, 0.0F, 0x1p-15F);
    }

    glm::vec3 eye{0.0F};
    glm::mat3 axes{1.0F};  ///< The camera's.
    glm::vec2 half_size{0.0F};
    float focal = 1.0F;  ///< The pixels to a metre that is 1 m away.
    bool perspective = true;
    float near_plane = 0.0F;
    float far_plane = 0.0F;
    float padding = 0.0F;  ///< The metres that are added to each side of a box.
};

struct ScreenBox {
    glm::vec2 lower;
    glm::vec2 upper;
    float nearness;
};

/// Eight `ScreenBox`es, one array a member.
struct ScreenBoxGroup {
    static constexpr std::size_t size = 8;
    std::array<float, size> left;
    std::array<float, size> bottom;
    std::array<float, size> right;
    std::array<float, size> top;
    std::array<float, size> nearness;
};

/// A convex part of the screen in which nothing behind one flat surface can be seen.
struct ScreenPolygon {
    /// Counter-clockwise. The first corner is repeated to fill them.
    std::array<float, most_corners> x;
    std::array<float, most_corners> y;
    glm::vec3 nearness;  ///< Zero where the screen is open.
    std::uint32_t corner_count;
    ScreenBox bounds;  ///< With the nearness of its farthest corner.
};

}  // namespace xgfx::detail
