#include <xgfx/import.hpp>
#include <xgfx/shapes.hpp>

#include "measures.hpp"
#include "mesh/edits.hpp"
#include "mesh/primitives.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

#include <numbers>
#include <set>

using namespace xeditor;

namespace {

template <typename T>
T item_at(const std::vector<T>& items, std::size_t index) {
    return items.empty() ? T() : items[index];
}

// Returns all the numbers of each vertex that is used, in their order.
std::vector<float> vertex_numbers(const xgfx::Tile& tile) {
    std::set<std::uint32_t> used(tile.indices.begin(), tile.indices.end());
    for (std::uint32_t at = 0; tile.indices.empty() && at < tile.positions.size(); ++at) {
        used.insert(at);
    }
    used.erase(xgfx::strip_end);
    std::vector<float> numbers;
    const auto add = [&](const auto& array, std::size_t at) {
        for (int axis = 0; !array.empty() && axis < array[at].length(); ++axis) {
            numbers.push_back(array[at][axis]);
        }
    };
    for (const std::uint32_t at : used) {
        add(tile.positions, at);
        add(tile.normals, at);
        add(tile.uv0, at);
        add(tile.uv1, at);
        add(tile.colors, at);
        add(tile.tangents, at);
        const xanim::Influence influence = item_at(tile.influences, at);
        numbers.insert(numbers.end(), influence.bones.begin(), influence.bones.end());
        add(std::vector{influence.weights}, 0);
        for (const xgfx::MorphTarget& target : tile.morph_targets) {
            add(std::vector{item_at(target.positions, at)}, 0);
            add(std::vector{item_at(target.normals, at)}, 0);
            add(std::vector{item_at(target.tangents, at)}, 0);
        }
    }
    return numbers;
}

bool are_alike(const xgfx::Tile& one, const xgfx::Tile& other, float tolerance = 0.0F) {
    return std::ranges::equal(vertex_numbers(one), vertex_numbers(other),
                              [&](float a, float b) { return std::abs(a - b) <= tolerance; });
}

// Some files have weights that do not add up to 1, and those mean their shares.
void scale_weights(xgfx::Tile& tile) {
    for (xanim::Influence& influence : tile.influences) {
        influence.weights /= glm::dot(influence.weights, glm::vec4(1.0F));
    }
}

// A box with hard edges, whose top follows another bone and has a morph.
xgfx::Tile rigged_box() {
    xgfx::Tile tile = xgfx::box_mesh().tiles()[0];
    tile.morph_targets = {{.name = "tall"}};
    for (const glm::vec3& position : tile.positions) {
        const float height = position.y + 0.5F;
        tile.influences.push_back({{0, 1}, {1.0F - height, height, 0, 0}});
        tile.morph_targets[0].positions.emplace_back(0, height, 0);
        tile.morph_targets[0].normals.emplace_back(0.1F * position);
        tile.uv1.emplace_back(position);
        tile.colors.emplace_back(position + 0.5F, 1);
    }
    return tile;
}

}  // namespace

TEST_CASE("An imported mesh is one closed surface, and comes back out as it went in") {
    // The sides of this seam miss each other as an exporter's rounding makes them.
    xgfx::Tile sphere = xgfx::sphere_mesh({.segments = 8, .rings = 4}).tiles()[0];
    for (std::size_t at = 0; at < sphere.positions.size(); ++at) {
        sphere.positions[at].y += sphere.uv0[at].x == 1.0F ? 1e-7F : 0.0F;
    }
    for (const auto& [tile, vertices] : {std::pair{rigged_box(), 8U}, {sphere, 8U * 3U + 2U}}) {
        const PolygonMesh mesh = from_tiles({&tile, 1});
        CHECK(mesh_fault(mesh).empty());
        CHECK(mesh.vertices.size() == vertices);
        CHECK(std::ranges::none_of(half_edges_of(mesh), &HalfEdge::is_open));
        const TiledMesh back = to_tiles(mesh);
        CHECK(are_alike(back.tiles.at(0), tile));
        CHECK(back.tiles[0].indices.size() == tile.indices.size());
        CHECK(back.recipe.empty());
    }
}

