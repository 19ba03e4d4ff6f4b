#include "render/gpu/texel_arrays.hpp"

#include <xcore/error.hpp>

#include "render/gpu/gpu_textures.hpp"

namespace xgfx::detail {

// Some drivers build a program anew when a texture's size stops being a power of two, so the height
// is always odd.
GrowingTexture::GrowingTexture(mingl::Device& device, int width, mingl::PixelFormat format)
    : device_(&device), texture_(device, {width, 3}, format, {.mipmaps = false}) {}

bool GrowingTexture::reserve(std::size_t lines) {
    const auto present = static_cast<std::size_t>(texture_.size().y);
    if (lines <= present) {
        return false;
    }
    const auto limit = static_cast<std::size_t>(device_->caps().max_texture_size);
    if (lines > limit) {
        xcore::fail(xcore::ErrorCode::too_large,
                    "the scene's nodes, bones or morph targets need a texture of ", lines,
                    " lines, but this GPU allows ", limit);
    }
    const auto height =
        static_cast<int>(std::min(std::max(present + present / 4, lines) | 1U, limit));
    texture_ = mingl::Texture(*device_, {texture_.size().x, height}, texture_.format(),
                              {.mipmaps = false});
    return true;
}

void GrowingTexture::write(std::size_t first_line, xcore::ByteView pixels) {
    const int width = texture_.size().x;
    const std::size_t line_bytes = byte_size(texture_.format(), {width, 1});
    const std::size_t lines = pixels.size() / line_bytes;
    if (lines > 0) {
        texture_.update({glm::ivec2(0, first_line), glm::ivec2(width, lines)},
                        pixels.first(lines * line_bytes));
    }
    if (const xcore::ByteView rest = pixels.subspan(lines * line_bytes); !rest.empty()) {
        texture_.update(
            {glm::ivec2(0, first_line + lines), glm::ivec2(rest.size() * width / line_bytes, 1)},
            rest);
    }
}

mingl::Sampled GrowingTexture::sampled() const {
    return unfiltered(texture_);
}

TexelList::TexelList(mingl::Device& device)
    : texture_(device, texels_per_line, mingl::PixelFormat::rgba32f) {}

void TexelList::load(std::span<const glm::vec4> texels) {
    reserve(texels.size());
    texture_.write(0, std::as_bytes(texels));
}

// All grow at once, so that the frames after this one are steady.
mingl::Sampled StreamedTexels::load(std::span<const glm::vec4> texels) {
    for (TexelList& list : lists_) {
        list.reserve(texels.size());
    }
    next_ = (next_ + 1) % lists_.size();
    lists_.at(next_).load(texels);
    return lists_.at(next_).sampled();
}

}  // namespace xgfx::detail
