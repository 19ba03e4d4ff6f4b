#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

// In the dark the pane itself is black, so the picture shows only what gets through it.
struct Pane : Studio {
    Pane() {
        light({0, 0, -1}, 0.0F);
        add_card(flat(green), {.position = {0, 0, -1}});
    }

    // With this shading, glass is blended on every tier.
    void show(MaterialDesc material) {
        material.shading = Shading::blinn_phong;
        scene.set_material_desc(pane, material);
    }
    [[nodiscard]] glm::vec4 passing(float share) { return blend_of({0, share, 0}); }

    Material pane = scene.material(add_card({}));
};

}  // namespace

TEST_CASE_METHOD(Pane, "Glass is see-through, less so where it is dark, metal or half as clear") {
    CHECK_NEAR(color_at(0, 0), black, rounding);
    show({.transmission = 1.0F});
    CHECK_NEAR(color_at(0, 0), passing(0.8F), rounding);
    for (const MaterialDesc& halved :
         {MaterialDesc{.transmission = 0.5F}, MaterialDesc{.metallic = 0.5F, .transmission = 1.0F},
          MaterialDesc{.color = {0.5F, 0.5F, 0.5F, 0}, .transmission = 1.0F}}) {
        show(halved);
        CHECK_NEAR(color_at(0, 0), passing(0.4F), rounding);
    }
    show({.color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::blended, .transmission = 1.0F});
    CHECK_NEAR(color_at(0, 0), passing(0.9F), rounding);
}

TEST_CASE_METHOD(Pane, "Maps say where glass is solid, and where it is cut out") {
    const TextureSlot clear_on_the_right{
        test::image_of({2, 1}, {0x00FFFFFF, 0xFF0000FF}, mingl::PixelFormat::rgba8), nearest};
    show({.transmission = 1.0F, .transmission_map = clear_on_the_right});
    CHECK_NEAR(color_at(-0.5F, 0), black, rounding);
    CHECK_NEAR(color_at(0.5F, 0), passing(0.8F), rounding);

    show({.metallic = 1.0F, .metallic_roughness_map = clear_on_the_right, .transmission = 1.0F});
    CHECK_NEAR(color_at(-0.5F, 0), black, rounding);
    CHECK_NEAR(color_at(0.5F, 0), passing(0.8F), rounding);

    show({.color_map = right_half(), .alpha_mode = AlphaMode::cutout, .transmission = 1.0F});
    CHECK_NEAR(color_at(-0.5F, 0), green, rounding);
    CHECK_NEAR(color_at(0.5F, 0), passing(0.8F), rounding);
}

TEST_CASE("A scene gives glass back as it was stated, and checks its numbers") {
    Scene scene;
    const MaterialDesc stated{.color_map = right_half(), .transmission = 0.5F};
    const MaterialDesc kept = scene.material_desc(scene.add_material(stated));
    CHECK((kept.alpha_mode == AlphaMode::opaque && kept.transmission == 0.5F));
    CHECK(kept.color_map.image.pixels().data() == stated.color_map.image.pixels().data());
    CHECK_ERROR(scene.add_material({.transmission = 2.0F}), invalid_argument, "`transmission`");
}
