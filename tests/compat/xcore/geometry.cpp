// Transforms, simple shapes, spatial indices and height fields.

#include <xcore/containers/carray.hpp>
#include <xcore/geometry/aabb.hpp>
#include <xcore/geometry/box_array.hpp>
#include <xcore/geometry/frustum.hpp>
#include <xcore/geometry/grid_rect.hpp>
#include <xcore/geometry/height_field.hpp>
#include <xcore/geometry/kd_tree.hpp>
#include <xcore/geometry/math.hpp>
#include <xcore/geometry/plane.hpp>
#include <xcore/geometry/ray.hpp>
#include <xcore/geometry/sphere.hpp>
#include <xcore/geometry/transform.hpp>

#include "../check.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

using namespace compat;
using glm::vec3;

namespace {

xcore::Aabb cube_at(const vec3& center) {
    return {center - 1.0F, center + 1.0F};
}

// Sees from -5 to 5 on each axis.
xcore::Frustum cubic_view() {
    return xcore::Frustum::from_matrix(glm::mat4(glm::mat3(0.2F)));
}

}  // namespace

CASE(a_transform_scales_then_rotates_then_moves) {
    const xcore::Transform transform{
        .position = {1, 2, 3}, .rotation = turn_about_y(pi / 2), .scale = vec3(2)};
    const xcore::Affine matrix = xcore::to_affine(transform);
    CHECK_CLOSE(xcore::transform_point(matrix, {0, 0, 1}), vec3(3, 2, 3));
    CHECK_CLOSE(xcore::transform_vector(matrix, {0, 0, 1}), vec3(2, 0, 0));
    CHECK_CLOSE(matrix.column(0), vec3(0, 0, -2));
    CHECK_CLOSE(matrix.position(), vec3(1, 2, 3));
    CHECK_CLOSE(xcore::determinant(matrix), 8.0F);
    CHECK_CLOSE(xcore::transform_point(xcore::inverse(matrix), {3, 2, 3}), vec3(0, 0, 1));
    CHECK_CLOSE(xcore::to_transform(matrix).scale, vec3(2));
    CHECK_CLOSE(xcore::to_mat4(matrix) * glm::vec4(0, 0, 1, 1), glm::vec4(3, 2, 3, 1));
    CHECK_CLOSE(xcore::to_affine(xcore::to_mat4(matrix)).rows[0], glm::vec4(0, 0, 2, 1));

    const xcore::Affine lift{.rows = {{{1, 0, 0, 0}, {0, 1, 0, 5}, {0, 0, 1, 0}}}};
    CHECK_CLOSE((matrix * lift).position(), vec3(1, 12, 3));

    std::array<xcore::Affine, 2> matrices{};
    xcore::to_affine(std::array{xcore::Transform{}, transform}, matrices);
    CHECK_CLOSE(xcore::transform_point(matrices[0], {4, 5, 6}), vec3(4, 5, 6));
    CHECK_CLOSE(matrices[1].position(), vec3(1, 2, 3));
}

CASE(bad_numbers_are_found) {
    CHECK(xcore::no_rotation * vec3(1, 2, 3) == vec3(1, 2, 3));
    CHECK(xcore::is_finite(glm::vec2(1)) && !xcore::is_finite(vec3(0, NAN, 0)));
    CHECK(xcore::is_finite(xcore::Affine{}));
    CHECK(xcore::is_valid(xcore::Transform{}) && !xcore::is_valid({vec3(INFINITY)}));
    CHECK_THROWS(xcore::inverse(xcore::to_affine(xcore::Transform{.scale = vec3(0)})));
}

CASE(a_box_grows_and_includes_its_faces) {
    xcore::Aabb box;
    CHECK(box.empty());
    box.add(vec3(0));
    box.add(xcore::Aabb{.lower = {1, 1, 1}, .upper = {2, 4, 4}});
    CHECK(box.center() == vec3(1, 2, 2) && box.half_size() == vec3(1, 2, 2));
    CHECK(box.contains(vec3(2, 4, 4)) && box.contains(cube_at(vec3(1))));
    CHECK(xcore::overlaps(box, cube_at({3, 0, 0})) && !xcore::overlaps(box, cube_at({4, 0, 0})));

    const xcore::Affine shift = xcore::to_affine(xcore::Transform{{10, 0, 0}});
    CHECK_CLOSE(xcore::transform_box(shift, box).lower, vec3(10, 0, 0));
    std::array boxes{box};
    xcore::transform_boxes(std::array{shift}, boxes);
    CHECK_CLOSE(boxes[0].upper, vec3(12, 4, 4));

    const xcore::Sphere sphere = xcore::bounding_sphere(box);
    CHECK_CLOSE(sphere.radius, 3.0F);
    CHECK(xcore::overlaps(sphere, box) && !xcore::overlaps(sphere, cube_at({9, 0, 0})));
}

