#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

Tile painted(Tile tile, const glm::vec4& color) {
    tile.colors.assign(tile.positions.size(), color);
    return tile;
}

Tile moved(Tile tile, const glm::vec3& way) {
    for (glm::vec3& position : tile.positions) {
        position += way;
    }
    return tile;
}

// Red in full, green with an error of 0.1 m and blue with one of 0.3 m.
MeshDesc traffic_light() {
    return {
        .tiles = {painted(test::card(), red)},
        .lods = {{{painted(test::card(), green)}, 0.1F}, {{painted(test::card(), blue)}, 0.3F}}};
}

// At a distance of 128 m, a metre is a pixel.
const Camera lens{.field_of_view = 2.0F * std::atan(0.5F)};

}  // namespace

TEST_CASE_METHOD(
    Studio,
    "A level is used only while its error is under a pixel, and does not flicker at that limit") {
    const Node node = scene.add(Mesh(traffic_light()), scene.add_material(flat(white)));
    camera = lens;
    const auto color_from = [&](float distance) {
        camera.position.z = distance + std::sqrt(2.0F);  // To the sphere round the card.
        return color_at(0, 0);
    };
    CHECK(color_from(5.0F) == red);
    CHECK(color_from(15.9F) == red);
    CHECK(color_from(16.1F) == green);
    CHECK(color_from(12.9F) == green);
    CHECK(color_from(12.7F) == red);
    CHECK(color_from(12.9F) == red);
    CHECK(color_from(48.1F) == blue);
    CHECK(color_from(38.3F) == green);
    scene.set_scale(node, {1, 4, 1});
    CHECK(color_from(38.3F) == red);
    renderer.set_options({.lod_error = 8.0F});
    CHECK(color_from(38.3F) == blue);
    renderer.set_options({.lod_error = 0.0F});
    CHECK(color_from(38.3F) == red);
}

TEST_CASE_METHOD(Studio,
                 "An orthographic camera chooses levels by its zoom, and each view for itself") {
    scene.add(Mesh(traffic_light()), scene.add_material(flat(white)));
    for (int frame = 0; frame < 2; ++frame) {
        for (const auto& [height, color] : {std::pair(8.0F, red), {20.0F, green}, {60.0F, blue}}) {
            camera.height = height;
            CHECK(color_at(0, 0) == color);
        }
    }
}

