#include "objects/target_state.hpp"

#include <mingl/image_processing.hpp>

#include "device/driver.hpp"
#include "image/pixel_layout.hpp"

#include <bit>

namespace mingl::detail {
namespace {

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

void attach_texture(GLenum attachment, const Texture& texture, int face = 0, int level = 0) {
    const TextureState& state = Access::state(texture);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, state.gl_target(face), state.name(), level);
}

// Only on OpenGL ES may a format have fewer than `Caps::max_samples`.
int most_samples(const Texture& texture, const Caps& caps) {
    if (caps.api == Api::gl) {
        return caps.max_samples;
    }
    GLint most = 1;  // It stays so if the format cannot have several.
    glGetInternalformativ(GL_RENDERBUFFER, Access::state(texture).storage().internal_format,
                          GL_SAMPLES, 1, &most);
    return std::clamp(most, 1, caps.max_samples);
}

bool is_blendable(PixelFormat stored, const Caps& caps) {
    return (stored != PixelFormat::r32f && stored != PixelFormat::rgba32f) || caps.api == Api::gl ||
           has_extension(caps, "GL_EXT_float_blend");
}

}  // namespace

TargetState::TargetState(const Device& device, const RenderTargetDesc& desc)
    : GlObject(device, Scope::own_context, nullptr, nullptr),
      desc_(desc),
      emulated_(!device.caps().is_native(Feature::render_targets)),
      stored_size_(target_size_to_store(desc.size, owner())) {
    const Caps& caps = device.caps();
    const auto& extra = desc.extra_colors;
    for (const std::optional<PixelFormat>& format : {desc.color, extra[0], extra[1], extra[2]}) {
        if (format) {
            const Texture& texture = colors.emplace_back(make_texture(device, *format));
            wants_srgb_ |=
                is_srgb(*format) && caps.support(Feature::srgb_textures) != Support::emulated;
            can_blend_ &= is_blendable(Access::state(texture).storage().format, caps);
            desc_.samples = std::min(desc_.samples, most_samples(texture, caps));
        }
    }
    if (desc_.depth == DepthStorage::texture) {
        depth = make_texture(device, PixelFormat::depth);
        desc_.samples = std::min(desc_.samples, most_samples(*depth, caps));
    }
    if (desc_.samples > 1) {
        make_multisampled_framebuffers(device);
    } else if (!emulated()) {
        make_framebuffers(device);
    }
    DeviceState::throw_on_gl_error("making a render target");
}

TargetState::~TargetState() {
    owner().targets.forget(*this);
}

Texture TargetState::make_texture(const Device& device, PixelFormat format) {
    auto state =
        std::make_shared<TextureState>(device, desc_.cube, TextureOptions{.mipmaps = false});
    state->allocate_for_drawing({stored_size_, format, desc_.levels, desc_.cube},
                                format == PixelFormat::depth && has_stencil());
    state->become_target(*this, desc_.size);
    return Access::wrap<Texture>(std::move(state));
}

// WebGL wants all attachments to have one size, so each level has a depth buffer of its own.
void TargetState::make_framebuffers(const Device& device) {
    for (int level = 0; level < desc_.levels && desc_.depth == DepthStorage::buffer; ++level) {
        renderbuffers_.emplace_back(device, GL_DEPTH24_STENCIL8, level_size(stored_size_, level),
                                    1);
    }
    for (int index = 0; index < (desc_.cube ? 6 : 1) * desc_.levels; ++index) {
        const int face = index / desc_.levels;
        const int level = index % desc_.levels;
        framebuffers_.push_back(std::make_unique<Framebuffer>(device));
        for (GLenum location = 0; location < colors.size(); ++location) {
            attach_texture(GL_COLOR_ATTACHMENT0 + location, colors[location], face, level);
        }
        if (depth) {
            attach_texture(depth_attachment(), *depth, face, level);
        } else if (desc_.depth == DepthStorage::buffer) {
            renderbuffers_[level].attach(depth_attachment());
        }
        framebuffers_.back()->finish(colors.size());
    }
}

void TargetState::make_multisampled_framebuffers(const Device& device) {
    for (std::size_t location = 0; location < std::max<std::size_t>(colors.size(), 1); ++location) {
        resolved_.push_back(std::make_unique<Framebuffer>(device));
        if (!colors.empty()) {
            attach_texture(GL_COLOR_ATTACHMENT0, colors[location]);
        }
        if (depth && location == 0) {
            attach_texture(depth_attachment(), *depth);
        }
        resolved_.back()->finish(colors.empty() ? 0 : 1);
    }

    framebuffers_.push_back(std::make_unique<Framebuffer>(device));
    const auto attach_samples = [&](GLenum attachment, GLenum format) {
        renderbuffers_.emplace_back(device, format, stored_size_, desc_.samples).attach(attachment);
    };
    for (GLenum location = 0; location < colors.size(); ++location) {
        attach_samples(GL_COLOR_ATTACHMENT0 + location,
                       Access::state(colors[location]).storage().internal_format);
    }
    if (desc_.depth != DepthStorage::none) {
        attach_samples(depth_attachment(),
                       has_stencil() ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24);
    }
    framebuffers_.back()->finish(colors.size());
    glGetIntegerv(GL_SAMPLES, &desc_.samples);  // The driver may have rounded up.
}

void TargetState::follow_window_size() {
    const glm::ivec2 fitting = emulated() && owner().size().x > 0
                                   ? target_size_to_store(desc_.size, owner())
                                   : stored_size_;
    if (fitting == stored_size_) {
        return;
    }
    const auto refit = [&](const Texture& texture) {
        TextureState& state = Access::state(texture);
        state.load(resized(state.read(0, 0), fitting));
        state.become_target(*this, desc_.size);
    };
    std::ranges::for_each(colors, refit);
    if (depth) {
        refit(*depth);
    }
    stored_size_ = fitting;
}

void TargetState::move_into_back_buffer(StateCache& cache, bool overwrites) {
    if (!colors.empty() && !overwrites) {
        xcore::Bytes pixels(byte_size(PixelFormat::rgba8, stored_size_));
        cache.bind_texture_for_editing(GL_TEXTURE_2D, Access::state(colors.front()).name());
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        draw_color_pixels(owner(), cache, stored_size_, pixels.data());
    }
}

void TargetState::complete(StateCache& cache) {
    if (!resolved_.empty()) {
        resolve(cache);
    }
    if (!emulated()) {
        return;
    }
    const auto copy_into = [&](const Texture& texture) {
        cache.set_srgb_encoding(false);
        cache.bind_texture_for_editing(GL_TEXTURE_2D, Access::state(texture).name());
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, stored_size_.x, stored_size_.y);
    };
    std::ranges::for_each(colors, copy_into);
    if (depth) {
        copy_into(*depth);
    }
}

void TargetState::resolve(StateCache& cache) {
    const glm::ivec2 size = stored_size_;
    cache.set_viewport({.size = size});
    cache.set_render_state({});
    cache.set_srgb_encoding(colors.size() > 1 || owner().caps().is_native(Feature::srgb_targets));
    for (GLenum location = 0; location < resolved_.size(); ++location) {
        cache.bind_framebuffer(resolved_[location]->name());
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer().name());
        if (colors.size() > 1) {
            glReadBuffer(GL_COLOR_ATTACHMENT0 + location);
        }
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y,
                          (colors.empty() ? 0 : GL_COLOR_BUFFER_BIT) |
                              (depth && location == 0 ? GL_DEPTH_BUFFER_BIT : 0),
                          GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.back()->name());
}

}  // namespace mingl::detail
