#pragma once

#include "xgfx/render/studio.hpp"

namespace test {

/// The linear light of a pixel, and its alpha.
[[nodiscard]] inline glm::vec4 light_at(const mingl::Image& picture, glm::ivec2 pixel) {
    const glm::vec4 stored = picture.pixel(pixel);
    return {mingl::srgb_to_linear(stored.r), mingl::srgb_to_linear(stored.g),
            mingl::srgb_to_linear(stored.b), stored.a};
}

/// The most by which any channel of any pixel differs, from 0 to 255.
[[nodiscard]] inline int largest_difference(const mingl::Image& first, const mingl::Image& second) {
    require_comparable(first, second);
    const xcore::ByteView left = first.pixels();
    const xcore::ByteView right = second.pixels();
    int largest = 0;
    for (std::size_t index = 0; index < left.size(); ++index) {
        largest = std::max(
            largest, std::abs(static_cast<int>(left[index]) - static_cast<int>(right[index])));
    }
    return largest;
}

/// How one channel's light is spread over a picture, in pixels.
struct Spot {
    Spot(const mingl::Image& picture, int channel, int first_row = 0) {
        glm::dvec2 sum(0.0);
        glm::dvec2 squares(0.0);
        for (int y = first_row; y < picture.size().y; ++y) {
            for (int x = 0; x < picture.size().x; ++x) {
                const double light = mingl::srgb_to_linear(picture.pixel({x, y})[channel]);
                const glm::dvec2 place(x + 0.5, y + 0.5);
                total += light;
                sum += place * light;
                squares += place * place * light;
            }
        }
        center = sum / total;
        variance = squares / total - (sum / total) * (sum / total);
    }

    double total = 0.0;
    glm::vec2 center;
    glm::vec2 variance;
};

/// A studio without light, and with what the tests of screen-space effects share.
struct Stage : Studio {
    explicit Stage(int samples = 1)
        : Studio(mingl::Window({.size = {128, 128}, .headless = true, .samples = samples})) {
        light({0, -1, 0}, 0.0F);
    }

    /// A surface that shows its colour whatever the light.
    [[nodiscard]] static xgfx::MaterialDesc glowing(const glm::vec3& color) {
        return {.color = {color, 1.0F}, .shading = xgfx::Shading::unlit};
    }
    xgfx::Node add_floor(const xgfx::MaterialDesc& material) {
        return scene.add(xgfx::plane_mesh(glm::vec2(60.0F)), scene.add_material(material));
    }
    void look(xgfx::Projection projection, const glm::vec3& from, const glm::vec3& at = {}) {
        camera.projection = projection;
        camera.position = from;
        camera.look_at(at);
    }

    [[nodiscard]] mingl::Image picture_with(const xgfx::Effects& effects) {
        scene.set_effects(effects);
        return picture();
    }
    [[nodiscard]] glm::vec2 pixel_of(const glm::vec3& point) {
        return camera.pixel_of(point, window.device().size()).value_or(glm::vec2(-1.0F));
    }
    [[nodiscard]] glm::vec4 light_of(const mingl::Image& shown, const glm::vec3& point) {
        return light_at(shown, pixel_of(point));
    }
};

inline constexpr std::array projections{xgfx::Projection::orthographic,
                                        xgfx::Projection::perspective};

}  // namespace test
