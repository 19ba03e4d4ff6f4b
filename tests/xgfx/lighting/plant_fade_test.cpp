#include "xgfx/lighting/light_studio.hpp"

using namespace xgfx;
using namespace test::paints;
using test::DarkStudio;

TEST_CASE_METHOD(DarkStudio, "Scattered plants fade in and out, as solids that share a draw",
                 "[shaders]") {
    look_down();
    camera.position = {4, 20, 4};
    const Mesh leaf = plane_mesh({0.4F, 0.4F});
    const Material paint = scene.add_material(flat(green));
    Scatter scatter(
        scene, std::make_shared<xcore::HeightField>(glm::ivec2(9), std::vector(81, 0.0F)),
        {.add = [&](Scene& owner,
                    const Placement& placement) { return owner.add(leaf, paint, placement); },
         .density = 1.0F,
         .full_distance = 99.0F,
         .max_distance = 100.0F});
    const auto cover_from = [&](float height) {
        scene.update(0.05F);
        scatter.update(scene, {4, height, 4});
        const mingl::Image image = picture();
        CHECK((renderer.stats().draw_calls <= 1 || !caps().is_native(mingl::Feature::instancing)));
        return static_cast<float>(test::compare(image, image).covered);
    };
    const float whole = cover_from(98.0F);
    REQUIRE(whole > 1000.0F);
    for (const bool coming : {false, true}) {
        for (int frame = 1; frame <= 11; ++frame) {
            const float done = std::min(0.1F * static_cast<float>(frame), 1.0F);
            CHECK(cover_from(coming ? 98.0F : 101.0F) / whole ==
                  Approx(coming ? done : 1.0F - done).margin(0.03));
        }
        CHECK(scene.children(scatter.root()).empty() == !coming);
    }
    CHECK(cover_from(500.0F) == 0.0F);
}
