#include "render/gpu/following_texture.hpp"

#include <algorithm>
#include <bit>

namespace xgfx::detail {
namespace {

// mingl would take any size, but would then stretch and send all of it at each change.
glm::ivec2 size_to_store(const mingl::Caps& caps, glm::ivec2 size, mingl::PixelFormat format) {
    using enum mingl::PixelFormat;
    if (format != r8 && format != rg8 && format != rgba8 && format != srgba8) {
        return size;
    }
    for (int axis = 0; axis < 2 && !caps.is_native(mingl::Feature::non_power_of_two); ++axis) {
        size[axis] =
            static_cast<int>(std::bit_ceil(static_cast<unsigned>(size[axis] - size[axis] / 64)));
    }
    return glm::min(size, caps.max_texture_size);
}

}  // namespace

FollowingTexture::FollowingTexture(mingl::Device& device, glm::ivec2 size,
                                   mingl::PixelFormat format, bool mipmaps)
    : size_(size),
      texture_(device, size_to_store(device.caps(), size, format), format, {.mipmaps = mipmaps}),
      mipmaps_(mipmaps) {}

const mingl::Texture& FollowingTexture::catch_up(std::uint64_t revision,
                                                 std::span<const xcore::GridRect> changes,
                                                 xcore::ByteView pixels,
                                                 void (*edit)(std::span<std::byte>)) {
    xcore::GridRect all;
    std::size_t texels = 0;
    for (const xcore::GridRect& area : changes) {
        all.add(area);
        texels += area.area();
    }
    // Each update of a texture with levels makes them all anew.
    const bool at_once = !changes.empty() && (mipmaps_ || texels >= all.area());
    for (const xcore::GridRect& area : at_once ? std::span(&std::as_const(all), 1) : changes) {
        send(area, pixels, edit);
    }
    revision_ = revision;
    return texture_;
}

void FollowingTexture::send(const xcore::GridRect& area, xcore::ByteView pixels,
                            void (*edit)(std::span<std::byte>)) {
    scratch_.clear();
    xcore::GridRect stored = area;
    if (texture_.size() != size_) {
        stored = stretch(area, pixels);
    } else {
        const std::size_t pixel = byte_size(texture_.format(), {1, 1});
        const auto width = static_cast<std::size_t>(size_.x);
        for (int y = area.lower.y; y < area.upper.y; ++y) {
            scratch_.append(
                pixels.subspan((y * width + area.lower.x) * pixel, area.size().x * pixel));
        }
    }
    if (edit != nullptr) {
        edit(scratch_);
    }
    texture_.update({stored.lower, stored.size()}, scratch_);
    if (revision_ == 0) {
        scratch_ = {};  // The first upload is the whole grid, and later ones are mostly small.
    }
}

// Appends the texels that depend on `area`, each from its four nearest pixels, and says where they
// go.
xcore::GridRect FollowingTexture::stretch(const xcore::GridRect& area, xcore::ByteView pixels) {
    const std::size_t channels = byte_size(texture_.format(), {1, 1});
    const glm::vec2 pixels_per_texel = glm::vec2(size_) / glm::vec2(texture_.size());
    const xcore::GridRect stored =
        xcore::intersection({glm::floor(glm::vec2(area.lower - 1) / pixels_per_texel),
                             glm::ceil(glm::vec2(area.upper + 1) / pixels_per_texel)},
                            {{0, 0}, texture_.size()});
    std::byte* out = scratch_.extend(stored.area() * channels);
    for (int y = stored.lower.y; y < stored.upper.y; ++y) {
        for (int x = stored.lower.x; x < stored.upper.x; ++x) {
            const glm::vec2 place =
                glm::max((glm::vec2(x, y) + 0.5F) * pixels_per_texel - 0.5F, 0.0F);
            const glm::ivec2 lower = glm::min(glm::ivec2(place), size_ - 1);
            const glm::ivec2 upper = glm::min(lower + 1, size_ - 1);
            const glm::vec2 share = place - glm::vec2(lower);
            for (std::size_t channel = 0; channel < channels; ++channel) {
                const auto along = [&](std::size_t row) {
                    const auto at = [&](int column) {
                        return static_cast<float>(
                            pixels[(row * size_.x + column) * channels + channel]);
                    };
                    return glm::mix(at(lower.x), at(upper.x), share.x);
                };
                *out++ = static_cast<std::byte>(
                    std::lrint(glm::mix(along(lower.y), along(upper.y), share.y)));
            }
        }
    }
    return stored;
}

}  // namespace xgfx::detail
