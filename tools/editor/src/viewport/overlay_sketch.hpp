#pragma once

#include "viewport/sketch.hpp"
#include "widgets/theme.hpp"

#include <span>
#include <string>

namespace xeditor {

/// Draws into the current ImGui window, so that nothing hides it.
class OverlaySketch final : public Sketch {
public:
    using Sketch::Sketch;

    void line(const glm::vec3& from, const glm::vec3& to, const Pen& pen) override;
    void point(const glm::vec3& position, const Pen& pen) override;
    void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c,
                  const Pen& pen) override;
};

/// Fills a convex polygon, whichever way it winds.
void fill_polygon(std::span<const glm::vec2> corners, ImU32 color);
/// Draws a text on a dark plate, which can be read over any picture.
void draw_caption(glm::vec2 top_left, const std::string& text);

}  // namespace xeditor
