#include "mesh/edits.hpp"
#include "measures.hpp"
#include "mesh/primitives.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace xeditor;

namespace {

// The faces of a cube.
constexpr std::uint32_t right_face = 0;
constexpr std::uint32_t top_face = 2;
constexpr std::uint32_t front_face = 4;

// Its weights and its morph grow evenly with height.
PolygonMesh rigged_cube() {
    PolygonMesh mesh = cube_polygons();
    mesh.morph_names = {"tall"};
    for (MeshVertex& vertex : mesh.vertices) {
        const float height = vertex.position.y + 0.5F;
        vertex.weights = {{3, 7}, {1.0F - height, height, 0, 0}};
        vertex.morphs = {{0, height, 0}};
    }
    return mesh;
}

// Says whether each vertex has what `rigged_cube` has at its height, or at the top if it is higher.
bool is_rigged_by_height(const PolygonMesh& mesh) {
    return std::ranges::all_of(mesh.vertices, [](const MeshVertex& vertex) {
        const float height = std::min(vertex.position.y + 0.5F, 1.0F);
        const auto [bones, amounts] = vertex.weights;
        return std::abs((bones[0] == 7 ? amounts[0] : amounts[1]) - height) < 1e-5F &&
               std::abs(vertex.morphs[0].y - height) < 1e-5F;
    });
}

Elements random_elements(const PolygonMesh& mesh, test::Random& random) {
    Indices numbers(1 + random.below(6));
    const bool are_faces = random.below(2) == 0;
    for (std::uint32_t& number : numbers) {
        number = random.next() % (are_faces ? count_of(mesh.faces) : count_of(mesh.vertices));
    }
    return are_faces ? from_faces(mesh, numbers) : from_vertices(mesh, numbers);
}

// The first seven leave a closed mesh closed.
void edit_at_random(PolygonMesh& mesh, std::size_t choice, test::Random& random) {
    const Elements some = random_elements(mesh, random);
    const xcore::Transform move{random.vector(-0.3F, 0.3F), random.rotation(),
                                random.vector(0.5F, 1)};
    const std::array<std::function<void()>, 16> edits{
        [&] { extrude_faces(mesh, some.faces, random.between(-0.3F, 0.3F)); },
        [&] { split_edges(mesh, some.edges); },
        [&] { split_edges(mesh, from_edges(mesh, edge_rings(mesh, some.edges)).edges); },
        [&] { transform_vertices(mesh, some.vertices, xcore::to_affine(move)); },
        [&] { connect_vertices(mesh, some.vertices); },
        [&] { project_uvs(mesh, some.faces, static_cast<UvProjection>(random.below(6)), 0); },
        [&] { weld(mesh, some.vertices, random.between(0, 2)); },
        [&] { snap_together(mesh, some.vertices); },
        [&] { delete_faces(mesh, some.faces); },
        [&] { extrude_edges(mesh, some.edges, 0.2F); },
        [&] { fill_holes(mesh, from_edges(mesh, edge_loops(mesh, some.edges)).edges); },
        [&] { duplicate_faces(mesh, some.faces); },
        [&] { flip_faces(mesh, some.faces); },
        [&] { shade_edges(mesh, some.edges, false); },
        [&] { add_piece(mesh, cone_polygons(1, 1, 5)); },
        [&] { mesh.mirror ? void(mesh = expand_mirror(mesh)) : start_mirror(mesh); }};
    edits.at(choice)();
}

}  // namespace

TEST_CASE("Extruding adds walls round the faces, which take their weights and morphs along") {
    PolygonMesh mesh = rigged_cube();
    const Elements cap = extrude_faces(mesh, {top_face}, 0.5F);
    CHECK((mesh.faces.size() == 10 && mesh.vertices.size() == 12));
    CHECK(bounds_of(mesh, cap.vertices).lower.y == 1.0F);
    CHECK((test::is_solid(mesh, 1.5) && is_rigged_by_height(mesh)));

    // Two faces that meet stay joined, and each moves by the distance.
    mesh = cube_polygons();
    extrude_faces(mesh, {top_face, right_face}, 0.5F);
    CHECK((mesh.faces.size() == 12 && test::is_solid(mesh, 1.5 * 1.5)));

    mesh = cube_polygons();
    start_mirror(mesh);
    extrude_faces(mesh, {1}, 1.0F);
    CHECK((mesh.faces.size() == 5 + 3 && test::is_solid(mesh, 2)));
}

