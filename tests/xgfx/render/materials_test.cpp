#include <mingl/image_processing.hpp>

#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using mingl::PixelFormat;
using test::encoded;
using test::Studio;

namespace {

mingl::Image plain_image(std::uint32_t texel, PixelFormat format = PixelFormat::rgba8) {
    return test::image_of({4, 4}, std::vector(16, texel), format);
}

// A normal that leans right by 0.6 and up by 0.2.
constexpr std::uint32_t leaning = 0xCC99E2FF;
const glm::vec3 leaning_normal(0.6F, 0.2F, std::sqrt(0.6F));

// Reads the normal at the middle of the picture from three coloured lights, which each shine from
// its front.
struct Goniometer : Studio {
    Goniometer() {
        light({0, 0, -1}, 0.0F);
        for (int channel = 0; channel < 3; ++channel) {
            Camera aim;
            aim.look_at(-ways[channel]);
            scene.add_light({.kind = LightKind::directional, .color = glm::mat3(0.8F)[channel]},
                            {.rotation = aim.rotation});
        }
    }

    [[nodiscard]] glm::vec3 normal() {
        const glm::vec4 seen = color_at(0, 0);
        const glm::vec3 cosines(mingl::srgb_to_linear(seen.r), mingl::srgb_to_linear(seen.g),
                                mingl::srgb_to_linear(seen.b));
        return cosines / 0.8F * glm::inverse(ways);
    }

    glm::mat3 ways{{0.6F, 0, 0.8F}, {0, 0.6F, 0.8F}, {-0.48F, -0.36F, 0.8F}};
};

SurfaceFunction function_of(const std::string& body) {
    return {"void edit_surface(Fragment fragment, inout Surface surface) {\n" + body + "\n}"};
}

}  // namespace

TEST_CASE_METHOD(Studio,
                 "A metallic-roughness map multiplies by its blue and green, as plain numbers",
                 "[shaders]") {
    light({0.3F, 0, -1}, 0.5F, 0.2F);
    const Material material =
        scene.add_material({.color = {1, 0.5F, 0.2F, 1}, .metallic = 0.6F, .roughness = 0.32F});
    scene.add(sphere_mesh({.radius = 3.0F}), material);
    const mingl::Image by_factors = picture();
    const mingl::Image srgb = plain_image(0x0066CCFF, PixelFormat::srgba8);
    for (const TextureSlot& slot : {TextureSlot{plain_image(0x0066CCFF)}, TextureSlot{srgb},
                                    TextureSlot{.dynamic_image = scene.add_dynamic_image(srgb)}}) {
        scene.set_material_desc(material, {.color = {1, 0.5F, 0.2F, 1},
                                           .metallic = 0.75F,
                                           .roughness = 0.8F,
                                           .metallic_roughness_map = slot});
        CHECK(count_differences(by_factors, picture(), 1) == 0);
    }
}

TEST_CASE_METHOD(Studio, "An occlusion map dims the ambient light by its strength, and not the sun",
                 "[shaders]") {
    light({0, 0, -1}, 0.25F, 0.5F);
    add_card({.occlusion_map = {plain_image(0x33FFFFFF)}, .occlusion_strength = 0.75F});
    CHECK_NEAR(color_at(0, 0), grey(0.25F + 0.5F * (1.0F - 0.75F * 0.8F)), rounding);
}

