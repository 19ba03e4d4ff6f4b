#include <xcore/error.hpp>

#include "image/pixel_layout.hpp"
#include "objects/texture_state.hpp"

namespace mingl {

using detail::Access;
using detail::TextureState;

namespace {

struct GlFormat {
    GLint internal;
    GLenum channels;
    GLenum type;
};

GlFormat gl_format(PixelFormat format) {
    constexpr std::array<GlFormat, 6> formats{{
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
        {GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    }};
    return formats.at(static_cast<std::size_t>(format));
}

GLuint create_texture() {
    GLuint name = 0;
    glGenTextures(1, &name);
    return name;
}

}  // namespace

TextureState::TextureState(const Device& device, const TextureOptions& options)
    : GlObject(Access::shared(device), create_texture, &StateCache::delete_texture),
      options_(options) {}

void TextureState::allocate(glm::ivec2 size, PixelFormat format, const std::byte* pixels) {
    check_image_size(size, device().caps().max_texture_size, "the texture");
    const GlFormat stored = gl_format(format);
    device().activate().bind_texture_for_editing(name());
    glTexImage2D(GL_TEXTURE_2D, 0, stored.internal, size.x, size.y, 0, stored.channels, stored.type,
                 pixels);
    if (!options_.mipmaps) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL,
                        0);  // Or a mipmapping sampler reads black.
    }
    finish_upload(pixels != nullptr ? byte_size(format, size) : 0);
    DeviceState::throw_on_gl_error("making a texture");
    size_ = size;
    format_ = format;
}

void TextureState::update(const Rect& area, xcore::ByteView pixels) {
    const glm::ivec2 corner = area.position;
    if (corner.x < 0 || corner.y < 0 || area.size.x < 0 || area.size.y < 0 ||
        area.size.x > size_.x - corner.x || area.size.y > size_.y - corner.y) {
        xcore::reject("cannot update ", area.size.x, " x ", area.size.y, " pixels at (", corner.x,
                      ", ", corner.y, ") in a texture of ", size_.x, " x ", size_.y);
    }
    check_pixel_bytes(pixels, format_, area.size);
    const GlFormat stored = gl_format(format_);
    device().activate().bind_texture_for_editing(name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, area.size.x, area.size.y, stored.channels,
                    stored.type, pixels.data());
    finish_upload(pixels.size());
    device().check("updating a texture");
}

void TextureState::finish_upload(std::size_t bytes) {
    if (options_.mipmaps) {
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    device().stats.uploaded_bytes += bytes;
}

Texture::Texture(Device& device, glm::ivec2 size, PixelFormat format, const TextureOptions& options)
    : state_(std::make_shared<TextureState>(device, options)) {
    state_->allocate(size, format, nullptr);
}

Texture::Texture(Device& device, const Image& image, const TextureOptions& options)
    : state_(std::make_shared<TextureState>(device, options)) {
    load(image);
}

void Texture::load(const Image& image) {
    Access::state(*this).allocate(image.size(), image.format(), image.pixels().data());
}

void Texture::update(const Rect& area, xcore::ByteView pixels) {
    Access::state(*this).update(area, pixels);
}

glm::ivec2 Texture::size() const {
    return Access::state(*this).size();
}

PixelFormat Texture::format() const {
    return Access::state(*this).format();
}

}  // namespace mingl
