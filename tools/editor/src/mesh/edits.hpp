#pragma once

// The modelling operations. Each takes a valid mesh and leaves one, and carries weights, morphs,
// UVs and colours over to what it makes. Those that return elements may renumber the mesh, and
// return what should be selected next. Those that add faces throw if the mesh would grow past
// `max_faces`.

#include "mesh/elements.hpp"

namespace xeditor {

inline constexpr std::size_t max_faces = 1'000'000;
/// No edit takes a vertex further than this from its mesh's origin.
inline constexpr float max_coordinate = 1e9F;

// Shaping.

/// Applies a matrix to vertices and their morphs. With a mirror, the seam stays on its plane and
/// the others stop there. Faces keep facing outwards if the matrix mirrors them. Nothing is
/// renumbered.
void transform_vertices(PolygonMesh& mesh, const Indices& vertices, const xcore::Affine& matrix);
/// Moves vertices to their mean, or onto the seam if one of them is there. They stay separate.
void snap_together(PolygonMesh& mesh, const Indices& vertices);
/// Makes one vertex, where `snap_together` would put it, of those that are within `distance` of
/// each other. Faces that collapse are removed.
Elements weld(PolygonMesh& mesh, const Indices& vertices, float distance);

// Adding and removing.

/// Moves faces along their normals, and joins them to where they were with new faces. None are made
/// along the seam.
Elements extrude_faces(PolygonMesh& mesh, const Indices& faces, float distance);
/// Grows a quad out of each of the edges that borders a hole.
Elements extrude_edges(PolygonMesh& mesh, const std::vector<Edge>& edges, float distance);
/// Returns the faces that `fill_holes` would add.
[[nodiscard]] std::vector<Face> faces_to_fill(const PolygonMesh& mesh,
                                              const std::vector<Edge>& edges);
/// Closes each hole whose rim is among the edges. One or two stretches of a rim become one face.
Elements fill_holes(PolygonMesh& mesh, const std::vector<Edge>& edges);
/// Copies faces, as a piece of their own.
Elements duplicate_faces(PolygonMesh& mesh, const Indices& faces);
/// Adds a primitive, which takes the weights of the nearest vertex. A mirror cuts off what is
/// beyond it.
Elements add_piece(PolygonMesh& mesh, PolygonMesh piece);
/// Removes faces, and the vertices that no other face has.
void delete_faces(PolygonMesh& mesh, const Indices& faces);

// Cutting.

/// Puts a vertex in the middle of each edge, and cuts the faces between those. A face that has all
/// its edges split is subdivided.
Elements split_edges(PolygonMesh& mesh, const std::vector<Edge>& edges);
/// Says whether `connect_vertices` would cut any face.
[[nodiscard]] bool can_connect(const PolygonMesh& mesh, const Indices& vertices);
/// Cuts each face between those of its corners that are among the vertices. Nothing is renumbered.
void connect_vertices(PolygonMesh& mesh, const Indices& vertices);
/// Cuts the mesh at X = 0, keeps what is at X > 0, and turns the mirror on. It may leave nothing.
void start_mirror(PolygonMesh& mesh);

// The surface. These renumber no vertex and no face, unless the mesh has slivers.

enum class UvProjection { box, x, y, z, cylinder, sphere };

/// The colour is linear.
void color_faces(PolygonMesh& mesh, const Indices& faces, const glm::vec4& color);
/// Lays the texture on faces: along an axis, along the nearest axis for `box`, or round Y. It
/// repeats every `size` metres, and with 0 it fits the faces once.
void project_uvs(PolygonMesh& mesh, const Indices& faces, UvProjection projection, float size);
/// Makes edges hard or smooth.
void shade_edges(PolygonMesh& mesh, const std::vector<Edge>& edges, bool is_hard);
void flip_faces(PolygonMesh& mesh, const Indices& faces);
void assign_material(PolygonMesh& mesh, const Indices& faces, xgame::Object material);

}  // namespace xeditor
