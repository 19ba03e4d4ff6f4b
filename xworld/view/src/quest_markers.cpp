// A marker in sight is a pin that points down at its object. One out of sight is the same pin on an
// ellipse round the picture's middle, which keeps it clear of the widgets in the corners, and
// points the way to turn.

#include "quest_markers.hpp"

#include <algorithm>
#include <tuple>

namespace xworld::detail {
namespace {

struct Pin {
    glm::vec2 center;
    glm::vec2 way;  // Where it points. It is one long.
};

Pin place_pin(const MarkerCanvas& canvas, const glm::vec3& point, float scale) {
    const glm::vec2 middle = glm::vec2(canvas.size) / 2.0F;
    const glm::vec2 reach = glm::max(middle - scale * glm::vec2(44, 56), glm::vec2(1.0F));
    const auto pixel = canvas.camera.pixel_of(point, canvas.size);
    if (const glm::vec2 center = pixel.value_or(middle) - glm::vec2(0, 20 * scale);
        pixel && glm::all(glm::lessThanEqual(glm::abs(center - middle), reach))) {
        return {center, {0, 1}};
    }
    // What is behind the camera is shown below, as on a map that lies in front of the player.
    const glm::vec3 seen = canvas.camera.view_matrix() * glm::vec4(point, 1.0F);
    glm::vec2 way = pixel ? *pixel - middle : glm::vec2(seen.x, std::max(seen.z, 0.0F));
    const float length = glm::length(way);
    way = length > 1e-3F && std::isfinite(length) ? way / length : glm::vec2(0, 1);
    return {middle + way / glm::length(way / reach), way};
}

void draw_pin(xgfx::Overlay& overlay, const Pin& pin, const glm::vec4& color, float scale) {
    const glm::vec4 rim(0.01F, 0.01F, 0.015F, 0.85F);
    const glm::vec2 side(-pin.way.y, pin.way.x);
    const auto disc = [&](glm::vec2 center, float radius, const glm::vec4& fill) {
        overlay.box(center - radius * scale, glm::vec2(2 * radius * scale),
                    {.color = fill, .radius = radius * scale});
    };
    const glm::vec2 tip = pin.center + 20 * scale * pin.way;
    for (const auto& [fill, extra] : {std::pair(rim, 1.8F), std::pair(color, 0.0F)}) {
        disc(pin.center, 9 + extra, fill);
        disc(tip, 1.7F + extra, fill);
        for (const float hand : {-6.5F, 6.5F}) {
            const glm::vec2 end = pin.center + scale * (13.5F * pin.way + hand * side);
            overlay.line(end, tip, fill, (3.4F + 2 * extra) * scale);
            disc(end, 1.7F + extra, fill);
        }
    }
    disc(pin.center, 3.5F, rim);
}

}  // namespace

void MarkerPainter::paint(const MarkerCanvas& canvas, std::span<const QuestMarker> markers) {
    const xgfx::UiTheme& theme = canvas.theme;
    const auto shorter = static_cast<float>(std::min(canvas.size.x, canvas.size.y));
    if (shorter <= 0.0F) {
        return;
    }
    const float scale = theme.scale * std::max(shorter / 720.0F, 0.6F);
    sorted_.clear();
    for (const QuestMarker& marker : markers) {
        if (marker.distance < 1e9F) {
            sorted_.push_back(&marker);
        }
    }
    // Of markers that would overlap, the one that matters most is shown.
    std::ranges::sort(sorted_, {}, [](const QuestMarker* marker) {
        return std::tuple(marker->optional, marker->distance, marker);
    });
    taken_.clear();
    for (const QuestMarker* marker : sorted_) {
        const Pin pin =
            place_pin(canvas, marker->position + glm::vec3(0, marker->height, 0), scale);
        if (std::ranges::any_of(taken_, [&](glm::vec2 other) {
                return glm::distance(other, pin.center) < 40 * scale;
            })) {
            continue;
        }
        taken_.push_back(pin.center);
        draw_pin(canvas.overlay, pin, marker->optional ? theme.panel.text : theme.accent, scale);
        text_.assign(std::to_string(std::lround(marker->distance))).append(" ").append(canvas.unit);
        layout_.set(text_, {.size = std::round(0.75F * theme.text_size * scale),
                            .color = theme.panel.text,
                            .anchor = xgfx::Anchor::center,
                            .font = theme.font});
        const glm::vec2 half = layout_.size() / 2.0F + scale * glm::vec2(7, 1);
        const glm::vec2 place = glm::round(pin.center - pin.way * (half + 15 * scale));
        canvas.overlay.box(place - half, 2.0F * half,
                           {.color = theme.panel.color, .radius = half.y});
        canvas.overlay.text(layout_, place);
    }
}

}  // namespace xworld::detail
