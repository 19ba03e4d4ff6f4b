#include "world/terrains.hpp"
#include "xgfx/render/studio.hpp"

using namespace xgfx;
using test::encoded;

namespace {

constexpr float rounding = 3.0F / 255.0F;

/// Looks down at 32 x 32 m from the origin on, with four pixels to the metre, in even white light.
struct Survey : test::Studio {
    Survey() {
        camera = test::from_above({16, 16}, 32.0F);
        light({0, -1, 0}, 0.0F);
    }

    void light(glm::vec3 direction, float sun, bool shadows = false) {
        scene.set_environment({.sun = {direction, glm::vec3(1.0F), sun, shadows},
                               .ambient = {glm::vec3(1.0F - sun), glm::vec3(1.0F - sun)},
                               .background = glm::vec4(0.0F)});
    }
    [[nodiscard]] glm::vec4 ground_at(float x, float z) {
        return picture().pixel(glm::vec2(x, z) * 4.0F);
    }
};

mingl::Image plain(std::uint32_t color) {
    return test::image_of({1, 1}, {color});
}

void fill_evenly(Terrain& terrain, std::size_t layer, float weight) {
    terrain.fill(layer, [weight](const glm::vec3& /*position*/, const glm::vec3& /*normal*/) {
        return weight;
    });
}

// Of neighbouring pixels along a row and a column.
float largest_step(const mingl::Image& picture, int line) {
    float largest = 0.0F;
    for (int along = 1; along < 128; ++along) {
        largest = std::max(
            {largest, std::abs(picture.pixel({along, line}).g - picture.pixel({along - 1, line}).g),
             std::abs(picture.pixel({line, along}).g - picture.pixel({line, along - 1}).g)});
    }
    return largest;
}

}  // namespace

TEST_CASE_METHOD(Survey, "Tiles at different levels show no crack on a cliff, from any side") {
    const Terrain terrain(test::cliffs({150, 121}), {.tile_size = 4});
    const Node node = scene.add(terrain);
    scene.set_material(node, scene.add_material({.shading = Shading::unlit}));
    renderer.set_options({.lod_error = 6.0F});
    test::Random random(1);
    int views_with_three_levels = 0;
    for (int view = 0; view < 40; ++view) {
        const glm::vec3 target(random.between(60, 90), 0, random.between(55, 70));
        camera = {.position = target + random.vector(-15, 15) + glm::vec3(0, 36, 0),
                  .field_of_view = 1.4F};
        camera.look_at(target);
        const std::vector<TerrainTile> tiles = terrain.tiles(camera, {128, 128}, 6.0F);
        const auto [finest, coarsest] = std::ranges::minmax(tiles, {}, &TerrainTile::level);
        views_with_three_levels += coarsest.level - finest.level >= 2 ? 1 : 0;

        // A ray that passes under all the ground, within the map, must have met some.
        const mingl::Image seen = picture();
        int covered = 0;
        int background = 0;
        for (int index = 0; index < 128 * 128; ++index) {
            const glm::ivec2 pixel(index % 128, index / 128);
            const xcore::Ray ray = camera.ray(glm::vec2(pixel) + 0.5F, {128, 128});
            const auto distance =
                xcore::intersect(ray, xcore::Plane::through({0, -18, 0}, {0, 1, 0}));
            if (distance && xcore::Aabb{{1, -19, 1}, {148, 0, 119}}.contains(ray.at(*distance))) {
                ++(seen.pixel(pixel).a > 0.0F ? covered : background);
            }
        }
        REQUIRE(covered > 8000);
        REQUIRE(background == 0);
    }
    CHECK(views_with_three_levels > 20);
}

