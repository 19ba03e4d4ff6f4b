#pragma once

#include <mingl/assembly_program.hpp>
#include <mingl/fixed_function.hpp>

#include "device/device_state.hpp"

namespace mingl::detail {

class AssemblyState : public GlObject {
public:
    /// `target` is `GL_VERTEX_PROGRAM_ARB` or `GL_FRAGMENT_PROGRAM_ARB`. The program itself begins
    /// at the byte `start` of the source's text.
    AssemblyState(const Device& device, GLenum target, const ShaderSource& source,
                  std::size_t start);

    /// Throws unless it can be the stage `target` of a draw that gives so many parameters.
    void check_use(const DeviceState& device, GLenum target, std::size_t parameters) const;
    /// Switches its stage over to it.
    void enable(std::span<const glm::vec4> parameters) const;

private:
    GLenum target_;
    GLint max_parameters_ = 0;
};

}  // namespace mingl::detail
