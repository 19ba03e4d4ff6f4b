#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

TEST_CASE_METHOD(Studio, "A normal-mapped morph target is lit as the shape that it stores",
                 "[shaders]") {
    const bool is_stated = GENERATE(false, true);
    const bool is_skinned = GENERATE(false, true);
    const glm::quat turn = glm::angleAxis(1.5F, glm::normalize(glm::vec3(0.2F, 0.1F, 1)));
    Tile rest = test::card();
    rest.normals.assign(4, {0, 0, 1});
    rest.tangents.assign(4, {1, 0, 0, 1});
    rest.influences.resize(4);
    rest.material = 0;
    Tile shape = rest;
    MorphTarget frame;
    for (std::size_t vertex = 0; vertex < 4; ++vertex) {
        frame.positions.push_back(shape.positions[vertex] = turn * rest.positions[vertex]);
        frame.normals.push_back(shape.normals[vertex] = turn * rest.normals[vertex]);
        // One that is stated need not be where the triangles would take it.
        const glm::vec3 tangent = turn * glm::vec3(is_stated ? -1 : 1, 0, 0);
        shape.tangents[vertex] = {tangent, 1.0F};
        frame.tangents.insert(frame.tangents.end(), is_stated ? 1 : 0, tangent);
    }

    // The map leans the normal 0.6 along the tangent.
    const MaterialDesc material{
        .normal_map = {test::image_of({1, 1}, {0xCC80E6FF}, mingl::PixelFormat::rgba8)}};
    const auto add = [&](const Tile& tile, float x) {
        scene.add(
            Model({.nodes = {{}, {.mesh = 0, .skin = is_skinned ? 0 : -1, .morph_weights = {0, 1}}},
                   .meshes = {{{tile}}},
                   .materials = {material},
                   .skins = {{{0}}}}),
            {.position = {x, 0, 0}});
    };
    add(shape, -2.0F);
    add(with_keyframes(rest, std::array{MorphTarget{rest.positions}, frame}), 2.0F);
    const glm::vec3 to_sun(0, 0.6F, 0.8F);
    light(-to_sun, 0.8F);
    const glm::vec3 normal = turn * glm::vec3(is_stated ? -0.6F : 0.6F, 0, 0.8F);
    CHECK_NEAR(color_at(-2, 0), grey(0.8F * glm::dot(normal, to_sun)), rounding);
    CHECK_NEAR(color_at(2, 0), color_at(-2, 0), 1.5F / 255.0F);
}
