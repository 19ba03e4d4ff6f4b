#pragma once

#include "shaders/shader_text.hpp"

#include <GL/glew.h>

namespace mingl::detail {

struct ProgramText {
    /// Reads the files. Throws if there is only one of the tessellation shaders.
    explicit ProgramText(const ProgramDesc& desc);

    ShaderText vertex;
    ShaderText fragment;
    std::optional<ShaderText> control;  ///< A program has both of these or neither.
    std::optional<ShaderText> evaluation;

    friend bool operator==(const ProgramText&, const ProgramText&) = default;
};

/// A uniform that the linker has not found unused.
struct ActiveUniform {
    std::string name;
    GLenum type = 0;
    GLint length = 0;  ///< Of an array, and otherwise 1.
    GLint location = -1;
};

/// Compiles the shaders into `program` and links it, or takes it from the cache on disk. Throws an
/// `Error` if one does not compile, and a `LinkError` if they do not link or the fragment shader is
/// past the limits in `caps`. Returns a bit for each location at which the fragment shader has an
/// output.
unsigned link_program(GLuint program, const ProgramText& text,
                      const std::vector<std::string>& defines, const Caps& caps,
                      DeviceStats& stats);

[[nodiscard]] std::vector<ActiveUniform> active_uniforms(GLuint program);

}  // namespace mingl::detail
