#include "assets/sky_image.hpp"

#include <mingl/color.hpp>
#include <mingl/image_processing.hpp>
#include <xcore/half.hpp>

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cfloat>
#include <cstring>

namespace xgfx::detail {
namespace {

using mingl::PixelFormat;

constexpr float largest_half = 60000.0F;
constexpr int largest_sky_face = 1024;

bool has_float_pixels(const mingl::Image& image) {
    return image.format() == PixelFormat::rgba16f || image.format() == PixelFormat::rgba32f ||
           image.format() == PixelFormat::r32f;
}

mingl::Image uncompressed(const mingl::Image& image) {
    const PixelFormat plain = is_srgb(image.format()) ? PixelFormat::srgba8 : PixelFormat::rgba8;
    return is_compressed(image.format()) ? convert(image, plain) : image;
}

// One row in linear light. A pixel that is NaN, infinite or negative says nothing, so it is black.
std::vector<glm::vec4> row_of_light(const mingl::Image& image, int face, int row) {
    const glm::ivec2 size(image.size().x, 1);
    const std::size_t length = byte_size(image.format(), size);
    const xcore::ByteView bytes = image.pixels(0, face).subspan(row * length, length);
    const mingl::Image floats =
        convert({size, image.format(), {bytes.begin(), bytes.end()}}, PixelFormat::rgba32f);
    std::vector<glm::vec4> light(size.x);
    std::memcpy(light.data(), floats.pixels().data(), floats.pixels().size());
    const bool encoded = is_srgb(image.format());
    for (glm::vec4& pixel : light) {
        for (int channel = 0; channel < 3; ++channel) {
            const float value = encoded ? mingl::srgb_to_linear(pixel[channel]) : pixel[channel];
            pixel[channel] = value > 0.0F && value < 1e30F ? value : 0.0F;
        }
        pixel.a = 1.0F;
    }
    return light;
}

/// Linear light on the six faces, one after the other.
struct FloatCube {
    int size;
    std::vector<glm::vec4> texels{};

    [[nodiscard]] mingl::Image to_halves(float scale) const {
        std::vector<xcore::Half> halves;
        halves.reserve(4 * texels.size());
        for (const glm::vec4& texel : texels) {
            for (const float value : {texel.r / scale, texel.g / scale, texel.b / scale, 1.0F}) {
                halves.push_back(xcore::to_half(std::min(value, largest_half)));
            }
        }
        const xcore::ByteView bytes = std::as_bytes(std::span(halves));
        return {{glm::ivec2(size), PixelFormat::rgba16f, 1, true}, {bytes.begin(), bytes.end()}};
    }

