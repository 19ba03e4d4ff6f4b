#include "shaders/linker.hpp"

#include "device/driver.hpp"
#include "objects/attributes.hpp"
#include "shaders/binary_cache.hpp"
#include "shaders/dialect.hpp"

#include <algorithm>

namespace mingl::detail {
namespace {

struct StageKind {
    GLenum type;
    const char* name;
};

// By `Stage`.
constexpr std::array<StageKind, 5> stage_kinds{{{GL_VERTEX_SHADER, "vertex"},
                                                {GL_VERTEX_SHADER, "vertex"},
                                                {GL_TESS_CONTROL_SHADER, "control"},
                                                {GL_TESS_EVALUATION_SHADER, "evaluation"},
                                                {GL_FRAGMENT_SHADER, "fragment"}}};

// Shaders and programs are asked in the same way, through different functions.
std::optional<std::string> failure_log(GLuint object, GLenum status_name, PFNGLGETSHADERIVPROC get,
                                       PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint status = GL_FALSE;
    get(object, status_name, &status);
    if (status == GL_TRUE) {
        return std::nullopt;
    }
    GLint length = 0;
    get(object, GL_INFO_LOG_LENGTH, &length);
    std::string log(length, '\0');
    get_log(object, length, &length, log.data());
    log.resize(length);
    return log;
}

struct TranslatedShader {
    Stage stage;
    const ShaderText* text;
    DriverSource source;
};

// The fragment shader is the last.
std::vector<TranslatedShader> translate_all(const ProgramText& text,
                                            const std::vector<std::string>& vertex_defines,
                                            const std::vector<std::string>& fragment_defines,
                                            const Caps& caps) {
    std::vector<TranslatedShader> shaders;
    const auto add = [&](Stage stage, const ShaderText& shader) {
        const auto& defines = stage == Stage::fragment ? fragment_defines : vertex_defines;
        shaders.push_back({stage, &shader, translate(shader, stage, defines, caps)});
    };
    if (text.control && text.evaluation) {
        require_feature(caps, Feature::tessellation, "a program with tessellation shaders");
        add(Stage::patch_vertex, text.vertex);
        add(Stage::control, *text.control);
        add(Stage::evaluation, *text.evaluation);
    } else {
        add(Stage::vertex, text.vertex);
    }
    add(Stage::fragment, text.fragment);
    return shaders;
}

void attach_shader(GLuint program, const TranslatedShader& translated) {
    const auto& [stage, text, source] = translated;
    const char* pointer = source.text.c_str();
    const StageKind& kind = stage_kinds.at(static_cast<std::size_t>(stage));
    const GLuint shader = glCreateShader(kind.type);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // It lives as long as it is attached.
    glShaderSource(shader, 1, &pointer, nullptr);
    glCompileShader(shader);
    if (const auto log =
            failure_log(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog)) {
        xcore::fail(xcore::ErrorCode::graphics, "cannot compile the ", kind.name,
                    " shader: ", text->locate_messages(*log, source.header_lines));
    }
}

[[noreturn]] void refuse_link(xcore::ErrorCode code, const ProgramText& text,
                              std::string_view cause) {
    throw LinkError(code, xcore::concat("cannot link ", text.vertex.name(), " and ",
                                        text.fragment.name(), ": ", cause));
}

void link_shaders(GLuint program, const ProgramText& text,
                  const std::vector<TranslatedShader>& shaders) {
    for (const TranslatedShader& shader : shaders) {
        attach_shader(program, shader);
    }
    for (GLuint location = 0; location < attribute_names.size(); ++location) {
        glBindAttribLocation(program, location, attribute_names.at(location));
    }
    glLinkProgram(program);
    if (const auto log =
            failure_log(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog)) {
        refuse_link(xcore::ErrorCode::graphics, text,
                    log->substr(0, log->find_last_not_of('\n') + 1));
    }
}

// It is 0 for a sampler.
int components_of(GLenum type) {
    switch (type) {
    case GL_SAMPLER_2D:
    case GL_SAMPLER_2D_SHADOW:
    case GL_SAMPLER_CUBE:
    case GL_SAMPLER_CUBE_SHADOW:
        return 0;
    case GL_FLOAT_VEC2:
        return 2;
    case GL_FLOAT_VEC3:
        return 3;
    case GL_FLOAT_VEC4:
        return 4;
    case GL_FLOAT_MAT3:
        return 9;
    case GL_FLOAT_MAT4:
        return 16;
    default:
        return 1;
    }
}

// Says which limit a fragment shader with these uniforms is past, or is empty.
std::string exceeded_limit(const std::vector<ActiveUniform>& uniforms, const Caps& caps) {
    int textures = 0;
    int components = 0;
    for (const ActiveUniform& uniform : uniforms) {
        textures += components_of(uniform.type) == 0 ? uniform.length : 0;
        components += components_of(uniform.type) * uniform.length;
    }
    if (textures > caps.max_fragment_textures) {
        return xcore::concat("the fragment shader reads ", textures,
                             " textures, but max_fragment_textures is ",
                             caps.max_fragment_textures);
    }
    if (components > 4 * caps.max_fragment_uniforms) {
        return xcore::concat("the fragment shader has uniforms of ", (components + 3) / 4,
                             " vec4s, but max_fragment_uniforms is ", caps.max_fragment_uniforms);
    }
    return {};
}

std::string variable_of(const ActiveUniform& uniform) {
    return uniform.name.substr(0, uniform.name.find_first_of("[."));
}

// Before version 4.3 OpenGL does not tell which stage uses a uniform. So if those that the fragment
// shader mentions are too many, the program is linked again with them renamed in the other shaders.
void check_fragment_limits(GLuint program, const ProgramText& text,
                           const std::vector<std::string>& defines, const Caps& caps) {
    std::vector<ActiveUniform> uniforms = active_uniforms(program);
    const auto keep_the_mentioned = [&] {
        std::erase_if(uniforms, [&text](const ActiveUniform& uniform) {
            return text.fragment.body().find(variable_of(uniform)) == std::string::npos;
        });
    };
    keep_the_mentioned();
    if (exceeded_limit(uniforms, caps).empty()) {
        return;
    }
    std::vector<std::string> renaming = defines;
    for (const ActiveUniform& uniform : uniforms) {
        renaming.push_back(
            xcore::concat(variable_of(uniform), " mingl_vertex_", variable_of(uniform)));
    }
    const GLuint probe = glCreateProgram();
    const std::unique_ptr<const GLuint, void (*)(const GLuint*)> deleter(
        &probe, [](const GLuint* gone) { glDeleteProgram(*gone); });
    link_shaders(probe, text, translate_all(text, renaming, defines, caps));
    uniforms = active_uniforms(probe);
    keep_the_mentioned();
    if (const std::string cause = exceeded_limit(uniforms, caps); !cause.empty()) {
        refuse_link(xcore::ErrorCode::unsupported, text, cause);
    }
}

}  // namespace

ProgramText::ProgramText(const ProgramDesc& desc)
    : vertex(desc.vertex, desc.includes), fragment(desc.fragment, desc.includes) {
    const auto is_given = [](const ShaderSource& source) {
        return !source.text.empty() || !source.file.empty();
    };
    if (is_given(desc.control) != is_given(desc.evaluation)) {
        xcore::reject("tessellation needs both a control and an evaluation shader");
    }
    if (is_given(desc.control)) {
        control.emplace(desc.control, desc.includes);
        evaluation.emplace(desc.evaluation, desc.includes);
    }
}

unsigned link_program(GLuint program, const ProgramText& text,
                      const std::vector<std::string>& defines, const Caps& caps,
                      DeviceStats& stats) {
    const std::vector<TranslatedShader> shaders = translate_all(text, defines, defines, caps);
    std::string sources;
    for (const TranslatedShader& shader : shaders) {
        sources += shader.source.text;
    }
    const CachedBinary cached(sources, caps);
    if (cached.load_into(program)) {
        ++stats.cached_programs;
    } else {
        link_shaders(program, text, shaders);
        check_fragment_limits(program, text, defines, caps);
        cached.save_from(program);
        ++stats.compiled_programs;
    }
    if (caps.tier != Tier::gl3) {
        return 1;
    }
    unsigned bits = 0;
    for (const std::string& output : shaders.back().source.outputs) {
        const GLint location = glGetFragDataLocation(program, output.c_str());
        bits |= location >= 0 ? 1U << location : 0U;
    }
    return bits;
}

std::vector<ActiveUniform> active_uniforms(GLuint program) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    std::vector<ActiveUniform> uniforms;
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 256> name{};
        GLint length = 0;
        GLenum type = 0;
        glGetActiveUniform(program, index, name.size(), nullptr, &length, &type, name.data());
        // Those without a location are built in, or are members of a block.
        if (const GLint location = glGetUniformLocation(program, name.data()); location >= 0) {
            uniforms.push_back({name.data(), type, length, location});
        }
    }
    return uniforms;
}

}  // namespace mingl::detail
