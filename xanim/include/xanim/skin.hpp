#pragma once

#include <xcore/geometry/aabb.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace xanim {

/// One entry of a skin: a joint, and how the mesh sits on it.
struct Bone {
    std::size_t joint = 0;
    xcore::Affine inverse_bind{};  ///< From the mesh's space to the joint's.
};

/// The bones that move one vertex, as places in a skin. The weights add up to 1.
struct Influence {
    std::array<std::uint16_t, 4> bones{};
    glm::vec4 weights{1.0F, 0.0F, 0.0F, 0.0F};
};

/// Gives each bone's matrix from the mesh's space to the posed model's.
/// Throws unless there is one matrix a bone, and every bone's joint is in `model_matrices`.
void make_palette(std::span<const Bone> skin, std::span<const xcore::Affine> model_matrices,
                  std::span<xcore::Affine> palette);

struct Vertices {
    std::span<glm::vec3> positions{};
    std::span<glm::vec3> normals{};  ///< May be empty.
};

struct ConstVertices {
    std::span<const glm::vec3> positions{};
    std::span<const glm::vec3> normals{};  ///< May be empty.
};

/// Skins vertices on the CPU. Normals come out at unit length, and are exact for bones that scale
/// evenly. Throws if the lengths differ or a bone is not in the palette.
void skin_vertices(std::span<const xcore::Affine> palette, std::span<const Influence> influences,
                   const ConstVertices& source, const Vertices& result);
/// The same in place.
void skin_vertices(std::span<const xcore::Affine> palette, std::span<const Influence> influences,
                   const Vertices& vertices);

/// Bounds a skinned mesh in any pose, at a cost for each bone rather than each vertex.
class SkinBounds {
public:
    SkinBounds() = default;
    /// Keeps none of the spans. Throws if the lengths differ or a bone is not in `skin`.
    SkinBounds(std::span<const Bone> skin, std::span<const Influence> influences,
               std::span<const glm::vec3> positions);

    /// A box round the skinned vertices, in the model's space, even if each has first moved by up
    /// to `margin`, as morphing does. Throws if a joint is not in `model_matrices`.
    [[nodiscard]] xcore::Aabb in_pose(std::span<const xcore::Affine> model_matrices,
                                      float margin = 0.0F) const;

private:
    std::vector<std::uint32_t> joints_;  // Rising. The last is repeated up to a multiple of eight.
    // Nine arrays of that length: X, Y and Z of the centres, of the half sizes, and of their growth
    // for a margin of 1.
    std::vector<float> boxes_;
};

}  // namespace xanim
