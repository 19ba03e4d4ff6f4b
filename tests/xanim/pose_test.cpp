#include <xanim/pose.hpp>
#include <xanim/skin.hpp>

#include <xcore/geometry/sphere.hpp>

#include "support/catch.hpp"
#include "support/random_geometry.hpp"

using namespace xanim;
using xcore::Affine;

namespace {

struct Rig {
    std::vector<Joint> joints;
    std::vector<glm::mat4> expected;
    std::vector<Bone> skin;
    std::vector<Influence> influences;
    std::vector<glm::vec3> positions;

    Rig(test::Random& random, std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) {
            const Joint& joint =
                joints.emplace_back(Joint{.parent = static_cast<int>(random.below(index + 1)) - 1,
                                          .rest = test::random_transform(random)});
            expected.push_back((joint.parent < 0 ? glm::mat4(1.0F) : expected[joint.parent]) *
                               test::reference_matrix(joint.rest));
            skin.push_back({random.below(count), xcore::to_affine(test::random_transform(random))});
        }
        for (int vertex = 0; vertex < 150; ++vertex) {
            const glm::vec4 weights(random.vector(0, 1), 0.2F);
            Influence& influence = influences.emplace_back(
                Influence{{}, weights / glm::dot(weights, glm::vec4(1.0F))});
            std::ranges::generate(influence.bones,
                                  [&] { return static_cast<std::uint16_t>(random.below(count)); });
            positions.push_back(random.vector(-1, 1));
        }
    }

    [[nodiscard]] std::vector<Affine> model_matrices() const {
        std::vector<Affine> matrices(joints.size());
        to_model_space(Pose(Skeleton(joints)), matrices);
        return matrices;
    }

    [[nodiscard]] glm::mat4 blend(std::size_t vertex) const {
        glm::mat4 sum(0.0F);
        for (int slot = 0; slot < 4; ++slot) {
            const Bone& bone = skin[influences[vertex].bones[slot]];
            sum += expected[bone.joint] * xcore::to_mat4(bone.inverse_bind) *
                   influences[vertex].weights[slot];
        }
        return sum;
    }
};

}  // namespace

TEST_CASE(
    "Model matrices, palettes and skinned vertices agree with plain glm on every SIMD target") {
    test::Random random(5);
    const Rig rig(random, GENERATE(1, 8, 21, 151));
    test::for_each_simd_target([&] {
        const std::vector<Affine> matrices = rig.model_matrices();
        std::vector<Affine> palette(rig.skin.size());
        make_palette(rig.skin, matrices, palette);
        for (std::size_t index = 0; index < matrices.size(); ++index) {
            const Bone& bone = rig.skin[index];
            CHECK(test::difference(matrices[index], rig.expected[index]) < 1e-4F);
            CHECK(test::difference(palette[index], rig.expected[bone.joint] *
                                                       xcore::to_mat4(bone.inverse_bind)) < 1e-4F);
        }

        std::vector<glm::vec3> positions = rig.positions;
        std::vector normals(positions.size(), glm::vec3(0.6F, 0.0F, 0.8F));
        skin_vertices(palette, rig.influences, {positions, normals});
        for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
            CHECK_NEAR(positions[vertex],
                       rig.blend(vertex) * glm::vec4(rig.positions[vertex], 1.0F), 1e-4F);
            CHECK_NEAR(normals[vertex],
                       glm::normalize(rig.blend(vertex) * glm::vec4(0.6F, 0.0F, 0.8F, 0.0F)),
                       1e-4F);
        }
    });
}

TEST_CASE("Copies of a vertex are skinned to exactly one place, with normals or without") {
    test::Random random(2);
    const Rig rig(random, 5);
    const std::vector influences(77, rig.influences.front());
    test::for_each_simd_target([&] {
        std::vector<Affine> palette(rig.skin.size());
        make_palette(rig.skin, rig.model_matrices(), palette);
        std::vector alone(influences.size(), rig.positions.front());
        std::vector positions = alone;
        std::vector normals(influences.size(), glm::vec3(0.0F));
        skin_vertices(palette, influences, {alone});
        skin_vertices(palette, influences, {positions, normals});
        CHECK(alone == std::vector(influences.size(), positions.back()));
        CHECK(positions == alone);
        CHECK(normals == std::vector(influences.size(), glm::vec3(0.0F)));
    });
}

TEST_CASE("A bone that the palette lacks is found in any slot of any vertex") {
    const std::vector<Affine> palette(3);
    std::vector<glm::vec3> positions(19);
    test::for_each_simd_target([&] {
        for (std::size_t slot = 0; slot < 4 * positions.size(); ++slot) {
            std::vector<Influence> influences(positions.size());
            influences[slot / 4].bones[slot % 4] = 40000;
            CHECK_ERROR(skin_vertices(palette, influences, {positions}), invalid_argument,
                        "bone 40000");
        }
    });
}

TEST_CASE("Skin bounds hold every skinned vertex, also after it has moved within the margin") {
    test::Random random(GENERATE(1, 2, 3));
    const Rig rig(random, GENERATE(1, 13));
    const float margin = GENERATE(0.0F, 3.0F);
    test::for_each_simd_target([&] {
        const xcore::Aabb box = SkinBounds(rig.skin, rig.influences, rig.positions)
                                    .in_pose(rig.model_matrices(), margin);
        for (std::size_t vertex = 0; vertex < rig.positions.size(); ++vertex) {
            const glm::vec3 moved =
                rig.positions[vertex] + glm::normalize(random.vector(-1, 1)) * margin;
            CHECK(xcore::overlaps(xcore::Sphere{rig.blend(vertex) * glm::vec4(moved, 1.0F), 1e-4F},
                                  box));
        }
    });
}

TEST_CASE("Skin bounds are tight round a box on one bone") {
    const std::vector<glm::vec3> corners{{1, 2, 3}, {2, 4, 6}};
    const std::vector<Affine> matrices{{},
                                       xcore::to_affine(xcore::Transform{.position = {10, 0, 0}})};
    const xcore::Aabb box =
        SkinBounds(std::vector<Bone>{{1}}, std::vector<Influence>(2), corners).in_pose(matrices);
    CHECK(box.lower == glm::vec3(11, 2, 3));
    CHECK(box.upper == glm::vec3(12, 4, 6));
}

TEST_CASE("Joints, bones and lengths that do not fit are refused") {
    CHECK_ERROR(Skeleton({{.name = "Tail", .parent = 0}}), invalid_argument,
                "'Tail') has the parent 0");
    CHECK_ERROR(Skeleton({{.rest = {.position = glm::vec3(NAN)}}}), invalid_argument, "not finite");
    Pose pose(Skeleton({{.name = "Spine"}}));
    CHECK_ERROR(pose.skeleton().index_of("spin"), not_found, "'Spine'");
    CHECK_ERROR(pose.transform(1), invalid_argument, "no joint 1");
    CHECK_ERROR(pose.set_transform(0, {.scale = glm::vec3(NAN)}), invalid_argument, "'Spine'");

    std::vector<Affine> two(2);
    std::vector<glm::vec3> positions(1);
    CHECK_ERROR(to_model_space(pose, two), invalid_argument, "2 matrices for 1 joints");
    CHECK_ERROR(make_palette(std::vector<Bone>{{0}, {2}}, two, two), invalid_argument, "joint 2");
    CHECK_ERROR(skin_vertices(two, std::vector<Influence>{{{0, 0, 0, 2}}}, {positions}),
                invalid_argument, "bone 2");
}
