// Runs the pass that docs/architecture.md shows.

#include "access.hpp"
#include "architecture/adding-a-pass.inc"
#include "render/view_renderer.hpp"
#include "scene/scene_state.hpp"
#include "support/catch.hpp"
#include "support/drawing.hpp"

TEST_CASE("The manual's pass darkens the corners, and is skipped without a float target") {
    const mingl::Tier tier = GENERATE(mingl::Tier::gl3, mingl::Tier::gl2);
    mingl::Window window({.size = {64, 64}, .headless = true, .device = {.tier = tier}});
    xgfx::detail::RenderPasses passes = xgfx::detail::make_frame_passes();
    passes.insert(passes.end() - 2, xgfx::detail::make_vignette_pass());
    xgfx::detail::ViewRenderer renderer(window.device(), std::move(passes));
    xgfx::Scene scene;
    scene.set_environment({.background = glm::vec4(1.0F)});
    static_cast<void>(renderer.draw(xgfx::detail::Access::data(scene).flush(), {}, {}, {}));

    const float corner = tier == mingl::Tier::gl3 ? 1.0F - std::sqrt(2.0F) * 31.5F / 64.0F : 1.0F;
    CHECK_NEAR(window.device().read_pixels().pixel({0, 0}), test::encoded(glm::vec3(corner)),
               0.01F);
}
