#include "device/srgb_support.hpp"

#include <mingl/color.hpp>

#include "device/device_options.hpp"
#include "device/driver.hpp"

namespace mingl::detail {
namespace {

bool reports_srgb(const Caps& caps, GLuint framebuffer) {
    GLint answer = 0;
    if (caps.version < 30) {
        glGetIntegerv(GL_FRAMEBUFFER_SRGB_CAPABLE_EXT, &answer);
        return answer != 0;
    }
    GLenum buffer = framebuffer != 0 ? GL_COLOR_ATTACHMENT0 : GL_BACK;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (framebuffer == 0 && caps.api == Api::gl) {
        glGetIntegerv(GL_DOUBLEBUFFER, &answer);
        buffer = answer != 0 ? GL_BACK_LEFT : GL_FRONT_LEFT;
    }
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, buffer,
                                          GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &answer);
    return answer == GL_SRGB;
}

}  // namespace

bool has_srgb_switch(const Caps& caps) {
    return caps.api == Api::gl && (has_feature(caps, "GL_ARB_framebuffer_sRGB", 30) ||
                                   has_extension(caps, "GL_EXT_framebuffer_sRGB"));
}

void find_srgb_features(const DeviceOptions& options, const BackBuffer& back_buffer,
                        StateCache& cache, Caps& caps) {
    bool in_window = false;
    bool in_targets = false;
    if (caps.api == Api::gles) {
        in_window = reports_srgb(caps, back_buffer.framebuffer);
        in_targets = true;
    } else if (caps.has(Feature::shaders) && has_srgb_switch(caps) &&
               !is_hidden(Feature::srgb_framebuffer, options)) {
        // NVIDIA's driver reports a window as linear, and encodes all the same.
        const bool can_try = back_buffer.framebuffer == 0 && back_buffer.size.x > 0;
        in_window = reports_srgb(caps, back_buffer.framebuffer) ||
                    (can_try && window_encodes_srgb(cache, back_buffer.size));
        in_targets = caps.is_native(Feature::render_targets)
                         ? !is_hidden(Feature::srgb_targets, options)
                         : in_window;
    }
    const auto set = [&caps](Feature feature, bool in_hardware) {
        const Support otherwise = caps.has(Feature::shaders) ? Support::emulated : Support::missing;
        caps.features.at(static_cast<std::size_t>(feature)) =
            in_hardware ? Support::native : otherwise;
    };
    set(Feature::srgb_framebuffer, in_window);
    set(Feature::srgb_targets, in_targets);
}

bool window_encodes_srgb(StateCache& cache, glm::ivec2 size) {
    const auto read = [&cache] {
        glm::vec4 color(0.0F);
        cache.set_srgb_encoding(false);
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, &color.r);
        return color;
    };
    const auto write = [&cache](const glm::vec4& color, bool encode) {
        cache.set_srgb_encoding(encode);
        glClearColor(color.r, color.g, color.b, color.a);
        glClear(GL_COLOR_BUFFER_BIT);
    };
    cache.resume();
    cache.bind_framebuffer(0);
    cache.set_viewport({.size = {1, 1}});
    constexpr float grey = 0.2F;
    const glm::vec4 before = read();
    write(glm::vec4(grey), true);
    const float stored = read().g;
    write(before, false);
    glClearColor(0, 0, 0, 0);
    cache.set_viewport({.size = size});
    cache.reset();
    return std::abs(stored - linear_to_srgb(grey)) < 0.02F;
}

}  // namespace mingl::detail
