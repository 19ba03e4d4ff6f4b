#include "objects/framebuffer.hpp"

namespace mingl::detail {
namespace {

GLuint create_framebuffer() {
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    return name;
}

GLuint create_renderbuffer() {
    GLuint name = 0;
    glGenRenderbuffers(1, &name);
    return name;
}

}  // namespace

Renderbuffer::Renderbuffer(const Device& device, GLenum format, glm::ivec2 size, int samples)
    : GlObject(device, Scope::shared, create_renderbuffer,
               [](StateCache&, GLuint gone) { glDeleteRenderbuffers(1, &gone); }) {
    glBindRenderbuffer(GL_RENDERBUFFER, name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, size.x,
                                     size.y);
}

void Renderbuffer::attach(GLenum attachment) const {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name());
}

Framebuffer::Framebuffer(const Device& device)
    : GlObject(device, Scope::own_context, create_framebuffer,
               [](StateCache& cache, GLuint gone) { cache.delete_framebuffer(gone); }) {
    owner().activate().bind_framebuffer(name());
}

void Framebuffer::finish(std::size_t color_count) {
    enable_colors((1U << color_count) - 1);
    if (color_count == 0) {
        glReadBuffer(GL_NONE);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "this device's 'render_targets' cannot have that format or that many samples");
    }
}

void Framebuffer::send_colors(unsigned colors) {
    enabled_ = colors;
    if (owner().caps().tier != Tier::gl3) {
        glDrawBuffer(colors != 0 ? GL_COLOR_ATTACHMENT0 : GL_NONE);
        return;
    }
    std::array<GLenum, 4> buffers{};
    for (GLenum location = 0; location < buffers.size(); ++location) {
        buffers[location] =
            (colors >> location & 1U) != 0 ? GL_COLOR_ATTACHMENT0 + location : GL_NONE;
    }
    glDrawBuffers(buffers.size(), buffers.data());
}

}  // namespace mingl::detail