TEST_CASE_METHOD(Studio, "Baked light on the second UV set takes the place of the ambient light") {
    light({0, 0, -1}, 0.0F, 0.9F);
    Tile tile = test::card();
    tile.uv1.assign(4, {0.75F, 0.5F});
    add_card({.color_map = {test::image_of({2, 1}, {0xFFFF00FF, 0x00FFFFFF}), nearest},
              .baked_light_map = {test::image_of({2, 1}, {0x000000FF, 0x8040C0FF}), nearest, 1},
              .specular = 0.0F},
             {}, tile);
    CHECK_NEAR(color_at(-0.5F, 0), glm::vec4(0x80, 0x40, 0, 255) / 255.0F, rounding);
    CHECK_NEAR(color_at(0.5F, 0), glm::vec4(0, 0x40, 0xC0, 255) / 255.0F, rounding);
    if (has_shaders()) {
        light({0, 0, -1}, 0.5F);
        CHECK_NEAR(color_at(-0.5F, 0),
                   encoded(glm::vec3(mingl::srgb(0x804000)) + glm::vec3(0.5F, 0.5F, 0)), rounding);
    }
}

TEST_CASE_METHOD(Goniometer, "A normal map has green up in every format, and its scale flattens it",
                 "[shaders]") {
    const Material material = scene.material(add_card({}));
    for (const PixelFormat format : {PixelFormat::rgba8, PixelFormat::srgba8, PixelFormat::rg8,
                                     PixelFormat::dxt5nm, PixelFormat::bc5}) {
        CAPTURE(to_string(format));
        scene.set_material_desc(material, {.normal_map = {convert(plain_image(leaning), format)}});
        CHECK_NEAR(normal(), leaning_normal, 0.03F);
    }
    scene.set_material_desc(material, {.normal_map = {plain_image(leaning)}, .normal_scale = 0.5F});
    CHECK_NEAR(normal(), glm::normalize(leaning_normal * glm::vec3(0.5F, 0.5F, 1)), 0.03F);
}

TEST_CASE_METHOD(Goniometer,
                 "A normal map turns and mirrors with its node, with tangents or without",
                 "[shaders]") {
    Tile tile = test::card();
    tile.tangents.assign(GENERATE(0, 4), {1, 0, 0, 1});
    const Node node =
        add_card({.double_sided = true, .normal_map = {plain_image(leaning)}}, {}, tile);
    const glm::quat rolled = glm::angleAxis(2.0F, glm::vec3(0, 0, 1));
    for (const glm::vec3& scale : {glm::vec3(1, 1, 1), {-1, 1, 1}, {1, -1, 1}}) {
        scene.set_transform(node, {.rotation = rolled, .scale = scale * 2.0F});
        CHECK_NEAR(normal(), rolled * (leaning_normal * scale), 0.03F);
    }
    scene.set_transform(node, {.rotation = about_y(180)});
    CHECK_NEAR(normal(), -(about_y(180) * leaning_normal), 0.03F);
}

TEST_CASE_METHOD(Goniometer, "Tangents win over UVs, have a handedness, and follow a bone",
                 "[shaders]") {
    Tile tile = test::card();
    tile.tangents.assign(4, {0, 1, 0, -1});
    tile.influences.resize(4);
    tile.material = 0;
    const Node node = scene.add(Model({.nodes = {{.name = "Bone"}, {.mesh = 0, .skin = 0}},
                                       .meshes = {{{tile}}},
                                       .materials = {{.normal_map = {plain_image(leaning)}}},
                                       .skins = {{{0}}}}));
    const glm::vec3 swapped(leaning_normal.y, leaning_normal.x, leaning_normal.z);
    CHECK_NEAR(normal(), swapped, 0.03F);
    const glm::quat rolled = glm::angleAxis(2.0F, glm::vec3(0, 0, 1));
    scene.set_rotation(scene.joint(node, "Bone"), rolled);
    scene.update(0.0F);
    CHECK_NEAR(normal(), rolled * swapped, 0.03F);
}

