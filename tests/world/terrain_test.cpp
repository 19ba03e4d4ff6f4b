#include "support/drawing.hpp"
#include "world/terrains.hpp"

#include <set>

using namespace xgfx;

namespace {

const TerrainDesc five_layers{.layers = std::vector<TerrainLayer>(5)};

// A tile's height as its coarser grid has it. That is made here, as a field of its own.
float worst_error_of(const xcore::HeightField& field, const TerrainTile& tile) {
    const int step = 1 << tile.level;
    const glm::ivec2 first(tile.bounds.lower.x, tile.bounds.lower.z);
    const glm::ivec2 cells = glm::ivec2(tile.bounds.upper.x, tile.bounds.upper.z) - first;
    const auto coarse = test::field_of(cells / step + 1, [&](float x, float z) {
        return field.position(first + glm::ivec2(x, z) * step).y;
    });
    float worst = 0.0F;
    for (int index = 0; index < (cells.x + 1) * (cells.y + 1); ++index) {
        const glm::ivec2 sample(index % (cells.x + 1), index / (cells.x + 1));
        const float drawn =
            coarse->height_at(glm::vec2(sample) / static_cast<float>(step)).value_or(NAN);
        worst = std::max(std::abs(drawn - field.position(first + sample).y), worst);
    }
    return worst;
}

std::vector<glm::vec3> plants_of(const Scene& scene, const Scatter& scatter) {
    std::vector<glm::vec3> places;
    for (const Node plant : scene.children(scatter.root())) {
        places.push_back(scene.transform(plant).position);
    }
    std::ranges::sort(places, {},
                      [](const glm::vec3& place) { return std::pair(place.x, place.z); });
    return places;
}

ScatterDesc empties() {
    return {
        .add = [](Scene& scene, const Placement& placement) { return scene.add_empty(placement); },
        .density = 1.0F,
        .full_distance = 20.0F,
        .max_distance = 60.0F};
}

}  // namespace

TEST_CASE("No tile strays from the field by more than the pixels allowed, so none pops by more") {
    const Terrain terrain(test::cliffs({257, 257}), {.tile_size = 8});
    test::Random random(1);
    std::set<int> levels;
    for (int view = 0; view < 12; ++view) {
        const glm::ivec2 spike(random.below(257), random.below(257));
        terrain.height_field().edit({spike, spike + 2},
                                    [](glm::vec3 position) { return position.y + 9.0F; });
        Camera camera{.position =
                          glm::vec3(128, 60, 128) + random.vector(-1, 1) * glm::vec3(300, 30, 300)};
        camera.look_at({128, 0, 128});
        const float pixels_at_one_metre = 300.0F / (2.0F * std::tan(camera.field_of_view / 2.0F));
        for (const TerrainTile& tile : terrain.tiles(camera, {400, 300}, 2.0F)) {
            const float distance = glm::distance(
                camera.position, glm::clamp(camera.position, tile.bounds.lower, tile.bounds.upper));
            REQUIRE(worst_error_of(terrain.height_field(), tile) * pixels_at_one_metre / distance <=
                    2.0F);
            levels.insert(tile.level);
        }
    }
    CHECK(levels.size() >= 3);
}

TEST_CASE("Tiles cover a field of any shape once, and those out of view are left out") {
    const glm::ivec2 size =
        GENERATE(glm::ivec2(2, 2), glm::ivec2(2, 300), glm::ivec2(130, 67), glm::ivec2(65, 65));
    const Terrain terrain(test::cliffs(size), {.tile_size = 16});
    const auto area_seen_by = [&](const Camera& camera, float error) {
        float area = 0.0F;
        for (const TerrainTile& tile : terrain.tiles(camera, {400, 400}, error)) {
            area += 4.0F * tile.bounds.half_size().x * tile.bounds.half_size().z;
        }
        return area;
    };
    const auto whole = static_cast<float>((size.x - 1) * (size.y - 1));
    for (const float error : {0.0F, 1.0F, 1000.0F}) {
        CHECK(area_seen_by(test::from_above({0, 0}, 700.0F), error) == whole);
    }
    CHECK(area_seen_by(test::from_above({0, 0}, 4.0F), 0.0F) <= 16 * 16);
    CHECK(area_seen_by(test::from_above({-50, 0}, 4.0F), 0.0F) == 0.0F);
}