TEST_CASE_METHOD(Studio,
                 "Generated levels save most triangles and move no edge by more than a pixel") {
    // A ball on two bones, of which the upper has turned.
    Tile ball = sphere_mesh({.radius = 1.0F, .segments = 64, .rings = 32}).tiles().front();
    for (const glm::vec3& position : ball.positions) {
        ball.influences.push_back({{0, 1}, {1.0F - position.y, 1.0F + position.y, 0, 0}});
    }
    const bool skinned = GENERATE(false, true);
    const Node node = skinned
                          ? scene.add(Model({.nodes = {{}, {.name = "Top"}, {.mesh = 0, .skin = 0}},
                                             .meshes = {{{ball}}},
                                             .skins = {{{0}, {1}}}}))
                          : scene.add(sphere_mesh({.radius = 1.0F, .segments = 64, .rings = 32}),
                                      scene.add_material({}));
    if (skinned) {
        scene.set_rotation(scene.joint(node, "Top"), glm::angleAxis(1.0F, glm::vec3(0, 0, 1)));
        scene.update(0.0F);
    }
    camera = lens;
    for (const float distance : {3.0F, 6.0F, 12.0F, 24.0F}) {
        camera.position.z = distance;
        renderer.set_options({.lod_error = 0.0F});
        const mingl::Image full = picture();
        renderer.set_options({});
        const mingl::Image coarse = picture();
        int strays = 0;
        for_each_pixel(full, [&](glm::ivec2 pixel) {
            const float covered = coarse.pixel(pixel).a;
            const auto matches = [&](glm::ivec2 step) {
                return full.pixel(pixel + step).a == covered;
            };
            const std::array<glm::ivec2, 5> steps{{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
            strays += std::ranges::any_of(steps, matches) ? 0 : 1;
        });
        CHECK(strays == 0);
    }
    CHECK(renderer.stats().triangles < ball.indices.size() / 3 / 2);
}

TEST_CASE_METHOD(Studio, "Strips face one way throughout, and end where they are told to") {
    add_card(flat(red), {},
             {.positions = {{-3, 1, 0},
                            {-3, -1, 0},
                            {-2, 1, 0},
                            {-2, -1, 0},
                            {-1, 1, 0},
                            {-1, -1, 0},
                            {1, 1, 0},
                            {1, -1, 0},
                            {3, 1, 0},
                            {3, -1, 0}},
              .indices = {0, 1, 2, 3, 4, 5, strip_end, 6, 7, 8, 9},
              .topology = Topology::strips});
    const mingl::Image seen = picture();
    CHECK(test::compare(seen, seen).covered == 2 * 32 * 32);
    CHECK(renderer.stats().triangles == 6);
}

TEST_CASE_METHOD(Studio,
                 "One instance can hide, repaint and swap tiles, and the others stay as they are") {
    const Mesh pair({{moved(test::card(), {-2, 0, 0}), moved(test::card(), {2, 0, 0})}});
    const Material material = scene.add_material(flat(white));
    const Node node = scene.add(pair, material, {.position = {0, 2, 0}});
    scene.add(pair, material, {.position = {0, -2, 0}});
    scene.set_tile_visible(node, 0, false);
    scene.set_tile_material(node, 1, scene.add_material(flat(red)));
    CHECK(std::array{color_at(-2, 2), color_at(2, 2)} == std::array{clear, red});
    CHECK(std::array{color_at(-2, -2), color_at(2, -2)} == std::array{white, white});

    scene.set_position(node, {50, 2, 0});
    scene.swap_tile(node, 1, Mesh({{test::card(), moved(test::card(), {-50, 0, 0})}}), 1);
    CHECK(color_at(0, 2) == red);
    CHECK_ERROR(scene.set_tile_visible(node, 2, false), invalid_argument, "tile 2");
    CHECK_ERROR(scene.swap_tile(node, 0, pair, 2), invalid_argument, "tile 2");
}

TEST_CASE_METHOD(Studio,
                 "A level may leave a tile out, and a swapped tile has its own mesh's levels") {
    const Tile lamp = moved(test::card(), {0, 3, 0});
    const Node node =
        scene.add(Mesh({.tiles = {test::card(), lamp}, .lods = {{{test::card(), {}}, 0.2F}}}),
                  scene.add_material(flat(white)));
    scene.swap_tile(node, 0, Mesh(traffic_light()));
    CHECK(std::array{color_of({0, 0, 0}), color_of({0, 3, 0})} == std::array{red, white});
    camera.height = 64.0F;
    CHECK(std::array{color_of({0, 0, 0}), color_of({0, 3, 0})} == std::array{green, clear});
}

TEST_CASE_METHOD(Studio,
                 "Thousands of still nodes keep the right levels through a flight and edits") {
    // Two triangles, and from afar one. The edge of hysteresis is a quarter further out.
    constexpr float error = 0.25F;
    Tile half = test::card();
    half.indices.resize(3);
    const Mesh mesh({.tiles = {test::card()}, .lods = {{{half}, error}}});
    const Material material = scene.add_material({});
    scene.set_environment({.sun = {.shadows = false}});
    renderer.set_options({.occlusion_culling = false});  // The cards hide each other.
    test::Random random(3);
    struct Card {
        Node node;
        bool coarse = false;
        bool shown = true;
    };
    std::vector<Card> cards(3000);
    for (Card& card : cards) {
        card.node =
            scene.add(mesh, material, {.position = random.vector(-1, 1) * glm::vec3(3, 3, 20)});
    }

    for (int frame = 0; frame < 90; ++frame) {
        camera = {.position = {0, 0, 55.0F + 20.0F * std::sin(0.1F * static_cast<float>(frame))},
                  .field_of_view = frame < 60 ? 0.8F : 0.7F};
        Card& edited = cards[random.below(cards.size())];
        if (frame % 9 == 0) {
            edited.shown = false;
            scene.set_layers(edited.node, 2);
        } else if (frame % 9 == 4) {
            scene.set_position(edited.node, {0, 0, random.between(-20, 20)});
        }
        renderer.draw(scene, camera, {.layers = 1});

        const float limit = error * 64.0F / std::tan(camera.field_of_view / 2.0F);
        double expected = 0;
        for (Card& card : cards) {
            const float distance =
                glm::distance(scene.transform(card.node).position, camera.position) -
                std::sqrt(2.0F);
            card.coarse = distance > limit * (card.coarse ? 1.0F : 1.25F);
            expected += (card.coarse ? 1 : 2) * (card.shown ? 1 : 0);
        }
        REQUIRE(static_cast<double>(renderer.stats().triangles) == expected);
    }
}