TEST_CASE_METHOD(Studio, "Toon light comes in even bands, over the ambient light", "[shaders]") {
    const int bands = GENERATE(2, 4);
    light({-1, 0, 0}, 0.8F, 0.1F);
    scene.add(sphere_mesh({.radius = 3.9F}),
              scene.add_material({.shading = Shading::toon, .toon_bands = bands}));
    const mingl::Image seen = picture();
    int in_a_band = 0;
    for (int band = 0; band < bands; ++band) {
        const glm::vec4 color =
            grey(0.1F + 0.8F * static_cast<float>(band) / static_cast<float>(bands - 1));
        int width = 0;
        for (int x = 4; x < 124; ++x) {
            width += glm::distance(seen.pixel({x, 64}), color) <= rounding ? 1 : 0;
        }
        CHECK(width >= 15);
        in_a_band += width;
    }
    CHECK(in_a_band >= 120 - bands);
}

TEST_CASE_METHOD(Studio,
                 "An outline has its width in metres, at any scale, and leaves the inside alone") {
    MaterialDesc material = flat(green);
    material.outline = {0.5F, red};
    material.color_map = {test::image_of({1, 1}, {0x00FF00FF})};
    material.alpha_mode = GENERATE(AlphaMode::opaque, AlphaMode::cutout);
    const Node ball = scene.add(sphere_mesh({.radius = 1.0F}), scene.add_material(material),
                                {.scale = {-3, 1, 2}});
    CHECK(std::array{color_at(2.9F, 0), color_at(3.4F, 0), color_at(3.6F, 0)} ==
          std::array{green, red, clear});
    CHECK(std::array{color_at(0, 0.9F), color_at(0, 1.4F), color_at(0, 1.6F)} ==
          std::array{green, red, clear});
    scene.set_position(ball, {7.1F, 0, 0});  // Only the outline is in view.
    CHECK(color_at(3.9F, 0) == red);
}

TEST_CASE_METHOD(Studio, "A surface function reads what the manual says it does", "[shaders]") {
    Tile tile = test::card();
    tile.uv1.assign(4, {0.2F, 0.7F});
    const Material material = scene.material(add_card({}, {{1, 2, 0.5F}, about_y(30)}, tile));
    scene.update(0.25F);
    const auto value_of = [&](const std::string& expression) {
        SurfaceFunction function = function_of("surface.color.rgb = " + expression + ";");
        function.parameters = {black, {0.1F, 0.2F, 0.3F, 0}};
        function.maps = {{plain_image(0xFF0000FF)}, {plain_image(0x0033FFFF)}};
        scene.set_material_desc(material, {.shading = Shading::unlit,
                                           .metallic = 0.3F,
                                           .roughness = 0.6F,
                                           .surface_function = function});
        return color_at(1, 2);
    };
    const float half_pixel = 0.03F;
    CHECK_NEAR(value_of("fragment.position / 4.0"), encoded({0.25F, 0.5F, 0.125F}), half_pixel);
    CHECK_NEAR(value_of("fragment.normal"), encoded(about_y(30) * glm::vec3(0, 0, 1)), rounding);
    CHECK_NEAR(value_of("fragment.to_eye"), blue, rounding);
    CHECK_NEAR(value_of("vec3(fragment.uv0, fragment.time)"), encoded({0.5F, 0.5F, 0.25F}),
               half_pixel);
    CHECK_NEAR(value_of("vec3(fragment.uv1, surface.occlusion)"), encoded({0.2F, 0.7F, 1}),
               rounding);
    CHECK_NEAR(value_of("vec3(surface.metallic, surface.roughness, 0.0)"), encoded({0.3F, 0.6F, 0}),
               rounding);
    CHECK_NEAR(value_of("u_parameters[1].xyz + u_parameters[15].xyz"), encoded({0.1F, 0.2F, 0.3F}),
               rounding);
    CHECK_NEAR(value_of("texture(u_map1, fragment.uv0).rgb"), encoded({0, 0.2F, 1}), rounding);
}

