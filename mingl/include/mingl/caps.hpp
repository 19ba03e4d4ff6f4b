#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mingl {

/// How much of OpenGL is in use. Later ones can do more.
enum class Tier { fixed, gl2, gl3 };

/// The kind of OpenGL. `gles` is OpenGL ES 3.0 or later, which always gives the `gl3` tier.
enum class Api { gl, gles };

/// Something that not every driver has. docs/tiers.md says what happens without it.
enum class Feature : std::uint8_t {
    shaders,
    fixed_function,
    vertex_buffers,
    vertex_arrays,
    instancing,
    half_float_vertices,
    non_power_of_two,
    dxt,
    bc4_bc5,
    bc7,
    srgb_textures,
    srgb_framebuffer,
    red_green_textures,
    float_textures,
    mipmap_generation,
    sampler_objects,
    anisotropy,
    render_targets,
    multisampling,
    timers,
    float_targets,    ///< Render targets in `rgba16f` that can be blended into and filtered.
    float_filtering,  ///< Without it, textures of 32-bit floats are read as with `Filter::nearest`.
    srgb_targets,     ///< What `srgb_framebuffer` is for the back buffer: blending in linear light.
    multiple_targets,  ///< Render targets with several colour textures.
    uniform_blocks,
    tessellation,       ///< A `Program` can have a control and an evaluation shader.
    vertex_assembly,    ///< The `fixed` tier can run an `AssemblyProgram` for each vertex.
    fragment_assembly,  ///< The `fixed` tier can run an `AssemblyProgram` for each pixel.
    multi_draw,         ///< All of `DrawOptions::ranges` take one call to OpenGL.
    program_binaries,   ///< Linked programs are kept in the user's cache folder for later runs.
};

enum class Support : std::uint8_t {
    missing,   ///< Asking for it throws, or for sRGB and filters has no effect.
    emulated,  ///< It works, at a cost in time or memory.
    native,
};

/// Each name is the one in code.
[[nodiscard]] std::string_view to_string(Tier tier);
[[nodiscard]] std::string_view to_string(Api api);
[[nodiscard]] std::string_view to_string(Feature feature);
[[nodiscard]] std::optional<Tier> parse_tier(std::string_view name);
[[nodiscard]] std::optional<Api> parse_api(std::string_view name);

/// What a device can do.
struct Caps {
    Tier tier = Tier::gl3;
    std::string renderer{};                 ///< The driver's name for the hardware.
    int version = 0;                        ///< 33 for OpenGL 3.3, and 30 for OpenGL ES 3.0.
    bool forward_compatible_core = false;   ///< The kind of modern context that macOS has.
    std::vector<std::string> extensions{};  ///< Sorted.
    int max_texture_size = 0;               ///< Texels along a side.
    int max_cube_size = 0;                  ///< The same for a cube map.
    int max_texture_units = 0;              ///< Textures that one draw can read.
    int max_vertex_uniforms = 0;            ///< In vec4s.
    int max_samples = 1;
    float max_anisotropy = 1.0F;
    std::array<Support, 64> features{};  ///< By `Feature`.
    Api api = Api::gl;
    int max_fragment_textures = 0;  ///< Textures that a fragment shader can read.
    int max_fragment_uniforms = 0;  ///< In vec4s, with four floats counting as one.
    std::size_t max_uniform_block_size =
        0;  ///< In bytes, and at least 16,384 where there are blocks.
    std::size_t uniform_block_alignment =
        0;  ///< `UniformBlock::offset` is a multiple of these bytes.
    /// The hardware runs an assembly vertex program of up to so many instructions. Such a program
    /// can read `max_vertex_uniforms` parameters, counting its constants and OpenGL's state.
    int max_vertex_instructions = 0;

    [[nodiscard]] Support support(Feature feature) const {
        return features[static_cast<std::size_t>(feature)];
    }
    [[nodiscard]] bool is_native(Feature feature) const {
        return support(feature) == Support::native;
    }
    /// Native or emulated.
    [[nodiscard]] bool has(Feature feature) const { return support(feature) != Support::missing; }
};

}  // namespace mingl
