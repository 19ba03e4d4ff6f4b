#pragma once

#include <xworld/quests.hpp>

#include <xgfx/overlay.hpp>
#include <xgfx/ui_theme.hpp>

namespace xworld::detail {

struct MarkerCanvas {
    xgfx::Overlay& overlay;
    const xgfx::Camera& camera;
    glm::ivec2 size;
    const xgfx::UiTheme& theme;
    std::string_view unit;
};

/// Draws the markers of objectives over a picture.
class MarkerPainter {
public:
    void paint(const MarkerCanvas& canvas, std::span<const QuestMarker> markers);

private:
    // These only keep their memory.
    std::vector<const QuestMarker*> sorted_;
    std::vector<glm::vec2> taken_;
    std::string text_;
    xgfx::TextLayout layout_;
};

}  // namespace xworld::detail
