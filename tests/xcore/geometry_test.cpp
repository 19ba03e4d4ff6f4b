#include <xcore/geometry/box_array.hpp>
#include <xcore/geometry/ray.hpp>

#include "support/catch.hpp"
#include "support/random_geometry.hpp"

using namespace xcore;
using test::difference;
using test::reference_matrix;

TEST_CASE("Transforms become the textbook's matrices on every SIMD target, at any count") {
    test::for_each_simd_target([] {
        test::Random random(1);
        for (const std::size_t count : {0, 1, 7, 8, 21}) {
            std::vector<Transform> transforms(count);
            for (Transform& transform : transforms) {
                transform = test::random_transform(random);
                transform.rotation *= 3.0F;
            }
            std::vector<Affine> matrices(count);
            to_affine(transforms, matrices);
            for (std::size_t index = 0; index < count; ++index) {
                CHECK(difference(matrices[index], reference_matrix(transforms[index])) < 1e-5F);
                CHECK(difference(to_affine(transforms[index]),
                                 reference_matrix(transforms[index])) < 1e-5F);
            }
        }
    });
}

TEST_CASE("Affine products and inverses agree with glm's") {
    test::Random random(2);
    for (int trial = 0; trial < 50; ++trial) {
        const glm::mat4 first = reference_matrix(test::random_transform(random));
        const glm::mat4 second = reference_matrix(test::random_transform(random));
        CHECK(difference(to_affine(first) * to_affine(second), first * second) < 1e-5F);
        CHECK(difference(inverse(to_affine(first)), glm::inverse(first)) < 1e-4F);
        CHECK(determinant(to_affine(first)) == Approx(glm::determinant(first)).epsilon(1e-4));
        CHECK(to_mat4(to_affine(first)) == first);
    }
    CHECK_ERROR(inverse(to_affine(Transform{.scale = {1, 0, 1}})), invalid_argument, "no inverse");
}

TEST_CASE("A matrix is taken apart into a transform that gives it back, even mirrored or flat") {
    test::Random random(3);
    for (unsigned trial = 0; trial < 160; ++trial) {
        Transform transform = test::random_transform(random);
        transform.scale *=
            test::corner_of({glm::vec3(1.0F), glm::vec3(0.0F)}, trial % 16 < 8 ? trial : 0);
        const glm::mat4 matrix = reference_matrix(transform);
        CHECK(difference(to_affine(to_transform(to_affine(matrix))), matrix) < 1e-5F);
    }
}

TEST_CASE("A transform with NaN, infinity or a zero rotation is not valid") {
    CHECK(is_valid({.position = glm::vec3(1e30F), .scale = glm::vec3(0.0F)}));
    CHECK_FALSE(is_valid({.position = {0, NAN, 0}}));
    CHECK_FALSE(is_valid({.scale = {1, 1, INFINITY}}));
    CHECK_FALSE(is_valid({.rotation = {0, 0, 0, 0}}));
    CHECK_FALSE(is_valid({.rotation = {NAN, 0, 0, 0}}));
}

TEST_CASE("A transformed box is the box round its corners, on every SIMD target") {
    test::for_each_simd_target([] {
        test::Random random(4);
        std::vector<Affine> matrices;
        std::vector<Aabb> boxes;
        for (int index = 0; index < 19; ++index) {
            matrices.push_back(to_affine(test::random_transform(random)));
            boxes.push_back(index == 5 ? Aabb() : test::random_box(random, 4));
        }
        std::vector<Aabb> moved = boxes;
        transform_boxes(matrices, moved);
        CHECK(moved[5].empty());
        for (const std::size_t index : {0, 3, 7, 8, 16, 18}) {
            Aabb expected;
            for (unsigned corner = 0; corner < 8; ++corner) {
                expected.add(
                    transform_point(matrices[index], test::corner_of(boxes[index], corner)));
            }
            CHECK_NEAR(moved[index].lower, expected.lower, 1e-5F);
            CHECK_NEAR(moved[index].upper, expected.upper, 1e-5F);
            CHECK_NEAR(transform_box(matrices[index], boxes[index]).upper, expected.upper, 1e-5F);
        }
    });
}

TEST_CASE("Culling drops the boxes whose corners are all past one side of clip space") {
    test::for_each_simd_target([] {
        test::Random random(5);
        const glm::mat4 view_projection = test::random_view_projection(random);
        const Frustum frustum = Frustum::from_matrix(view_projection);
        BoxArray boxes;
        std::vector<std::uint32_t> expected{99};
        for (std::uint32_t id = 0; id < 1003; ++id) {
            const Aabb box = test::random_box(random, 40);
            glm::vec3 best_low(-1.0F);
            glm::vec3 best_high(-1.0F);
            for (unsigned corner = 0; corner < 8; ++corner) {
                const glm::vec4 clip =
                    view_projection * glm::vec4(test::corner_of(box, corner), 1.0F);
                best_low = glm::max(best_low, clip.w + glm::vec3(clip));
                best_high = glm::max(best_high, clip.w - glm::vec3(clip));
            }
            const bool inside =
                glm::all(glm::greaterThanEqual(glm::min(best_low, best_high), glm::vec3(0.0F)));
            REQUIRE(overlaps(frustum, box) == inside);
            REQUIRE((!inside || overlaps(frustum, bounding_sphere(box))));
            boxes.push_back(id, box);
            if (inside) {
                expected.push_back(id);
            }
        }
        boxes.push_back(5000, {});
        CArray<std::uint32_t> visible;
        visible.push_back(99);
        boxes.cull(frustum.planes, visible);
        CHECK(expected.size() > 20);
        CHECK(expected.size() < 900);
        CHECK(std::ranges::equal(visible, expected));
    });
}

TEST_CASE("Rays meet boxes, spheres and planes where the formulas say") {
    const Ray ray{{0, 1, 10}, {0, 0, -2}};
    CHECK(intersect(ray, Aabb{{-1, 0, -1}, {1, 1, 2}}) == 4.0F);  // Along a face.
    CHECK(intersect(ray, Aabb{glm::vec3(-20), glm::vec3(20)}) == 0.0F);
    CHECK_FALSE(intersect(ray, Aabb{{-1, 0, 11}, {1, 2, 12}}));
    CHECK_FALSE(intersect(ray, Aabb{{1, 0, -1}, {2, 2, 1}}));
    CHECK_FALSE(intersect(ray, Aabb()));

    CHECK(intersect(ray, Sphere{{3, 1, 0}, 5}) == 3.0F);
    CHECK(intersect(ray, Sphere{{0, 0, 10}, 5}) == 0.0F);
    CHECK_FALSE(intersect(ray, Sphere{{0, 1, 20}, 5}));
    CHECK_FALSE(intersect(ray, Sphere{{6, 1, 0}, 5}));

    CHECK(intersect(ray, Plane::through({7, 7, 4}, {0, 0, 3})) == 3.0F);
    CHECK_FALSE(intersect(ray, Plane()));
    CHECK_FALSE(intersect(ray, Plane::through({0, 0, 11}, {0, 0, 1})));
}
