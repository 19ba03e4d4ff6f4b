#pragma once

#include "viewport/view_camera.hpp"

#include <xcore/geometry/aabb.hpp>

#include <cstdint>

namespace xeditor {

/// The colours that all views share, as 0xRRGGBB in sRGB.
namespace view_color {
inline constexpr std::uint32_t selected = 0xFF8A1F;
inline constexpr std::uint32_t active = 0xFFC266;  ///< The newest of the selected.
inline constexpr std::uint32_t hovered = 0xFFEB5C;
inline constexpr std::uint32_t wire = 0x16181D;
inline constexpr std::uint32_t neutral = 0xE4E7EC;
inline constexpr std::array<std::uint32_t, 3> axes{0xF2545B, 0x8BD443, 0x4394F7};
}  // namespace view_color

struct Pen {
    std::uint32_t color = view_color::neutral;  ///< 0xRRGGBB in sRGB.
    float alpha = 1.0F;
    /// The width of a line or a point, in pixels at a font size of 16.
    float width = 1.5F;
    /// The share of `alpha` that is left where the scene is in front. At 1 nothing hides it.
    float hidden = 0.0F;
};

/// Draws lines, points and flat triangles in the world. What lies on a surface is not hidden by it.
class Sketch {
public:
    explicit Sketch(const ViewCamera& its_view) : view(its_view) {}
    virtual ~Sketch() = default;

    virtual void line(const glm::vec3& from, const glm::vec3& to, const Pen& pen) = 0;
    /// Draws a dot as wide as the pen. About 6 suits a vertex.
    virtual void point(const glm::vec3& position, const Pen& pen) = 0;
    /// Fills a triangle, which shows from both sides.
    virtual void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c,
                          const Pen& pen) = 0;

    /// Draws the edges of `bounds` after `matrix`.
    void box(const xcore::Aabb& bounds, const Pen& pen, const xcore::Affine& matrix = {});
    void circle(const glm::vec3& center, const glm::vec3& normal, float radius, const Pen& pen);

    const ViewCamera& view;
};

}  // namespace xeditor
