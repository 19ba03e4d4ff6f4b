// Transforms, simple shapes, spatial indices and height fields.

#include <xcore/xcore.hpp>

#include "compat/check.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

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

TEST_CASE("A transform scales, then rotates, then moves") {
    const xcore::Transform transform{
        .position = {1, 2, 3}, .rotation = turn_about_y(pi / 2), .scale = vec3(2)};
    const xcore::Affine matrix = xcore::to_affine(transform);
    CHECK_CLOSE(xcore::transform_point(matrix, {0, 0, 1}), vec3(3, 2, 3));

    std::array<xcore::Affine, 2> matrices{};
    xcore::to_affine(std::array{xcore::Transform{}, transform}, matrices);
    CHECK_CLOSE(matrices[1].position(), vec3(1, 2, 3));
}

TEST_CASE("Boxes are transformed and overlap other shapes") {
    std::array boxes{cube_at(vec3(0))};
    xcore::transform_boxes(std::array{xcore::to_affine(xcore::Transform{{5, 0, 0}})}, boxes);
    CHECK(xcore::overlaps(boxes[0], cube_at({6, 0, 0})));
    CHECK(!xcore::overlaps(boxes[0], cube_at(vec3(0))));
    CHECK(xcore::overlaps(xcore::Sphere{vec3(0), 4.5F}, boxes[0]));
    CHECK(xcore::overlaps(cubic_view(), boxes[0]));
    CHECK(!xcore::overlaps(cubic_view(), cube_at({7, 0, 0})));
}

TEST_CASE("A ray counts in multiples of its direction") {
    const xcore::Ray ray{.origin = {0, 9, 0}, .direction = {0, -2, 0}};
    const xcore::Plane floor{.normal = {0, 1, 0}, .offset = 1.0F};
    CHECK_CLOSE(xcore::intersect(ray, cube_at(vec3(0))).value(), 4.0F);
    CHECK_CLOSE(xcore::intersect(ray, xcore::Sphere{.center = vec3(0), .radius = 3}).value(), 3.0F);
    CHECK_CLOSE(xcore::intersect(ray, floor).value(), 5.0F);
    CHECK(!xcore::intersect(ray, cube_at({5, 0, 0})));
}

TEST_CASE("A box array is culled") {
    xcore::BoxArray boxes;
    boxes.push_back(10, cube_at(vec3(0)));
    boxes.push_back(11, cube_at(vec3(20)));
    boxes.set_box(0, cube_at(vec3(30)));
    boxes.set_box(1, cube_at(vec3(2)));
    xcore::CArray<std::uint32_t> visible;
    boxes.cull(cubic_view().planes, visible);
    CHECK((visible.size() == 1 && visible[0] == 11));
}

TEST_CASE("A KD-tree finds boxes by place") {
    xcore::KdTree tree;
    tree.insert(1, cube_at(vec3(0)));
    tree.insert(2, cube_at({20, 0, 0}));

    xcore::CArray<std::uint32_t> found;
    tree.query(cubic_view(), found);
    tree.query(cube_at({19, 0, 0}), found);
    tree.query(xcore::Sphere{{0, 3, 0}, 2.5F}, found);
    CHECK(std::ranges::equal(found, std::array{1U, 2U, 1U}));

    const xcore::Ray ray{{-5, 0, 0}, {1, 0, 0}};
    CHECK_CLOSE(tree.raycast(ray).value().distance, 4.0F);
}

TEST_CASE("Clusters and single boxes make up all that is in view") {
    xcore::KdTree tree;
    for (std::uint32_t id = 0; id < 300; ++id) {
        tree.insert(id, cube_at(vec3(static_cast<float>(id) / 100)));
    }
    xcore::CArray<std::uint32_t> found;
    xcore::CArray<xcore::KdCluster> whole;
    tree.query(cubic_view(), found, whole);
    for (const xcore::KdCluster& cluster : whole) {
        found.append(cluster.ids);
    }
    CHECK(found.size() == 300);
}

TEST_CASE("A height field answers in the world") {
    // It rises 1 m for each metre along X.
    const xcore::HeightField field(
        {3, 2}, {0, 1, 2, 0, 1, 2},
        xcore::HeightFieldOptions{.cell_size = {2, 4}, .height_scale = 2, .origin = {10, 1, 0}});
    const vec3 normal = glm::normalize(vec3(-1, 1, 0));
    CHECK_CLOSE(field.height_at({11, 1}).value(), 2.0F);
    CHECK_CLOSE(field.normal_at({11, 1}).value(), normal);
    CHECK(!field.height_at({9, 1}));
    CHECK_CLOSE(field.raycast({{13, 10, 1}, {0, -1, 0}}).value().position, vec3(13, 4, 1));
}

TEST_CASE("A height field tells of its edits") {
    xcore::HeightField field({2, 2}, {0, 0, 0, 0});
    const auto seen = field.revision();
    field.set_heights({{1, 1}, {2, 2}}, std::array{3.0F});
    CHECK(std::ranges::any_of(field.changes_since(seen),
                              [](const xcore::GridRect& rect) { return rect.contains({1, 1}); }));
    field.edit({{0, 0}, {9, 9}}, [](vec3 position) { return position.x + position.y; });
    CHECK(std::ranges::equal(field.heights(), std::array{0.0F, 1.0F, 0.0F, 4.0F}));
    CHECK(field.changes_since(field.revision()).empty());
}
