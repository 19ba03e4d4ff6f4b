#include "render/occlusion/visibility_map.hpp"
#include "xgfx/occlusion/twins.hpp"

using namespace xgfx;
using namespace xgfx::detail;

namespace {

std::vector<OpaqueTriangle> opaque_triangles(const Tile& tile) {
    const Mesh mesh({{tile}, {}, false});
    const Tile& listed = mesh.tiles().front();
    std::vector<OpaqueTriangle> triangles(listed.indices.size() / 3);
    for (std::size_t index = 0; index < listed.indices.size(); ++index) {
        triangles[index / 3].corners.at(index % 3) = listed.positions[listed.indices[index]];
    }
    return triangles;
}

// Whether the way from the eye to the point passes through the front of a triangle.
bool is_blocked(std::span<const OpaqueTriangle> triangles, const glm::vec3& eye,
                const glm::vec3& point) {
    const glm::vec3 way = point - eye;
    return std::ranges::any_of(triangles, [&](const OpaqueTriangle& triangle) {
        const auto& [first, second, third] = triangle.corners;
        const auto is_left = [&](const glm::vec3& from, const glm::vec3& to) {
            return glm::dot(glm::cross(to - eye, from - eye), way) >= -1e-5F;
        };
        return is_left(first, second) && is_left(second, third) && is_left(third, first) &&
               glm::dot(glm::cross(second - first, third - first), point - first) < 0.0F;
    });
}

// Looks at a mesh from a random place, and gives how many of some points beyond it are hidden.
int check_hidden_points(std::span<const OpaqueTriangle> triangles, const Occluder& occluder,
                        test::Random& random) {
    const glm::vec3 middle = occluder.bounds.center();
    Camera camera{.position = middle + random.vector(-4.0F, 4.0F), .field_of_view = 1.5F};
    camera.look_at(middle);
    const ScreenLens lens(camera, {1280, 720}, 0.0F);
    ScreenBox box{};
    project_boxes(lens, {&occluder.bounds, 1}, &box);
    VisibilityMap map;
    map.restart(lens);
    map.add({occluder, {}, box, 0.0F});
    const auto cells = std::make_unique<DepthCells>();
    fill_cells(lens, map.polygons(), *cells);

    int count = 0;
    for (int sample = 0; sample < 40; ++sample) {
        const glm::vec3 through = middle + random.vector(-1.1F, 1.1F) * occluder.bounds.half_size();
        const glm::vec3 point = glm::mix(camera.position, through, random.between(0.9F, 1.6F));
        const xcore::Aabb dot{point, point};
        bool hidden = false;
        test_boxes(lens, *cells, {&dot, 1}, &hidden);
        const xcore::Aabb round_it{point - random.vector(0.0F, 0.5F), point + 0.001F};
        ScreenBox shown{};
        project_boxes(lens, {&round_it, 1}, &shown);
        hidden = hidden || map.hides(round_it, {}, shown);
        if (hidden && xcore::overlaps(camera.frustum(1280.0F / 720.0F), dot)) {
            REQUIRE(is_blocked(triangles, camera.position, point));
            ++count;
        }
    }
    return count;
}

}  // namespace

TEST_CASE("An outline's convex pieces have the area of its union, less its holes") {
    std::vector<OutlineSegment> outline;
    const auto add_loop = [&](const std::vector<glm::vec2>& corners) {
        for (std::size_t index = 0; index < corners.size(); ++index) {
            outline.push_back({corners[index], corners[(index + 1) % corners.size()]});
        }
    };
    const auto area = [&] {
        float sum = 0.0F;
        for (const ConvexPiece& piece : convex_pieces(outline, 1e-5F)) {
            sum += piece.area;
        }
        return sum;
    };
    add_loop({{-2, -2}, {0, -2}, {0, 1}, {0, 2}, {-2, 2}});
    add_loop({{0, -2}, {2, -2}, {2, 2}, {0, 2}});
    CHECK(convex_pieces(outline, 1e-5F).size() == 1);
    CHECK(std::abs(area() - 16.0F) < 1e-4F);
    add_loop({{-1, -1}, {-1, 0}, {0.5F, -1}});
    CHECK(std::abs(area() - (16.0F - 0.75F)) < 1e-4F);
    // A diamond whose edges cross the right side, where a triangle of 1 square metre sticks out.
    add_loop({{3, 0.5F}, {1.8F, 1.7F}, {0.6F, 0.5F}, {1.8F, -0.7F}});
    CHECK(std::abs(area() - (16.0F - 0.75F + 1.0F)) < 1e-4F);
}

TEST_CASE("A wall with relief becomes one rectangle, whether it is solid or a sheet") {
    for (const Tile& tile : {test::brick_wall(), test::bumpy_sheet()}) {
        const Occluder occluder(opaque_triangles(tile));
        REQUIRE(!occluder.sections.empty());
        REQUIRE(occluder.sections.front().facets.size() == 1);
        CHECK(occluder.sections.front().facets.front().corner_count == 4);
        CHECK(std::abs(occluder.sections.front().area - 16.0F) < 1e-4F);
    }
}

TEST_CASE("What an occluder hides is behind a front face of its mesh, however open that is") {
    Tile tube;
    test::add_box(tube, {{-2, -2, -1}, {2, 2, 1}}, {1, -1, 0});
    Tile torn = test::brick_wall();
    torn.positions.erase(torn.positions.begin() + 12, torn.positions.begin() + 27);
    const Mesh ball = sphere_mesh({.radius = 2.0F, .segments = 10, .rings = 5});
    test::Random random(1);
    for (const Tile& tile : {test::brick_wall(), test::bumpy_sheet(), test::bumpy_sheet(false),
                             tube, torn, ball.tiles().front()}) {
        const std::vector<OpaqueTriangle> triangles = opaque_triangles(tile);
        const Occluder occluder(triangles);
        int hidden = 0;
        test::for_each_simd_target([&] {
            for (int view = 0; view < 8; ++view) {
                hidden += check_hidden_points(triangles, occluder, random);
            }
        });
        CHECK(hidden > 10);
    }
}