CASE(a_ray_counts_in_multiples_of_its_direction) {
    const xcore::Ray ray{.origin = {0, 9, 0}, .direction = {0, -2, 0}};
    const xcore::Plane floor{.normal = {0, 1, 0}, .offset = 1.0F};
    CHECK(ray.at(1) == vec3(0, 7, 0) && xcore::Ray{}.direction == vec3(0, 0, -1));
    CHECK_CLOSE(xcore::intersect(ray, cube_at(vec3(0))).value(), 4.0F);
    CHECK_CLOSE(xcore::intersect(ray, xcore::Sphere{.center = vec3(0), .radius = 3}).value(), 3.0F);
    CHECK_CLOSE(xcore::intersect(ray, floor).value(), 5.0F);
    CHECK(!xcore::intersect(ray, cube_at({5, 0, 0})));
    CHECK_CLOSE(xcore::Plane::through({2, 0, 0}, {5, 0, 0}).distance({5, 1, 1}), 3.0F);
    CHECK(xcore::Plane{}.distance({1, 2, 3}) == 2.0F);
}

CASE(a_frustum_faces_inward) {
    const xcore::Frustum frustum{.planes = cubic_view().planes};
    CHECK_CLOSE(frustum.planes[0].normal, vec3(1, 0, 0));
    CHECK_CLOSE(frustum.planes[3].normal, vec3(0, -1, 0));
    CHECK(xcore::overlaps(frustum, cube_at({5, 0, 0})));
    CHECK(!xcore::overlaps(frustum, cube_at({7, 0, 0})));
    CHECK(xcore::overlaps(frustum, xcore::Sphere{{7, 0, 0}, 3}));
    CHECK(!xcore::overlaps(frustum, xcore::Sphere{{7, 0, 0}, 1}));
}

CASE(a_grid_rectangle_leaves_out_its_upper_corner) {
    xcore::GridRect rect{.lower = {1, 1}, .upper = {3, 4}};
    CHECK(rect.size() == glm::ivec2(2, 3) && rect.area() == 6);
    CHECK(rect.contains({1, 1}) && !rect.contains({3, 1}));
    CHECK(rect.grown(1) == xcore::GridRect{{0, 0}, {4, 5}});
    CHECK(xcore::intersection(rect, {{2, 0}, {9, 2}}) == xcore::GridRect{{2, 1}, {3, 2}});
    rect.add({{5, 5}, {6, 6}});
    CHECK(rect.upper == glm::ivec2(6) && !rect.empty() && xcore::GridRect{}.empty());
}

CASE(a_box_array_is_culled_in_order) {
    xcore::BoxArray boxes;
    boxes.push_back(10, cube_at(vec3(0)));
    boxes.push_back(11, cube_at(vec3(20)));
    boxes.push_back(12, cube_at(vec3(30)));
    boxes.swap_remove(0);
    boxes.set_box(1, cube_at(vec3(2)));
    CHECK(boxes.size() == 2 && boxes.ids()[0] == 12 && boxes.box(0).center() == vec3(30));
    xcore::CArray<std::uint32_t> visible;
    boxes.cull(cubic_view().planes, visible);
    CHECK(visible.size() == 1 && visible[0] == 11);
}

CASE(a_kd_tree_finds_boxes_by_place) {
    xcore::KdTree tree;
    tree.insert(1, cube_at(vec3(0)));
    tree.insert(2, cube_at({20, 0, 0}));
    tree.insert(3, cube_at(vec3(50)));
    tree.remove(3);
    CHECK_THROWS(tree.insert(1, cube_at(vec3(0))));
    xcore::KdTree moved(std::move(tree));
    tree = std::move(moved);
    CHECK(tree.size() == 2 && tree.contains(2) && !tree.contains(3));
    CHECK(tree.box(2).lower == vec3(19, -1, -1) && tree.bounds().upper == vec3(21, 1, 1));

    xcore::CArray<std::uint32_t> found;
    tree.query(cubic_view(), found);
    tree.query(cube_at({19, 0, 0}), found);
    tree.query(xcore::Sphere{{0, 3, 0}, 2.5F}, found);
    CHECK(std::ranges::equal(found, std::array{1U, 2U, 1U}));

    const xcore::Ray ray{{-5, 0, 0}, {1, 0, 0}};
    const xcore::RayHit expected{.id = 1, .distance = 4.0F};
    CHECK(tree.raycast(ray).value().id == expected.id && !tree.raycast(ray, 3.0F));
    CHECK_CLOSE(tree.raycast(ray).value().distance, expected.distance);
    const xcore::KdTree::RayTest only_the_second = [](std::uint32_t id) {
        return id == 2 ? std::optional(25.0F) : std::nullopt;
    };
    CHECK(tree.raycast(ray, 100.0F, only_the_second).value().distance == 25.0F);
}

