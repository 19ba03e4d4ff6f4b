#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::encoded;
using test::Studio;

namespace {

// Each face has its own colour, but for the top left quarter of +Z.
Sky painted_cube() {
    const auto face = [](std::uint32_t color, std::uint32_t corner) {
        std::vector<std::uint32_t> texels(16 * 16);
        for (std::size_t index = 0; index < texels.size(); ++index) {
            texels[index] = index % 16 < 8 && index / 16 < 8 ? corner : color;
        }
        return test::image_of({16, 16}, texels);
    };
    return {.cube_map =
                mingl::make_cube({face(0xFF0000FF, 0xFF0000FF), face(0x00FFFFFF, 0x00FFFFFF),
                                  face(0x00FF00FF, 0x00FF00FF), face(0xFF00FFFF, 0xFF00FFFF),
                                  face(0x0000FFFF, 0xFFFFFFFF), face(0xFFFF00FF, 0xFFFF00FF)})};
}

int count_partly_covered(const mingl::Image& image) {
    int count = 0;
    for_each_pixel(image, [&](glm::ivec2 pixel) {
        const float value = image.pixel(pixel).r;
        count += value > 0.1F && value < 0.95F ? 1 : 0;
    });
    return count;
}

// Seen from above in white light: a prop at X = -2 and a character at X = 2, with a wall between.
struct Dungeon : Studio {
    Dungeon() {
        light({0, -1, 0}, 0.0F, 1.0F);
        camera.position = {0, 20, 0};
        camera.rotation = downwards;
        scene.set_visible(scene.part(monster, "Hat"), false);
    }

    void set_lightmap(const glm::vec3& ambient, bool fog_of_war) {
        map = std::make_shared<Lightmap>(LightmapOptions{.size = {32, 24},
                                                         .cell_size = 0.5F,
                                                         .origin = {-6, -5},
                                                         .ambient = ambient,
                                                         .fog_of_war = fog_of_war});
        map->set_blockers(map->cells_in({-0.5F, -9}, {0.5F, 9}));
        scene.set_lightmap(map);
    }

    const glm::vec3 left{-2, 1, 1};
    const glm::vec3 right{2, 1, -1};
    Node prop = scene.add(box_mesh(), scene.add_material({}), {.position = left});
    Node monster = scene.add(Model(test::puppet()), {.position = right - glm::vec3(0, 1, 0)});
    std::shared_ptr<Lightmap> map;
};

}  // namespace

TEST_CASE_METHOD(Studio, "Fog goes evenly with depth, and swallows what is additive") {
    scene.set_environment({.background = black, .fog = Fog{{0, 0, 1}, 10.0F, 30.0F}});
    const Node node = add_card(flat(red));
    // It is mixed before the sRGB curve, if there are shaders.
    const auto mixed = [&](float fog) {
        return has_shaders() ? encoded({1 - fog, 0, fog}) : glm::vec4(1 - fog, 0, fog, 1);
    };
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        camera.projection = projection;
        for (const float depth : {9.0F, 15.0F, 25.0F, 31.0F}) {
            scene.set_position(node, {3, 0, 20 - depth});
            CHECK_NEAR(color_of({3, 0, 20 - depth}),
                       mixed(std::clamp((depth - 10) / 20, 0.0F, 1.0F)), rounding);
        }
    }
    scene.set_material(node, scene.add_material({.emissive = glm::vec3(1.0F), .outline = {0.2F}}));
    CHECK_NEAR(color_of({3, 0, -11}), blue, rounding);
    scene.set_material(node, scene.add_material({.alpha_mode = AlphaMode::additive}));
    CHECK_NEAR(color_of({3, 0, -11}), black, rounding);
}

TEST_CASE_METHOD(Studio, "Fog is right on a floor that reaches far behind the camera") {
    scene.set_environment({.fog = Fog{{0, 0, 1}, 10.0F, 30.0F}});
    scene.add(plane_mesh(glm::vec2(400.0F)), scene.add_material(flat(red)));
    camera = {.position = {0, 2, 0}};
    CHECK(color_of({0, 0, -8}) == red);
    CHECK(color_of({0, 0, -40}) == blue);
}

