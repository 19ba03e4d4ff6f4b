#include "device/driver.hpp"

#include <xcore/error.hpp>

#include "device/device_options.hpp"
#include "window/surface.hpp"

#include <GL/glew.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <utility>

namespace mingl::detail {
namespace {

// The gl3 renderer's textures are this wide, as every driver of that tier allows.
constexpr int least_gl3_texture_size = 1024;

std::string text_from(const GLubyte* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

int integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

// GLEW goes by desktop versions and extensions, and so leaves out some of what is in OpenGL ES 3.0.
// Told to, it loads all that the system has. One function of each such group is checked.
void load_es_functions() {
    const GLboolean before = std::exchange(glewExperimental, GL_TRUE);
    const GLenum result = glewInit();
    glewExperimental = before;
    check_glew_result(result);
    const auto all_there = [](auto... functions) { return ((functions != nullptr) && ...); };
    if (!all_there(glGetStringi, glClearDepthf, glDepthRangef, glBindFramebuffer, glBlitFramebuffer,
                   glGenerateMipmap, glGetInternalformativ, glTexStorage2D, glBindSampler,
                   glBindVertexArray, glVertexAttribDivisor, glDrawElementsInstanced,
                   glUniformBlockBinding)) {
        throw_no_opengl("the system's OpenGL library lacks the functions of OpenGL ES 3.0");
    }
}

// The version is as "3.3 Mesa", or as "OpenGL ES 3.0 Mesa".
Caps load_driver() {
    const std::string text = text_from(glGetString(GL_VERSION));
    constexpr std::string_view es_prefix = "OpenGL ES ";
    const bool es = text.starts_with(es_prefix);
    const std::string number = text.substr(es ? es_prefix.size() : 0);
    const bool readable = number.size() >= 3 && std::isdigit(number[0]) != 0 && number[1] == '.';
    const int version = readable ? 10 * (number[0] - '0') + (number[2] - '0') : 0;
    if (version < (es ? 30 : 14)) {
        throw_no_opengl(
            xcore::concat("version 1.4 or ES 3.0 is needed, but the driver has '", text, "'"));
    }
    if (es) {
        load_es_functions();
    } else {
        check_glew_result(glewInit());
    }
    return {.renderer = text_from(glGetString(GL_RENDERER)),
            .version = version,
            .api = es ? Api::gles : Api::gl};
}

// A core profile has no string of all extensions, and an old driver has nothing else.
std::vector<std::string> list_extensions(int version) {
    std::vector<std::string> extensions;
    if (version >= 30) {
        extensions.resize(integer(GL_NUM_EXTENSIONS));
        for (GLuint index = 0; index < extensions.size(); ++index) {
            extensions[index] = text_from(glGetStringi(GL_EXTENSIONS, index));
        }
    } else {
        std::istringstream words(text_from(glGetString(GL_EXTENSIONS)));
        for (std::string name; words >> name;) {
            extensions.push_back(name);
        }
    }
    std::ranges::sort(extensions);
    return extensions;
}

// What OpenGL ES has only as an extension. It has the rest where desktop OpenGL 3.0 does.
std::optional<bool> es_offers(Feature feature, const Caps& caps) {
    const auto lists = [&caps](auto... names) { return (has_extension(caps, names) || ...); };
    switch (feature) {
    case Feature::dxt:
        return lists("GL_EXT_texture_compression_s3tc", "GL_WEBGL_compressed_texture_s3tc");
    case Feature::bc4_bc5:
        return lists("GL_EXT_texture_compression_rgtc");
    case Feature::bc7:
        return lists("GL_EXT_texture_compression_bptc");
    case Feature::timers:
        return lists("GL_EXT_disjoint_timer_query", "GL_EXT_disjoint_timer_query_webgl2");
    case Feature::float_targets:
        return lists("GL_EXT_color_buffer_float", "GL_EXT_color_buffer_half_float");
    case Feature::float_filtering:
        return lists("GL_OES_texture_float_linear");
    case Feature::program_binaries:
        return glProgramBinary != nullptr && integer(GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
    default:
        return std::nullopt;
    }
}

void find_features(const DeviceOptions& options, Caps& caps) {
    using enum Feature;
    const bool es = caps.api == Api::gles;
    const auto set = [&](Feature feature, bool on_desktop, Support otherwise) {
        const bool in_driver = es ? es_offers(feature, caps).value_or(on_desktop) : on_desktop;
        // What stands in for sRGB textures is a format that OpenGL ES may lack.
        const bool hidden = is_hidden(feature, options) && !(es && feature == srgb_textures);
        caps.features.at(static_cast<std::size_t>(feature)) =
            in_driver && !hidden ? Support::native : otherwise;
    };
    const auto offers = [&caps](std::string_view extension, int standard_since) {
        return has_feature(caps, extension, standard_since);
    };
    constexpr int never = 1000;
    const bool modern = caps.tier == Tier::gl3;
    const bool programmable = caps.tier != Tier::fixed;
    const Support by_shader = programmable ? Support::emulated : Support::missing;

    set(shaders, programmable, Support::missing);
    set(fixed_function, !programmable, Support::missing);
    // Drivers before 1.5 advertise vertex buffers and gain nothing by them.
    set(vertex_buffers, caps.version >= 15, Support::emulated);
    set(vertex_arrays, modern, Support::emulated);
    set(instancing, modern, Support::emulated);
    set(half_float_vertices, programmable && caps.version >= 30, Support::missing);
    set(non_power_of_two, offers("GL_ARB_texture_non_power_of_two", 30), Support::emulated);
    set(dxt, offers("GL_EXT_texture_compression_s3tc", never), Support::emulated);
    set(bc4_bc5, offers("GL_ARB_texture_compression_rgtc", 30), Support::emulated);
    set(bc7, offers("GL_ARB_texture_compression_bptc", 42), Support::emulated);
    set(srgb_textures, programmable && offers("GL_EXT_texture_sRGB", 21), by_shader);
    set(red_green_textures, offers("GL_ARB_texture_rg", 30), Support::emulated);
    set(float_textures, offers("GL_ARB_texture_float", 30), Support::missing);
    set(mipmap_generation, offers("GL_ARB_framebuffer_object", 30), Support::emulated);
    set(sampler_objects, modern, Support::emulated);
    // In Mesa's software rasteriser it takes seconds a frame over ground that is seen edge on.
    set(anisotropy,
        offers("GL_EXT_texture_filter_anisotropic", 46) && !caps.renderer.starts_with("llvmpipe"),
        Support::missing);
    set(render_targets, offers("GL_ARB_framebuffer_object", 30), Support::emulated);
    set(multisampling, caps.is_native(render_targets) && integer(GL_MAX_SAMPLES) > 1,
        Support::missing);
    set(timers,
        caps.version >= 15 &&
            (offers("GL_ARB_timer_query", 33) || offers("GL_EXT_timer_query", 33)),
        Support::missing);
    set(multiple_targets, modern, Support::missing);
    set(uniform_blocks, modern, Support::missing);
    // The second extension has `precise`, without which neighbouring patches may not meet.
    set(tessellation,
        modern && !es && offers("GL_ARB_tessellation_shader", 40) &&
            offers("GL_ARB_gpu_shader5", 40),
        Support::missing);
    set(vertex_assembly, !programmable && offers("GL_ARB_vertex_program", never), Support::missing);
    set(fragment_assembly, !programmable && offers("GL_ARB_fragment_program", never),
        Support::missing);
    set(multi_draw,
        !es && caps.is_native(instancing) && offers("GL_ARB_multi_draw_indirect", 43) &&
            offers("GL_ARB_base_instance", 42),
        by_shader);
    set(program_binaries,
        !es && programmable && offers("GL_ARB_get_program_binary", 41) &&
            integer(GL_NUM_PROGRAM_BINARY_FORMATS) > 0,
        Support::missing);
    set(float_filtering, caps.has(float_textures), Support::missing);
    set(float_targets, caps.is_native(render_targets) && caps.has(float_textures),
        Support::missing);
}

void find_limits(const DeviceOptions& options, Caps& caps) {
    const int least = caps.tier == Tier::gl3 ? least_gl3_texture_size : 0;
    const int largest =
        std::clamp(options.max_texture_size.value_or(max_image_size), least, max_image_size);
    caps.max_texture_size = std::min(integer(GL_MAX_TEXTURE_SIZE), largest);
    caps.max_cube_size = std::min(integer(GL_MAX_CUBE_MAP_TEXTURE_SIZE), largest);
    caps.max_texture_units = 2;  // What OpenGL 1.4 promises.
    const auto lowered = [](int limit, std::optional<int> wanted) {
        return std::min(limit, wanted.value_or(limit));
    };
    if (caps.has(Feature::vertex_assembly)) {
        const auto limit = [](GLenum name) {
            GLint value = 0;
            glGetProgramivARB(GL_VERTEX_PROGRAM_ARB, name, &value);
            return value;
        };
        caps.max_vertex_instructions = limit(GL_MAX_PROGRAM_NATIVE_INSTRUCTIONS_ARB);
        caps.max_vertex_uniforms = lowered(std::min(limit(GL_MAX_PROGRAM_NATIVE_PARAMETERS_ARB),
                                                    limit(GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB)),
                                           options.max_vertex_uniforms);
    }
    if (caps.has(Feature::shaders)) {
        caps.max_vertex_uniforms =
            lowered(integer(GL_MAX_VERTEX_UNIFORM_COMPONENTS) / 4, options.max_vertex_uniforms);
        caps.max_fragment_uniforms =
            lowered(integer(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS) / 4, options.max_fragment_uniforms);
        // For all shaders together.
        caps.max_texture_units = std::min(integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS), 32);
        caps.max_fragment_textures =
            lowered(std::min(integer(GL_MAX_TEXTURE_IMAGE_UNITS), caps.max_texture_units),
                    options.max_fragment_textures);
    }
    if (caps.has(Feature::uniform_blocks)) {
        caps.max_uniform_block_size = integer(GL_MAX_UNIFORM_BLOCK_SIZE);
        caps.uniform_block_alignment = integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    }
    if (caps.has(Feature::multisampling)) {
        caps.max_samples = integer(GL_MAX_SAMPLES);
    }
    if (caps.has(Feature::anisotropy)) {
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &caps.max_anisotropy);
    }
}

void find_desktop_tier(const DeviceOptions& options, Caps& caps) {
    const bool is_core =
        caps.version >= 32 && (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0;
    caps.forward_compatible_core =
        is_core && (integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0;
    const Tier old_tier = caps.version >= 20 ? Tier::gl2 : Tier::fixed;
    caps.tier = std::min(caps.version >= 33 ? Tier::gl3 : old_tier, highest_tier(options));
    if (is_core && caps.tier != Tier::gl3) {
        xcore::fail(xcore::ErrorCode::unsupported, "the ", to_string(caps.tier),
                    " tier cannot run in a core profile: make a compatibility context, or use gl3 "
                    "in one of version 3.3");
    }
}

}  // namespace

void check_glew_result(unsigned result) {
    // Under EGL and Wayland GLEW loads all of OpenGL, and only then misses GLX.
    if (result != GLEW_OK && result != GLEW_ERROR_NO_GLX_DISPLAY) {
        throw_no_opengl(xcore::concat("GLEW reports: ", text_from(glewGetErrorString(result))));
    }
}

bool has_extension(const Caps& caps, std::string_view extension) {
    return std::ranges::binary_search(caps.extensions, extension, std::less<>());
}

bool has_feature(const Caps& caps, std::string_view extension, int standard_since) {
    return caps.version >= standard_since || has_extension(caps, extension);
}

void require_feature(const Caps& caps, Feature feature, std::string_view purpose) {
    if (!caps.has(feature)) {
        xcore::fail(xcore::ErrorCode::unsupported, purpose, " needs the capability '",
                    to_string(feature), "', which this device (", caps.renderer, ", tier ",
                    to_string(caps.tier), ") lacks");
    }
}

Caps start_driver(const DeviceOptions& options) {
    Caps caps = load_driver();
    // An adopted context may come with errors of its own.
    for (int stale = 0; stale < 16 && glGetError() != GL_NO_ERROR; ++stale) {
    }
    caps.extensions = list_extensions(caps.version);

    if (caps.api == Api::gles) {
        require_tier_of_es(options);
    } else {
        find_desktop_tier(options, caps);
    }
    find_features(options, caps);
    find_limits(options, caps);
    return caps;
}

}  // namespace mingl::detail
