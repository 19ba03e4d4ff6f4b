#include "shaders/assembly_state.hpp"
#include "shaders/shader_text.hpp"

#include <algorithm>
#include <charconv>

namespace mingl {
namespace detail {
namespace {

GLuint create_assembly_program() {
    GLuint name = 0;
    glGenProgramsARB(1, &name);
    return name;
}

const char* kind_of_program(GLenum target) {
    return target == GL_VERTEX_PROGRAM_ARB ? "vertex" : "fragment";
}

// Gives "line: message". OpenGL tells the byte at which the fault is, but Mesa counts that wrongly.
// So the line is taken from a message that starts as "line 3, char 1: ", as Mesa's and NVIDIA's do.
std::string last_fault(std::string_view text, std::size_t start) {
    const auto* log = reinterpret_cast<const char*>(glGetString(GL_PROGRAM_ERROR_STRING_ARB));
    std::string_view message = log != nullptr ? log : "";
    GLint position = 0;
    std::ptrdiff_t line = 1;
    if (constexpr std::string_view prefix = "line "; message.starts_with(prefix)) {
        std::from_chars(message.data() + prefix.size(), message.data() + message.size(), line);
        message.remove_prefix(message.find(' ', message.find(':')) + 1);
    } else {
        glGetIntegerv(GL_PROGRAM_ERROR_POSITION_ARB, &position);
    }
    line += std::ranges::count(text.substr(0, start + std::max(position, 0)), '\n');
    return xcore::concat(line, ": ", message.substr(0, message.find_last_not_of('\n') + 1));
}

}  // namespace

AssemblyState::AssemblyState(const Device& device, GLenum target, const ShaderSource& source,
                             std::size_t start)
    : GlObject(device, Scope::shared, create_assembly_program,
               [](StateCache& /*cache*/, GLuint gone) { glDeleteProgramsARB(1, &gone); }),
      target_(target) {
    const std::string_view text = source.text;
    glBindProgramARB(target, name());
    glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB,
                       static_cast<GLsizei>(text.size() - start), &text[start]);
    if (glGetError() != GL_NO_ERROR) {
        xcore::fail(xcore::ErrorCode::graphics, "cannot load the ", kind_of_program(target),
                    " program: ", source.name, ":", last_fault(text, start));
    }
    glGetProgramivARB(target, GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB, &max_parameters_);
}

void AssemblyState::check_use(const DeviceState& device, GLenum target,
                              std::size_t parameters) const {
    require_device(device, "assembly program");
    if (target != target_) {
        xcore::reject("a ", kind_of_program(target_), " program was given as the ",
                      kind_of_program(target), " program");
    }
    if (parameters > static_cast<std::size_t>(max_parameters_)) {
        xcore::reject("the ", kind_of_program(target), " program was given ", parameters,
                      " parameters; the limit is ", max_parameters_);
    }
}

void AssemblyState::enable(std::span<const glm::vec4> parameters) const {
    glEnable(target_);
    glBindProgramARB(target_, name());
    for (GLuint index = 0; index < parameters.size(); ++index) {
        glProgramLocalParameter4fvARB(target_, index, &parameters[index].x);
    }
}

}  // namespace detail

// A driver allows nothing before the first word, but files and raw strings often have something.
AssemblyProgram::AssemblyProgram(Device& device, const ShaderSource& source) {
    const ShaderSource read = detail::read_source(source);
    const std::size_t start =
        std::min(read.text.find_first_not_of("\xEF\xBB\xBF \t\r\n"), read.text.size());
    const std::string_view text = std::string_view(read.text).substr(start);
    const bool is_vertex = text.starts_with("!!ARBvp1.0");
    if (!is_vertex && !text.starts_with("!!ARBfp1.0")) {
        xcore::reject(read.name, ": an assembly program starts with !!ARBvp1.0 or !!ARBfp1.0");
    }
    detail::Access::state(device).require(
        is_vertex ? Feature::vertex_assembly : Feature::fragment_assembly, read.name);
    state_ = std::make_shared<detail::AssemblyState>(
        device, is_vertex ? GL_VERTEX_PROGRAM_ARB : GL_FRAGMENT_PROGRAM_ARB, read, start);
}

}  // namespace mingl
