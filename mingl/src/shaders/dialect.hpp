#pragma once

#include "shaders/shader_text.hpp"

namespace mingl::detail {

/// A `patch_vertex` shader is a vertex shader that a control shader follows.
enum class Stage { vertex, patch_vertex, control, evaluation, fragment };

/// Only the last shader that places a vertex, and the fragment shader, get code of mingl's.
[[nodiscard]] constexpr bool wraps_main(Stage stage) {
    return stage != Stage::patch_vertex && stage != Stage::control;
}

/// The uniforms that mingl adds, and sets by itself.
inline constexpr const char* flip_uniform = "mingl_flip";
inline constexpr const char* encode_uniform = "mingl_encode";
inline constexpr const char* rows_uniform = "mingl_rows";
inline constexpr const char* instance_uniform = "mingl_instance";

struct DriverSource {
    std::string text;
    std::size_t header_lines = 0;      ///< Before the body, whose lines stay as they are.
    std::vector<std::string> outputs;  ///< Of a fragment shader, even those under a false `#if`.
};

/// The shader in the device's GLSL, with its `main` wrapped in one that turns render targets
/// upright and, where the hardware cannot, encodes sRGB. Throws for an output that is not a vec4 or
/// has no location of its own, and for what needs a feature that the device lacks.
[[nodiscard]] DriverSource translate(const ShaderText& shader, Stage stage,
                                     const std::vector<std::string>& defines, const Caps& caps);

}  // namespace mingl::detail
