#include <xgfx/cooked_model.hpp>

#include "support/drawing.hpp"
#include "view/shown_world.hpp"

using namespace xworld;

TEST_CASE("after a loading screen or a prepared arrival, a frame compiles nothing") {
    mingl::Window window = test::headless();
    REQUIRE(window.next_frame());
    xgfx::Renderer renderer(window.device());
    test::ShownWorld shown({.renderer = &renderer, .arrivals_per_frame = 2});
    const xgfx::Camera camera{.position = {0, 0, 20}};
    const auto programs_in_draw = [&] {
        const mingl::DeviceStats before = window.device().stats();
        renderer.draw(shown.scene, camera);
        const mingl::DeviceStats after = window.device().stats();
        return after.compiled_programs + after.cached_programs - before.compiled_programs -
               before.cached_programs;
    };
    shown.folder.write("kit.xmodel", xgfx::cook_model(test::puppet()));
    shown.objects.spawn(Environment{.sun = {.shadows = false}});
    for (int index = 0; index < 50; ++index) {
        const float size = 1.0F + 0.01F * static_cast<float>(index);
        shown.objects.spawn(Transform{}, Primitive{.size = glm::vec3(size)});
        shown.objects.spawn(Transform{.position = {3, 0, 0}}, Model{"kit.xmodel", index % 2});
    }

    std::vector<float> shares{0.0F};
    while (shares.back() < 1.0F) {
        shares.push_back(shown.view.prepare(renderer, camera));
    }
    CHECK(shares.size() > 4);
    CHECK(std::ranges::is_sorted(shares));
    shown.frame();
    CHECK(programs_in_draw() == 0);
    CHECK(renderer.stats().objects_drawn == 100);
    CHECK(renderer.stats().draw_calls <= 2);

    shown.view.add_model("sign", xgfx::Model({.nodes = {{.mesh = 0}},
                                              .meshes = {test::box_desc(1.0F, 0)},
                                              .materials = {{.shading = xgfx::Shading::unlit}}}));
    shown.objects.spawn(Transform{.position = {-3, 0, 0}}, Model{"sign"});
    int frames = 0;
    do {
        shown.frame();
        CHECK(programs_in_draw() == 0);
    } while (shown.view.waiting() > 0 && ++frames < 20);
    CHECK(frames > 0);
    CHECK(renderer.stats().objects_drawn == 101);
}
