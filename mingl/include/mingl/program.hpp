#pragma once

#include <mingl/device.hpp>

#include <xcore/error.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace mingl {

namespace detail {
class ProgramState;
}

/// GLSL written as for version 330. mingl sets the `#version` and, for older drivers, rewrites
/// `in`, `out`, `uint` and `texture`; anything else that they lack needs `#if __VERSION__ >= 330`.
struct ShaderSource {
    std::string text{};
    std::string name = "shader";   ///< What error messages call it.
    std::filesystem::path file{};  ///< Read instead of `text`. Also tried beside the executable.
};

struct ProgramDesc {
    ShaderSource vertex{};
    ShaderSource fragment{};             ///< Each `out vec4` is linear colour.
    std::vector<std::string> defines{};  ///< Each "NAME" or "NAME VALUE", for all shaders.
    /// `#include "name"` looks among these, and then beside the file that has the line.
    std::vector<ShaderSource> includes{};
    /// These two shaders subdivide each patch of a mesh. Give both or neither. They need
    /// `Feature::tessellation`.
    ShaderSource control{};
    ShaderSource evaluation{};
};

/// Says that the shaders compile, but do not link or are past one of the device's limits. A simpler
/// program may still work.
class LinkError : public xcore::Error {
public:
    using Error::Error;
};

/// A vertex and a fragment shader, linked, perhaps with tessellation shaders between them. Vertex
/// inputs take their names from `Attribute`.
class Program {
public:
    /// Throws an `Error` with a line "name:line: message" for each fault that the driver finds,
    /// or if the device has no `Feature::shaders`. If it is linking that fails, that is a
    /// `LinkError`.
    Program(Device& device, const ProgramDesc& desc);
    Program(Program&&) noexcept = default;
    Program& operator=(Program&&) noexcept = default;
    ~Program() = default;

    /// Reads the files again and, if they have changed, takes their new code and returns true.
    /// If that fails, it logs the error once and keeps the old code.
    bool reload();

    /// The uniforms that a draw must give: those that the compiler has not found unused.
    [[nodiscard]] std::vector<std::string> uniform_names() const;
    /// OpenGL's name for it, which `reload` changes.
    [[nodiscard]] unsigned native_handle() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::ProgramState> state_;
};

}  // namespace mingl