TEST_CASE("Every mesh of the real models comes back out with the same vertices", "[assets]") {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(test::assets() / "models")) {
        if (entry.path().extension() != ".glb" && entry.path().extension() != ".gltf") {
            continue;
        }
        INFO(entry.path());
        for (xgfx::MeshDesc& desc : xgfx::import_model_desc(entry.path()).meshes) {
            std::ranges::for_each(desc.tiles, scale_weights);
            const PolygonMesh mesh = from_tiles(desc.tiles);
            REQUIRE(mesh_fault(mesh).empty());
            // Next to zero, a wedge's gap may itself be rounded.
            REQUIRE(std::ranges::equal(
                to_tiles(mesh).tiles, desc.tiles,
                [](const auto& a, const auto& b) { return are_alike(a, b, 1e-12F); }));
            ++count;
        }
    }
    CHECK(count > 40);
}

TEST_CASE("Strips, triangles without indices and weights that fall short are understood") {
    const xgfx::Tile strip{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
                           .indices = {0, 1, 2, 3, xgfx::strip_end, 0, 0, 1},
                           .topology = xgfx::Topology::strips};
    const xgfx::Tile plain{.positions = {{1, 0, 0}, {2, 0, 0}, {1, 1, 0}}};
    const PolygonMesh mesh = from_tiles(std::array{strip, plain});
    CHECK((mesh.vertices.size() == 5 && mesh.faces.size() == 3 && mesh.slivers.size() == 1));
    for (const Face& face : mesh.faces) {
        CHECK(face_normal(mesh, face) == glm::vec3(0, 0, 1));
    }
    CHECK(are_alike(to_tiles(mesh).tiles.at(1), plain));

    xgfx::Tile light = plain;
    light.influences.assign(3, {{4, 2}, {0.375F, 0.125F, 0, 0}});
    CHECK(from_tiles({&light, 1}).vertices[0].weights == BoneWeights{{4, 2}, {0.75F, 0.25F, 0, 0}});

    const xgfx::Tile damaged{.positions = plain.positions, .indices = {0, 1, 3}};
    CHECK(test::error_from([&] { std::ignore = from_tiles({&damaged, 1}); }).code);
}

TEST_CASE("Moving a vertex of an import keeps its hard edges hard and its seams smooth") {
    const xgfx::Tile box = rigged_box();
    PolygonMesh mesh = from_tiles({&box, 1});
    transform_vertices(mesh, {0}, xcore::to_affine({.position = glm::vec3(0.01F)}));
    CHECK(test::measure(mesh).open_edges == 0);
    CHECK(are_alike(to_tiles(mesh).tiles[0], box, 0.02F));

    mesh = from_tiles(xgfx::sphere_mesh({.segments = 16, .rings = 8}).tiles());
    for (std::uint32_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        transform_vertices(mesh, {vertex}, xcore::to_affine({.scale = glm::vec3(2.0F)}));
    }
    const xgfx::Tile grown = to_tiles(mesh).tiles[0];
    for (std::size_t at = 0; at < grown.positions.size(); ++at) {
        REQUIRE(glm::distance(grown.normals[at], grown.positions[at]) < 0.03F);
    }
}

TEST_CASE("Turning a whole piece turns its own normals, tangents and morphs") {
    xgfx::Tile tile = rigged_box();
    tile.normals.assign(tile.positions.size(), {0.6F, 0.8F, 0});
    tile.tangents.assign(tile.positions.size(), {0.8F, -0.6F, 0, -1});
    PolygonMesh mesh = from_tiles({&tile, 1});
    const glm::quat turn = glm::angleAxis(1.0F, glm::vec3(1, 0, 0));
    transform_vertices(mesh, all_elements(mesh).vertices, xcore::to_affine({.rotation = turn}));
    for (std::size_t at = 0; at < tile.positions.size(); ++at) {
        xgfx::MorphTarget& morph = tile.morph_targets[0];
        for (auto* array : {&tile.positions, &tile.normals, &morph.positions, &morph.normals}) {
            (*array)[at] = turn * (*array)[at];
        }
        tile.tangents[at] = {turn * glm::vec3(tile.tangents[at]), -1};
    }
    CHECK(are_alike(to_tiles(mesh).tiles[0], tile, 1e-5F));
}

