#pragma once

#include <mingl/program.hpp>

namespace xgfx::detail {

/// One of the files in shaders/, such as "sky.vert.glsl".
[[nodiscard]] mingl::ShaderSource shader_source(std::string_view name);
/// All of them, for `#include` to find.
[[nodiscard]] std::vector<mingl::ShaderSource> shader_includes();

}  // namespace xgfx::detail