    /// Adds `light` to the four texels round a direction of the world.
    void splat(const glm::vec3& way, const glm::vec4& light) {
        const glm::vec3 sizes = glm::abs(way);
        const float longest = std::max({sizes.x, sizes.y, sizes.z});
        // A sky box is mirrored in Z.
        int face = way.z < 0.0F ? 4 : 5;
        glm::vec2 place(way.z < 0.0F ? way.x : -way.x, -way.y);
        if (longest == sizes.x) {
            face = way.x > 0.0F ? 0 : 1;
            place.x = way.x > 0.0F ? way.z : -way.z;
        } else if (longest == sizes.y) {
            face = way.y > 0.0F ? 2 : 3;
            place = {way.x, way.y > 0.0F ? -way.z : way.z};
        }
        const glm::vec2 texel = (place / longest + 1.0F) * (static_cast<float>(size) / 2.0F) + 0.5F;
        const glm::ivec2 upper(texel);
        const glm::vec2 share = texel - glm::vec2(upper);
        for (int down = 0; down < 2; ++down) {
            const int row = face * size + std::clamp(upper.y + down - 1, 0, size - 1);
            const glm::vec4 part = light * (down == 1 ? share.y : 1.0F - share.y);
            texels[row * size + std::max(upper.x - 1, 0)] += part * (1.0F - share.x);
            texels[row * size + std::min(upper.x, size - 1)] += part * share.x;
        }
    }
};

FloatCube cube_of_faces(const mingl::Image& image) {
    FloatCube cube{image.size().x};
    for (int row = 0; row < 6 * cube.size; ++row) {
        const std::vector<glm::vec4> light = row_of_light(image, row / cube.size, row % cube.size);
        cube.texels.insert(cube.texels.end(), light.begin(), light.end());
    }
    return cube;
}

// Each pixel hands its light to the cube by the solid angle that it covers. Looking the texels up
// in the panorama instead would miss a sun of one pixel, or count it twice.
FloatCube cube_of_panorama(const mingl::Image& image) {
    FloatCube cube{std::clamp(image.size().x / 4, 16, largest_sky_face)};
    cube.texels.resize(std::size_t{6} * cube.size * cube.size);
    // Pixels are cut into parts, so that even the small texels in a face's corners get some.
    const glm::ivec2 parts = (glm::ivec2(8, 4) * cube.size + image.size() - 1) / image.size();
    const glm::ivec2 count = parts * image.size();
    const auto angle_at = [](int index, int steps) {
        return glm::pi<float>() * (static_cast<float>(index) + 0.5F) / static_cast<float>(steps);
    };
    std::vector<glm::vec3> headings;
    for (int column = 0; column < count.x; ++column) {
        const float angle = 2.0F * angle_at(column, count.x);
        headings.emplace_back(-std::cos(angle), 0.0F, -std::sin(angle));
    }
    std::vector<glm::vec4> light;
    for (int row = 0; row < count.y; ++row) {
        if (row % parts.y == 0) {
            light = row_of_light(image, 0, row / parts.y);
        }
        const float width = std::sin(angle_at(row, count.y));
        const glm::vec3 height(0.0F, std::cos(angle_at(row, count.y)), 0.0F);
        for (int column = 0; column < count.x; ++column) {
            cube.splat(headings[column] * width + height, light[column / parts.x] * width);
        }
    }
    for (glm::vec4& texel : cube.texels) {
        texel /= std::max(texel.a, FLT_MIN);
    }
    return cube;
}

/// Fits `Ambient` to light from all round, as the first two bands of spherical harmonics do.
class AmbientFit {
public:
    void add(const glm::vec3& light, float height, float solid_angle) {
        sum_ += light * solid_angle;
        rise_ += light * (2.0F * height * solid_angle);
        total_ += solid_angle;
    }
    [[nodiscard]] Ambient ambient(float scale) const {
        return {glm::max(sum_ + rise_, 0.0F) * (scale / total_),
                glm::max(sum_ - rise_, 0.0F) * (scale / total_)};
    }

private:
    glm::vec3 sum_{0.0F};
    glm::vec3 rise_{0.0F};
    float total_ = 0.0F;
};

Ambient ambient_of_cube(const mingl::Image& image, float scale) {
    constexpr int size = 16;
    const FloatCube cube = cube_of_faces(resized(uncompressed(image), glm::ivec2(size)));
    AmbientFit fit;
    for (int index = 0; index < std::ssize(cube.texels); ++index) {
        const int face = index / (size * size);
        const glm::vec2 place =
            (glm::vec2(index % size, index / size % size) + 0.5F) * (2.0F / size) - 1.0F;
        const float length = glm::length(glm::vec3(place, 1.0F));
        const float height = face / 2 == 1 ? static_cast<float>(5 - 2 * face) : -place.y;
        fit.add(cube.texels[index], height / length, 1.0F / (length * length * length));
    }
    return fit.ambient(scale);
}

}  // namespace

SkyImage::SkyImage(const mingl::Image& image) : source(image), shown(image), light(image) {
    if (!image.is_cube() || has_float_pixels(image)) {
        const FloatCube cube =
            image.is_cube() ? cube_of_faces(image) : cube_of_panorama(uncompressed(image));
        for (const glm::vec4& texel : cube.texels) {
            light_scale =
                std::max(light_scale, std::max({texel.r, texel.g, texel.b}) / largest_half);
        }
        // One absurd pixel must not push the rest of the sky below what halves can hold.
        light_scale = std::min(light_scale, 64.0F);
        shown = cube.to_halves(1.0F);
        light = light_scale > 1.0F ? cube.to_halves(light_scale) : shown;
    }
    ambient = ambient_of_cube(light, light_scale);
}

glm::vec3 sky_color(const Sky& sky, float height) {
    const float level = 1.0F - std::abs(height);
    const float haze = level * level * level * level;
    return height > 0.0F ? glm::mix(sky.zenith, sky.horizon, haze)
                         : glm::mix(sky.ground, sky.horizon, haze * haze * haze * haze);
}

Ambient ambient_of_gradient(const Sky& sky) {
    constexpr int bands = 64;
    AmbientFit fit;
    for (int band = 0; band < bands; ++band) {
        const float height = (static_cast<float>(band) + 0.5F) * 2.0F / bands - 1.0F;
        fit.add(sky_color(sky, height), height, 1.0F);
    }
    return fit.ambient(1.0F);
}

}  // namespace xgfx::detail
