#include "mesh/reflection.hpp"

#include "character/nodes.hpp"
#include "mesh/adjacency.hpp"

#include <algorithm>

namespace xeditor {

namespace {

constexpr glm::vec3 across_x{-1.0F, 1.0F, 1.0F};

// Returns for each morph the one of the other side, as "blink.R" for "blink.L", or else itself.
Indices opposite_morphs(const std::vector<std::string>& names) {
    Indices opposites;
    for (const std::string& name : names) {
        const std::string other = opposite_name(name);
        const auto found = other.empty() ? names.end() : std::ranges::find(names, other);
        opposites.push_back(found == names.end()
                                ? count_of(opposites)
                                : static_cast<std::uint32_t>(found - names.begin()));
    }
    return opposites;
}

void reflect_offsets(std::vector<glm::vec3>& offsets, const Indices& opposites) {
    const std::vector<glm::vec3> before = offsets;
    for (std::size_t morph = 0; morph < offsets.size(); ++morph) {
        offsets[morph] = before[opposites[morph]] * across_x;
    }
}

void average(std::vector<glm::vec3>& offsets, const std::vector<glm::vec3>& others) {
    for (std::size_t morph = 0; morph < offsets.size(); ++morph) {
        offsets[morph] = (offsets[morph] + others[morph]) * 0.5F;
    }
}

// Adds the image's vertices, and returns their new numbers. On the seam, each becomes one with its
// original, which then moves with both sides alike.
Indices add_image_vertices(PolygonMesh& whole, PolygonMesh& image) {
    Indices numbers;
    for (MeshVertex& vertex : image.vertices) {
        if (vertex.position.x == 0.0F) {
            MeshVertex& shared = whole.vertices[numbers.size()];
            if (shared.weights != vertex.weights) {
                shared.weights = mix_weights(shared.weights, vertex.weights, 0.5F);
            }
            average(shared.morphs, vertex.morphs);
            numbers.push_back(count_of(numbers));
        } else {
            numbers.push_back(count_of(whole.vertices));
            whole.vertices.push_back(std::move(vertex));
        }
    }
    return numbers;
}

}  // namespace

void reflect(PolygonMesh& mesh, std::span<const std::uint16_t> mirrored_bones) {
    const Indices opposites = opposite_morphs(mesh.morph_names);
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.position.x = 0.0F - vertex.position.x;
        reflect_offsets(vertex.morphs, opposites);
        for (int slot = 0; slot < 4; ++slot) {
            std::uint16_t& bone = vertex.weights.bones[static_cast<std::size_t>(slot)];
            if (vertex.weights.amounts[slot] > 0.0F && bone < mirrored_bones.size()) {
                bone = mirrored_bones[bone];
            }
        }
    }
    for (Wedge& wedge : mesh.wedges) {
        wedge.normal *= across_x;
        wedge.gap *= across_x;
        wedge.tangent *= glm::vec4(across_x, -1.0F);
        reflect_offsets(wedge.morph_normals, opposites);
        reflect_offsets(wedge.morph_tangents, opposites);
    }
    std::ranges::for_each(mesh.faces, reverse_corners);
}

PolygonMesh expand_mirror(const PolygonMesh& mesh, std::span<const std::uint16_t> mirrored_bones) {
    PolygonMesh whole = mesh;
    if (!mesh.mirror) {
        return whole;
    }
    whole.mirror = false;
    for (const HalfEdge& half : half_edges_of(mesh)) {
        if (is_on_seam(mesh, half.from)) {
            Corner& corner = whole.faces[half.face].corners[half.place];
            forget_imported(whole.wedges[corner.wedge]);
            corner.is_hard = corner.is_hard && !is_on_seam(mesh, half.to);
        }
    }
    PolygonMesh image = whole;
    reflect(image, mirrored_bones);
    const Indices vertices = add_image_vertices(whole, image);

    Indices wedges(mesh.wedges.size(), no_index);
    for (Face& face : image.faces) {
        for (Corner& corner : face.corners) {
            std::uint32_t& number = wedges[corner.wedge];
            if (number == no_index && is_on_seam(mesh, corner.vertex)) {
                std::vector<glm::vec3>& normals = image.wedges[corner.wedge].morph_normals;
                average(normals, whole.wedges[corner.wedge].morph_normals);
                whole.wedges[corner.wedge].morph_normals = normals;
                // The two sides cannot share a tangent, since their UVs run opposite ways.
                number = mesh.parts[face.part].has_tangents ? no_index : corner.wedge;
            }
            if (number == no_index) {
                number = count_of(whole.wedges);
                whole.wedges.push_back(image.wedges[corner.wedge]);
            }
            corner = {vertices[corner.vertex], number, corner.is_hard};
        }
        whole.faces.push_back(std::move(face));
    }
    return whole;
}

}  // namespace xeditor
