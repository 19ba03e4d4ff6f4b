#include "character_file/material.hpp"
#include "mesh/edits.hpp"
#include "mesh/reflection.hpp"
#include "modelling/actions.hpp"

#include <algorithm>

namespace xeditor {

static void describe(xcore::FieldTable<UvProjection>& table) {
    table.values({"box", "x", "y", "z", "cylinder", "sphere"});
}

namespace {

struct ExtrudeArguments {
    std::optional<float> distance{};  // By default, half as far as the selected edges are long.
};

void describe(xcore::FieldTable<ExtrudeArguments>& table) {
    table.field("distance", &ExtrudeArguments::distance, {.min = -1000, .max = 1000});
}

struct WeldArguments {
    float distance = 0.001F;
};

void describe(xcore::FieldTable<WeldArguments>& table) {
    table.field("distance", &WeldArguments::distance, {.min = 0, .max = 1});
}

struct FaceColorArguments {
    glm::vec4 color{1.0F};
};

void describe(xcore::FieldTable<FaceColorArguments>& table) {
    table.field("color", &FaceColorArguments::color,
                {.min = 0, .max = 1, .hint = xcore::FieldHint::color});
}

struct FaceMaterialArguments {
    Object material{};
};

void describe(xcore::FieldTable<FaceMaterialArguments>& table) {
    table.field("material", &FaceMaterialArguments::material);
}

struct UvArguments {
    UvProjection projection = UvProjection::box;
    std::optional<float> repeat_every{};  // Metres. By default the texture fits the faces once.
};

void describe(xcore::FieldTable<UvArguments>& table) {
    table.field("projection", &UvArguments::projection)
        .field("repeat_every", &UvArguments::repeat_every, {.min = 0.001, .max = 1000});
}

struct MirrorArguments {
    bool keep_negative_x = false;
};

void describe(xcore::FieldTable<MirrorArguments>& table) {
    table.field("keep_negative_x", &MirrorArguments::keep_negative_x);
}

// Converts a length in the model to the mesh's own units.
float in_mesh_units(ModelMode& mode, float metres) {
    const float scale = std::cbrt(std::abs(xcore::determinant(mode.placed().matrix)));
    return metres / std::max(scale, 1e-6F);
}

bool can_extrude(ModelMode& mode) {
    if (has_faces(mode) || !has_edges(mode)) {
        return has_faces(mode);
    }
    const PolygonMesh& mesh = mode.mesh();
    const std::vector<Edge>& edges = mode.selected().edges;
    return std::ranges::any_of(mode.placed().edges, [&](const HalfEdge& half) {
        return is_rim(mesh, half) && has_edge(edges, half.edge());
    });
}

void extrude_selection(ModelMode& mode, const ExtrudeArguments& given) {
    const Elements& chosen = mode.selected();
    const std::vector<MeshVertex>& vertices = mode.mesh().vertices;
    float length = 0.0F;
    for (const Edge& edge : chosen.edges) {
        length += glm::distance(vertices[edge.a].position, vertices[edge.b].position);
    }
    const float distance = given.distance ? in_mesh_units(mode, *given.distance)
                                          : 0.5F * length / static_cast<float>(chosen.edges.size());
    mode.change([&](PolygonMesh& mesh) {
        return chosen.faces.empty() ? extrude_edges(mesh, chosen.edges, distance)
                                    : extrude_faces(mesh, chosen.faces, distance);
    });
}

void split_selection(ModelMode& mode) {
    mode.change([&](PolygonMesh& mesh) { return split_edges(mesh, mode.selected().edges); });
}

// Each edge of a face would start a loop of its own, which is what splitting the faces is for.
bool can_cut_loop(ModelMode& mode) {
    return has_edges(mode) && mode.kind() != ElementKind::face;
}

void cut_loop(ModelMode& mode) {
    mode.change([&](PolygonMesh& mesh) {
        return split_edges(mesh, from_edges(mesh, edge_rings(mesh, mode.selected().edges)).edges);
    });
}

bool has_two_vertices(ModelMode& mode) {
    return mode.selected().vertices.size() > 1;
}

bool can_connect_selection(ModelMode& mode) {
    return has_two_vertices(mode) && can_connect(mode.mesh(), mode.selected().vertices);
}

void connect_selection(ModelMode& mode) {
    mode.change([&](PolygonMesh& mesh) {
        connect_vertices(mesh, mode.selected().vertices);
        return from_vertices(mesh, mode.selected().vertices);
    });
}

bool can_fill(ModelMode& mode) {
    return has_edges(mode) && !faces_to_fill(mode.mesh(), mode.selected().edges).empty();
}

void fill_selection(ModelMode& mode) {
    mode.change([&](PolygonMesh& mesh) { return fill_holes(mesh, mode.selected().edges); });
}

// Welding all of a mesh into one point would leave nothing.
bool can_weld(ModelMode& mode) {
    return has_two_vertices(mode) &&
           mode.selected().vertices.size() + 2 <= mode.mesh().vertices.size();
}

void weld_selection(ModelMode& mode) {
    mode.change([&](PolygonMesh& mesh) { return weld(mesh, mode.selected().vertices, FLT_MAX); });
}

void weld_nearby(ModelMode& mode, const WeldArguments& given) {
    const float distance = in_mesh_units(mode, given.distance);
    mode.change([&](PolygonMesh& mesh) { return weld(mesh, mode.selected().vertices, distance); });
}

void snap_selection(ModelMode& mode) {
    mode.change([&](PolygonMesh& mesh) {
        snap_together(mesh, mode.selected().vertices);
        return mode.selected();
    });
}

void color_selection(ModelMode& mode, const FaceColorArguments& given) {
    mode.color = given.color;
    mode.change_faces(
        [&](PolygonMesh& mesh, const Indices& faces) { color_faces(mesh, faces, given.color); });
}

void give_material(ModelMode& mode, const FaceMaterialArguments& given) {
    const xgame::Objects& objects = mode.character.objects;
    if (given.material && objects.find<const Material>(given.material) == nullptr) {
        xcore::reject("'", node_name(objects, given.material), "' is not a material");
    }
    mode.change_faces([&](PolygonMesh& mesh, const Indices& faces) {
        assign_material(mesh, faces, given.material);
    });
}

void project_selection(ModelMode& mode, const UvArguments& given) {
    const float size = in_mesh_units(mode, given.repeat_every.value_or(0.0F));
    mode.change_faces([&](PolygonMesh& mesh, const Indices& faces) {
        project_uvs(mesh, faces, given.projection, size);
    });
}

void shade_selection(ModelMode& mode, bool is_hard) {
    mode.change_faces([&](PolygonMesh& mesh, const Indices& /*faces*/) {
        shade_edges(mesh, mode.selected().edges, is_hard);
    });
}

// Returns how far the mesh reaches along X, to one side or the other.
float reach_of(const PolygonMesh& mesh, float sign) {
    float reach = 0.0F;
    for (const MeshVertex& vertex : mesh.vertices) {
        reach = std::max(reach, sign * vertex.position.x);
    }
    return reach;
}

bool can_mirror(ModelMode& mode) {
    return has_mesh(mode) && (mode.mesh().mirror ||
                              std::ranges::any_of(mode.mesh().vertices, [](const MeshVertex& at) {
                                  return at.position.x != 0.0F;
                              }));
}

void toggle_mirror(ModelMode& mode, const MirrorArguments& given) {
    const xgame::Objects& objects = mode.character.objects;
    const auto* skin = objects.find<const Skin>(mode.target());
    const auto bones =
        skin != nullptr ? opposite_joints(objects, *skin) : std::vector<std::uint16_t>();
    mode.change([&](PolygonMesh& mesh) {
        if (mesh.mirror) {
            mesh = expand_mirror(mesh, bones);
            return mode.selected();
        }
        // A mesh that is all on one side is doubled, whichever side that is.
        const float positive = reach_of(mesh, 1.0F);
        const float negative = reach_of(mesh, -1.0F);
        if (given.keep_negative_x ? negative > 0.01F * positive : positive <= 0.01F * negative) {
            reflect(mesh, bones);
        }
        start_mirror(mesh);
        return Elements();
    });
}

// clang-format off
void add_topology_actions(ModelActions& add) {
    add.group("Mesh");
    add.with(Asks::nothing, "mesh.extrude", "Extrude", "Ctrl+E",
        "Pulls out the selected faces, or the edges of a hole, and joins them on with new faces.",
        can_extrude, extrude_selection);
    add.plain("mesh.split", "Split edges", "K",
        "Splits the selected edges in the middle, and cuts the faces between them.",
        has_edges, split_selection);
    add.plain("mesh.loop_cut", "Loop cut", "Ctrl+R",
        "Cuts across the selected edge, and on round the mesh through quads.",
        can_cut_loop, cut_loop);
    add.plain("mesh.connect", "Connect vertices", "J",
        "Cuts each face between its selected vertices.", can_connect_selection, connect_selection);
    add.plain("mesh.fill", "Fill hole", "Alt+F",
        "Makes a face between the selected edges of a hole.", can_fill, fill_selection);
    add.group("Mesh");
    add.plain("mesh.weld", "Weld", "M",
        "Merges the selected vertices into one, at their middle.", can_weld, weld_selection);
    add.with(Asks::parameters, "mesh.weld_nearby", "Weld nearby", "",
        "Merges those selected vertices that are within a distance of each other.",
        has_two_vertices, weld_nearby);
    add.plain("mesh.snap_together", "Snap together", "Shift+M",
        "Moves the selected vertices to their middle, without merging them.",
        has_two_vertices, snap_selection);
    add.group("Mesh");
    add.with(Asks::nothing, "mesh.mirror", "Mirror", "Ctrl+M",
        "Replaces the half at -X by a live image of the half at +X. Turning it off keeps both "
        "halves.", can_mirror, toggle_mirror).checked = [](Document* document) {
            ModelMode& mode = ModelActions::mode_in(document);
            return has_mesh(mode) && mode.mesh().mirror;
        };
}

void add_surface_actions(ModelActions& add) {
    add.group("Mesh");
    add.with(Asks::parameters, "mesh.color", "Colour faces", "",
        "Gives the selected faces a colour, which multiplies their material's.",
        has_faces, color_selection,
        [](ModelMode& mode, FaceColorArguments& given) { given.color = mode.color; });
    add.with(Asks::parameters, "mesh.material", "Set material", "",
        "Gives the selected faces a material.", has_faces, give_material).menu = "Mesh/Material";
    add.with(Asks::parameters, "mesh.project_uvs", "Project UVs", "U",
        "Lays the texture on the selected faces from a box, an axis, a cylinder or a sphere.",
        has_faces, project_selection);
    add.plain("mesh.smooth", "Shade smooth", "", "Blends the shading across the selected edges.",
        has_edges, [](ModelMode& mode) { shade_selection(mode, false); });
    add.plain("mesh.harden", "Shade flat", "", "Breaks the shading at the selected edges.",
        has_edges, [](ModelMode& mode) { shade_selection(mode, true); });
    add.plain("mesh.flip", "Flip faces", "", "Makes the selected faces face the other way.",
        has_faces, [](ModelMode& mode) { mode.change_faces(flip_faces); });
}
// clang-format on

}  // namespace

void add_modelling(Session& session) {
    ModelActions add(session, ModeKind::model);
    add_element_selection(add);
    add_mesh_primitives(add);
    add_topology_actions(add);
    add_surface_actions(add);
}

}  // namespace xeditor