TEST_CASE("The rim of a hole can be extruded and filled") {
    PolygonMesh mesh = cube_polygons();
    const std::vector<Edge> one{edge_after(mesh.faces[top_face], 0)};
    delete_faces(mesh, {top_face});
    CHECK(test::measure(mesh).open_edges == 4);
    const Elements rim = from_edges(mesh, edge_loops(mesh, one));
    CHECK(faces_to_fill(mesh, one).empty());
    fill_holes(mesh, extrude_edges(mesh, rim.edges, 0.5F).edges);
    CHECK((mesh.faces.size() == 10 && test::is_solid(mesh, 1.5)));
}

TEST_CASE("Splitting keeps the shape, and mixes weights, morphs and UVs") {
    const PolygonMesh cube = rigged_cube();
    const std::vector<Edge> upright{edge_after(cube.faces[front_face], 1)};
    const std::vector<Edge> ring = from_edges(cube, edge_rings(cube, upright)).edges;
    for (const auto& [edges, faces] :
         {std::pair{upright, 6U}, {ring, 10U}, {all_elements(cube).edges, 24U}}) {
        PolygonMesh mesh = cube;
        const Elements added = split_edges(mesh, edges);
        CHECK((mesh.faces.size() == faces && added.vertices.size() == mesh.vertices.size() - 8));
        CHECK((test::is_solid(mesh, 1) && is_rigged_by_height(mesh)));
        CHECK(test::measure(mesh).least_area > 0.1);
        const xgfx::Tile tile = to_tiles(mesh).tiles[0];
        for (std::size_t at = 0; at < tile.positions.size(); ++at) {
            REQUIRE((tile.normals[at].y != 0 ||
                     std::abs(tile.uv0[at].y - (0.5F - tile.positions[at].y)) < 1e-6F));
        }
        if (faces == 10) {
            CHECK(from_edges(mesh, edge_loops(mesh, {added.edges[0]})).edges == added.edges);
        }
    }
}

TEST_CASE("Vertices are connected across a face, but never along its edge or outside it") {
    PolygonMesh mesh = plane_polygons({2, 2}, 1);
    CHECK((can_connect(mesh, {0, 2}) && !can_connect(mesh, {0, 1})));
    mesh.vertices[1].position = {-0.5F, 0, -0.5F};  // It is now an arrowhead.
    CHECK((!can_connect(mesh, {0, 2}) && test::measure(mesh).area == 1.0));
    connect_vertices(mesh, {1, 3});
    CHECK((mesh.faces.size() == 2 && test::measure(mesh).area == 1.0));
}

TEST_CASE("Welding merges vertices and snapping does not") {
    PolygonMesh welded = rigged_cube();
    PolygonMesh snapped = welded;
    const Indices top = from_faces(welded, {top_face}).vertices;
    CHECK(weld(welded, top, FLT_MAX).vertices.size() == 1);
    CHECK((welded.faces.size() == 5 && test::is_solid(welded, 1.0 / 3) &&
           is_rigged_by_height(welded)));
    snap_together(snapped, top);
    CHECK((snapped.vertices.size() == 8 && test::is_solid(snapped, 1.0 / 3)));
    weld(snapped, all_elements(snapped).vertices, 0.001F);
    CHECK((snapped.vertices.size() == 5 && snapped.faces.size() == 5));
}

TEST_CASE("The seam stays on the mirror's plane, and no vertex crosses it") {
    PolygonMesh mesh = cube_polygons();
    start_mirror(mesh);
    const Indices all = all_elements(mesh).vertices;
    transform_vertices(mesh, all, xcore::to_affine({.position = {1, 0, 0}}));
    CHECK(test::is_solid(mesh, 3));
    transform_vertices(mesh, all, xcore::to_affine({.position = {-5, 0, 0}}));
    CHECK(bounds_of(mesh, all).half_size().x == 0.0F);
    CHECK(test::error_from([&] {
              transform_vertices(mesh, all, xcore::to_affine({.scale = glm::vec3(1e20F)}));
          }).code);
    CHECK(mesh_fault(mesh).empty());
}

