#pragma once

#include <xanim/skin.hpp>
#include <xcore/geometry/aabb.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace xgfx {

/// How far each vertex moves at a weight of 1. Either array may be empty.
struct MorphTarget {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
    std::string name{};
};

/// Triangles with one material. Each vertex array is empty or as long as `positions`.
struct Tile {
    std::vector<glm::vec3> positions{};
    /// Three a triangle, counter-clockwise. Empty counts up.
    std::vector<std::uint32_t> indices{};
    std::vector<glm::vec3> normals{};  ///< Without them the faces are flat. Zero ones are made up.
    std::vector<glm::vec2> uv0{};
    std::vector<glm::vec2> uv1{};
    std::vector<glm::vec4> colors{};             ///< Linear; they multiply the material's.
    std::vector<xanim::Influence> influences{};  ///< Weights are scaled to add up to 1.
    std::vector<MorphTarget> morph_targets{};
    int material = -1;  ///< In a model, one of its materials; -1 is plain white.
};

struct MeshDesc {
    std::vector<Tile> tiles{};
};

/// Geometry in memory. Immutable and cheap to copy. A default mesh has no tiles.
class Mesh {
public:
    Mesh() = default;
    /// Throws if arrays differ in length, an index is out of range or a number is not finite.
    explicit Mesh(MeshDesc desc);

    /// Those that have triangles, each with indices and normals.
    [[nodiscard]] std::span<const Tile> tiles() const;
    /// Round the vertices that triangles use, before morphing and skinning.
    [[nodiscard]] xcore::Aabb bounds() const;

    /// The same for all copies, and expired with the last: a key for caches.
    [[nodiscard]] std::weak_ptr<const void> identity() const { return data_; }

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

}  // namespace xgfx
