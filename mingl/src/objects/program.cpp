#include <xcore/error.hpp>

#include "objects/program_state.hpp"
#include "objects/shader_text.hpp"

namespace mingl {
namespace detail {
namespace {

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

void attach_shader(GLuint program, GLenum stage, const ShaderSource& source,
                   const std::vector<std::string>& defines) {
    const std::string text = complete_source(source, defines);
    const char* pointer = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // It lives as long as it is attached.
    glShaderSource(shader, 1, &pointer, nullptr);
    glCompileShader(shader);
    if (const auto log =
            failure_log(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog)) {
        xcore::fail(xcore::ErrorCode::graphics, "cannot compile the ",
                    stage == GL_VERTEX_SHADER ? "vertex" : "fragment",
                    " shader: ", locate_messages(*log, source.name));
    }
}

AttributeSet reflect_attributes(GLuint program, const ShaderSource& source) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_ATTRIBUTES, &count);
    AttributeSet set;
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 256> text{};
        GLint length = 0;
        GLenum type = 0;
        glGetActiveAttrib(program, index, text.size(), nullptr, &length, &type, text.data());
        const std::string_view name = text.data();
        if (name.starts_with("gl_")) {
            continue;
        }
        const GLint location = glGetAttribLocation(program, text.data());
        if (location < 0 || location >= std::ssize(attribute_names) ||
            name != attribute_names.at(location)) {
            xcore::reject(source.name, ": the vertex input ", name,
                          " must be named after a mingl::Attribute, as a_position or a_custom0 "
                          "are, and have no location of its own");
        }
        const bool is_float = type == GL_FLOAT || (type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4);
        const bool is_unsigned = type == GL_UNSIGNED_INT ||
                                 (type >= GL_UNSIGNED_INT_VEC2 && type <= GL_UNSIGNED_INT_VEC4);
        if (!is_float && !is_unsigned) {
            xcore::fail(xcore::ErrorCode::unsupported, source.name, ": the vertex input ", name,
                        " must be a float, a uint or a vector of them");
        }
        set.all |= 1U << location;
        set.integers |= is_unsigned ? 1U << location : 0U;
    }
    return set;
}

}  // namespace

ProgramState::ProgramState(const Device& device, const ProgramDesc& desc)
    : GlObject(
          Access::shared(device), [] { return glCreateProgram(); }, &StateCache::delete_program) {
    attach_shader(name(), GL_VERTEX_SHADER, desc.vertex, desc.defines);
    attach_shader(name(), GL_FRAGMENT_SHADER, desc.fragment, desc.defines);
    for (GLuint location = 0; location < attribute_names.size(); ++location) {
        glBindAttribLocation(name(), location, attribute_names.at(location));
    }
    glLinkProgram(name());
    if (const auto log = failure_log(name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog)) {
        xcore::fail(xcore::ErrorCode::graphics, "cannot link ", desc.vertex.name, " and ",
                    desc.fragment.name, ": ", locate_messages(*log, desc.vertex.name));
    }
    attributes = reflect_attributes(name(), desc.vertex);
    this->device().activate().use_program(name());
    uniforms = ProgramUniforms(name(), this->device().caps());
    this->device().check("making a program");
}

}  // namespace detail

Program::Program(Device& device, const ProgramDesc& desc)
    : state_(std::make_shared<detail::ProgramState>(device, desc)) {}

}  // namespace mingl
