#pragma once

#include "xgfx/render/paints.hpp"

namespace test {

[[nodiscard]] inline glm::vec3 decoded(const glm::vec4& pixel) {
    return {mingl::srgb_to_linear(pixel.r), mingl::srgb_to_linear(pixel.g),
            mingl::srgb_to_linear(pixel.b)};
}

/// The direction of a panorama's pixel: its middle is +X, and +Z is to the right of that.
[[nodiscard]] inline glm::vec3 way_in_panorama(glm::ivec2 pixel, glm::ivec2 size) {
    const glm::vec2 share = (glm::vec2(pixel) + 0.5F) / glm::vec2(size) - 0.5F;
    const float longitude = share.x * glm::two_pi<float>();
    const float latitude = -share.y * glm::pi<float>();
    return {std::cos(longitude) * std::cos(latitude), std::sin(latitude),
            std::sin(longitude) * std::cos(latitude)};
}

/// `light(pixel, way)` gives each pixel.
template <typename Light>
[[nodiscard]] mingl::Image panorama_of(glm::ivec2 size, const Light& light) {
    std::vector<glm::vec4> pixels;
    for (int index = 0; index < size.x * size.y; ++index) {
        const glm::ivec2 pixel(index % size.x, index / size.x);
        pixels.emplace_back(light(pixel, way_in_panorama(pixel, size)), 1.0F);
    }
    const xcore::ByteView bytes = std::as_bytes(std::span(pixels));
    return {size, mingl::PixelFormat::rgba32f, {bytes.begin(), bytes.end()}};
}

/// A studio in which nothing gives light.
struct DarkStudio : Studio {
    DarkStudio() { light({0, -1, 0}, 0.0F); }

    [[nodiscard]] glm::vec3 light_at(const glm::vec3& point) { return decoded(color_of(point)); }
    void look_down() {
        camera.position = {0, 20, 0};
        camera.rotation = paints::downwards;
    }
    /// A box that is seen from the inside.
    xgfx::Node add_room(const glm::vec3& size, const xgfx::MaterialDesc& material) {
        xgfx::MaterialDesc walls = material;
        walls.double_sided = true;
        return scene.add(xgfx::box_mesh(size), scene.add_material(walls));
    }
    [[nodiscard]] float brightest() {
        const mingl::Image image = picture();
        float most = 0.0F;
        paints::for_each_pixel(
            image, [&](glm::ivec2 pixel) { most = std::max(most, image.pixel(pixel).g); });
        return most;
    }

    const xgfx::MaterialDesc matt{.specular = 0.0F};
};

}  // namespace test