TEST_CASE("A brush brings its layer out, wears away those above and leaves those below") {
    Terrain terrain(test::level_field(33), five_layers);
    for (std::size_t layer = 1; layer < 5; ++layer) {
        terrain.fill(
            layer, [](const glm::vec3& /*position*/, const glm::vec3& /*normal*/) { return 0.6F; });
    }
    terrain.paint(2, {10, 10}, 8.0F, 0.4F);
    const auto weights_at = [&](float x) {
        return terrain.weights_at({x, 10}).value_or(glm::vec4(NAN));
    };
    CHECK_NEAR(weights_at(10), glm::vec4(0.6F, 1.0F, 0.2F, 0.2F), 0.005F);
    CHECK_NEAR(weights_at(14), glm::vec4(0.6F, 0.8F, 0.4F, 0.4F), 0.005F);
    CHECK_NEAR(weights_at(18), glm::vec4(0.6F), 0.005F);
    terrain.paint(0, {10, 10}, 8.0F, 1.0F);
    CHECK(weights_at(10) == glm::vec4(0.0F));
    terrain.paint(1, {-1e30F, 10}, 8.0F, 1.0F);
    CHECK_FALSE(terrain.weights_at({-0.1F, 10}));

    Terrain copy(test::level_field(33), five_layers);
    copy.set_blend_map(terrain.blend_map());
    CHECK(std::ranges::equal(copy.blend_map().pixels(), terrain.blend_map().pixels()));
    copy.set_blend_map(test::image_of({2, 1}, {0xFF000000, 0x000000FF}));
    CHECK_NEAR(copy.weights_at({8, 3}).value_or(glm::vec4(NAN)), glm::vec4(0.75F, 0, 0, 0.25F),
               0.005F);
}

TEST_CASE("A rule fills by height and by slope, and is half met at its limit") {
    // The slope at X is atan(X / 20).
    Terrain terrain(test::field_of({41, 3}, [](float x, float /*z*/) { return x * x / 40.0F; }),
                    five_layers);
    terrain.fill(1, {.lowest = 2.5F, .highest = 22.5F});
    terrain.fill(2, {.min_slope = glm::radians(45.0F)});
    terrain.fill(3, {.max_slope = glm::radians(45.0F), .slope_softness = 0.0F});
    const auto weights_at = [&](float x) {
        return terrain.weights_at({x, 1}).value_or(glm::vec4(NAN));
    };
    CHECK_NEAR(weights_at(2), glm::vec4(0, 0, 1, 0), 0.005F);
    CHECK_NEAR(weights_at(10), glm::vec4(0.5F, 0, 1, 0), 0.005F);
    CHECK_NEAR(glm::vec2(weights_at(20)), glm::vec2(1.0F, 0.5F), 0.005F);
    CHECK_NEAR(weights_at(30), glm::vec4(0.5F, 1, 0, 0), 0.005F);
    CHECK_NEAR(weights_at(38), glm::vec4(0, 1, 0, 0), 0.005F);
}