TEST_CASE_METHOD(
    Studio, "Exposure multiplies lit, unlit and glowing surfaces, outlines and the background") {
    scene.set_environment({.sun = {.intensity = 0.0F},
                           .ambient = {glm::vec3(0.2F), glm::vec3(0.2F)},
                           .background = {0.2F, 0.2F, 0.2F, 1},
                           .exposure = 2.5F});
    add_card({}, {.position = {-3, 0, 0}});
    add_card(flat({0.2F, 0.2F, 0.2F, 1}));
    add_card({.color = black, .emissive = glm::vec3(0.2F)}, {.position = {3, 0, 0}});
    scene.add(sphere_mesh(), scene.add_material({.outline = {0.5F, glm::vec3(0.2F)}}),
              {.position = {0, 3, 0}});
    for (const glm::vec2 place : {glm::vec2(-3, 0), {0, 0}, {3, 0}, {0.75F, 3}, {0, -3}}) {
        CAPTURE(place.x, place.y);
        CHECK_NEAR(color_at(place.x, place.y), grey(0.5F), rounding);
    }
}

TEST_CASE_METHOD(Studio, "The tone curve keeps what is dim, and rolls the rest off towards white",
                 "[shaders]") {
    const Node node = add_card({});
    const auto shown = [&](const glm::vec3& color) {
        scene.set_environment({.background = {color, 1.0F}, .tone_curve = true});
        scene.set_material_desc(scene.material(node), flat({color, 1.0F}));
        CHECK_NEAR(color_at(3, 3), color_at(0, 0), rounding);
        return color_at(0, 0);
    };
    CHECK_NEAR(shown({0.6F, 0.3F, 0.1F}), encoded({0.6F, 0.3F, 0.1F}), rounding);
    glm::vec4 dimmer = encoded({0.6F, 0, 0});
    for (const float bright : {1.0F, 2.0F, 6.0F}) {
        const glm::vec4 color = shown({bright, 0, 0});
        CHECK((color.r > dimmer.r && color.r < 1.0F && color.g > dimmer.g));
        dimmer = color;
    }
    CHECK_NEAR(shown({5000, 0, 0}), white, rounding);
}

TEST_CASE_METHOD(Studio, "A sky has its three colours above, round and below, behind all else") {
    scene.set_environment({.sky = Sky{red, green, blue}});
    camera = {.position = {5000, 70, 0}, .field_of_view = 0.01F, .far_plane = 5.0F};
    CHECK(color_at(0, 0).g > 0.98F);
    camera.look_at(camera.position + glm::vec3(0, 1, 0));
    CHECK_NEAR(color_at(0, 0), red, rounding);
    camera.rotation = downwards;
    CHECK_NEAR(color_at(0, 0), blue, rounding);
    add_card(flat(white), {camera.position - glm::vec3(0, 4.9F, 0), downwards});
    CHECK(color_at(0, 0) == white);
}

TEST_CASE_METHOD(Studio, "A cube map is seen as a sky box: +Z ahead, upright and not mirrored") {
    scene.set_environment({.sky = painted_cube()});
    camera = {};
    CHECK(std::array{color_at(-3, 3), color_at(3, 3), color_at(-3, -3)} ==
          std::array{white, blue, blue});
    for (const auto& [way, color] : {std::pair(glm::vec3(1, 0, 0), red),
                                     {{-1, 0, 0}, {0, 1, 1, 1}},
                                     {{0, 1, 0}, green},
                                     {{0, -1, 0}, {1, 0, 1, 1}},
                                     {{0, 0, 1}, {1, 1, 0, 1}}}) {
        camera.look_at(way);
        CHECK_NEAR(color_at(0, 0), color, rounding);
    }
}

TEST_CASE_METHOD(Studio, "A polished metal mirrors the sky, in its own colour", "[shaders]") {
    const Node mirror = add_card({.metallic = 1.0F, .roughness = 0.0F});
    const auto mirrored = [&](const glm::quat& rotation) {
        scene.set_rotation(mirror, rotation);
        return color_at(0, 0);
    };
    const glm::quat tilted = glm::angleAxis(glm::radians(-45.0F), glm::vec3(1, 0, 0));
    scene.set_environment({.sun = {.intensity = 0.0F}, .sky = painted_cube()});
    CHECK_NEAR(mirrored(about_y(0)), glm::vec4(1, 1, 0, 1), rounding);
    CHECK_NEAR(mirrored(about_y(45)), red, rounding);
    CHECK_NEAR(mirrored(tilted), green, rounding);
    scene.set_environment({.sun = {.intensity = 0.0F}, .sky = Sky{white, green, blue}});
    scene.set_tint(mirror, {1, 0.5F, 0.25F, 1});
    CHECK_NEAR(mirrored(tilted), encoded({1, 0.5F, 0.25F}), rounding);
    CHECK_NEAR(mirrored(glm::inverse(tilted)), encoded({0, 0, 0.25F}), rounding);
}