TEST_CASE_METHOD(Survey,
                 "In a saddle-shaped cell the triangles drawn are those of the height query") {
    const auto field = std::make_shared<xcore::HeightField>(
        glm::ivec2(2), std::vector<float>{0, 8, 8, 0},
        xcore::HeightFieldOptions{.cell_size = glm::vec2(32.0F)});
    scene.add(Terrain(field));
    scene.add(plane_mesh(glm::vec2(100.0F)),
              scene.add_material({.color = {0, 0, 1, 1}, .shading = Shading::unlit}),
              {.position = {0, 3, 0}});
    const mingl::Image seen = picture();
    for (int index = 0; index < 128 * 128; ++index) {
        const glm::ivec2 pixel(index % 128, index / 128);
        const float height = field->height_at((glm::vec2(pixel) + 0.5F) / 4.0F).value_or(NAN);
        if (std::abs(height - 3.0F) > 0.01F) {
            REQUIRE((seen.pixel(pixel).r > 0.5F) == (height > 3.0F));
        }
    }
}

TEST_CASE_METHOD(Survey, "Each of five layers reads its own weight, and covers those before it") {
    Terrain terrain(test::level_field(33), {.layers = {{plain(0xFF000040)},
                                                       {plain(0x00FF0040)},
                                                       {.color = {0, 0, 1}},
                                                       {plain(0xFFFF0000)},
                                                       {plain(0xFFFFFFFF), {}, {0, 1, 1}}}});
    scene.add(terrain);
    CHECK_NEAR(ground_at(29, 16), glm::vec4(1, 0, 0, 1), rounding);
    for (std::size_t layer = 1; layer < 5; ++layer) {
        terrain.fill(layer, [layer](const glm::vec3& position, const glm::vec3& /*normal*/) {
            return position.x > 6.4F * static_cast<float>(layer) && position.z < 24.0F ? 1.0F
                                                                                       : 0.0F;
        });
    }
    CHECK_NEAR(ground_at(3, 16), glm::vec4(1, 0, 0, 1), rounding);
    CHECK_NEAR(ground_at(10, 16), glm::vec4(0, 1, 0, 1), rounding);
    CHECK_NEAR(ground_at(16, 16), glm::vec4(0, 0, 1, 1), rounding);
    CHECK_NEAR(ground_at(22, 16), glm::vec4(1, 1, 0, 1), rounding);
    CHECK_NEAR(ground_at(29, 16), glm::vec4(0, 1, 1, 1), rounding);
    CHECK_NEAR(ground_at(29, 29), glm::vec4(1, 0, 0, 1), rounding);

    fill_evenly(terrain, 1, 0.25F);
    const bool linear = window.device().caps().has(mingl::Feature::shaders);
    CHECK_NEAR(ground_at(3, 16),
               linear ? encoded({0.75F, 0.25F, 0}) : glm::vec4(0.75F, 0.25F, 0, 1), rounding);
}

TEST_CASE_METHOD(Survey, "Each layer repeats at its own distance, without a seam between tiles") {
    const mingl::Image halves =
        test::image_of({4, 1}, {0xFF0000FF, 0xFF0000FF, 0x00FF00FF, 0x00FF00FF});
    Terrain terrain(test::level_field(33), {.layers = {{.color_map = halves, .repeat = 6.0F},
                                                       {.color_map = halves, .repeat = 14.0F}},
                                            .tile_size = 4});
    terrain.fill(1, [](const glm::vec3& position, const glm::vec3& /*normal*/) {
        return position.z > 16.0F ? 1.0F : 0.0F;
    });
    scene.add(terrain);
    renderer.set_options({.lod_error = 0.0F});
    for (const auto& [z, repeat] : {std::pair(5.0F, 6.0F), std::pair(25.0F, 14.0F)}) {
        for (int half = 0; half < static_cast<int>(64.0F / repeat); ++half) {
            const glm::vec4 color = ground_at((static_cast<float>(half) + 0.5F) * repeat / 2.0F, z);
            CHECK_NEAR(color, half % 2 == 0 ? glm::vec4(1, 0, 0, 1) : glm::vec4(0, 1, 0, 1), 0.1F);
        }
    }
}