TEST_CASE("New tangents point along U, with the bitangent up the picture as in glTF") {
    PolygonMesh mesh = cube_polygons();
    mesh.parts[0].has_tangents = true;
    start_mirror(mesh);
    const xgfx::Tile tile = to_tiles(mesh).tiles[0];
    std::set<std::pair<float, float>> front;
    for (std::size_t at = 0; at < tile.positions.size(); ++at) {
        if (tile.normals[at].z == 1.0F) {
            front.emplace(tile.tangents[at].x, tile.tangents[at].w);
        }
    }
    CHECK(front == std::set<std::pair<float, float>>{{1, 1}, {-1, -1}});
}

TEST_CASE("The primitives are closed, and hold what their formulas say") {
    const double polygon = 12 / 2.0 * std::sin(2 * std::numbers::pi / 12);
    CHECK(test::is_solid(cube_polygons({1, 2, 3}), 6));
    CHECK(test::is_solid(cylinder_polygons(1, 2, 12), polygon * 2));
    CHECK(test::is_solid(cone_polygons(1, 2, 12), polygon * 2 / 3));
    CHECK(test::is_solid(sphere_polygons(1, 4, 2), 4.0 / 3));
    CHECK(test::measure(plane_polygons({2, 3}, 3)).area == Approx(6));
    CHECK(plane_polygons({2, 3}, 3).vertices.size() == 16);
}

TEST_CASE("A mirror's seam is welded and smooth, and its far side follows the other bones") {
    PolygonMesh mesh = cylinder_polygons(1, 1, 5);
    mesh.morph_names = {"blink.L", "blink.R"};
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.weights = {{1}, {1, 0, 0, 0}};
        vertex.morphs = {{1, 1, 0}, {0, 0, 0}};
    }
    const double volume = test::measure(mesh).volume;
    shade_edges(mesh, all_elements(mesh).edges, true);
    start_mirror(mesh);
    CHECK(test::is_solid(mesh, volume));

    const std::array<std::uint16_t, 3> bones{0, 2, 1};
    const xgfx::Tile tile = to_tiles(mesh, {.mirrored_bones = bones}).tiles[0];
    std::set<std::array<float, 5>> on_seam;
    for (std::size_t at = 0; at < tile.positions.size(); ++at) {
        const glm::vec3 position = tile.positions[at];
        const glm::vec3 normal = tile.normals[at];
        const float left = 0.5F + 0.5F * glm::sign(position.x);
        const auto [bone, weights] = tile.influences[at];
        CHECK((bone[0] == 1 ? weights[0] : weights[1]) == left);
        CHECK(tile.morph_targets[0].positions[at] == glm::vec3(left, left, 0));
        CHECK(tile.morph_targets[1].positions[at] == glm::vec3(left - 1, 1 - left, 0));
        if (position.x == 0.0F) {
            CHECK(std::abs(normal.x) < 1e-6F);
            CHECK(on_seam.insert({position.y, position.z, normal.y, normal.z, tile.uv0[at].x})
                      .second);
        }
    }
    CHECK(on_seam.size() == 8);
    CHECK(std::ranges::none_of(half_edges_of(expand_mirror(mesh)), &HalfEdge::is_open));
}

TEST_CASE("A recipe brings back polygons and the mirror, unless it or the tiles have changed") {
    PolygonMesh mesh = cylinder_polygons(1, 1, 8);
    start_mirror(mesh);
    extrude_faces(mesh, {1}, 0.0F);
    TiledMesh saved = to_tiles(mesh);
    const PolygonMesh opened = from_tiles(saved.tiles, {}, saved.recipe);
    CHECK((opened.mirror && opened.faces.size() == mesh.faces.size()));
    CHECK(std::ranges::equal(opened.vertices, mesh.vertices, {}, &MeshVertex::position,
                             &MeshVertex::position));
    CHECK(are_alike(to_tiles(opened).tiles[0], saved.tiles[0]));
    CHECK(to_tiles(opened).recipe == saved.recipe);

    test::Random random(1);
    for (int round = 0; round < 300; ++round) {
        std::string damaged = saved.recipe;
        damaged.replace(random.below(damaged.size()), random.below(3), random.below(3),
                        "0179hsHS "[random.below(9)]);
        const PolygonMesh result = from_tiles(saved.tiles, {}, damaged);
        REQUIRE(mesh_fault(result).empty());
        REQUIRE(test::measure(result).triangles * 3 == saved.tiles[0].indices.size());
    }
    saved.tiles[0].positions.back().y += 1.0F;
    CHECK_FALSE(from_tiles(saved.tiles, {}, saved.recipe).mirror);
}