TEST_CASE_METHOD(Studio, "Several samples smooth the edges in a view target, if the device can") {
    const Node card = add_card(flat(white), {.rotation = glm::angleAxis(0.3F, glm::vec3(0, 0, 1)),
                                             .scale = glm::vec3(2.0F)});
    CHECK(count_partly_covered(picture()) == 0);
    const ViewTarget target = scene.add_view_target({{128, 128}, 4});
    renderer.draw(scene, camera, {.target = target});
    scene.remove(card);
    add_card({.color_map = {.view_target = target}, .shading = Shading::unlit},
             {.scale = glm::vec3(4.0F)});
    CHECK((count_partly_covered(picture()) > 100) == caps().has(mingl::Feature::multisampling));
}

TEST_CASE("With several samples in the window, shadows and ghosts change only at edges") {
    const auto picture_with = [](int samples) {
        Studio studio(mingl::Window({.size = {128, 128}, .headless = true, .samples = samples}));
        studio.add_card(
            {}, {.rotation = glm::angleAxis(0.3F, glm::vec3(0, 0, 1)), .scale = glm::vec3(3.0F)});
        studio.add_card({}, {.position = {0, 2, 1}});
        studio.scene.set_ghost(studio.add_card({}, {.position = {0, -1, -1}}),
                               glm::vec4(1, 0, 0, 0.5F));
        return std::pair(studio.picture(), studio.caps().has(mingl::Feature::multisampling));
    };
    const auto [smooth, can_smooth] = picture_with(4);
    const int changed = count_differences(picture_with(1).first, smooth, 8);
    constexpr int outline_pixels = 4 * 96 + 2 * 4 * 32;
    CHECK(changed < outline_pixels);
    CHECK((changed > 100 || !can_smooth));
}

TEST_CASE_METHOD(Dungeon, "The lightmap lights props and characters, and follows its lights") {
    set_lightmap(glm::vec3(0.05F), false);
    const MapLightHandle torch = map->add_light({{-2, 1}, 12.0F, {0.8F, 0.4F, 0.1F}});
    const Node sign = add_card(flat(green), {{2, 0, 3}, downwards});
    const glm::vec4 torchlit = encoded({0.85F, 0.45F, 0.15F});
    // The map has half of the usual 256 levels.
    constexpr float steps = 2.0F * rounding;
    scene.update(0.0F);
    CHECK_NEAR(color_of(left), torchlit, steps);
    CHECK_NEAR(color_of(right), grey(0.05F), 2.0F * steps);
    map->set_position(torch, {2, -1});
    scene.update(0.0F);
    CHECK_NEAR(color_of(left), grey(0.05F), 2.0F * steps);
    CHECK_NEAR(color_of(right), torchlit, steps);
    CHECK(color_of(scene.transform(sign).position) == green);
    scene.set_lightmap(nullptr);
    CHECK_NEAR(color_of(left), white, rounding);
}

TEST_CASE_METHOD(
    Dungeon,
    "What is unseen is black, whatever shines on it or from it, and what was seen is dim") {
    set_lightmap(glm::vec3(1.0F), true);
    light({0, -1, 0}, 1.0F, 1.0F);
    const MapViewerHandle eyes = map->add_viewer({{-2, 1}});
    scene.update(0.0F);
    CHECK_NEAR(color_of(left), white, rounding);
    for (const MaterialDesc& material : {MaterialDesc(), flat(white), glass(white, 1.0F),
                                         MaterialDesc{.emissive = glm::vec3(1.0F)},
                                         MaterialDesc{.metallic = 1.0F, .roughness = 0.5F}}) {
        scene.set_material(monster, scene.add_material(material));
        CHECK(color_of(right) == black);
    }
    light({0, -1, 0}, 0.0F, 1.0F);
    map->set_position(eyes, {2, -1});
    scene.update(0.0F);
    CHECK_NEAR(color_of(left), glm::vec4(glm::vec3(map->options().remembered_brightness), 1.0F),
               rounding);
}

TEST_CASE_METHOD(Dungeon, "A creature in the fog is neither drawn nor pickable") {
    set_lightmap(glm::vec3(1.0F), true);
    const MapViewerHandle eyes = map->add_viewer({{2, -1}});
    scene.set_hidden_in_fog(monster, true);
    const auto is_there = [&] {
        scene.update(0.0F);
        const bool drawn = color_of(right).a > 0.0F;
        CHECK(scene.raycast({{2, 9, -1}, {0, -1, 0}}).has_value() == drawn);
        return drawn;
    };
    CHECK(is_there());
    map->set_position(eyes, {-2, 1});
    CHECK_FALSE(is_there());
    CHECK(scene.visible(monster));
    scene.set_hidden_in_fog(monster, false);
    CHECK(is_there());
    scene.set_hidden_in_fog(monster, true);
    CHECK_FALSE(is_there());
    scene.set_lightmap(nullptr);
    CHECK(is_there());
}
