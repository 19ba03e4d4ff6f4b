#include "modelling/model_mode.hpp"

#include "character/character_document.hpp"
#include "mesh/edits.hpp"
#include "modelling/picking.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace xeditor {

namespace {

// Returns all that follows from the list of one kind.
Elements elements_by(ElementKind kind, const PolygonMesh& mesh, const Elements& elements) {
    switch (kind) {
    case ElementKind::vertex:
        return from_vertices(mesh, elements.vertices);
    case ElementKind::edge:
        return from_edges(mesh, elements.edges);
    case ElementKind::face:
        return from_faces(mesh, elements.faces);
    default:
        return {};
    }
}

template <typename T>
std::vector<T> combined(const std::vector<T>& before, std::vector<T> chosen, SelectMode how) {
    std::sort(chosen.begin(), chosen.end());
    chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
    if (how == SelectMode::add) {
        chosen.insert(chosen.end(), before.begin(), before.end());
    } else if (how == SelectMode::toggle) {
        const std::vector<T> toggled = std::exchange(chosen, {});
        std::set_symmetric_difference(before.begin(), before.end(), toggled.begin(), toggled.end(),
                                      std::back_inserter(chosen));
    }
    return chosen;
}

PlacedMesh place_mesh(const xgame::Objects& objects, Object object) {
    const auto& mesh = objects.get<const PolygonMesh>(object);
    const NodePose rest(objects);
    const PosedNode* node = rest.find(object);
    PlacedMesh placed{mesh_matrix(objects, rest, object), node == nullptr || node->is_hidden};
    placed.sides.resize(mesh.mirror ? 2 : 1);
    for (std::size_t side = 0; side < placed.sides.size(); ++side) {
        const glm::vec3 signs(side == 0 ? 1.0F : -1.0F, 1.0F, 1.0F);
        for (const MeshVertex& vertex : mesh.vertices) {
            placed.sides[side].push_back(transform_point(placed.matrix, vertex.position * signs));
        }
    }
    placed.edges = half_edges_of(mesh);
    std::erase_if(placed.edges, [](const HalfEdge& half) {
        return half.twin != no_index && half.from > half.to;
    });
    placed.triangles = triangles_of(mesh);
    placed.first_triangles = {0};
    for (const Face& face : mesh.faces) {
        placed.first_triangles.push_back(placed.first_triangles.back() + count_of(face.corners) -
                                         2);
    }
    return placed;
}

// Returns the faces that cannot be without the selected elements.
Indices faces_to_delete(const PolygonMesh& mesh, ElementKind kind, const Elements& elements) {
    if (kind == ElementKind::face) {
        return elements.faces;
    }
    const std::vector<bool> is_chosen = flags_for(elements.vertices, mesh.vertices.size());
    Indices faces;
    for (const HalfEdge& half : half_edges_of(mesh)) {
        if (kind == ElementKind::vertex ? is_chosen[half.from]
                                        : has_edge(elements.edges, half.edge())) {
            faces.push_back(half.face);
        }
    }
    return faces;
}

// Returns the least rotation that lays an axis along a direction.
glm::quat axes_along(const glm::vec3& direction) {
    const glm::vec3 size = glm::abs(direction);
    const int across = size.x > size.z ? 0 : 2;
    const int nearest = size.y > size[across] ? 1 : across;
    glm::vec3 axis(0.0F);
    axis[nearest] = glm::sign(direction[nearest]);
    return glm::normalize(glm::quat(1.0F + size[nearest], glm::cross(axis, direction)));
}

}  // namespace

void describe(xcore::FieldTable<ElementKind>& table) {
    table.values({"vertex", "edge", "face", "object"});
}

void describe(xcore::FieldTable<Edge>& table) {
    using Pair = std::array<std::uint32_t, 2>;
    table.stored_as<Pair>(
        [](const Edge& edge) { return Pair{edge.a, edge.b}; },
        [](Edge& edge, const Pair& ends) { edge = edge_between(ends[0], ends[1]); });
}

void describe(xcore::FieldTable<Elements>& table) {
    table.field("vertices", &Elements::vertices)
        .field("edges", &Elements::edges)
        .field("faces", &Elements::faces);
}

void describe(xcore::FieldTable<MeshSelection>& table) {
    table.field("mesh", &MeshSelection::mesh)
        .field("kind", &MeshSelection::kind)
        .field("elements", &MeshSelection::elements)
        .field("is_whole", &MeshSelection::is_whole);
}

