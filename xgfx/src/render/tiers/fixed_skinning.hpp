#pragma once

#include <mingl/assembly_program.hpp>
#include <mingl/fixed_function.hpp>

#include <map>

namespace xgfx::detail {

/// Skinning on the GPU without GLSL. A vertex program replaces all of OpenGL's work on a vertex, so
/// one is generated for each set of lights, and does after skinning what `FixedFunction` would do.
class FixedSkinning {
public:
    explicit FixedSkinning(mingl::Device& device);

    /// The largest palette that fits. It is 0 if the device cannot run the programs.
    [[nodiscard]] std::size_t max_bones() const { return max_bones_; }
    /// Its parameters are the palette, with three rows for each bone.
    [[nodiscard]] const mingl::AssemblyProgram& program_for(const mingl::FixedFunction& shading);

private:
    mingl::Device* device_;
    std::size_t max_bones_ = 0;
    std::map<std::uint32_t, mingl::AssemblyProgram> programs_;
};

}  // namespace xgfx::detail
