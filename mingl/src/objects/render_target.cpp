#include <mingl/image_processing.hpp>

#include "image/pixel_layout.hpp"
#include "objects/target_state.hpp"

#include <bit>

namespace mingl {
namespace detail {
namespace {

GLuint create_framebuffer() {
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    return name;
}

void delete_framebuffer(StateCache& cache, GLuint name) {
    cache.delete_framebuffer(name);
}

GLuint create_renderbuffer() {
    GLuint name = 0;
    glGenRenderbuffers(1, &name);
    return name;
}

RenderTargetDesc checked(RenderTargetDesc desc, const DeviceState& device) {
    check_image_size(desc.size, max_image_size, "the render target");
    if (desc.color ? is_compressed(*desc.color) || *desc.color == PixelFormat::depth
                   : desc.depth != DepthStorage::texture) {
        xcore::reject("a render target needs an uncompressed colour format, or a depth texture");
    }
    if (desc.samples < 1) {
        xcore::reject("a render target cannot have ", desc.samples, " samples");
    }
    if (desc.samples > 1) {
        device.require(Feature::multisampling, "a render target with several samples");
    }
    const PixelFormat format = desc.color.value_or(PixelFormat::rgba8);
    if (!device.caps().is_native(Feature::render_targets) &&
        linear_twin(format) != PixelFormat::rgba8) {
        xcore::fail(
            xcore::ErrorCode::unsupported, "a render target in ", to_string(format),
            " needs the capability 'render_targets' to be native, but this device emulates it");
    }
    desc.samples = std::min(desc.samples, device.caps().max_samples);
    return desc;
}

glm::ivec2 target_size_to_store(glm::ivec2 size, const DeviceState& device) {
    const Caps& caps = device.caps();
    const glm::ivec2 room = caps.is_native(Feature::render_targets)
                                ? glm::ivec2(caps.max_texture_size)
                                : glm::clamp(device.size(), 1, caps.max_texture_size);
    if (caps.is_native(Feature::non_power_of_two)) {
        return glm::min(size, room);
    }
    const auto side = [](unsigned wanted, unsigned most) {
        return std::min(std::bit_ceil(wanted), std::bit_floor(most));
    };
    return {side(size.x, room.x), side(size.y, room.y)};
}

void use_no_color() {
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(none);
}

void require_complete() {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "this device's 'render_targets' cannot have that format or that many samples");
    }
}

}  // namespace

class TargetState::Framebuffer : public GlObject {
public:
    explicit Framebuffer(const Device& device)
        : GlObject(device, Scope::own_context, create_framebuffer, delete_framebuffer) {}
};

class TargetState::Renderbuffer : public GlObject {
public:
    /// Attaches itself to the framebuffer that is bound.
    Renderbuffer(const Device& device, GLenum attachment, GLenum format, glm::ivec2 size,
                 int samples)
        : GlObject(device, Scope::shared, create_renderbuffer,
                   [](StateCache&, GLuint gone) { glDeleteRenderbuffers(1, &gone); }) {
        glBindRenderbuffer(GL_RENDERBUFFER, name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, size.x,
                                         size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name());
    }
};

TargetState::TargetState(Device& device, const RenderTargetDesc& desc)
    : GlObject(device, Scope::own_context,
               device.caps().is_native(Feature::render_targets) ? create_framebuffer : nullptr,
               delete_framebuffer),
      desc_(checked(desc, owner())),
      stored_size_(target_size_to_store(desc.size, owner())) {
    const auto make_texture = [&](std::optional<Texture>& texture, PixelFormat format) {
        texture.emplace(device, glm::ivec2(1), PixelFormat::rgba8,
                        TextureOptions{.mipmaps = false});
        Access::state(*texture).allocate_for_drawing(
            {stored_size_, format}, format == PixelFormat::depth && color && !emulated());
        Access::state(*texture).become_target(*this, desc_.size);
    };
    if (desc_.color) {
        make_texture(color, *desc_.color);
    }
    if (desc_.depth == DepthStorage::texture) {
        make_texture(depth, PixelFormat::depth);
    }
    if (!emulated()) {
        attach_storage(device);
    }
    DeviceState::throw_on_gl_error("making a render target");
}

TargetState::~TargetState() {
    owner().targets.forget(*this);
}

bool TargetState::wants_srgb() const {
    return color && is_srgb(color->format()) &&
           owner().caps().support(Feature::srgb_textures) != Support::emulated;
}