TEST_CASE_METHOD(Survey, "Shading is continuous across tile borders, after an edit too") {
    const Terrain terrain(
        test::field_of({33, 33}, [](float x, float z) { return 0.01F * (x * x + z * z); }),
        {.tile_size = 8});
    scene.add(terrain);
    renderer.set_options({.lod_error = 0.0F});
    light({2, -1, 0}, 0.7F);
    const glm::vec4 before = ground_at(14, 14);
    CHECK(largest_step(picture(), 60) < 0.01F);
    terrain.height_field().edit({{0, 0}, {17, 17}}, [](glm::vec3 position) {
        const glm::vec2 wave = glm::sin(glm::vec2(position.x, position.z) * (3.14159F / 16.0F));
        return position.y - 2.0F * wave.x * wave.x * wave.y * wave.y;
    });
    CHECK(largest_step(picture(), 32) < 0.02F);
    const mingl::Image edited = picture();
    CHECK(ground_at(14, 14) != before);

    Scene fresh;
    fresh.set_environment(scene.environment());
    fresh.add(
        Terrain(std::make_shared<xcore::HeightField>(terrain.height_field()), {.tile_size = 8}));
    CHECK(test::compare(edited, picture_of(fresh)).mean_error < 0.01);
}

TEST_CASE_METHOD(Survey,
                 "A slope is lit by its cosine, and takes shadows, lamps and the lightmap") {
    const Terrain terrain(test::field_of(
        {33, 33}, [](float x, float /*z*/) { return x < 16 ? 0.0F : 0.8819F * (x - 16); }));
    scene.add(terrain);
    light({0, -1, 0}, 1.0F, true);
    CHECK_NEAR(ground_at(24, 16), encoded(glm::vec3(0.75F)), rounding);
    CHECK(ground_at(8, 16).g > 0.97F);
    light({-1, -0.5F, 0}, 0.9F, true);
    CHECK_NEAR(ground_at(12, 16), encoded(glm::vec3(0.1F)), 0.04F);

    light({0, -1, 0}, 0.0F);
    const auto lightmap = std::make_shared<Lightmap>(
        LightmapOptions{.size = {32, 32}, .ambient = {0.25F, 0.25F, 0.25F}, .fog_of_war = true});
    const MapViewerHandle viewer = lightmap->add_viewer({{5, 5}, 4.0F});
    scene.set_lightmap(lightmap);
    scene.update(0.0F);
    lightmap->set_position(viewer, {5, 25});
    scene.update(0.0F);
    const glm::vec4 visible = encoded(glm::vec3(0.25F));
    CHECK_NEAR(ground_at(5, 25), visible, rounding);
    CHECK_NEAR(ground_at(5, 5), visible * glm::vec4(0.4F, 0.4F, 0.4F, 1), 0.04F);
    CHECK_NEAR(ground_at(25, 15), glm::vec4(0, 0, 0, 1), rounding);

    scene.set_lightmap(nullptr);
    scene.set_environment(
        {.sun = {.intensity = 0.0F}, .ambient = {glm::vec3(0.0F), glm::vec3(0.0F)}});
    scene.add_light({.color = {1, 0, 0}, .intensity = 2.0F, .range = 16.0F},
                    {.position = {8, 2, 8}});
    CHECK(ground_at(8, 8).r > 0.45F);
    CHECK(ground_at(8, 8).g == 0.0F);
    CHECK(ground_at(8, 30).r < 0.1F);
}

TEST_CASE_METHOD(Survey, "With height blending the higher layer shows where both are half there",
                 "[shaders]") {
    const mingl::Image ridged =
        test::image_of({4, 1}, {0x00FF00FF, 0x00FF00FF, 0x00FF0000, 0x00FF0000});
    Terrain terrain(test::level_field(33),
                    {.layers = {{plain(0xFF000080)}, {.color_map = ridged, .repeat = 32.0F}},
                     .height_blend = 1.0F});
    scene.add(terrain);
    fill_evenly(terrain, 1, 0.5F);
    CHECK_NEAR(ground_at(8, 16), glm::vec4(0, 1, 0, 1), rounding);
    CHECK_NEAR(ground_at(24, 16), glm::vec4(1, 0, 0, 1), rounding);
    fill_evenly(terrain, 1, 1.0F);
    CHECK_NEAR(ground_at(24, 16), glm::vec4(0, 1, 0, 1), rounding);
    fill_evenly(terrain, 1, 0.0F);
    CHECK_NEAR(ground_at(8, 16), glm::vec4(1, 0, 0, 1), rounding);
}