TEST_CASE("A terrain refuses bad input, and stays as it was") {
    const auto field = test::level_field(5);
    CHECK_ERROR(Terrain(field, {.layers = std::vector<TerrainLayer>(6)}), invalid_argument,
                "6 layers; the limit is 5");
    CHECK_ERROR(Terrain(nullptr), invalid_argument, "null");
    CHECK_ERROR(Terrain(field, {.layers = {{.repeat = 0.0F}}}), invalid_argument, "repeat");
    CHECK_ERROR(Terrain(field, {.height_blend = NAN}), invalid_argument, "height blend");
    CHECK_ERROR(Terrain(field, {.layers = {{.displacement = NAN}}}), invalid_argument,
                "displacement is nan");
    CHECK_ERROR(Terrain(field, {.layers = {{.displacement = -1.0F}}}), invalid_argument,
                "displacement is -1");
    CHECK_ERROR(Terrain(field, {.layers = {{.displacement = 1.0F}}}), invalid_argument,
                "needs a colour map");
    CHECK_ERROR(Terrain(field, {.displacement_distance = INFINITY}), invalid_argument,
                "displacement distance");
    CHECK_ERROR(Terrain(field, {.displacement_distance = 0.0F}), invalid_argument,
                "displacement distance");
    CHECK_ERROR(Terrain(field, {.tile_size = 24}), invalid_argument, "power of two");
    CHECK_ERROR(Terrain(field, {.blend_map_size = glm::ivec2(1, 8)}), invalid_argument, "1 x 8");

    Terrain terrain(field, {.layers = std::vector<TerrainLayer>(2)});
    CHECK_ERROR(terrain.paint(2, {1, 1}, 1.0F, 1.0F), invalid_argument, "no layer 2");
    CHECK_ERROR(terrain.paint(1, {NAN, 1}, 1.0F, 1.0F), invalid_argument, "finite");
    CHECK_ERROR(terrain.fill(0, BlendRule()), invalid_argument, "base");
    CHECK_ERROR(terrain.set_blend_map({}), invalid_argument, "flat image");
    CHECK_ERROR(
        terrain.fill(1, [](const glm::vec3& position,
                           const glm::vec3& /*normal*/) { return position.z < 3.0F ? 1.0F : NAN; }),
        invalid_argument, "weight at (0, 3)");
    CHECK(terrain.weights_at({0, 0}) == glm::vec4(0.0F));

    Scene scene;
    const Node node = scene.add(terrain);
    CHECK_ERROR(scene.set_position(node, {1, 0, 0}), invalid_argument, "cannot be moved");
    CHECK_ERROR(scene.set_parent(node, scene.add_empty()), invalid_argument, "cannot be moved");
}

TEST_CASE("A scene's rays and bounds follow its terrain and the edits to it") {
    const Terrain terrain(test::level_field(33));
    Scene scene;
    const Node node = scene.add(terrain);
    const Camera camera = test::from_above({16, 16}, 32.0F);
    const auto pick = [&] {
        return scene.raycast(camera.ray({40, 80}, {128, 128})).value_or(SceneHit());
    };
    CHECK(pick().node == node);
    CHECK_NEAR(pick().position, glm::vec3(10, 0, 20), 1e-3F);
    terrain.height_field().edit({{8, 18}, {13, 23}}, [](glm::vec3 /*position*/) { return 7.0F; });
    CHECK_NEAR(pick().position, glm::vec3(10, 7, 20), 1e-3F);
    CHECK(scene.bounds().upper.y == 7.0F);
    CHECK(scene.triangles(node).size() == 2 * 32 * 32);
    scene.set_visible(node, false);
    CHECK_FALSE(pick().node);
}

TEST_CASE("A scatter follows its density and its map, and thins out with distance") {
    Scene scene;
    ScatterDesc desc = empties();
    desc.density_map =
        test::image_of({1, 8}, {0, 0, 0, 0, 0x80000000, 0x80000000, 0x80000000, 0x80000000});
    Scatter scatter(scene, test::level_field(141), desc);
    scatter.update(scene, {70, 0, 100});
    const std::vector<glm::vec3> plants = plants_of(scene, scatter);
    const auto density_in = [&](glm::vec2 lower, glm::vec2 size) {
        const xcore::Aabb box{{lower.x, 0, lower.y}, {lower.x + size.x, 0, lower.y + size.y}};
        return static_cast<float>(std::ranges::count_if(
                   plants, [&](const glm::vec3& place) { return box.contains(place); })) /
               (size.x * size.y);
    };
    CHECK(density_in({56, 86}, {28, 28}) == Approx(0.5).epsilon(0.1));
    CHECK(density_in({0, 0}, {140, 60}) == 0.0F);
    // These plots are 35 m away: (25 / 40) squared of a half.
    CHECK(density_in({105, 90}, {7.5F, 22.5F}) == Approx(0.195).epsilon(0.3));
    CHECK(density_in({135, 0}, {5, 140}) == 0.0F);
}