TEST_CASE_METHOD(Studio, "A surface function gets instancing, skinning, lights and shadows",
                 "[shaders]") {
    const Model puppet(test::puppet());
    const Node crowd = scene.add_empty();
    for (int index = 0; index < 4; ++index) {
        const auto share = static_cast<float>(index);
        const Node hero = scene.add(puppet, {.position = {share - 4, -2, share}, .parent = crowd});
        scene.animux(hero).play("Reach", {.time = 0.1F * share});
    }
    add_card({}, {.position = {0, 0, -1}, .scale = glm::vec3(4.0F), .parent = crowd});
    scene.add_light({.color = blue, .intensity = 4.0F}, {.position = {0, 0, 5}});
    scene.update(0.0F);
    scene.set_material(crowd, scene.add_material({.color = {1, 0.5F, 0.8F, 1},
                                                  .emissive = {0, 0.1F, 0},
                                                  .metallic = 0.5F,
                                                  .roughness = 0.4F}));
    const mingl::Image by_fields = picture();
    const RenderStats stats = renderer.stats();
    scene.set_material(crowd, scene.add_material({.surface_function = function_of(R"(
        surface.color.gb = vec2(0.5, 0.8);
        surface.emissive.g = 0.1;
        surface.metallic = 0.5;
        surface.roughness = 0.4;
        surface.normal *= 3.0;)")}));
    CHECK(count_differences(by_fields, picture(), 1) == 0);
    CHECK(renderer.stats().draw_calls == stats.draw_calls);
    CHECK(renderer.stats().shadow_triangles > 0);
}

TEST_CASE_METHOD(Studio, "What a surface function cuts out casts no shadow", "[shaders]") {
    scene.set_environment({.sun = {{1, 0, -1}}, .ambient = {black, black}});
    add_card({}, {.scale = glm::vec3(4.0F)});
    add_card({.alpha_mode = AlphaMode::cutout,
              .surface_function = function_of("surface.color.a = fragment.uv0.x;")},
             {.position = {0, 0, 2}});
    CHECK(color_at(1.5F, 0) == color_at(-3, 0));
    CHECK(color_at(2.5F, 0) == black);
}

TEST_CASE_METHOD(
    Studio, "A broken surface function is named with its line, and the fixed tier goes without") {
    MaterialDesc material = flat(red);
    material.name = "Lava";
    material.surface_function = function_of("surface.color.g = 1.0;\nsurface.glow = 1.0;");
    const Node node = add_card(material);
    if (has_shaders()) {
        const std::string message = test::error_from([&] { renderer.draw(scene, camera); }).message;
        CHECK_THAT(message,
                   CONTAINS_TEXT("material 'Lava'") && CONTAINS_TEXT("surface function:3"));
        material.surface_function.source = "// Nothing.";
        scene.set_material_desc(scene.material(node), material);
        CHECK_THAT(test::error_from([&] { renderer.draw(scene, camera); }).message,
                   CONTAINS_TEXT("edit_surface"));
    }
    material.surface_function = function_of("surface.color.rg = surface.color.gr;");
    scene.set_material_desc(scene.material(node), material);
    CHECK(color_at(0, 0) == (has_shaders() ? green : red));
}

TEST_CASE("A cut-out's mip levels do not depend on what else has used its image") {
    test::Random random(1);
    xcore::Bytes pixels(std::size_t{128} * 128 * 4, std::byte{255});
    for (std::size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
        pixels[alpha] = static_cast<std::byte>(random.below(256));
    }
    MaterialDesc leaves = flat(green);
    leaves.color_map = {mingl::Image({128, 128}, mingl::PixelFormat::srgba8, std::move(pixels))};
    leaves.alpha_mode = AlphaMode::cutout;
    const auto picture_after = [&](float earlier_cutoff) {
        Studio studio;
        leaves.alpha_cutoff = earlier_cutoff;
        const Node card = studio.add_card(leaves);
        static_cast<void>(studio.picture());
        leaves.alpha_cutoff = 0.8F;
        studio.scene.set_material(card, studio.scene.add_material(leaves));
        return studio.picture();
    };
    CHECK(count_differences(picture_after(0.2F), picture_after(0.8F)) == 0);
}
