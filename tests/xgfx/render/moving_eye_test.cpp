#include "xgfx/render/paints.hpp"

using namespace xgfx;
using test::Studio;

// The renderer keeps the levels of still nodes for as long as it can prove that they are right.
TEST_CASE_METHOD(Studio, "While the eye runs about, each node changes its level where it should") {
    Tile coarse = test::card();
    coarse.indices.resize(3);
    const Mesh mesh({.tiles = {test::card()}, .lods = {{{coarse}, 0.5F}}});
    const Material material = scene.add_material({.double_sided = true});
    const Node group = scene.add_empty({.position = {0, 0, 1}});
    struct Card {
        glm::vec3 position;
        float scale;
        bool is_coarse = false;
    };
    test::Random random(1);
    std::vector<Card> cards;
    for (int index = 0; index < 1500; ++index) {
        const glm::vec3 position = random.vector(-1, 1) * glm::vec3(5, 5, 30);
        const float scale = random.between(0.8F, 1.2F);
        const bool is_child = index % 7 == 0;
        scene.add(mesh, material,
                  {.position = position,
                   .scale = {scale, 0.5F, 0.5F},
                   .parent = is_child ? group : Node()});
        cards.push_back({position + glm::vec3(0, 0, is_child ? 1 : 0), scale});
    }

    // A metre is 128 pixels at a distance of 1 m, so half a metre is one pixel at 64 m. The coarse
    // level is taken a quarter further away than that.
    Camera eye{.field_of_view = 2.0F * std::atan(0.5F)};
    const float radius = glm::length(mesh.bounds().half_size());
    std::size_t least = SIZE_MAX;
    std::size_t most = 0;
    for (int frame = 0; frame < 90; ++frame) {
        eye.position.z = 90.0F + 40.0F * std::cos(0.07F * static_cast<float>(frame));
        std::size_t expected = 0;
        for (Card& card : cards) {
            const float distance = glm::distance(card.position, eye.position) / card.scale - radius;
            card.is_coarse = distance > (card.is_coarse ? 64.0F : 80.0F);
            expected += card.is_coarse ? 1 : 2;
        }
        scene.update(0.01F);
        renderer.draw(scene, eye);
        REQUIRE(renderer.stats().triangles == expected);
        least = std::min(least, expected);
        most = std::max(most, expected);
    }
    CHECK(most - least > cards.size() / 2);
}
