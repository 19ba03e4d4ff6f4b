#include "render/plan/view_state.hpp"

#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

struct TwoSides {
    /// Draws from that many degrees round the origin, and gives the state that this got.
    const detail::ViewState* draw_from(float degrees) {
        key.camera = {.position = about_y(degrees) * glm::vec3(0, 0, 20),
                      .rotation = about_y(degrees)};
        return views.find(key).get();
    }

    std::shared_ptr<int> scene = std::make_shared<int>();
    detail::ViewKey key{scene, scene, {}, all_layers, {.size = {64, 64}}, {}, 1};
    detail::ViewStates views;
};

}  // namespace

TEST_CASE_METHOD(TwoSides, "Cameras keep their own states as they move, in whatever order") {
    const bool counts_frames = GENERATE(true, false);
    const detail::ViewState* front = draw_from(0);
    const detail::ViewState* back = draw_from(180);
    CHECK(front != back);
    for (int step = 1; step < 200; ++step) {
        key.frame += counts_frames ? 1 : 0;
        const auto degrees = static_cast<float>(3 * step);
        if (step % 2 == 0) {
            REQUIRE(draw_from(degrees) == front);
        }
        REQUIRE(draw_from(degrees + 180) == back);
        REQUIRE(draw_from(degrees) == front);
    }
}

TEST_CASE_METHOD(TwoSides, "A camera keeps its state over a cut, but not in another viewport") {
    const detail::ViewState* first = draw_from(0);
    ++key.frame;
    CHECK(draw_from(120) == first);
    key.area.position.x = 64;
    CHECK(draw_from(120) != first);
}

TEST_CASE_METHOD(TwoSides, "A state goes when its camera has long been idle, or with its scene") {
    const std::weak_ptr<const void> idle = views.find(key);
    key.area.position.x = 64;
    for (int frame = 0; frame < 200; ++frame) {
        CHECK((frame > 100 || !idle.expired()));
        static_cast<void>(draw_from(0));
    }
    CHECK(idle.expired());

    const std::weak_ptr<const void> last = views.find(key);
    key.scene = key.device = scene = std::make_shared<int>();
    static_cast<void>(draw_from(0));
    CHECK(last.expired());
}

TEST_CASE_METHOD(Studio, "One camera's levels of detail do not disturb another's") {
    Tile coarse = test::card();
    coarse.indices.resize(3);
    scene.add(Mesh({.tiles = {test::card()}, .lods = {{{coarse}, 0.1F}}}),
              scene.add_material({.double_sided = true}));
    // The coarse level is given up at 12.8 m from the card's sphere, and taken again at 16 m.
    const auto triangles_from = [&](float z) {
        Camera eye{.position = {0, 0, z}, .field_of_view = 2.0F * std::atan(0.5F)};
        eye.look_at(glm::vec3(0.0F));
        renderer.draw(scene, eye);
        return renderer.stats().triangles;
    };
    CHECK(triangles_from(13) == 2);
    for (int frame = 0; frame < 3; ++frame) {
        CHECK(triangles_from(-40) == 1);
        CHECK(triangles_from(16) == 2);
        scene.update(0.0F);
    }
}

TEST_CASE_METHOD(Studio, "A node does not get the level of the one whose place it takes") {
    Tile coarse = test::card();
    coarse.indices.resize(3);
    const Material material = scene.add_material({});
    const Node old =
        scene.add(Mesh({.tiles = {test::card()}, .lods = {{{coarse}, 0.001F}, {{coarse}, 0.002F}}}),
                  material);
    renderer.draw(scene, camera);
    CHECK(renderer.stats().triangles == 1);
    scene.remove(old);
    scene.add(Mesh({.tiles = {test::card()}, .lods = {{{coarse}, 1.0F}}}), material);
    renderer.draw(scene, camera);
    CHECK(renderer.stats().triangles == 2);
}
