#pragma once

#include <mingl/program.hpp>

namespace mingl {

namespace detail {
class AssemblyState;
}

/// A vertex or a fragment program in the assembly language of `GL_ARB_vertex_program` and
/// `GL_ARB_fragment_program`. It replaces one stage of a `FixedFunction`.
class AssemblyProgram {
public:
    /// The text starts with `!!ARBvp1.0` or `!!ARBfp1.0`, which says what kind it is. This throws
    /// an `Error` with "name:line: message" if the driver refuses it, and one that names the
    /// feature if the device has no programs of that kind.
    AssemblyProgram(Device& device, const ShaderSource& source);
    AssemblyProgram(AssemblyProgram&&) noexcept = default;
    AssemblyProgram& operator=(AssemblyProgram&&) noexcept = default;
    ~AssemblyProgram() = default;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::AssemblyState> state_;
};

}  // namespace mingl
