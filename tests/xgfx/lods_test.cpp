#include "support/catch.hpp"
#include "xgfx/test_models.hpp"

#include <map>

using namespace xgfx;

namespace {

float distance_to_edge(const glm::vec3& point, const glm::vec3& from, const glm::vec3& to) {
    const float share = glm::dot(point - from, to - from) / glm::dot(to - from, to - from);
    return glm::distance(point, glm::mix(from, to, std::clamp(share, 0.0F, 1.0F)));
}

float distance_to(const glm::vec3& point, const Tile& tile) {
    float nearest = FLT_MAX;
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) {
            return tile.positions[tile.indices[first + index % 3]];
        };
        const glm::vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        bool over_face = true;
        for (std::size_t edge = 0; edge < 3; ++edge) {
            nearest = std::min(nearest, distance_to_edge(point, corner(edge), corner(edge + 1)));
            over_face &= glm::dot(normal, glm::cross(corner(edge + 1) - corner(edge),
                                                     point - corner(edge))) > 0.0F;
        }
        if (over_face) {
            nearest =
                std::min(nearest, std::abs(glm::dot(point - corner(0), glm::normalize(normal))));
        }
    }
    return nearest;
}

// Of the corners and the middles of the triangles of `from`.
float farthest(const Tile& from, const Tile& to) {
    float most = 0.0F;
    for (const glm::vec3& position : from.positions) {
        most = std::max(most, distance_to(position, to));
    }
    for (std::size_t first = 0; first < from.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) {
            return from.positions[from.indices[first + index]];
        };
        most = std::max(most, distance_to((corner(0) + corner(1) + corner(2)) / 3.0F, to));
    }
    return most;
}

// From X = `left` to 2 m further, with a height for each X and Z.
template <typename Height>
Tile field(float left, const Height& height) {
    constexpr std::uint32_t side = 21;
    Tile tile;
    for (std::uint32_t vertex = 0; vertex < side * side; ++vertex) {
        const glm::vec2 place =
            glm::vec2(glm::uvec2(vertex % side, vertex / side)) / 10.0F + glm::vec2(left, 0);
        tile.positions.emplace_back(place.x, height(place), place.y);
        if (vertex % side + 1 < side && vertex / side + 1 < side) {
            tile.indices.insert(tile.indices.end(), {vertex, vertex + side, vertex + 1, vertex + 1,
                                                     vertex + side, vertex + side + 1});
        }
    }
    tile.normals.resize(tile.positions.size());
    return tile;
}

float hills(glm::vec2 place) {
    return 0.2F * std::sin(4.0F * place.x) * std::cos(3.0F * place.y);
}

}  // namespace

TEST_CASE("No generated level strays from its mesh by more than its error") {
    test::Random random(1);
    const auto rough = [&](glm::vec2 /*place*/) { return random.between(0.0F, 0.05F); };
    const auto spike = [](glm::vec2 place) {
        return hills(place) + (place == glm::vec2(1.0F) ? 0.3F : 0.0F);
    };
    Tile faceted = field(0, spike);
    faceted.normals.clear();
    const std::map<std::string, Mesh> meshes{{"sphere", sphere_mesh()},
                                             {"faceted", Mesh({{faceted}})},
                                             {"cube sphere", cube_sphere_mesh({.divisions = 8})},
                                             {"capsule", capsule_mesh({.segments = 24})},
                                             {"hills", Mesh({{field(0, hills)}})},
                                             {"rough", Mesh({{field(0, rough)}})},
                                             {"spike", Mesh({{field(0, spike)}})}};
    for (const auto& [name, mesh] : meshes) {
        CHECK(mesh.levels() >= 3);
        const Tile& full = mesh.tiles().front();
        for (std::size_t level = 1; level < mesh.levels(); ++level) {
            CAPTURE(name, level);
            const Tile& coarse = mesh.tiles(level).front();
            CHECK(std::max(farthest(full, coarse), farthest(coarse, full)) <= mesh.error(level));
            CHECK(4 * coarse.indices.size() <= 3 * mesh.tiles(level - 1).front().indices.size());
        }
    }
}

TEST_CASE("The rim of a thin plate counts towards the error, though it has next to no area") {
    Tile plate = sphere_mesh({.radius = 1.0F}).tiles().front();
    for (glm::vec3& position : plate.positions) {
        position.y *= 0.001F;
    }
    const Mesh mesh({{plate}});
    REQUIRE(mesh.levels() >= 2);
    for (std::size_t level = 1; level < mesh.levels(); ++level) {
        CHECK(farthest(plate, mesh.tiles(level).front()) <= mesh.error(level));
    }
}

