#pragma once

#include <mingl/uniform.hpp>

#include <optional>

namespace mingl {

class AssemblyProgram;

/// A light from infinitely far away or, given a position, a point or spot light.
struct FixedLight {
    /// In the world, of unit length. A spot light shines the opposite way.
    glm::vec3 to_light{0.0F, 1.0F, 0.0F};
    glm::vec3 color{1.0F};     ///< Negative values darken.
    glm::vec3 specular{0.0F};  ///< The colour of its highlight, which no texture changes.
    std::optional<glm::vec3> position{};
    float falloff = 0.0F;               ///< It is divided by 1 + this times the distance squared.
    std::optional<float> spot_angle{};  ///< Radians from axis to edge; at most pi / 2.
};

struct FixedLighting {
    glm::vec3 ambient{0.0F};
    std::span<const FixedLight> lights{};  ///< At most eight.
    bool two_sided = false;                ///< Back faces are lit with their normals reversed.
    float shininess = 0.0F;                ///< The exponent of highlights, lowered to 128.
};

/// Goes over to `color` between two depths.
struct FixedFog {
    glm::vec3 color{0.0F};
    float start = 0.0F;  ///< Metres in front of the eye.
    float end = 1.0F;
};

/// How a texture joins the colour so far. Alpha is always multiplied.
enum class Combine { multiply, multiply_doubled, add };

/// A texture that is thrown on the world as by a slide projector. The mesh needs no UVs for it.
struct FixedProjector {
    Sampled texture{};              ///< May be null.
    glm::mat4 uv_from_world{1.0F};  ///< Its third row is the depth for `Sampler::compare_depth`.
    Combine combine = Combine::multiply;
};

/// An assembly program, which must live until the draw has been made, and its parameters.
struct AssemblyStage {
    const AssemblyProgram* program = nullptr;  ///< If this is null, the stage stays fixed.
    std::span<const glm::vec4> parameters{};   ///< The program reads these as `program.local`.
};

/// What takes a program's place on the `fixed` tier: colour times light times texture.
/// That tier has no linear light, so these colours are used as they are to appear on the screen.
/// An instance may have `custom0` to `custom2`, the rows of a matrix that comes before `model`,
/// and a `color` that replaces the one here.
struct FixedFunction {
    glm::mat4 projection{1.0F};
    glm::mat4 view{1.0F};
    glm::mat4 model{1.0F};
    glm::vec4 color{1.0F};
    bool vertex_colors = true;  ///< If the mesh has colours, they replace `color`.
    std::optional<FixedLighting> lighting{};
    Sampled texture{};  ///< May be null.
    int uv_set = 0;     ///< 0 or 1.
    glm::mat3 uv_transform{1.0F};
    std::optional<float> alpha_cutoff{};  ///< Pixels with less alpha are not drawn.
    /// Leave an alpha of 1, whatever the colours have. Unless the pass began by clearing to an
    /// opaque colour, that takes a second draw.
    bool opaque = false;
    FixedProjector projector{};  ///< Comes after `texture`.
    std::optional<FixedFog> fog{};
    /// This places and lights the vertices. It can read the fields above as OpenGL's `state`.
    AssemblyStage vertex_program{};
    /// This colours the pixels. It reads `texture` as `texture[0]`, and `projector` as
    /// `texture[1]`.
    AssemblyStage fragment_program{};
};

}  // namespace mingl
