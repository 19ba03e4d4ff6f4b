#include <xgfx/shapes.hpp>

#include "support/catch.hpp"

#include <map>
#include <numbers>

namespace {

constexpr float pi = std::numbers::pi_v<float>;

// Checks that the mesh is closed and faces outwards, with no mirrored UVs, and gives its volume.
float volume_of_solid(const xgfx::Mesh& mesh) {
    const xgfx::Tile& tile = mesh.tiles().front();
    std::map<std::array<float, 6>, int> edges;
    double volume = 0.0;
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const auto at = [&](const auto& array, std::size_t corner) {
            return array[tile.indices[first + corner % 3]];
        };
        const glm::vec3 origin = at(tile.positions, 0);
        const glm::vec3 face =
            glm::cross(at(tile.positions, 1) - origin, at(tile.positions, 2) - origin);
        volume += glm::dot(origin, face) / 6.0;
        const glm::vec2 side = at(tile.uv0, 1) - at(tile.uv0, 0);
        const glm::vec2 other = at(tile.uv0, 2) - at(tile.uv0, 0);
        REQUIRE(side.x * other.y < side.y * other.x);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            REQUIRE(glm::dot(glm::normalize(face), at(tile.normals, corner)) > 0.99F);
            const glm::vec3 from = at(tile.positions, corner);
            const glm::vec3 to = at(tile.positions, corner + 1);
            ++edges[{from.x, from.y, from.z, to.x, to.y, to.z}];
            --edges[{to.x, to.y, to.z, from.x, from.y, from.z}];
        }
    }
    CHECK(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
    return static_cast<float>(volume);
}

}  // namespace

TEST_CASE("A cylinder is a closed prism of its segments") {
    const xgfx::Mesh mesh = xgfx::cylinder_mesh({.radius = 2, .height = 3, .segments = 40});
    CHECK(volume_of_solid(mesh) == Approx(20.0F * 4.0F * std::sin(pi / 20.0F) * 3.0F));
    CHECK_NEAR(mesh.bounds().upper, glm::vec3(2, 1.5F, 2), 1e-5F);
}

TEST_CASE("A capsule is closed, and all of it is one radius from its axis") {
    const float straight = GENERATE(0.0F, 3.0F);
    const xgfx::Mesh mesh =
        xgfx::capsule_mesh({.radius = 2, .height = 4 + straight, .segments = 64, .rings = 16});
    CHECK(volume_of_solid(mesh) == Approx(pi * (32.0F / 3.0F + 4.0F * straight)).epsilon(0.005));
    const xgfx::Tile& tile = mesh.tiles().front();
    for (std::size_t vertex = 0; vertex < tile.positions.size(); ++vertex) {
        const glm::vec3 position = tile.positions[vertex];
        const glm::vec3 on_axis(0, std::clamp(position.y, -straight / 2, straight / 2), 0);
        CHECK_NEAR(position, on_axis + 2.0F * tile.normals[vertex], 1e-5F);
    }
    CHECK((tile.uv0.front() == glm::vec2(0.0F) && tile.uv0.back() == glm::vec2(1.0F)));
}

TEST_CASE("A cube sphere has no cracks, and its UVs go evenly with the angle on each face") {
    const xgfx::Mesh mesh = xgfx::cube_sphere_mesh({.radius = 2, .divisions = GENERATE(23, 24)});
    CHECK(volume_of_solid(mesh) == Approx(pi * 32.0F / 3.0F).epsilon(0.005));
    const xgfx::Tile& tile = mesh.tiles().front();
    // The first face is the front.
    for (std::size_t vertex = 0; vertex < tile.positions.size() / 6; ++vertex) {
        const glm::vec3 position = tile.positions[vertex];
        const glm::vec2 angles(std::atan2(position.x, position.z),
                               std::atan2(-position.y, position.z));
        CHECK_NEAR(angles, (tile.uv0[vertex] - 0.5F) * pi / 2.0F, 1e-5F);
    }
    CHECK(std::ranges::count(tile.uv0, glm::vec2(1.0F)) == 6);
}

TEST_CASE("A shape that cannot exist is refused") {
    CHECK_ERROR(xgfx::capsule_mesh({.radius = 1, .height = 1.9F}), invalid_argument, "height 1.9");
    CHECK_ERROR(xgfx::cylinder_mesh({.height = NAN}), invalid_argument, "finite");
    CHECK_ERROR(xgfx::cylinder_mesh({.segments = 2}), invalid_argument, "2 segments");
    CHECK_ERROR(xgfx::cube_sphere_mesh({.divisions = 0}), invalid_argument, "0 divisions");
}