TEST_CASE_METHOD(Survey, "A layer's normal map leans right along X and up against Z", "[shaders]") {
    // (0.6, 0, 0.8) and (0, 0.6, 0.8), as a colour file would bring them. All layers have every
    // map.
    const auto [texel, normal] = GENERATE(std::pair(0xCC80E6FFU, glm::vec3(0.6F, 0.8F, 0)),
                                          std::pair(0x80CCE6FFU, glm::vec3(0, 0.8F, -0.6F)));
    const TerrainLayer layer{plain(0xFFFFFFFF), plain(texel), glm::vec3(1.0F), 4.0F,
                             GENERATE(false, true)};
    scene.add(Terrain(test::level_field(33), {.layers = std::vector(5, layer)}));
    const glm::vec3 to_sun = glm::normalize(glm::vec3(1, 2, 2));
    light(-to_sun, 1.0F, true);
    CHECK_NEAR(ground_at(16, 16), encoded(glm::vec3(glm::dot(normal, to_sun))), 0.03F);
}

TEST_CASE_METHOD(Survey, "A triplanar layer keeps its repeat up a cliff", "[shaders]") {
    const mingl::Image bands =
        test::image_of({1, 4}, {0xFF0000FF, 0xFF0000FF, 0x00FF00FF, 0x00FF00FF});
    scene.add(Terrain(test::field_of({33, 5}, [](float /*x*/, float z) { return -20.0F * z; }),
                      {.layers = {{.color_map = bands, .repeat = 16.0F, .triplanar = true}}}));
    camera = {.position = {16, -32, 50}, .projection = Projection::orthographic, .height = 32.0F};
    for (int band = 0; band < 4; ++band) {
        CHECK_NEAR(ground_at(16, 4.0F + 8.0F * static_cast<float>(band)),
                   band % 2 == 0 ? glm::vec4(1, 0, 0, 1) : glm::vec4(0, 1, 0, 1), 0.03F);
    }
}

TEST_CASE_METHOD(Survey,
                 "An edit sends only the tiles that it touches, and a steady frame nothing") {
    const Terrain terrain(test::cliffs({64, 64}), {.tile_size = 8});
    const Node node = scene.add(terrain);
    scene.set_material(node, scene.add_material({}));
    renderer.set_options({.lod_error = 0.0F});
    camera = test::from_above({32, 32}, 64.0F);
    const auto bytes_of_a_frame = [&] {
        const std::uint64_t before = window.device().stats().uploaded_bytes;
        scene.update(0.0F);
        renderer.draw(scene, camera);
        return window.device().stats().uploaded_bytes - before;
    };
    const std::uint64_t first = bytes_of_a_frame();
    const std::uint64_t steady = bytes_of_a_frame();
    CHECK(test::count_allocations([&] { static_cast<void>(bytes_of_a_frame()); }) == 0);

    if (!window.device().caps().is_native(mingl::Feature::vertex_buffers)) {
        return;  // Nothing is sent before it is drawn.
    }
    // Positions, normals and UVs. `gl3` adds how each vertex morphs, and the one node's matrix.
    const bool is_gl3 = window.device().caps().tier == mingl::Tier::gl3;
    const std::uint64_t tile_bytes = std::uint64_t{9} * 9 * (is_gl3 ? 56 : 32);
    const std::uint64_t matrix = is_gl3 ? 48 : 0;
    REQUIRE(first > 64 * tile_bytes);
    terrain.height_field().set_heights({{20, 20}, {21, 21}}, std::array{9.0F});
    CHECK(bytes_of_a_frame() - steady == tile_bytes + matrix);
    terrain.height_field().set_heights({{24, 24}, {25, 25}}, std::array{9.0F});
    CHECK(bytes_of_a_frame() - steady == 4 * tile_bytes + matrix);
}