ModelMode& ModelMode::of(CharacterDocument& character) {
    return static_cast<ModelMode&>(character.mode(ModeKind::model));
}

Object ModelMode::target() {
    const xgame::Objects& objects = character.objects;
    Object found = character.active();
    if (objects.find<const PolygonMesh>(found) == nullptr) {
        found = objects.with_id(selection_.mesh);
    }
    if (objects.find<const PolygonMesh>(found) == nullptr) {
        found = {};
        // The body of a character has more faces than its sword.
        std::size_t most_faces = 0;
        for (const Object object : objects.all()) {
            const auto* mesh = objects.find<const PolygonMesh>(object);
            if (mesh != nullptr && (!found || mesh->faces.size() > most_faces)) {
                found = object;
                most_faces = mesh->faces.size();
            }
        }
    }
    if (const xgame::ObjectId id = found ? objects.id_of(found) : 0; id != selection_.mesh) {
        selection_ = {id, selection_.kind, {}, selection_.is_whole};
    }
    const std::uint64_t now = character.selection_revision();
    if (std::exchange(seen_selection_, now) != now && character.active() == found) {
        selection_.elements = {};
        selection_.is_whole = true;
    }
    return found;
}

const PolygonMesh& ModelMode::mesh() {
    return character.objects.get<const PolygonMesh>(target());
}

const PlacedMesh& ModelMode::placed() {
    if (const std::pair now{character.revision(), target()}; placed_for_ != now) {
        placed_ = place_mesh(character.objects, now.second);
        placed_for_ = now;
    }
    return placed_;
}

const Elements& ModelMode::selected() {
    static_cast<void>(target());
    return selection_.elements;
}

void ModelMode::set_kind(ElementKind new_kind) {
    static_cast<void>(target());
    selection_.kind = new_kind;
    selection_.is_whole = false;
    after_change();
    character.redraw();
}

void ModelMode::choose(const Elements& elements, SelectMode how) {
    const Elements& before = selected();
    selection_.elements = elements_by(
        kind(), mesh(),
        {combined(before.vertices, elements.vertices, how),
         combined(before.edges, elements.edges, how), combined(before.faces, elements.faces, how)});
    selection_.is_whole = false;
    character.select(target());
    seen_selection_ = character.selection_revision();
    character.redraw();
}

void ModelMode::change(const std::function<Elements(PolygonMesh&)>& operation) {
    xgame::Objects& objects = character.objects;
    const Object object = target();
    const Elements next = operation(objects.get<PolygonMesh>(object));
    placed_for_ = {};
    selection_.elements = {};
    if (mesh().faces.empty() && objects.find<const Bone>(object) != nullptr) {
        objects.remove<PolygonMesh>(object);
        objects.remove<Skin>(object);
    } else if (mesh().faces.empty()) {
        delete_nodes(objects, {&object, 1});
    } else {
        if (!next.vertices.empty() && next.faces.empty()) {
            selection_.kind =
                std::min(kind(), next.edges.empty() ? ElementKind::vertex : ElementKind::edge);
        }
        choose(next);
    }
}

void ModelMode::change_faces(const std::function<void(PolygonMesh&, const Indices&)>& operation) {
    change([&](PolygonMesh& edited) {
        const std::size_t count = edited.vertices.size();
        operation(edited, selected().faces);
        return edited.vertices.size() == count ? selected() : from_faces(edited, selected().faces);
    });
}

void ModelMode::after_change() {
    seen_selection_ = character.selection_revision();  // Undo has restored both selections.
    if (!selected().vertices.empty()) {
        selection_.elements = elements_by(kind(), mesh(), selection_.elements);
    }
}

xcore::AnyRef ModelMode::inner_selection() {
    return selection_;
}

bool ModelMode::shows_elements() {
    return kind() != ElementKind::object && target() && !placed().is_hidden;
}

bool ModelMode::acts_on_elements() {
    return kind() != ElementKind::object && target() &&
           (!character.active() || (character.active() == target() && !selection_.is_whole));
}

bool ModelMode::can(Command command) {
    if (!acts_on_elements()) {
        return Mode::can(command);
    }
    switch (command) {
    case Command::remove:
    case Command::select_none:
        return !selected().vertices.empty();
    case Command::duplicate:
        return !selected().faces.empty();
    default:
        return command == Command::select_all || command == Command::select_invert;
    }
}

