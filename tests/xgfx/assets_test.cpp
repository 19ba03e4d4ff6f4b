#include "support/catch.hpp"
#include "xgfx/test_models.hpp"

#include <numbers>

using namespace xgfx;

namespace {

// By the divergence theorem; negative if the faces wind inwards.
float volume_of(const Tile& tile) {
    float volume = 0.0F;
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const auto corner = [&](std::size_t offset) {
            return tile.positions[tile.indices[first + offset]];
        };
        volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6.0F;
    }
    return volume;
}

Model puppet_with(const std::function<void(ModelDesc&)>& change) {
    ModelDesc desc = test::puppet();
    change(desc);
    return Model(desc);
}

}  // namespace

TEST_CASE("Generated shapes have their volume, wind outwards and have normals that point out") {
    const Tile box = test::box_tile({1, 2, 3});
    const Tile sphere = sphere_mesh({.radius = 2.0F, .segments = 128, .rings = 64}).tiles().front();
    CHECK(volume_of(box) == Approx(6.0F));
    CHECK(volume_of(sphere) == Approx(32.0F / 3.0F * std::numbers::pi).epsilon(0.002));
    for (std::size_t vertex = 0; vertex < box.positions.size(); ++vertex) {
        CHECK(glm::dot(box.normals[vertex], box.positions[vertex]) >= 0.5F);
    }
    CHECK(plane_mesh().tiles().front().normals.front() == glm::vec3(0, 1, 0));
    CHECK_ERROR(box_mesh({1, 0, 1}), invalid_argument, "positive");
}

TEST_CASE("A tile without normals is shaded flat, and weights are scaled to add up to 1") {
    const Mesh mesh(
        {{{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {9, 9, 9}},
           .indices = {0, 1, 2, 0, 2, 3},
           .influences = std::vector<xanim::Influence>(5, {{1, 2, 9, 9}, {0.1F, 0.3F, 0, 0}})}}});
    const Tile& tile = mesh.tiles().front();
    CHECK(tile.normals[tile.indices[0]] == glm::vec3(0, 0, 1));
    CHECK(tile.normals[tile.indices[3]] == glm::vec3(1, 0, 0));
    CHECK_NEAR(tile.influences[0].weights, glm::vec4(0.25F, 0.75F, 0, 0), 1e-6F);
    CHECK(mesh.bounds().upper == glm::vec3(1.0F));
}

TEST_CASE("An inconsistent tile is refused") {
    const std::vector<glm::vec3> three(3);
    CHECK_ERROR(Mesh({{{.positions = three, .indices = {0, 1, 3}}}}), invalid_argument,
                "tile 0: it has the index 3");
    CHECK_ERROR(Mesh({{{.positions = three, .indices = {0, 1}}}}), invalid_argument,
                "whole triangles");
    CHECK_ERROR(Mesh({{{.positions = three, .uv0 = {{}, {}}}}}), invalid_argument,
                "2 UVs for 3 vertices");
    CHECK_ERROR(Mesh({{{.positions = {{}, {}, {0, NAN, 0}}}}}), invalid_argument,
                "positions is not finite");
}

TEST_CASE("A model shows its nodes by name, with their place at rest") {
    const Model model(test::puppet());
    CHECK(model.rest_matrix(model.index_of("Spawn")).position() == glm::vec3(5, 0, 2));
    CHECK(model.joint_of(model.index_of("Arm")) == 1U);
    CHECK_FALSE(model.joint_of(model.index_of("Hat")));
    CHECK(model.bounds().lower == glm::vec3(-0.5F, 0.5F, -0.5F));
    CHECK(model.bounds().upper == glm::vec3(0.5F, 4.5F, 0.5F));
    CHECK_ERROR(model.index_of("spwan"), not_found, "'Spawn'");
    CHECK(puppet_with([](ModelDesc& desc) { desc.nodes[3].name = "Arm"; }).find("Arm") == 3U);
    CHECK(puppet_with([](ModelDesc& desc) { desc.nodes[3].visible = false; }).bounds().upper.y ==
          1.5F);
}

TEST_CASE("An inconsistent model is refused") {
    CHECK_ERROR(puppet_with([](ModelDesc& desc) { desc.nodes[0].parent = 3; }), invalid_argument,
                "cycle");
    CHECK_ERROR(puppet_with([](ModelDesc& desc) { desc.nodes[3].mesh = 2; }), invalid_argument,
                "('Hat'): it refers to mesh 2");
    CHECK_ERROR(puppet_with([](ModelDesc& desc) { desc.skins[0][0].joint = 7; }), invalid_argument,
                "node 7");
    CHECK_ERROR(puppet_with([](ModelDesc& desc) { desc.clips[0].channels[0].joint = 70; }),
                invalid_argument, "node 70");
    CHECK_ERROR(puppet_with([](ModelDesc& desc) { desc.meshes[1].tiles[0].material = 0; }),
                invalid_argument, "material 0");
    CHECK_ERROR(
        puppet_with([](ModelDesc& desc) { desc.meshes[0].tiles[0].influences[2].bones[0] = 1; }),
        invalid_argument, "bone 1");
}

TEST_CASE("A chain of 100,000 nodes needs no deep stack") {
    ModelDesc desc{.meshes = {{{test::box_tile()}}}};
    for (int index = 0; index < 100'000; ++index) {
        desc.nodes.push_back({.parent = index - 1, .transform = {.position = {1, 0, 0}}});
    }
    desc.nodes.back().mesh = 0;
    Scene scene;
    const Node chain = scene.add(Model(desc));
    CHECK(scene.bounds(chain).center().x == 100'000.0F);
    scene.remove(chain);
    CHECK(scene.bounds().empty());
}
