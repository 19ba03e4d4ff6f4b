// What is drawn follows each change to a scene, however few of its many nodes that touches.

#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;

namespace {

// White cards of a pixel each, which fill the top lines of the picture and have been drawn once.
struct Mosaic : test::Studio {
    static constexpr int count = 128 * 40 + 7;

    Mosaic() {
        for (int pixel = 0; pixel < count; ++pixel) {
            nodes.push_back(add_at(pixel));
        }
        REQUIRE(wrong_pixels() == 0);
    }

    static glm::ivec2 place_of(int pixel) { return {pixel % 128, pixel / 128}; }
    static glm::vec3 position_of(int pixel) {
        const glm::vec2 place = (glm::vec2(place_of(pixel)) - 63.5F) / 16.0F;
        return {place.x, -place.y, 0.0F};
    }

    Node add_at(int pixel) {
        expected[pixel] = white;
        return scene.add(mesh, material,
                         {.position = position_of(pixel), .scale = glm::vec3(1.0F / 32.0F)});
    }

    int wrong_pixels() {
        const mingl::Image drawn = picture();
        int wrong = 0;
        for (int pixel = 0; pixel < 128 * 128; ++pixel) {
            wrong += drawn.pixel(place_of(pixel)) == expected[pixel] ? 0 : 1;
        }
        return wrong;
    }

    Mesh mesh{{{test::card()}}};
    Material material = scene.add_material({.shading = Shading::unlit});
    std::vector<Node> nodes;
    std::vector<glm::vec4> expected = std::vector(std::size_t{128} * 128, clear);
};

}  // namespace

TEST_CASE_METHOD(Mosaic, "Single nodes and runs of them are drawn where they were moved to") {
    const auto move_down = [&](int first, int end, int step) {
        for (int pixel = first; pixel < end; pixel += step) {
            scene.set_position(nodes[pixel], position_of(pixel + 128 * 64));
            expected[pixel] = clear;
            expected[pixel + 128 * 64] = white;
        }
        return wrong_pixels();
    };
    CHECK(move_down(count - 1, count, 1) == 0);
    CHECK(move_down(250, 260, 1) == 0);
    CHECK(move_down(3, count, 700) == 0);
    CHECK(move_down(0, count, 1) == 0);
}

TEST_CASE_METHOD(Mosaic, "A tint colours its own node, and not the next one in its place") {
    for (const int pixel : {3, 4500, 700, count - 1}) {
        scene.set_tint(nodes[pixel], red);
        expected[pixel] = red;
        CHECK(wrong_pixels() == 0);
    }
    scene.remove(nodes[700]);
    CHECK(scene.tint(add_at(700)) == white);
    CHECK(wrong_pixels() == 0);
}

TEST_CASE_METHOD(Mosaic, "A node that has stood alone stays in place when it gets a child") {
    const Node child = scene.add(mesh, material, {.position = {0, -128, 0}, .parent = nodes[4200]});
    expected[4200 + 128 * 64] = white;
    CHECK(wrong_pixels() == 0);
    CHECK(scene.world_matrix(nodes[4200]).position() == position_of(4200));

    scene.remove(child);
    expected[4200 + 128 * 64] = clear;
    CHECK(wrong_pixels() == 0);
}

TEST_CASE_METHOD(Mosaic, "Changes show in each frame while the GPU's copies take turns") {
    for (int frame = 0; frame < 8; ++frame) {
        const int pixel = 600 * frame;
        scene.set_position(nodes[pixel], position_of(pixel + 128 * 64));
        expected[pixel] = clear;
        expected[pixel + 128 * 64] = white;
        CHECK(wrong_pixels() == 0);
    }
}