void ModelMode::perform(Command command) {
    const bool selects_elements =
        kind() != ElementKind::object && target() &&
        (command == Command::select_all || command == Command::select_invert);
    if (selects_elements) {
        choose(all_elements(mesh()),
               command == Command::select_all ? SelectMode::replace : SelectMode::toggle);
    } else if (!acts_on_elements()) {
        Mode::perform(command);
    } else if (command == Command::remove) {
        change([this](PolygonMesh& edited) {
            delete_faces(edited, faces_to_delete(edited, kind(), selected()));
            return Elements();
        });
    } else if (command == Command::duplicate) {
        change([this](PolygonMesh& edited) { return duplicate_faces(edited, selected().faces); });
    } else {
        choose({});
    }
}

xcore::Aabb ModelMode::selection_bounds() {
    if (!acts_on_elements() || selected().vertices.empty()) {
        return Mode::selection_bounds();
    }
    const xcore::Aabb box = transform_box(placed().matrix, bounds_of(mesh(), selected().vertices));
    // A single vertex is framed with some of its surroundings.
    const glm::vec3 margin(0.05F * glm::length(character.mesh_bounds(target()).half_size()));
    return {box.lower - margin, box.upper + margin};
}

bool ModelMode::can_transform(TransformKind transform) {
    if (!acts_on_elements()) {
        return Mode::can_transform(transform);
    }
    return selected().vertices.size() > (transform == TransformKind::move ? 0U : 1U);
}

// What touches the seam is one with its image, so its middle is on the seam.
Pivot ModelMode::pivot() {
    if (!acts_on_elements()) {
        return Mode::pivot();
    }
    const PolygonMesh& edited = mesh();
    const xcore::Aabb box = bounds_of(edited, selected().vertices);
    const glm::vec3 kept(edited.mirror && box.lower.x == 0.0F ? 0.0F : 1.0F, 1.0F, 1.0F);
    glm::vec3 normal(0.0F);
    for (const std::uint32_t face : selected().faces) {
        normal += face_normal(edited, edited.faces[face]) * kept;
    }
    // The faces of a piece that is closed, or nearly so, point nowhere in particular.
    const bool has_side = glm::length(normal) > 0.5F * static_cast<float>(selected().faces.size());
    const xcore::Affine matrix =
        mesh_matrix(character.objects, NodePose(character.objects), target());
    return {transform_point(matrix, box.center() * kept),
            has_side ? axes_along(unit_or(transform_vector(matrix, normal), {0, 1, 0}))
                     : xcore::no_rotation};
}

TransformFunction ModelMode::start_transform(TransformKind transform) {
    if (!acts_on_elements()) {
        return Mode::start_transform(transform);
    }
    return [this, object = target(), before = mesh(), vertices = selected().vertices,
            matrix = placed().matrix](const TransformDelta& delta) {
        const xcore::Affine inward = inverse_or_identity(matrix);
        const xcore::Affine local =
            delta.kind == TransformKind::move
                ? xcore::to_affine(xcore::Transform{transform_vector(inward, delta.move)})
                : inward * delta.matrix() * matrix;
        PolygonMesh& edited = character.objects.get<PolygonMesh>(object) = before;
        placed_for_ = {};
        transform_vertices(edited, vertices, local);
    };
}

void ModelMode::click(const Pointer& pointer) {
    if (kind() == ElementKind::object || !target()) {
        Mode::click(pointer);
        return;
    }
    Elements picked = pick_element(*this, pointer);
    if (const auto hit = character.raycast(pointer.ray); hit && picked.vertices.empty()) {
        character.select(hit->mesh);
        picked = pick_element(*this, pointer);
    }
    if (!pointer.is_double_click) {
        choose(picked, pointer.mode());
        return;
    }
    choose(kind() == ElementKind::edge ? Elements{.edges = edge_loops(mesh(), picked.edges)}
                                       : linked_elements(mesh(), picked.vertices),
           pointer.mode() == SelectMode::replace ? SelectMode::replace : SelectMode::add);
}

void ModelMode::select_box(const SelectionBox& box) {
    if (shows_elements()) {
        choose(elements_in_box(*this, box), box.mode);
    } else {
        Mode::select_box(box);
    }
}

}  // namespace xeditor