TEST_CASE("A piece that is scaled by a negative factor still faces outwards") {
    PolygonMesh mesh = cube_polygons();
    transform_vertices(mesh, all_elements(mesh).vertices, xcore::to_affine({.scale = {-2, 1, 1}}));
    CHECK(test::is_solid(mesh, 2));
}

TEST_CASE("Colours stop at the edges of their faces, and projected UVs follow their formulas") {
    PolygonMesh mesh = cube_polygons({2, 2, 2});
    color_faces(mesh, {front_face}, {1, 0, 0, 1});
    project_uvs(mesh, all_elements(mesh).faces, UvProjection::z, 4.0F);
    xgfx::Tile tile = to_tiles(mesh).tiles[0];
    for (std::size_t at = 0; at < tile.positions.size(); ++at) {
        REQUIRE(tile.colors[at].y == 1.0F - std::max(tile.normals[at].z, 0.0F));
        REQUIRE(tile.uv0[at] == 0.5F + glm::vec2(tile.positions[at]) * glm::vec2(0.25F, -0.25F));
    }

    // On a sphere each face spans one segment and one ring, even at the back and at the poles.
    mesh = sphere_polygons(1, 8, 4);
    project_uvs(mesh, all_elements(mesh).faces, UvProjection::sphere, 0.0F);
    for (const Face& face : mesh.faces) {
        xcore::Aabb box;
        for (const Corner& corner : face.corners) {
            box.add(glm::vec3(mesh.wedges[corner.wedge].uv0, 0));
        }
        REQUIRE(glm::distance(box.upper - box.lower, glm::vec3(1 / 8.0F, 1 / 4.0F, 0)) < 1e-5F);
    }
}

TEST_CASE("The validity check names what is wrong") {
    using Damage = void (*)(PolygonMesh&);
    const std::array<std::pair<Damage, const char*>, 6> damages{{
        {[](PolygonMesh& mesh) { mesh.faces[1].corners.resize(2); }, "face 1 has fewer"},
        {[](PolygonMesh& mesh) { mesh.faces[1].corners[2] = mesh.faces[1].corners[0]; }, "twice"},
        {[](PolygonMesh& mesh) { mesh.faces[1].corners[0].vertex = 8; }, "does not exist"},
        {[](PolygonMesh& mesh) { mesh.vertices.emplace_back(); }, "vertex 8 is in no face"},
        {[](PolygonMesh& mesh) { mesh.vertices[2].weights.amounts.x = 0.5F; }, "weights"},
        {[](PolygonMesh& mesh) { mesh.mirror = true; }, "beyond the mirror"},
    }};
    for (const auto& [damage, words] : damages) {
        PolygonMesh mesh = cube_polygons();
        damage(mesh);
        CHECK_THAT(mesh_fault(mesh), CONTAINS_TEXT(words));
    }
}

TEST_CASE("Random edits leave a mesh valid and able to be saved, and a closed one closed") {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        test::Random random(seed);
        const bool stays_closed = seed % 3 == 0;
        PolygonMesh mesh = rigged_cube();
        mesh.parts[0].has_tangents = seed % 2 == 0;
        for (int step = 0; step < 40 && !mesh.faces.empty() && mesh.faces.size() < 200; ++step) {
            const std::size_t choice = random.below(stays_closed ? 7 : 16);
            edit_at_random(mesh, choice, random);
            INFO("seed " << seed << ", step " << step << ", edit " << choice);
            REQUIRE(mesh_fault(mesh) == std::string());
        }
        const TiledMesh saved = to_tiles(mesh);
        const PolygonMesh opened = from_tiles(saved.tiles, {}, saved.recipe);
        CHECK((opened.faces.size() == mesh.faces.size() && opened.mirror == mesh.mirror));
        CHECK((!stays_closed || test::measure(mesh).open_edges == 0));
    }
}
