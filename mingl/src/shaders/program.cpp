#include <xcore/error.hpp>
#include <xcore/log.hpp>

#include "shaders/dialect.hpp"
#include "shaders/program_state.hpp"

namespace mingl {
namespace detail {
namespace {

AttributeSet reflect_attributes(GLuint program, const ShaderText& source) {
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
            xcore::reject(source.name(), ": the vertex input ", name,
                          " must be named after a mingl::Attribute, as a_position or a_custom0 "
                          "are, and have no location of its own");
        }
        const bool is_float = type == GL_FLOAT || (type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4);
        const bool is_unsigned = type == GL_UNSIGNED_INT ||
                                 (type >= GL_UNSIGNED_INT_VEC2 && type <= GL_UNSIGNED_INT_VEC4);
        if (!is_float && !is_unsigned) {
            xcore::fail(xcore::ErrorCode::unsupported, source.name(), ": the vertex input ", name,
                        " must be a float, a uint or a vector of them");
        }
        set.all |= 1U << location;
        set.integers |= is_unsigned ? 1U << location : 0U;
    }
    return set;
}

}  // namespace

ProgramState::ProgramState(std::shared_ptr<DeviceState> device, ProgramDesc desc, ProgramText text)
    : GlObject(
          std::move(device), Scope::shared, [] { return glCreateProgram(); },
          [](StateCache& cache, GLuint gone) { cache.delete_program(gone); }),
      desc_(std::move(desc)),
      last_seen_(std::move(text)) {
    const Caps& caps = owner().caps();
    outputs = link_program(name(), last_seen_, desc_.defines, caps, owner().stats);
    attributes = reflect_attributes(name(), last_seen_.vertex);
    this->device().activate().use_program(name());
    uniforms = ProgramUniforms(name(), caps);
    flip_location_ = glGetUniformLocation(name(), flip_uniform);
    encode_location_ = glGetUniformLocation(name(), encode_uniform);
    rows_location_ = glGetUniformLocation(name(), rows_uniform);
    instance_location_ = glGetUniformLocation(name(), instance_uniform);
    owner().check("making a program");
}

std::shared_ptr<ProgramState> ProgramState::reloaded() {
    try {
        ProgramText text(desc_);
        if (text == last_seen_) {
            return nullptr;
        }
        last_seen_ = text;
        last_failure_.clear();
        return std::make_shared<ProgramState>(shared_owner(), desc_, std::move(text));
    } catch (const xcore::Error& error) {
        if (std::exchange(last_failure_, error.what()) != error.what()) {
            xcore::log(xcore::LogLevel::error, error.what());
        }
        return nullptr;
    }
}

void ProgramState::set_target(const TargetTraits& target) {
    if (std::exchange(target_, target) != target) {
        glUniform1f(flip_location_, target.upside_down ? -1.0F : 1.0F);
        glUniform2i(encode_location_, target.encode_srgb ? 1 : 0, target.premultiplied ? 1 : 0);
        glUniform2f(rows_location_,
                    target.upside_down ? 0.0F : static_cast<float>(target.window_height),
                    target.upside_down ? 1.0F : -1.0F);
    }
}

void ProgramState::set_instance(std::size_t instance) const {
    if (instance_location_ >= 0) {
        glUniform1i(instance_location_, static_cast<GLint>(instance));
    }
}

}  // namespace detail

using detail::Access;

Program::Program(Device& device, const ProgramDesc& desc) {
    Access::state(device).require(Feature::shaders, "a program");
    state_ = std::make_shared<detail::ProgramState>(Access::shared(device), desc,
                                                    detail::ProgramText(desc));
}

bool Program::reload() {
    auto fresh = Access::state(*this).reloaded();
    if (!fresh) {
        return false;
    }
    state_ = std::move(fresh);
    return true;
}

std::vector<std::string> Program::uniform_names() const {
    return Access::state(*this).uniforms.names();
}

unsigned Program::native_handle() const {
    return Access::state(*this).name();
}

}  // namespace mingl