TEST_CASE_METHOD(Survey, "Flying on reuses tiles, and removing a terrain frees them") {
    const auto fly_over = [&](const Terrain& terrain) {
        const Node node = scene.add(terrain);
        for (int frame = 0; frame < 400; ++frame) {
            camera = test::from_above({4 * frame, 4}, 1.0F);
            renderer.draw(scene, camera, {.viewport = mingl::Rect{.size = {4, 4}}});
        }
        const std::size_t objects = window.device().stats().objects;
        scene.remove(node);
        return objects;
    };
    renderer.set_options({.lod_error = 0.0F});
    const TerrainDesc desc{.tile_size = 4};
    const std::size_t with_terrain = fly_over(Terrain(test::cliffs({1601, 9}), desc));
    renderer.draw(scene, camera);
    const std::size_t without = window.device().stats().objects;
    CHECK(with_terrain > without + 64);
    CHECK(with_terrain < without + 400);  // All 800 tiles would have 1,600.
    static_cast<void>(fly_over(Terrain(test::cliffs({1601, 9}), desc)));
    renderer.draw(scene, camera);
    CHECK(window.device().stats().objects == without);
}

TEST_CASE_METHOD(Survey,
                 "Every lamp shows on wide level ground, which needs no tiles for its shape") {
    scene.add(Terrain(test::level_field(257)));
    scene.set_environment(
        {.sun = {.intensity = 0.0F}, .ambient = {glm::vec3(0.0F), glm::vec3(0.0F)}});
    camera = test::from_above({128, 128}, 256.0F);
    const auto place_of = [](int lamp) { return glm::ivec2(lamp % 4, lamp / 4) * 60 + 37; };
    for (int lamp = 0; lamp < 16; ++lamp) {
        scene.add_light({.intensity = 4.0F, .range = 8.0F},
                        {.position = {place_of(lamp).x, 2, place_of(lamp).y}});
    }
    const mingl::Image seen = picture();
    for (int lamp = 0; lamp < 16; ++lamp) {
        CHECK(seen.pixel(place_of(lamp) / 2).g > 0.6F);
    }
}

TEST_CASE_METHOD(Survey, "A dab of paint sends little, and shows as it would on a new terrain") {
    const TerrainDesc desc{.layers = {{.color = {1, 0, 0}}, {.color = {0, 1, 0}}}};
    Terrain terrain(test::level_field(300), desc);
    scene.add(terrain);
    renderer.draw(scene, camera);
    const std::uint64_t before = window.device().stats().uploaded_bytes;
    terrain.paint(1, {16, 16}, 4.0F, 1.0F);
    const mingl::Image painted = picture();
    CHECK(window.device().stats().uploaded_bytes - before < 4000);
    CHECK(painted.pixel({64, 64}).g > 0.8F);

    Terrain again(test::level_field(300), desc);
    again.set_blend_map(terrain.blend_map());
    Scene fresh;
    fresh.set_environment(scene.environment());
    fresh.add(again);
    CHECK(test::compare(painted, picture_of(fresh)).mean_error < 0.01);
}

TEST_CASE_METHOD(Survey, "A lightmap that is assigned another shows the new one") {
    scene.add(Terrain(test::level_field(33)));
    const auto lightmap = std::make_shared<Lightmap>(LightmapOptions{.ambient = {1, 0, 0}});
    scene.set_lightmap(lightmap);
    scene.update(0.0F);
    CHECK_NEAR(ground_at(16, 16), glm::vec4(1, 0, 0, 1), rounding);
    *lightmap = Lightmap({.ambient = {0, 1, 0}});
    scene.update(0.0F);
    CHECK_NEAR(ground_at(16, 16), glm::vec4(0, 1, 0, 1), rounding);
}
