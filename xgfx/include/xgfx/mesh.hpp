#pragma once

#include <xanim/skin.hpp>
#include <xcore/geometry/aabb.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace xgfx {

namespace detail {
struct Access;
struct MeshData;
}  // namespace detail

/// How far each vertex moves at a weight of 1. Any of the arrays may be empty.
struct MorphTarget {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
    std::string name{};
    /// If the tile has tangents and these are empty, they are worked out from `positions`.
    std::vector<glm::vec3> tangents{};
};

enum class Topology {
    triangles,  ///< Three indices a triangle, counter-clockwise.
    strips,     ///< Each index makes a triangle with the two before it, up to `strip_end`.
};

/// The index that parts one strip from the next.
inline constexpr std::uint32_t strip_end = 0xFFFF'FFFF;

/// Triangles with one material. Each vertex array is empty or as long as `positions`.
struct Tile {
    std::vector<glm::vec3> positions{};
    std::vector<std::uint32_t> indices{};  ///< Empty counts up.
    std::vector<glm::vec3> normals{};  ///< Without them the faces are flat. Zero ones are made up.
    std::vector<glm::vec2> uv0{};
    std::vector<glm::vec2> uv1{};
    std::vector<glm::vec4> colors{};             ///< Linear; they multiply the material's.
    std::vector<xanim::Influence> influences{};  ///< Weights are scaled to add up to 1.
    std::vector<MorphTarget> morph_targets{};
    int material = -1;  ///< In a model, one of its materials; -1 is plain white.
    /// As in glTF, with the handedness in W. Without them a normal map follows its UVs.
    std::vector<glm::vec4> tangents{};
    Topology topology = Topology::triangles;
    /// Its material in each of `ModelDesc::variants`. Past the end of these it has `material`.
    std::vector<int> variant_materials{};
};

/// A coarser version of a mesh.
struct Lod {
    std::vector<Tile>
        tiles{};         ///< One for each of the mesh's, whose material it gets. May be empty.
    float error = 0.0F;  ///< The most that it strays from the mesh, in the mesh's units.
};

/// Whether a mesh turns its +Z to the camera, in place of its node's rotation.
enum class Billboard {
    off,
    full,     ///< It stays parallel to the picture.
    upright,  ///< It turns about Y only, as a tree or a flame should.
};

struct MeshDesc {
    std::vector<Tile> tiles{};
    std::vector<Lod> lods{};    ///< At most 7, by rising error.
    bool generate_lods = true;  ///< If there are none and the mesh is worth it.
    Billboard billboard = Billboard::off;
};

/// Geometry in memory. Immutable and cheap to copy. A default mesh has no tiles.
class Mesh {
public:
    Mesh() = default;
    /// Throws if arrays differ in length, an index is out of range or a number is not finite.
    explicit Mesh(MeshDesc desc);

    /// Those that have triangles in full detail, each with normals and as `Topology::triangles`.
    /// Throws if there is no such level.
    [[nodiscard]] std::span<const Tile> tiles(std::size_t level = 0) const;
    /// The levels of detail, of which 0 is the mesh itself.
    [[nodiscard]] std::size_t levels() const;
    /// As `Lod::error`. Throws if there is no such level.
    [[nodiscard]] float error(std::size_t level) const;
    /// Round the vertices that triangles use, before morphing and skinning.
    [[nodiscard]] xcore::Aabb bounds() const;

    /// The same for all copies, and expired with the last: a key for caches.
    [[nodiscard]] std::weak_ptr<const void> identity() const { return data_; }

private:
    friend struct detail::Access;
    std::shared_ptr<const detail::MeshData> data_;
};

/// Mesh keyframes, as in MD2 models: `tile` with one morph target for each frame, in order. Each
/// frame gives where the vertices are rather than how far they move, and may lack normals.
/// Throws if a frame's arrays do not fit the tile.
[[nodiscard]] Tile with_keyframes(Tile tile, std::span<const MorphTarget> frames);

}  // namespace xgfx