TEST_CASE("Plants are where they were on coming back, stand on edited ground and avoid cliffs") {
    Scene scene;
    const auto field = test::cliffs({100, 100});
    Scatter scatter(scene, field, empties());
    scatter.update(scene, {50, 0, 50});
    const std::vector<glm::vec3> first = plants_of(scene, scatter);
    REQUIRE(first.size() > 1000);
    CHECK(test::count_allocations([&] { scatter.update(scene, {50, 0, 50}); }) == 0);
    scatter.update(scene, {-500, 0, 50});
    CHECK(plants_of(scene, scatter).empty());
    scatter.update(scene, {50, 0, 50});
    CHECK(plants_of(scene, scatter) == first);

    field->edit({{30, 30}, {45, 38}}, [](glm::vec3 position) { return position.y + 3.0F; });
    scatter.update(scene, {50, 0, 50});
    for (const glm::vec3& plant : plants_of(scene, scatter)) {
        REQUIRE(field->height_at({plant.x, plant.z}) == plant.y);
        REQUIRE(field->normal_at({plant.x, plant.z}).value_or(glm::vec3(0.0F)).y >=
                std::cos(0.701F));
    }
}

TEST_CASE("A scatter refuses bad input") {
    Scene scene;
    const auto field = test::level_field(5);
    CHECK_ERROR(Scatter(scene, field, {}), invalid_argument, "function");
    CHECK_ERROR(Scatter(scene, nullptr, empties()), invalid_argument, "null");
    CHECK_ERROR(Scatter(scene, field, {.add = empties().add, .density = NAN}), invalid_argument,
                "density");
    CHECK_ERROR(Scatter(scene, field, {.add = empties().add, .density = 1000.0F}), too_large,
                "limit");
    Scatter scatter(scene, field, empties());
    Scene other;
    CHECK_ERROR(scatter.update(other, {0, 0, 0}), invalid_handle, "not in this scene");
    CHECK_ERROR(scatter.update(scene, {NAN, 0, 0}), invalid_argument, "not finite");
}

TEST_CASE("A gentle brush adds up, at any frame rate") {
    Terrain terrain(test::level_field(33), five_layers);
    const int frames = GENERATE(30, 1440);
    for (int frame = 0; frame < frames; ++frame) {
        terrain.paint(1, {10, 10}, 8.0F, 0.5F / static_cast<float>(frames));
    }
    CHECK(terrain.weights_at({10, 10}).value_or(glm::vec4(0.0F)).x == Approx(0.5).margin(0.015));
    CHECK(terrain.weights_at({14, 10}).value_or(glm::vec4(0.0F)).x == Approx(0.25).margin(0.015));
}

TEST_CASE("A terrain follows a field that is assigned new heights, and refuses another size") {
    const Terrain terrain(test::level_field(33));
    Scene scene;
    scene.add(terrain);
    CHECK(scene.bounds().upper.y == 0.0F);
    terrain.height_field() =
        *test::field_of({33, 33}, [](float /*x*/, float /*z*/) { return 20.0F; });
    CHECK(scene.bounds().upper.y == 20.0F);
    CHECK(terrain.tiles(test::from_above({16, 16}, 32.0F), {64, 64}).front().bounds.lower.y ==
          20.0F);
    terrain.height_field() = *test::level_field(9);
    CHECK_ERROR(scene.update(0.0F), invalid_argument, "another size");
}

TEST_CASE("Thousands of edits to one patch stay a change to that patch") {
    const auto field = test::level_field(200);
    const std::uint64_t before = field->revision();
    xcore::GridRect changed;
    for (int edit = 0; edit < 2000; ++edit) {
        const glm::ivec2 sample(50 + edit / 100, 70 + edit % 10);
        field->set_heights({sample, sample + 1}, std::array{1.0F});
    }
    std::ranges::for_each(field->changes_since(before),
                          [&changed](const xcore::GridRect& area) { changed.add(area); });
    CHECK(changed == xcore::GridRect{{50, 70}, {70, 80}});
}