CASE(clusters_and_single_boxes_make_up_all_that_is_in_view) {
    xcore::KdTree tree;
    for (std::uint32_t id = 0; id < 300; ++id) {
        tree.insert(id, cube_at(vec3(static_cast<float>(id) / 100)));
    }
    xcore::CArray<std::uint32_t> found;
    xcore::CArray<xcore::KdCluster> whole;
    tree.query(cubic_view(), found, whole);
    const xcore::KdCluster none{.index = 0, .revision = 0, .ids = {}};
    for (const xcore::KdCluster& cluster : whole) {
        CHECK(cluster.index < tree.cluster_limit() && cluster.revision != none.revision);
        found.append(cluster.ids);
    }
    CHECK(found.size() == 300);
}

CASE(a_height_field_answers_in_the_world) {
    // It rises 1 m for each metre along X.
    const xcore::HeightField field(
        {3, 2}, {0, 1, 2, 0, 1, 2},
        xcore::HeightFieldOptions{.cell_size = {2, 4}, .height_scale = 2, .origin = {10, 1, 0}});
    const vec3 normal = glm::normalize(vec3(-1, 1, 0));
    CHECK(field.size() == glm::ivec2(3, 2) && field.cell_size() == glm::vec2(2, 4));
    CHECK(field.bounds().upper == vec3(14, 5, 4) && field.heights()[1] == 3.0F);
    CHECK(field.position({1, 1}) == vec3(12, 3, 4));
    CHECK_CLOSE(field.height_at({11, 1}).value(), 2.0F);
    CHECK_CLOSE(field.normal_at({11, 1}).value(), normal);
    CHECK_CLOSE(field.smooth_normal({1, 0}), normal);
    CHECK(!field.height_at({9, 1}));
    CHECK(field.cells_under({{12.5F, 0, 1}, {13, 9, 2}}) == xcore::GridRect{{1, 0}, {2, 1}});

    const xcore::HeightField::Triangle corners = field.triangles({0, 0})[1];
    CHECK_CLOSE(glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0])),
                normal);

    const xcore::HeightField::Range range{.lowest = 3, .highest = 5};
    CHECK(field.height_range({{1, 0}, {9, 9}}).lowest == range.lowest);
    CHECK(field.height_range({{1, 0}, {9, 9}}).highest == range.highest);

    const xcore::Ray down{{13, 10, 1}, {0, -1, 0}};
    const xcore::HeightField::Hit expected{
        .distance = 6, .position = {13, 4, 1}, .normal = normal, .cell = {1, 0}};
    const xcore::HeightField::Hit hit = field.raycast(down).value();
    CHECK_CLOSE(hit.distance, expected.distance);
    CHECK_CLOSE(hit.position, expected.position);
    CHECK_CLOSE(hit.normal, expected.normal);
    CHECK(hit.cell == expected.cell && !field.raycast(down, 5.0F));
}

CASE(a_height_field_tells_of_its_edits) {
    static_assert(xcore::max_height_field_size >= 16385);
    CHECK_THROWS(xcore::HeightField({2, 2}, {0, 0, 0}));
    xcore::HeightField field({2, 2}, {0, 0, 0, 0});
    CHECK(field.revision() == 1 && field.bounds().upper == vec3(1, 0, 1));
    field.set_heights({{1, 1}, {2, 2}}, std::array{3.0F});
    CHECK(field.revision() > 1);
    CHECK(std::ranges::any_of(field.changes_since(1),
                              [](const xcore::GridRect& rect) { return rect.contains({1, 1}); }));
    field.edit({{0, 0}, {9, 9}}, [](vec3 position) { return position.x + position.y; });
    CHECK(std::ranges::equal(field.heights(), std::array{0.0F, 1.0F, 0.0F, 4.0F}));
    CHECK(field.changes_since(field.revision()).empty());
}
