#include "particles/sprites.hpp"

#include "particles/particle_random.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr int puffs_across = 2;

float ease(float share) {
    const float held = std::clamp(share, 0.0F, 1.0F);
    return held * held * (3.0F - 2.0F * held);
}

// Value noise from -1 to 1, for coordinates that are not negative.
float value_noise(float x, float y) {
    const auto column = static_cast<std::uint64_t>(x);
    const auto row = static_cast<std::uint64_t>(y);
    const auto along_row = [&](std::uint64_t line) {
        const ParticleRandom values(line);
        return std::lerp(values.branch(column).share(), values.branch(column + 1).share(),
                         ease(x - static_cast<float>(column)));
    };
    return 2.0F * std::lerp(along_row(row), along_row(row + 1), ease(y - static_cast<float>(row))) -
           1.0F;
}

// Each of these gives the grey and the alpha at a point from -1 to 1.

glm::vec2 round_texel(float x, float y, int /*frame*/) {
    const float inside = std::max(1.0F - x * x - y * y, 0.0F);
    return {1.0F, inside * inside * inside};
}

glm::vec2 puff_texel(float x, float y, int frame) {
    float noise = 0.0F;
    glm::vec2 place = 1.8F * glm::vec2(x, y) + 10.0F * static_cast<float>(frame + 1);
    for (const float weight : {0.55F, 0.33F, 0.2F, 0.1F}) {
        noise += weight * value_noise(place.x, place.y);
        // Each octave is turned, which hides the grid.
        place = {1.6F * place.x - 1.2F * place.y + 100.0F, 1.2F * place.x + 1.6F * place.y};
    }
    const float depth = 1.0F - std::sqrt(x * x + y * y);
    const float density = ease(1.3F * depth + 0.55F * noise - 0.05F) * ease(depth * 4.0F);
    return {std::min(0.92F + 0.12F * noise, 1.0F), density};
}

// The outermost texels of each frame lie on its rim, and so are clear.
mingl::Image paint_sprite(int frame_size, int across, glm::vec2 (*texel)(float, float, int)) {
    const int side = frame_size * across;
    const auto place = [frame_size](int pixel) {
        return 2.0F * static_cast<float>(pixel % frame_size) / static_cast<float>(frame_size - 1) -
               1.0F;
    };
    xcore::Bytes pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec2 value =
                texel(place(x), place(y), y / frame_size * across + x / frame_size);
            for (const float channel : {value.x, value.x, value.x, value.y}) {
                pixels.push_back(static_cast<std::byte>(std::lround(255.0F * channel)));
            }
        }
    }
    return {{side, side}, mingl::PixelFormat::srgba8, std::move(pixels)};
}

}  // namespace

const mingl::Image& sprite_image(const EmitterDesc& emitter) {
    if (emitter.image) {
        return emitter.image;
    }
    if (emitter.sprite == Sprite::puff) {
        static const mingl::Image puffs = paint_sprite(128, puffs_across, puff_texel);
        return puffs;
    }
    static const mingl::Image spot = paint_sprite(64, 1, round_texel);
    return spot;
}

SpriteSheet sprite_sheet(const EmitterDesc& emitter) {
    if (emitter.image) {
        return emitter.sheet;
    }
    const int across = emitter.sprite == Sprite::puff ? puffs_across : 1;
    return {.columns = across, .rows = across, .frames_per_second = 0.0F, .random_start = true};
}

}  // namespace xgfx::detail
