#pragma once

#include <mingl/device.hpp>

#include <string>
#include <vector>

namespace mingl {

namespace detail {
class ProgramState;
}

/// GLSL without a `#version` line: mingl adds the device's.
struct ShaderSource {
    std::string text{};
    std::string name = "shader";  ///< What error messages call it; usually its file.
};

struct ProgramDesc {
    ShaderSource vertex{};
    ShaderSource fragment{};
    std::vector<std::string> defines{};  ///< Each "NAME" or "NAME VALUE", for both shaders.
};

/// A vertex and a fragment shader, linked. Vertex inputs take their names from `Attribute`.
class Program {
public:
    /// Throws an `Error` with a line "name:line: message" for each fault that the driver finds.
    Program(Device& device, const ProgramDesc& desc);
    Program(Program&&) noexcept = default;
    Program& operator=(Program&&) noexcept = default;
    ~Program() = default;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::ProgramState> state_;
};

}  // namespace mingl
