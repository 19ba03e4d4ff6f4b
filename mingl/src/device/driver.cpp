#include "device/driver.hpp"

#include <xcore/error.hpp>
#include <xcore/text.hpp>

#include "window/surface.hpp"

#include <GL/glew.h>

#include <algorithm>
#include <array>

namespace mingl {

constexpr std::array<std::string_view, 3> tier_names{"fixed", "gl2", "gl3"};

std::string_view to_string(Tier tier) {
    return tier_names.at(static_cast<std::size_t>(tier));
}

std::optional<Tier> parse_tier(std::string_view name) {
    const auto index = std::ranges::find(tier_names, name) - tier_names.begin();
    return index == std::ssize(tier_names) ? std::nullopt : std::optional(static_cast<Tier>(index));
}

namespace detail {
namespace {

std::string text_from(const GLubyte* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

int integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

// A core profile has no string of all extensions.
std::vector<std::string> list_extensions() {
    std::vector<std::string> extensions(integer(GL_NUM_EXTENSIONS));
    for (GLuint index = 0; index < extensions.size(); ++index) {
        extensions[index] = text_from(glGetStringi(GL_EXTENSIONS, index));
    }
    std::ranges::sort(extensions);
    return extensions;
}

bool back_buffer_is_srgb() {
    const GLenum buffer = integer(GL_DOUBLEBUFFER) != 0 ? GL_BACK_LEFT : GL_FRONT_LEFT;
    GLint encoding = GL_LINEAR;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, buffer,
                                          GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
    return encoding == GL_SRGB;
}

}  // namespace

void check_glew_result(unsigned result) {
    // Under EGL and Wayland GLEW loads all of OpenGL, and only then misses GLX.
    if (result != GLEW_OK && result != GLEW_ERROR_NO_GLX_DISPLAY) {
        throw_no_opengl(xcore::concat("GLEW reports: ", text_from(glewGetErrorString(result))));
    }
}

bool has_feature(const Caps& caps, std::string_view extension, int standard_since) {
    return caps.version >= standard_since ||
           std::binary_search(caps.extensions.begin(), caps.extensions.end(), extension);
}

Caps start_driver(const DeviceOptions& options) {
    if (options.tier && *options.tier != Tier::gl3) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "this version draws on the gl3 tier only, not on ", to_string(*options.tier));
    }
    check_glew_result(glewInit());

    Caps caps;
    caps.renderer = text_from(glGetString(GL_RENDERER));
    caps.version = 10 * integer(GL_MAJOR_VERSION) + integer(GL_MINOR_VERSION);
    caps.forward_compatible_core =
        (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0 &&
        (integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0;
    caps.extensions = list_extensions();
    caps.max_texture_size = std::min(integer(GL_MAX_TEXTURE_SIZE), max_image_size);
    caps.max_texture_units = integer(GL_MAX_TEXTURE_IMAGE_UNITS);
    if (has_feature(caps, "GL_EXT_texture_filter_anisotropic", 46)) {
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &caps.max_anisotropy);
    }
    caps.srgb_framebuffer = back_buffer_is_srgb();
    return caps;
}

}  // namespace detail
}  // namespace mingl
