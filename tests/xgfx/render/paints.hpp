#pragma once

// The colours, materials and measures of the rendering tests.

#include "xgfx/render/studio.hpp"

#include <glm/gtc/constants.hpp>

namespace test::paints {

inline constexpr float rounding = 3.0F / 255.0F;
inline constexpr mingl::Sampler nearest{.magnify = mingl::Filter::nearest};

inline const glm::vec4 clear(0.0F);
inline const glm::vec4 black(0, 0, 0, 1);
inline const glm::vec4 white(1.0F);
inline const glm::vec4 red(1, 0, 0, 1);
inline const glm::vec4 green(0, 1, 0, 1);
inline const glm::vec4 blue(0, 0, 1, 1);

[[nodiscard]] inline xgfx::MaterialDesc flat(const glm::vec4& color) {
    return {.color = color, .shading = xgfx::Shading::unlit};
}

[[nodiscard]] inline xgfx::MaterialDesc glass(const glm::vec3& color, float alpha = 0.5F) {
    return {.color = {color, alpha},
            .shading = xgfx::Shading::unlit,
            .alpha_mode = xgfx::AlphaMode::blended};
}

/// Clear on the left, and 0xRRGGBBAA on the right.
[[nodiscard]] inline xgfx::TextureSlot right_half(std::uint32_t texel = 0xFFFFFFFF) {
    return {image_of({2, 1}, {texel & 0xFFFFFF00, texel}), nearest};
}

[[nodiscard]] inline glm::vec4 grey(float linear) {
    return encoded(glm::vec3(linear));
}

[[nodiscard]] inline glm::quat about_y(float degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0));
}

/// Turns -Z straight down, with -Z at the top of a camera's picture.
inline const glm::quat downwards = glm::angleAxis(-glm::half_pi<float>(), glm::vec3(1, 0, 0));

/// The card, cut into squares so that light at its vertices has detail.
[[nodiscard]] inline xgfx::Tile fine_card(std::uint32_t squares = 16) {
    xgfx::Tile tile;
    for (std::uint32_t y = 0; y <= squares; ++y) {
        for (std::uint32_t x = 0; x <= squares; ++x) {
            tile.positions.emplace_back(
                glm::vec2(x, y) * (2.0F / static_cast<float>(squares)) - 1.0F, 0.0F);
            const std::uint32_t corner = y * (squares + 1) + x;
            const std::uint32_t above = corner + squares + 1;
            if (x < squares && y < squares) {
                tile.indices.insert(tile.indices.end(),
                                    {corner, corner + 1, above + 1, corner, above + 1, above});
            }
        }
    }
    return tile;
}

/// Calls `visit(place)` for each pixel.
template <typename Visit>
void for_each_pixel(const mingl::Image& image, const Visit& visit) {
    const glm::ivec2 size = image.size();
    for (int index = 0; index < size.x * size.y; ++index) {
        visit(glm::ivec2(index % size.x, index / size.x));
    }
}

/// How many pixels differ in a channel by more than `levels` out of 255.
[[nodiscard]] inline int count_differences(const mingl::Image& first, const mingl::Image& second,
                                           int levels = 0) {
    require_comparable(first, second);
    const xcore::ByteView left = first.pixels();
    const xcore::ByteView right = second.pixels();
    const auto alike = [levels](std::byte one, std::byte other) {
        return std::abs(static_cast<int>(one) - static_cast<int>(other)) <= levels;
    };
    int count = 0;
    for (std::size_t pixel = 0; pixel < left.size(); pixel += 4) {
        count += std::ranges::equal(left.subspan(pixel, 4), right.subspan(pixel, 4), alike) ? 0 : 1;
    }
    return count;
}

}  // namespace test::paints