TEST_CASE("A thin part that a level drops counts towards its error") {
    // An aerial, 1 m long and 2 mm thick, beside the hills.
    Tile tile = field(0, hills);
    const auto first = static_cast<std::uint32_t>(tile.positions.size());
    tile.positions.insert(tile.positions.end(),
                          {{1, 0.3F, 1}, {1.002F, 0.3F, 1}, {1, 0.3F, 1.002F}, {1, 1.3F, 1}});
    tile.normals.resize(tile.positions.size());
    for (const std::uint32_t corner : {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0}) {
        tile.indices.push_back(first + corner);
    }
    const Mesh mesh({{tile}});
    CHECK(mesh.levels() >= 3);
    for (std::size_t level = 1; level < mesh.levels(); ++level) {
        CHECK(distance_to({1, 1.3F, 1}, mesh.tiles(level).front()) <= mesh.error(level));
    }
}

TEST_CASE("Tiles that meet keep their common edge at every level") {
    const Mesh mesh({{field(-2, hills), field(0, hills)}});
    REQUIRE(mesh.levels() >= 3);
    for (const Tile& tile : mesh.tiles(mesh.levels() - 1)) {
        CHECK(std::ranges::count(tile.positions, 0.0F,
                                 [](const glm::vec3& position) { return position.x; }) == 21);
    }
}

TEST_CASE("Levels are generated only if wanted and worth it, and authored ones are checked") {
    const Tile tile = field(0, hills);
    CHECK(box_mesh().levels() == 1);
    CHECK(Mesh({.tiles = {tile}, .generate_lods = false}).levels() == 1);
    CHECK(Mesh({.tiles = {tile}, .lods = {{{test::box_tile()}, 0.5F}}}).levels() == 2);
    CHECK_ERROR(Mesh({.tiles = {tile}, .lods = {{{tile}, 0.0F}}}), invalid_argument, "not coarser");
    CHECK_ERROR(Mesh({.tiles = {tile}, .lods = {{{}, 1.0F}}}), invalid_argument, "0 tiles");
    CHECK_ERROR(Mesh({.tiles = {tile}, .lods = std::vector<Lod>(8)}), invalid_argument, "limit");
    CHECK_ERROR(box_mesh().tiles(1), invalid_argument, "no level 1");

    ModelDesc desc = test::puppet();
    Tile coarse = desc.meshes[0].tiles[0];
    coarse.influences[3].bones[0] = 9;
    desc.meshes[0].lods = {{{coarse}, 0.1F}};
    CHECK_ERROR(Model(desc), invalid_argument, "bone");
}

TEST_CASE("Tiles without triangles go from every level, and the others keep their order") {
    const auto numbered = [](int material) {
        Tile tile = test::box_tile();
        tile.material = material;
        return tile;
    };
    const Mesh mesh(
        {.tiles = {{}, numbered(1), {}, {}, numbered(2), numbered(3), {}},
         .lods = {{{numbered(0), numbered(1), {}, numbered(0), {}, numbered(3), {}}, 1.0F}}});
    const auto materials_of = [&mesh](std::size_t level) {
        std::vector<int> materials;
        for (const Tile& tile : mesh.tiles(level)) {
            materials.push_back(tile.material);
        }
        return materials;
    };
    CHECK(materials_of(0) == std::vector{1, 2, 3});
    CHECK(materials_of(1) == std::vector{1, -1, 3});
}

TEST_CASE("Poles and flat shading do not stop levels, and their triangles keep fitting vertices") {
    Tile ball = sphere_mesh().tiles().front();
    if (GENERATE(false, true)) {
        ball.normals.clear();
    }
    const Mesh mesh({{ball}});
    CHECK(mesh.tiles(mesh.levels() - 1).front().indices.size() <= 3 * 32);
    REQUIRE(mesh.levels() > 3);
    const Tile& tile = mesh.tiles(3).front();
    std::size_t torn = 0;
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const std::uint32_t* corners = &tile.indices[first];
        const auto [lowest, highest] =
            std::minmax({tile.uv0[corners[0]].x, tile.uv0[corners[1]].x, tile.uv0[corners[2]].x});
        torn += highest - lowest > 0.5F ? 1 : 0;
    }
    // Without normals, the seam is all junctions too, and triangles may come to lie across it.
    CHECK(torn <= (ball.normals.empty() ? tile.indices.size() / 3 / 8 : 0));
}
