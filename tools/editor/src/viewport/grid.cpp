// The grid has lines at three powers of ten. Those of each fade where they come close together on
// the screen, so that zooming goes over smoothly from one to the next and the distance is calm.

#include "viewport/scene_sketch.hpp"

#include <algorithm>

namespace xeditor {
namespace {

struct GridLines {
    SceneSketch& sketch;
    glm::vec3 center;
    int normal;  // The axis that the grid lacks.
    float spacing;
    float radius;
    Pen plain;

    [[nodiscard]] float alpha_at(const glm::vec3& point, float gap) const {
        const float slant = std::abs(sketch.view.direction_to(point)[normal]);
        const float pixels = gap / sketch.view.pixel_size(point) * std::sqrt(slant);
        const float rim = 1.0F - glm::smoothstep(0.4F, 1.0F, glm::distance(point, center) / radius);
        return rim * glm::smoothstep(0.1F, 1.0F, std::log(pixels / 3.0F + 1e-6F) / std::log(30.0F));
    }

    // Draws the line along an axis that is `offset` from the origin. `gap` sets how it fades.
    void draw_line(int along, float offset, float gap, Pen pen) const {
        constexpr int pieces = 8;
        const int across = 3 - normal - along;
        const float away = offset - center[across];
        const float half = std::sqrt(std::max(radius * radius - away * away, 0.0F));
        const float strength = pen.alpha;
        glm::vec3 from = center;
        from[across] = offset;
        from[along] -= half;
        pen.alpha = 0.0F;
        for (int piece = 0; piece < pieces; ++piece) {
            glm::vec3 to = from;
            to[along] += 2.0F * half / pieces;
            const float alpha = strength * alpha_at(to, gap);
            if (pen.alpha + alpha > 0.004F) {
                sketch.fading_line(from, to, pen, alpha);
            }
            from = to;
            pen.alpha = alpha;
        }
    }

    void draw(bool has_axes) const {
        const int count = static_cast<int>(radius / spacing) + 1;
        for (const int along : {(normal + 1) % 3, (normal + 2) % 3}) {
            const float middle = std::round(center[3 - normal - along] / spacing);
            for (int step = -count; step <= count; ++step) {
                const float index = middle + static_cast<float>(step);
                if (index != 0.0F) {
                    draw_line(along, index * spacing, spacing, plain);
                }
            }
            if (has_axes) {
                draw_line(along, 0.0F, radius,
                          {view_color::axes[static_cast<std::size_t>(along)], 0.6F, 1.3F});
            }
        }
    }
};

}  // namespace

void draw_grid(SceneSketch& sketch, const glm::vec3& focus, bool is_on_light) {
    const ViewCamera& view = sketch.view;
    int normal = 1;
    for (const int axis : {0, 2}) {
        normal = view.is_orthographic() && std::abs(view.forward()[axis]) > 0.99F ? axis : normal;
    }
    const glm::vec3 eye = view.camera().position;
    glm::vec3 center = focus;
    float pixel = view.pixel_size(focus);
    if (view.is_orthographic()) {
        if (std::abs(view.forward()[normal]) < 0.02F) {
            return;
        }
        center -= view.forward() * (focus[normal] / view.forward()[normal]);
    } else {
        pixel = std::max(pixel, view.pixel_size(eye + view.forward() * std::abs(eye.y)));
    }
    center[normal] = 0.0F;
    const float farthest = pixel * glm::length(glm::vec2(view.size())) * 4.0F;
    const Pen plain = is_on_light ? Pen{0x14161A, 0.3F, 1.0F} : Pen{0x80858E, 0.3F, 1.0F};
    float spacing = std::pow(10.0F, std::ceil(std::log10(6.0F * pixel)));
    for (int level = 0; level < 3; ++level, spacing *= 10.0F) {
        // A flat view has no distance to hide a rim in, so its lines must reach the corners.
        const float radius = view.is_orthographic() ? farthest / 3.5F : 60.0F * spacing;
        GridLines{sketch, center, normal, spacing, std::min(radius, farthest), plain}.draw(level ==
                                                                                           2);
    }
}

}  // namespace xeditor