void TargetState::attach_storage(Device& device) {
    StateCache& cache = owner().activate();
    const auto attach_renderbuffer = [&](GLenum attachment, GLenum format) {
        renderbuffers_.push_back(std::make_unique<Renderbuffer>(device, attachment, format,
                                                                stored_size_, desc_.samples));
    };
    if (color && owner().caps().api == Api::gles) {
        GLint most = 1;  // It stays so if the format cannot have several.
        glGetInternalformativ(GL_RENDERBUFFER, Access::state(*color).internal_format(), GL_SAMPLES,
                              1, &most);
        desc_.samples = std::clamp(most, 1, desc_.samples);
    }
    const bool multisampled = desc_.samples > 1;
    if (multisampled) {
        resolved_ = std::make_unique<Framebuffer>(device);
        attach_textures(cache, resolved_->name());
        require_complete();
        cache.bind_framebuffer(name());
    } else {
        attach_textures(cache, name());
    }

    if (multisampled && color) {
        attach_renderbuffer(GL_COLOR_ATTACHMENT0, Access::state(*color).internal_format());
    } else if (multisampled) {
        use_no_color();
    }
    if (desc_.depth == DepthStorage::buffer) {
        attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    } else if (multisampled && depth) {
        attach_renderbuffer(color ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                            Access::state(*depth).internal_format());
    }
    require_complete();
    glGetIntegerv(GL_SAMPLES, &desc_.samples);
    desc_.samples = std::max(desc_.samples, 1);
}

void TargetState::attach_textures(StateCache& cache, GLuint framebuffer) const {
    cache.bind_framebuffer(framebuffer);
    if (color) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               Access::state(*color).name(), 0);
    } else {
        use_no_color();
    }
    if (depth) {
        glFramebufferTexture2D(GL_FRAMEBUFFER,
                               color ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                               GL_TEXTURE_2D, Access::state(*depth).name(), 0);
    }
}

void TargetState::follow_window_size() {
    const glm::ivec2 fitting = emulated() && owner().size().x > 0
                                   ? target_size_to_store(desc_.size, owner())
                                   : stored_size_;
    if (fitting == stored_size_) {
        return;
    }
    for (std::optional<Texture>* texture : {&color, &depth}) {
        if (texture->has_value()) {
            TextureState& state = Access::state(**texture);
            state.load(resized(state.read(0), fitting));
            state.become_target(*this, desc_.size);
        }
    }
    stored_size_ = fitting;
}

void TargetState::move_into_back_buffer(StateCache& cache, bool overwrites) {
    if (color && !overwrites) {
        xcore::Bytes pixels(byte_size(PixelFormat::rgba8, stored_size_));
        cache.bind_texture_for_editing(GL_TEXTURE_2D, Access::state(*color).name());
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        draw_color_pixels(owner(), cache, stored_size_, pixels.data());
    }
}

void TargetState::complete(StateCache& cache) {
    const glm::ivec2 size = stored_size_;
    if (resolved_) {
        cache.set_viewport({.size = size});
        cache.set_render_state({});
        cache.set_srgb_encoding(owner().caps().is_native(Feature::srgb_targets));
        cache.bind_framebuffer(resolved_->name());
        glBindFramebuffer(GL_READ_FRAMEBUFFER, name());
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y,
                          (color ? GL_COLOR_BUFFER_BIT : 0) | (depth ? GL_DEPTH_BUFFER_BIT : 0),
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_->name());
    }
    for (const std::optional<Texture>* texture : {&color, &depth}) {
        if (emulated() && texture->has_value()) {
            cache.set_srgb_encoding(false);
            cache.bind_texture_for_editing(GL_TEXTURE_2D, Access::state(**texture).name());
            glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.x, size.y);
        }
    }
}

}  // namespace detail

namespace {

const Texture& present(const std::optional<Texture>& texture, const char* kind) {
    if (!texture) {
        xcore::reject("the render target has no ", kind, " texture");
    }
    return *texture;
}

}  // namespace

RenderTarget::RenderTarget(Device& device, const RenderTargetDesc& desc)
    : state_(std::make_shared<detail::TargetState>(device, desc)) {}

glm::ivec2 RenderTarget::size() const {
    return detail::Access::state(*this).desc().size;
}

int RenderTarget::samples() const {
    return detail::Access::state(*this).desc().samples;
}

const Texture& RenderTarget::color() const {
    return present(detail::Access::state(*this).color, "colour");
}

const Texture& RenderTarget::depth() const {
    return present(detail::Access::state(*this).depth, "depth");
}

}  // namespace mingl
