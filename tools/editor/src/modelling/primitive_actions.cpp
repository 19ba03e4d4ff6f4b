#include "mesh/edits.hpp"
#include "mesh/primitives.hpp"
#include "modelling/actions.hpp"

namespace xeditor {

namespace {

struct PieceArguments {
    glm::vec3 size{0.5F};
    std::optional<glm::vec3> position{};  // Without one it goes beside the mesh.
    bool separate = false;                // It becomes a mesh of its own.
};

struct RoundPieceArguments : PieceArguments {
    int segments = 12;
};

template <typename Arguments>
void describe_piece(xcore::FieldTable<Arguments>& table) {
    table
        .field("size", &Arguments::size,
               {.min = 0.001, .max = 1000, .hint = xcore::FieldHint::scale})
        .field("position", &Arguments::position, {.min = -10'000, .max = 10'000})
        .field("separate", &Arguments::separate);
}

void describe(xcore::FieldTable<PieceArguments>& table) {
    describe_piece(table);
}

void describe(xcore::FieldTable<RoundPieceArguments>& table) {
    table.field("segments", &RoundPieceArguments::segments, {.min = 3, .max = 64});
    describe_piece(table);
}

glm::vec3 place_for_piece(ModelMode& mode, const glm::vec3& size) {
    xcore::Aabb box;
    if (has_mesh(mode)) {
        for (const std::vector<glm::vec3>& side : mode.placed().sides) {
            for (const glm::vec3& point : side) {
                box.add(point);
            }
        }
    }
    return box.empty() ? glm::vec3(0.0F, size.y / 2.0F, 0.0F)
                       : glm::vec3(box.upper.x + 0.75F * size.x, box.center().y, box.center().z);
}

// The piece is one metre across.
void put_piece(ModelMode& mode, const char* name, PolygonMesh piece, const PieceArguments& given) {
    const glm::vec3 position = given.position.value_or(place_for_piece(mode, given.size));
    if (given.separate || !has_mesh(mode)) {
        // Its node is at the origin, so that its mirror is the model's.
        const Object node = add_node(mode.character.objects, name);
        mode.character.objects.add(node, PolygonMesh());
        mode.character.select(node);
    }
    if (mode.kind() == ElementKind::object && !given.separate) {
        mode.set_kind(ElementKind::face);
    }
    transform_vertices(piece, all_elements(piece).vertices,
                       inverse_or_identity(mode.placed().matrix) *
                           xcore::to_affine({.position = position, .scale = given.size}));
    mode.change([&](PolygonMesh& mesh) { return add_piece(mesh, std::move(piece)); });
}

void put_cube(ModelMode& mode, const PieceArguments& given) {
    put_piece(mode, "Cube", cube_polygons(), given);
}

void put_plane(ModelMode& mode, const PieceArguments& given) {
    put_piece(mode, "Plane", plane_polygons({1, 1}, 1), given);
}

void put_sphere(ModelMode& mode, const RoundPieceArguments& given) {
    put_piece(mode, "Sphere", sphere_polygons(0.5F, given.segments, (given.segments + 1) / 2),
              given);
}

void put_cylinder(ModelMode& mode, const RoundPieceArguments& given) {
    put_piece(mode, "Cylinder", cylinder_polygons(0.5F, 1.0F, given.segments), given);
}

void put_cone(ModelMode& mode, const RoundPieceArguments& given) {
    put_piece(mode, "Cone", cone_polygons(0.5F, 1.0F, given.segments), given);
}

}  // namespace

void add_mesh_primitives(ModelActions& add) {
    const char* summary = "Adds this shape to the mesh, or with 'separate' as a mesh of its own.";
    add.group("Add");
    add.with(Asks::nothing, "add.cube", "Cube", "", summary, nullptr, put_cube);
    add.with(Asks::nothing, "add.plane", "Plane", "", summary, nullptr, put_plane);
    add.with(Asks::parameters, "add.sphere", "Sphere", "", summary, nullptr, put_sphere);
    add.with(Asks::parameters, "add.cylinder", "Cylinder", "", summary, nullptr, put_cylinder);
    add.with(Asks::parameters, "add.cone", "Cone", "", summary, nullptr, put_cone);
}

}  // namespace xeditor
