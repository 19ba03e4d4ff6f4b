#pragma once

#include <xgfx/overlay.hpp>

#include <mingl/pass.hpp>

#include "overlay/font_file.hpp"
#include "support/drawing.hpp"

namespace test {

/// What has been drawn in white on black.
struct Ink {
    float area = 0.0F;
    glm::vec2 centre{0.0F};
};

struct Screen {
    mingl::Image picture(const xgfx::OverlayView& view = {}) {
        const mingl::Pass clearing(device);
        draw_calls = overlay.draw(view);
        return device.read_pixels();
    }

    [[nodiscard]] float coverage(const mingl::Image& image, glm::ivec2 pixel) const {
        const float shown = image.pixel(pixel).g;
        const bool blends_in_linear = device.caps().is_native(mingl::Feature::srgb_framebuffer);
        return blends_in_linear ? mingl::srgb_to_linear(shown) : shown;
    }

    Ink ink(const xgfx::OverlayView& view = {}) {
        const mingl::Image image = picture(view);
        Ink found;
        for (int index = 0; index < 64 * 64; ++index) {
            const glm::ivec2 pixel(index % 64, index / 64);
            found.area += coverage(image, pixel);
            found.centre += coverage(image, pixel) * (glm::vec2(pixel) + 0.5F);
        }
        found.centre /= std::max(found.area, 1.0F);
        return found;
    }

    mingl::Window window = test::headless();
    mingl::Device& device = window.device();
    xgfx::Overlay overlay{device};
    xgfx::Font font{test::font_file()};
    std::size_t draw_calls = 0;
    // A metre at Z = 0 is 8 pixels.
    xgfx::Camera camera{.position = {0, 0, 4}, .field_of_view = glm::radians(90.0F)};
};

}  // namespace test
