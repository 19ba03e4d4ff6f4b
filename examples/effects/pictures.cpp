#include "effects/pictures.hpp"

#include "common/noise.hpp"
#include "common/paint.hpp"

#include <glm/gtc/constants.hpp>

namespace effects {
namespace {

using examples::paint;
using examples::scramble;
using glm::smoothstep;
using mingl::PixelFormat;

// Noise from about -1 to 1 with `bumps` across the picture, and finer bumps on those. It repeats.
float clouds(glm::vec2 uv, int bumps, std::uint32_t seed) {
    float sum = 0.0F;
    for (int scale = 1; scale <= 8; scale *= 2) {
        const int period = bumps * scale;
        sum += examples::noise(uv * static_cast<float>(period), seed++, period) /
               static_cast<float>(scale);
    }
    return 0.7F * sum;
}

// `stone` gives a colour, and in alpha a height as a share of the picture's width.
StoneMaps stone_maps(int size, const examples::Painter& stone) {
    const mingl::Image relief = paint(glm::ivec2(size), PixelFormat::rgba32f, stone);
    const auto texel = [&](glm::vec2 uv, glm::ivec2 offset) {
        return relief.pixel((glm::ivec2(uv * static_cast<float>(size)) + offset) % size);
    };
    const auto normal = [&](glm::vec2 uv) {
        const float height = texel(uv, {0, 0}).a;
        const glm::vec3 way(height - texel(uv, {1, 0}).a, texel(uv, {0, 1}).a - height,
                            1.0F / static_cast<float>(size));
        return glm::vec4(0.5F + 0.5F * glm::normalize(way), 1.0F);
    };
    return {paint(size, [&](glm::vec2 uv) { return glm::vec4(glm::vec3(texel(uv, {})), 1.0F); }),
            paint(glm::ivec2(size), PixelFormat::rgba8, normal)};
}

// `cover` is asked at points from -1 to 1.
mingl::Image stencil(int size, const std::function<float(glm::vec2 point)>& cover) {
    return paint(size, [&](glm::vec2 uv) { return glm::vec4(1, 1, 1, cover(2.0F * uv - 1.0F)); });
}

// It is 1 where `distance` is within `reach` of 0, with a soft edge.
float within(float distance, float reach) {
    return 1.0F - smoothstep(0.7F * reach, 1.3F * reach, std::abs(distance));
}

// It is below 1 inside a star with that many rays.
float star(glm::vec2 point, float rays, float inner_radius, float outer_radius) {
    const float ray = glm::fract(std::atan2(point.x, point.y) * rays / glm::two_pi<float>());
    return glm::length(point) *
           glm::mix(1.0F / inner_radius, 1.0F / outer_radius, std::abs(2.0F * ray - 1.0F));
}

}  // namespace

StoneMaps masonry_maps(glm::ivec2 count) {
    return stone_maps(512, [count](glm::vec2 uv) {
        glm::vec2 place = uv * glm::vec2(count);
        const float row = std::floor(place.y);
        place.x += 0.5F * row + 0.3F * scramble(static_cast<std::uint32_t>(row));
        const glm::ivec2 stone = glm::ivec2(place) % count;
        const glm::vec2 from_middle = glm::fract(place) - 0.5F;
        const glm::vec2 to_joint = (0.5F - glm::abs(from_middle)) / glm::vec2(count);
        const float grain = clouds(uv, 16, 1);
        const float face =
            smoothstep(0.0F, 0.006F, std::min(to_joint.x, to_joint.y) + 0.0015F * grain);
        const glm::vec3 color =
            glm::mix(glm::vec3(0.9F, 0.9F, 0.92F), {1.0F, 0.9F, 0.76F}, scramble(stone, 1)) *
            (0.6F + 0.3F * scramble(stone, 2) + 0.14F * grain) * (0.3F + 0.7F * face);
        const float lean = from_middle.x * (scramble(stone, 3) - 0.5F);
        return glm::vec4(color, 0.003F * face * (1.0F + lean) + 0.0012F * grain);
    });
}

StoneMaps rock_maps() {
    return stone_maps(128, [](glm::vec2 uv) {
        const float grain = clouds(uv, 6, 5);
        return glm::vec4(glm::vec3(1.0F, 0.94F, 0.85F) * (0.8F + 0.15F * grain), 0.005F * grain);
    });
}

mingl::Image wetness_picture() {
    return paint(glm::ivec2(128), PixelFormat::rgba8, [](glm::vec2 uv) {
        return glm::vec4(glm::mix(0.08F, 0.22F, smoothstep(-0.4F, 0.5F, clouds(uv, 6, 9))));
    });
}

mingl::Image dusk_panorama() {
    return paint({512, 256}, PixelFormat::rgba32f, [](glm::vec2 uv) {
        const float height = std::max(1.0F - 2.0F * uv.y, 0.0F);
        const float sunward =
            std::pow(0.5F + 0.5F * std::cos(glm::two_pi<float>() * (uv.x - 0.23F)), 3.0F);
        const glm::vec3 glow =
            glm::mix(glm::vec3(0.2F, 0.12F, 0.2F), {1.5F, 0.48F, 0.12F}, sunward);
        const glm::vec3 blue = glm::mix(glm::vec3(0.1F, 0.17F, 0.42F), {0.05F, 0.1F, 0.3F}, height);
        const glm::vec3 air = glm::mix(blue, glow, std::exp(-50.0F * height * height - height));
        const glm::vec3 cloud = glm::mix(0.6F * blue, 0.7F * glow, std::exp(-3.0F * height));
        const float cover = smoothstep(0.0F, 0.7F, clouds(uv * glm::vec2(1, 3), 10, 13));
        const float land = smoothstep(0.5F, 0.54F, uv.y);
        return glm::vec4(glm::mix(glm::mix(air, cloud, cover), glm::vec3(0.04F), land), 1.0F);
    });
}

mingl::Image banner_picture() {
    return paint({128, 256}, PixelFormat::srgba8, [](glm::vec2 uv) {
        const glm::vec2 point = (uv - glm::vec2(0.5F, 0.4F)) * glm::vec2(0.8F, 2.0F);
        const float to_hem =
            std::min(0.4F - std::abs(point.x), 0.7F * (0.8F + std::abs(point.x) - point.y));
        const float gold =
            std::max({within(to_hem - 0.06F, 0.015F), within(glm::length(point) - 0.25F, 0.012F),
                      1.0F - smoothstep(0.9F, 1.1F, star(point, 8, 0.08F, 0.22F))});
        const glm::vec3 color = glm::mix(mingl::srgb(0xA81C24), mingl::srgb(0xF4C050), gold);
        return glm::vec4(color, to_hem > 0.0F ? 1.0F : 0.0F);
    });
}

mingl::Image leaves_picture() {
    return stencil(128, [](glm::vec2 point) {
        float cover = 0.0F;
        // Each leaf is the golden angle further round than the one before.
        for (int leaf = 0; leaf < 11; ++leaf) {
            const auto number = static_cast<float>(leaf);
            const glm::vec2 way(std::sin(2.4F * number), std::cos(2.4F * number));
            const glm::vec2 offset = point - way * 0.23F * std::sqrt(number + 0.5F);
            const float along = glm::dot(offset, way) / 0.22F;
            const float across = std::abs(offset.x * way.y - offset.y * way.x) / 0.14F;
            cover = std::max(cover, 0.5F + 2.0F * (1.0F - along * along - across));
        }
        return cover;
    });
}

mingl::Image lattice_picture() {
    return stencil(128, [](glm::vec2 point) {
        const glm::vec2 cell = glm::fract(1.5F * point + 0.5F) - 0.5F;
        return std::max(within(glm::length(0.5F - glm::abs(cell)) - 0.5F, 0.045F),
                        within(1.0F - std::max(std::abs(point.x), std::abs(point.y)), 0.1F));
    });
}

mingl::Image stain_picture() {
    return stencil(128, [](glm::vec2 point) {
        const float ragged = glm::length(point) + 0.3F * clouds(0.5F * point, 5, 17);
        return 1.0F - smoothstep(0.35F, 0.78F, ragged);
    });
}

mingl::Image dial_picture() {
    return stencil(512, [](glm::vec2 point) {
        const float radius = glm::length(point);
        const float hours = std::atan2(point.x, point.y) * 48.0F / glm::two_pi<float>();
        return std::max({within(radius - 0.97F, 0.01F), within(radius - 0.88F, 0.006F),
                         within(radius - 0.925F, 0.02F) * within(glm::fract(hours) - 0.5F, 0.08F),
                         within(star(point, 12, 0.6F, 0.87F) - 1.0F, 0.016F)});
    });
}

mingl::Image flame_picture() {
    return stencil(32, [](glm::vec2 point) {
        const float width = 0.55F + 0.4F * point.y;
        return 1.0F - smoothstep(0.3F, 1.0F, std::hypot(point.x / width, point.y));
    });
}

}  // namespace effects
