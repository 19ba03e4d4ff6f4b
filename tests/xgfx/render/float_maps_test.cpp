#include <mingl/image_processing.hpp>

#include "xgfx/render/paints.hpp"

TEST_CASE("A map of floats, as from an HDR file, is linear light on every driver") {
    test::Studio studio;
    const mingl::Image floats =
        convert(test::image_of({2, 2}, std::vector<std::uint32_t>(4, 0x3399CCFF)),
                GENERATE(mingl::PixelFormat::rgba16f, mingl::PixelFormat::rgba32f));
    studio.add_card({.color_map = {floats},
                     .shading = xgfx::Shading::unlit,
                     .alpha_mode = GENERATE(xgfx::AlphaMode::opaque, xgfx::AlphaMode::cutout)});
    CHECK_NEAR(studio.color_at(0, 0), test::encoded({0.2F, 0.6F, 0.8F}), test::paints::rounding);
}
