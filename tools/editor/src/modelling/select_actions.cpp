#include <xcore/fields/fields.hpp>

#include "modelling/actions.hpp"
#include "modelling/picking.hpp"

#include <algorithm>

namespace xeditor {

namespace {

struct NumberedElements : Elements {
    bool add = false;
};

void describe(xcore::FieldTable<NumberedElements>& table) {
    table.field("vertices", &NumberedElements::vertices)
        .field("edges", &NumberedElements::edges)
        .field("faces", &NumberedElements::faces)
        .field("add", &NumberedElements::add);
}

struct ElementAt {
    glm::vec3 position{0.0F};
    bool add = false;
};

void describe(xcore::FieldTable<ElementAt>& table) {
    table.field("position", &ElementAt::position).field("add", &ElementAt::add);
}

struct ElementsWithin {
    glm::vec3 lower{-1e9F};
    glm::vec3 upper{1e9F};
    bool add = false;
};

void describe(xcore::FieldTable<ElementsWithin>& table) {
    table.field("lower", &ElementsWithin::lower)
        .field("upper", &ElementsWithin::upper)
        .field("add", &ElementsWithin::add);
}

SelectMode adding_if(bool adds) {
    return adds ? SelectMode::add : SelectMode::replace;
}

bool selects_elements(ModelMode& mode) {
    return has_mesh(mode) && mode.kind() != ElementKind::object;
}

void require_numbers(const Indices& numbers, std::size_t count, const char* name) {
    for (const std::uint32_t number : numbers) {
        if (number >= count) {
            xcore::reject("there is no ", name, " ", number, "; they go from 0 to ", count - 1);
        }
    }
}

void select_numbered(ModelMode& mode, const NumberedElements& given) {
    const PolygonMesh& mesh = mode.mesh();
    require_numbers(given.vertices, mesh.vertices.size(), "vertex");
    require_numbers(given.faces, mesh.faces.size(), "face");
    const Elements by_edges = from_edges(mesh, given.edges);
    for (const Edge& edge : given.edges) {
        if (!has_edge(by_edges.edges, edge)) {
            xcore::reject("there is no edge between the vertices ", edge.a, " and ", edge.b);
        }
    }
    const std::array<bool, 3> is_given{!given.vertices.empty(), !given.edges.empty(),
                                       !given.faces.empty()};
    if (std::ranges::count(is_given, true) > 1) {
        xcore::reject("give only one of 'vertices', 'edges' and 'faces'");
    }
    if (const auto kind = std::ranges::find(is_given, true) - is_given.begin(); kind < 3) {
        mode.set_kind(static_cast<ElementKind>(kind));
    }
    mode.choose(given, adding_if(given.add));
}

void select_nearest(ModelMode& mode, const ElementAt& given) {
    const std::vector<ElementSpot> spots = element_spots(mode);
    const auto nearest = std::ranges::min_element(spots, {}, [&](const ElementSpot& spot) {
        return glm::distance(spot.position, given.position);
    });
    Elements found;
    if (nearest != spots.end()) {
        add_spot(mode, *nearest, found);
    }
    mode.choose(found, adding_if(given.add));
}

void select_within(ModelMode& mode, const ElementsWithin& given) {
    const xcore::Aabb box{glm::min(given.lower, given.upper), glm::max(given.lower, given.upper)};
    Elements found;
    for (const ElementSpot& spot : element_spots(mode)) {
        if (box.contains(spot.position)) {
            add_spot(mode, spot, found);
        }
    }
    mode.choose(found, adding_if(given.add));
}

struct MeshReport {
    std::vector<glm::vec3> positions{};
    std::vector<Indices> faces{};
    bool mirror = false;
    Elements selected{};
};

void describe(xcore::FieldTable<MeshReport>& table) {
    table.field("positions", &MeshReport::positions)
        .field("faces", &MeshReport::faces)
        .field("mirror", &MeshReport::mirror)
        .field("selected", &MeshReport::selected);
}

xcore::Value report_on_mesh(ModelMode& mode, const NoArguments& /*given*/) {
    MeshReport report{mode.placed().sides[0], {}, mode.mesh().mirror, mode.selected()};
    for (const Face& face : mode.mesh().faces) {
        Indices& vertices = report.faces.emplace_back();
        for (const Corner& corner : face.corners) {
            vertices.push_back(corner.vertex);
        }
    }
    return xcore::to_value(report);
}

void select_linked(ModelMode& mode) {
    mode.choose(linked_elements(mode.mesh(), mode.selected().vertices));
}

void select_loop(ModelMode& mode) {
    mode.set_kind(std::min(mode.kind(), ElementKind::edge));
    mode.choose(from_edges(mode.mesh(), edge_loops(mode.mesh(), mode.selected().edges)));
}

}  // namespace

// clang-format off
void add_element_selection(ModelActions& add) {
    add.group("Select");
    add.plain("mesh.select_linked", "Linked", "L", "Selects all that is connected to the selection.",
        [](ModelMode& mode) { return !mode.selected().vertices.empty(); }, select_linked);
    add.plain("mesh.select_loop", "Edge loop", "Shift+L",
        "Selects the edges that go straight on from the selected ones, or round their hole.",
        has_edges, select_loop);

    add.group("Select");
    const auto add_kind = [&add](ElementKind kind, const char* name, const char* label,
                                 const char* shortcut, const char* summary) {
        add.plain(name, label, shortcut, summary, nullptr,
            [kind](ModelMode& mode) { mode.set_kind(kind); },
            [kind](ModelMode& mode) { return mode.kind() == kind; });
    };
    add_kind(ElementKind::vertex, "mesh.by_vertex", "Vertices", "1", "Makes clicks select vertices.");
    add_kind(ElementKind::edge, "mesh.by_edge", "Edges", "2", "Makes clicks select edges.");
    add_kind(ElementKind::face, "mesh.by_face", "Faces", "3", "Makes clicks select faces.");
    add_kind(ElementKind::object, "mesh.by_object", "Whole meshes", "4",
        "Makes clicks select whole meshes, to move, duplicate or delete them.");
    add.plain("mesh.see_through", "See through", "Alt+Z",
        "Shows and selects what is on the far side of the mesh too.", nullptr,
        [](ModelMode& mode) {
            mode.sees_through = !mode.sees_through;
            mode.character.redraw();
        },
        [](ModelMode& mode) { return mode.sees_through; });

    add.with(Asks::never, "mesh.select", "Select by number", "",
        "Selects vertices, edges or faces by their numbers, which start at 0. An edge is a pair of "
        "vertices.", has_mesh, select_numbered);
    add.with(Asks::never, "mesh.select_nearest", "Select nearest", "",
        "Selects the vertex, edge or face whose middle is nearest to a point.",
        selects_elements, select_nearest);
    add.with(Asks::never, "mesh.select_within", "Select in a box", "",
        "Selects the vertices, edges or faces whose middles are between two corners.",
        selects_elements, select_within);
    Action& get = add.with(Asks::never, "mesh.get", "Get the mesh", "",
        "Returns the positions and faces of the mesh that is being modelled, and what is selected.",
        nullptr, report_on_mesh);
    get.is_query = true;
    get.enabled = [](Document* document) { return has_mesh(ModelActions::mode_in(document)); };
}
// clang-format on

}  // namespace xeditor
