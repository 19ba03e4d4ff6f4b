#include "mesh/polygon_mesh.hpp"

#include <xcore/error.hpp>

#include "mesh/adjacency.hpp"

#include <algorithm>

namespace xeditor {

namespace {

using xcore::concat;
using xcore::is_finite;

bool are_finite(const std::vector<glm::vec3>& vectors) {
    return std::ranges::all_of(vectors, [](const glm::vec3& vector) { return is_finite(vector); });
}

const char* fault_in(const PolygonMesh& mesh, const MeshVertex& vertex) {
    const glm::vec4& amounts = vertex.weights.amounts;
    const float sum = amounts.x + amounts.y + amounts.z + amounts.w;
    if (!is_finite(vertex.position) || !are_finite(vertex.morphs)) {
        return "is not finite";
    }
    if (glm::any(glm::lessThan(amounts, glm::vec4(0.0F))) ||
        !(sum == 0.0F || std::abs(sum - 1.0F) < 0.01F)) {
        return "has weights that are not shares of 1";
    }
    if (vertex.morphs.size() != mesh.morph_names.size()) {
        return "does not have one offset for each morph";
    }
    return mesh.mirror && vertex.position.x < 0.0F ? "is beyond the mirror" : nullptr;
}

bool is_sound(const PolygonMesh& mesh, const Wedge& wedge) {
    const auto fits = [&mesh](const std::vector<glm::vec3>& offsets) {
        return offsets.empty() ||
               (offsets.size() == mesh.morph_names.size() && are_finite(offsets));
    };
    return is_finite(wedge.uv0) && is_finite(wedge.uv1) && is_finite(wedge.color) &&
           is_finite(wedge.normal) && is_finite(wedge.tangent) && is_finite(wedge.gap) &&
           fits(wedge.morph_normals) && fits(wedge.morph_tangents);
}

// Notes the vertex that each of the face's wedges belongs to.
const char* fault_in(const PolygonMesh& mesh, const Face& face,
                     std::vector<std::uint32_t>& owners) {
    if (face.corners.size() < 3) {
        return "has fewer than three corners";
    }
    for (const Corner& corner : face.corners) {
        if (corner.vertex >= mesh.vertices.size() || corner.wedge >= mesh.wedges.size()) {
            return "has a vertex or a wedge that does not exist";
        }
        std::uint32_t& owner = owners[corner.wedge];
        if (owner != no_index && owner != corner.vertex) {
            return "has a wedge of another vertex";
        }
        owner = corner.vertex;
    }
    return face.part < mesh.parts.size() ? nullptr : "is in a part that does not exist";
}

std::string fault_in_faces(const PolygonMesh& mesh, std::vector<std::uint32_t>& owners) {
    for (std::size_t index = 0; index < mesh.faces.size(); ++index) {
        if (const char* fault = fault_in(mesh, mesh.faces[index], owners)) {
            return concat("face ", index, " ", fault);
        }
        if (repeats_a_vertex(mesh.faces[index])) {
            return concat("face ", index, " has a vertex twice");
        }
    }
    for (const Face& sliver : mesh.slivers) {
        if (const char* fault = fault_in(mesh, sliver, owners)) {
            return concat("a sliver ", fault);
        }
    }
    return {};
}

}  // namespace

void describe(xcore::FieldTable<BoneWeights>& table) {
    table.field("bones", &BoneWeights::bones).field("amounts", &BoneWeights::amounts);
}

void describe(xcore::FieldTable<MeshVertex>& table) {
    table.field("position", &MeshVertex::position)
        .field("weights", &MeshVertex::weights)
        .field("morphs", &MeshVertex::morphs);
}

void describe(xcore::FieldTable<Wedge>& table) {
    table.field("uv0", &Wedge::uv0)
        .field("uv1", &Wedge::uv1)
        .field("color", &Wedge::color)
        .field("normal", &Wedge::normal)
        .field("tangent", &Wedge::tangent)
        .field("gap", &Wedge::gap)
        .field("morph_normals", &Wedge::morph_normals)
        .field("morph_tangents", &Wedge::morph_tangents);
}

void describe(xcore::FieldTable<Corner>& table) {
    table.field("vertex", &Corner::vertex)
        .field("wedge", &Corner::wedge)
        .field("is_hard", &Corner::is_hard);
}

void describe(xcore::FieldTable<Face>& table) {
    table.field("corners", &Face::corners).field("part", &Face::part);
}

void describe(xcore::FieldTable<MeshPart>& table) {
    table.field("material", &MeshPart::material)
        .field("variant_materials", &MeshPart::variant_materials)
        .field("has_normals", &MeshPart::has_normals)
        .field("has_uv0", &MeshPart::has_uv0)
        .field("has_uv1", &MeshPart::has_uv1)
        .field("has_colors", &MeshPart::has_colors)
        .field("has_tangents", &MeshPart::has_tangents);
}

void describe(xcore::FieldTable<PolygonMesh>& table) {
    table.name("polygon_mesh")
        .internal()
        .field("vertices", &PolygonMesh::vertices)
        .field("wedges", &PolygonMesh::wedges)
        .field("faces", &PolygonMesh::faces)
        .field("slivers", &PolygonMesh::slivers)
        .field("parts", &PolygonMesh::parts)
        .field("morph_names", &PolygonMesh::morph_names)
        .field("mirror", &PolygonMesh::mirror)
        .check([](const PolygonMesh& mesh) {
            if (const std::string fault = mesh_fault(mesh); !fault.empty()) {
                xcore::reject(fault);
            }
        });
}

std::string mesh_fault(const PolygonMesh& mesh) {
    std::vector<std::uint32_t> owners(mesh.wedges.size(), no_index);
    if (std::string fault = fault_in_faces(mesh, owners); !fault.empty()) {
        return fault;
    }
    std::vector<bool> is_used(mesh.vertices.size());
    for (std::size_t index = 0; index < mesh.wedges.size(); ++index) {
        if (owners[index] == no_index) {
            return concat("wedge ", index, " is in no face");
        }
        if (!is_sound(mesh, mesh.wedges[index])) {
            return concat("wedge ", index, " is not finite, or does not fit the morphs");
        }
        is_used[owners[index]] = true;
    }
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        const char* fault = is_used[index] ? fault_in(mesh, mesh.vertices[index]) : "is in no face";
        if (fault != nullptr) {
            return concat("vertex ", index, " ", fault);
        }
    }
    return {};
}

BoneWeights mix_weights(const BoneWeights& a, const BoneWeights& b, float t) {
    using Share = std::pair<float, std::uint16_t>;
    std::array<Share, 8> shares{};
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < shares.size(); ++slot) {
        const BoneWeights& from = slot < 4 ? a : b;
        const std::uint16_t bone = from.bones[slot % 4];
        std::size_t place = 0;
        while (place < count && shares[place].second != bone) {
            ++place;
        }
        count = std::max(count, place + 1);
        shares[place].first += from.amounts[static_cast<int>(slot % 4)] * (slot < 4 ? 1.0F - t : t);
        shares[place].second = bone;
    }
    std::ranges::sort(shares, std::greater());

    const float sum = shares[0].first + shares[1].first + shares[2].first + shares[3].first;
    BoneWeights mixed;
    for (std::size_t slot = 0; slot < 4 && shares[slot].first > 0.0F; ++slot) {
        mixed.bones[slot] = shares[slot].second;
        mixed.amounts[static_cast<int>(slot)] = shares[slot].first / sum;
    }
    return mixed;
}

}  // namespace xeditor
