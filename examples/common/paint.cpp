#include "common/paint.hpp"

namespace examples {

mingl::Image paint(glm::ivec2 size, mingl::PixelFormat format, const Painter& color) {
    xcore::ByteWriter pixels(std::endian::native);
    for (int index = 0; index < size.x * size.y; ++index) {
        const glm::ivec2 texel(index % size.x, index / size.x);
        const glm::vec4 linear = color((glm::vec2(texel) + 0.5F) / glm::vec2(size));
        for (int channel = 0; channel < 4; ++channel) {
            if (format == mingl::PixelFormat::rgba32f) {
                pixels.write(linear[channel]);
                continue;
            }
            const float value = glm::clamp(linear[channel], 0.0F, 1.0F);
            const bool is_curved = channel < 3 && format == mingl::PixelFormat::srgba8;
            const float stored = is_curved ? mingl::linear_to_srgb(value) : value;
            pixels.write(static_cast<std::uint8_t>(std::lround(stored * 255.0F)));
        }
    }
    return {size, format, pixels.bytes()};
}

mingl::Image paint(int size, const Painter& color) {
    return paint(glm::ivec2(size), mingl::PixelFormat::srgba8, color);
}

}  // namespace examples
