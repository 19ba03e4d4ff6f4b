#pragma once

// A mesh as a modeller sees it: faces of any number of corners that share their vertices, so that
// it is one surface across UV seams and hard edges. What differs across those is kept in wedges.

#include <xcore/fields/field_table.hpp>
#include <xgame/objects.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace xeditor {

/// The bones that move a vertex, as places in its object's skin. The amounts add up to 1, or are
/// all 0 if the vertex is not bound.
struct BoneWeights {
    std::array<std::uint16_t, 4> bones{};
    glm::vec4 amounts{0.0F};

    friend bool operator==(const BoneWeights&, const BoneWeights&) = default;
};

struct MeshVertex {
    glm::vec3 position{0.0F};
    BoneWeights weights{};
    std::vector<glm::vec3> morphs{};  ///< How far it moves in each of `PolygonMesh::morph_names`.
};

/// What some of the faces round one vertex show there. Each vertex of an imported tile becomes one.
struct Wedge {
    glm::vec2 uv0{0.0F};
    glm::vec2 uv1{0.0F};
    glm::vec4 color{1.0F};    ///< It is linear.
    glm::vec3 normal{0.0F};   ///< As imported. If it is zero, it follows from the faces.
    glm::vec4 tangent{0.0F};  ///< As imported. If it is zero, it follows from the UVs.
    glm::vec3 gap{
        0.0F};  ///< The rounding error by which the imported vertex missed the shared one.
    std::vector<glm::vec3> morph_normals{};  ///< These two are empty, or have one for each morph.
    std::vector<glm::vec3> morph_tangents{};

    friend bool operator==(const Wedge&, const Wedge&) = default;
};

struct Corner {
    std::uint32_t vertex = 0;
    std::uint32_t wedge = 0;
    bool is_hard = true;  ///< Whether shading breaks at the edge from here to the next corner.
};

struct Face {
    std::vector<Corner> corners{};  ///< Three or more different vertices, counter-clockwise.
    std::uint32_t part = 0;
};

/// The faces that have one material, and so become one tile.
struct MeshPart {
    xgame::Object material{};  ///< Null is plain white.
    std::vector<xgame::Object> variant_materials{};
    // These say which arrays its tile has even if they hold nothing but defaults.
    bool has_normals = true;
    bool has_uv0 = false;
    bool has_uv1 = false;
    bool has_colors = false;
    bool has_tangents = false;
};

/// The component "polygon_mesh". Every vertex and wedge is used by a face.
struct PolygonMesh {
    std::vector<MeshVertex> vertices{};
    std::vector<Wedge> wedges{};
    std::vector<Face> faces{};
    /// Imported triangles that have a vertex twice. They are saved, but go at the first edit.
    std::vector<Face> slivers{};
    std::vector<MeshPart> parts{};
    std::vector<std::string> morph_names{};
    /// If this is set, it holds the half at X >= 0 of a symmetrical mesh. Vertices whose X is
    /// exactly 0 are the seam, which both halves share.
    bool mirror = false;
};

void describe(xcore::FieldTable<BoneWeights>& table);
void describe(xcore::FieldTable<MeshVertex>& table);
void describe(xcore::FieldTable<Wedge>& table);
void describe(xcore::FieldTable<Corner>& table);
void describe(xcore::FieldTable<Face>& table);
void describe(xcore::FieldTable<MeshPart>& table);
void describe(xcore::FieldTable<PolygonMesh>& table);

/// Returns a sentence on the first of the rules above that the mesh breaks, or nothing if it is
/// valid. It need not be closed or manifold, since many real models are not.
[[nodiscard]] std::string mesh_fault(const PolygonMesh& mesh);

using Triangle = std::array<std::uint32_t, 3>;

/// Returns the unit normal of a face, or +Y if it has no area.
[[nodiscard]] glm::vec3 face_normal(const PolygonMesh& mesh, const Face& face);
/// Appends the triangles of a face, which may be concave, as places in `face.corners`. There are
/// two fewer than corners, and the first starts at corner 0.
void triangulate(const PolygonMesh& mesh, const Face& face, std::vector<Triangle>& triangles);
/// Returns the triangles of all faces in order, as numbers of vertices, without the mirrored half.
[[nodiscard]] std::vector<Triangle> triangles_of(const PolygonMesh& mesh);

/// Returns the four strongest bones of `a` times 1 - t plus `b` times t, scaled to add up to 1.
[[nodiscard]] BoneWeights mix_weights(const BoneWeights& a, const BoneWeights& b, float t);

/// Returns both halves of a mirrored mesh as one plain mesh, whose seam is welded and smooth. The
/// vertices and faces of `mesh` keep their numbers, and the images of the faces, and of the
/// vertices that are off the seam, follow in the same order. `mirrored_bones` gives, for each place
/// in the skin, the place of the bone on the other side; a bone past its end is its own image.
[[nodiscard]] PolygonMesh expand_mirror(const PolygonMesh& mesh,
                                        std::span<const std::uint16_t> mirrored_bones = {});

}  // namespace xeditor
