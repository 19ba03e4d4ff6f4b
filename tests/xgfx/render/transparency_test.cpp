#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

Tile card_at(float z, const glm::vec4& color) {
    Tile tile = test::card();
    for (glm::vec3& position : tile.positions) {
        position.z = z;
    }
    tile.colors.assign(4, color);
    return tile;
}

// One tile with a red card in front of a green one. The red one's triangles come first.
Tile two_layers() {
    Tile tile = card_at(1.0F, red);
    const Tile back = card_at(-1.0F, green);
    tile.positions.insert(tile.positions.end(), back.positions.begin(), back.positions.end());
    tile.colors.insert(tile.colors.end(), 4, green);
    tile.indices.insert(tile.indices.end(), {4, 5, 6, 4, 6, 7});
    tile.uv0.clear();
    return tile;
}

struct Night : Studio {
    Night() { scene.set_environment({.background = black}); }
};

}  // namespace

TEST_CASE_METHOD(Night, "Overlapping billboards in any order hide nothing behind clear texels") {
    const Mesh sprite({.tiles = {test::card()}, .billboard = Billboard::full});
    MaterialDesc front = glass(red, 1.0F);
    front.color_map = right_half();
    const Node node = scene.add(sprite, scene.add_material(front), {.position = {0, 0, 1}});
    scene.add(sprite, scene.add_material(glass(green, 1.0F)));

    using enum Transparency;
    for (const float opacity : {1.0F, 0.5F}) {
        for (const Transparency transparency : {sorted, unsorted, order_independent}) {
            for (const SelfOverlap overlap :
                 {SelfOverlap::unsorted, SelfOverlap::nearest, SelfOverlap::sorted}) {
                for (const float offset : {0.0F, -5.0F}) {
                    CAPTURE(opacity, transparency, overlap, offset);
                    front.self_overlap = overlap;
                    front.sort_offset = offset;
                    scene.set_material_desc(scene.material(node), front);
                    scene.set_opacity(node, opacity);
                    view_options.transparency = transparency;
                    CHECK_NEAR(color_at(-0.5F, 0), green, rounding);
                }
            }
        }
    }
}

TEST_CASE_METHOD(Night,
                 "Meshes that share an origin sort by the centre of their bounds, plus an offset") {
    MaterialDesc material = glass(white);
    add_card(material, {}, card_at(2.0F, red));
    const Node back = add_card(material, {}, card_at(1.0F, green));
    CHECK_NEAR(color_at(0, 0), blend_of({0.5F, 0.25F, 0}), rounding);
    material.sort_offset = 0.9F;
    scene.set_material_desc(scene.material(back), material);
    CHECK_NEAR(color_at(0, 0), blend_of({0.5F, 0.25F, 0}), rounding);
    material.sort_offset = 1.1F;
    scene.set_material_desc(scene.material(back), material);
    CHECK_NEAR(color_at(0, 0), blend_of({0.25F, 0.5F, 0}), rounding);
}

TEST_CASE_METHOD(Night, "Equal depths keep one order from frame to frame, whichever nodes move") {
    test::Random random(1);
    const Mesh mesh({{test::card()}});
    const std::array materials{scene.add_material(glass(white, 0.3F)),
                               scene.add_material(glass(white, 0.4F))};
    std::vector<Node> nodes(12);
    for (Node& node : nodes) {
        node = scene.add(mesh, materials.at(random.below(2)));
        scene.set_tint(node, {random.vector(0.0F, 1.0F), 1.0F});
    }
    const glm::vec4 first = color_at(0, 0);
    for (int frame = 0; frame < 50; ++frame) {
        scene.set_position(nodes[random.below(nodes.size())], {random.between(-0.4F, 0.4F), 0, 0});
        camera.position.y = random.between(-0.4F, 0.4F);
        scene.update(0.01F);
        REQUIRE(color_at(0, 0) == first);
    }
}

TEST_CASE_METHOD(Night, "Neighbours in the sorted order share a draw, and keep their order in it") {
    const Mesh mesh({{test::card()}});
    const Material shared = scene.add_material(glass(white));
    for (const auto& [z, color] : {std::pair(3.0F, red), {1.0F, blue}, {2.0F, green}}) {
        scene.set_tint(scene.add(mesh, shared, {.position = {0, 0, z}}), color);
    }
    const bool instanced = caps().is_native(mingl::Feature::instancing);
    CHECK_NEAR(color_at(0, 0), blend_of({0.5F, 0.25F, 0.125F}), rounding);
    CHECK(renderer.stats().draw_calls == (instanced ? 1 : 3));
    add_card(glass(black), {.position = {0, 0, 2.5F}});
    CHECK_NEAR(color_at(0, 0), blend_of({0.5F, 0.125F, 0.0625F}), rounding);
    const std::size_t separate = instanced ? 3 : 4;
    CHECK(renderer.stats().draw_calls ==
          (caps().is_native(mingl::Feature::multi_draw) ? 1 : separate));
}

TEST_CASE_METHOD(Night,
                 "An additive surface adds its colour times its alpha, but not through a wall") {
    const auto glow = [](const glm::vec4& color) {
        return MaterialDesc{
            .color = color, .shading = Shading::unlit, .alpha_mode = AlphaMode::additive};
    };
    add_card(flat(blue));
    add_card(glow({1, 0, 0, 0.25F}), {.position = {0, 0, 1}});
    add_card(glow({1, 1, 0, 0.5F}), {.position = {0, 0, 2}});
    add_card(glow(white), {.position = {0, 0, -1}});
    view_options.transparency = GENERATE(Transparency::sorted, Transparency::order_independent);
    CHECK_NEAR(color_at(0, 0), blend_of({0.75F, 0.5F, 1}), rounding);
}

TEST_CASE_METHOD(
    Night, "A blended surface glows only where it is not clear, and dims what glows behind it") {
    const Mesh mesh({{test::card()}});
    const Material material = scene.add_material({.color = {0, 0, 0, 0.5F},
                                                  .color_map = right_half(0x0000FFFF),
                                                  .emissive = {1, 0, 0},
                                                  .alpha_mode = AlphaMode::blended,
                                                  .specular = 0.0F});
    scene.add(mesh, material);
    scene.add(mesh, material, {.position = {0, 0, 1}});
    CHECK(color_at(-0.5F, 0) == black);
    CHECK_NEAR(color_at(0.5F, 0), blend_of({0.75F, 0, 0}), rounding);
}

TEST_CASE_METHOD(
    Night, "A mesh that covers itself is drawn as it comes, by its nearest surface, or sorted") {
    // The bone turns it round, and so brings the green card to the front.
    Tile tile = two_layers();
    tile.influences.resize(tile.positions.size());
    const bool skinned = GENERATE(false, true);
    const Node node = skinned
                          ? scene.add(Model({.nodes = {{.name = "Bone"}, {.mesh = 0, .skin = 0}},
                                             .meshes = {{{tile}}},
                                             .skins = {{{0}}}}))
                          : add_card({}, {}, tile);
    const auto color_with = [&](SelfOverlap overlap) {
        MaterialDesc material = glass(white);
        material.double_sided = true;
        material.self_overlap = overlap;
        scene.set_material(node, scene.add_material(material));
        scene.update(0.0F);
        return color_at(0, 0);
    };
    CHECK_NEAR(color_with(SelfOverlap::unsorted), blend_of({0.25F, 0.5F, 0}), rounding);
    CHECK_NEAR(color_with(SelfOverlap::nearest), blend_of({0.5F, 0, 0}), rounding);
    CHECK_NEAR(color_with(SelfOverlap::sorted), blend_of({0.5F, 0.25F, 0}), rounding);
    scene.set_rotation(skinned ? scene.joint(node, "Bone") : node, about_y(180));
    CHECK_NEAR(color_with(SelfOverlap::nearest), blend_of({0, 0.5F, 0}), rounding);
    CHECK_NEAR(color_with(SelfOverlap::sorted), blend_of({0.25F, 0.5F, 0}), rounding);
}

TEST_CASE_METHOD(Night,
                 "A faded node shows its nearest surface by its opacity, whatever alpha it has") {
    Tile tile = two_layers();
    tile.colors.front().a = 0.0F;
    const Node node = add_card({.color = {1, 1, 1, 0.1F},
                                .color_map = {test::image_of({1, 1}, {0xFFFFFF40})},
                                .shading = Shading::unlit},
                               {}, tile);
    add_card(flat(blue), {.position = {0, 0, -2}});
    scene.set_opacity(node, 0.25F);
    CHECK_NEAR(color_at(0, 0), blend_of({0.25F, 0, 0.75F}), rounding);
    scene.set_opacity(node, 1.0F);
    CHECK(color_at(0, 0) == red);
}

TEST_CASE_METHOD(
    Night, "Without an order, crossing surfaces cover exactly, and the nearer counts for more") {
    add_card(glass(red), {.rotation = about_y(45), .scale = glm::vec3(3.0F)});
    add_card(glass(green), {.rotation = about_y(-45), .scale = glm::vec3(3.0F)});
    add_card(flat(blue), {.position = {0, 0, -5}, .scale = glm::vec3(3.0F)});
    add_card(flat(white), {.position = {0, 2.5F, 5}});
    const mingl::Image sorted = picture();
    view_options.transparency = Transparency::order_independent;
    if (!is_hdr()) {
        CHECK(count_differences(sorted, picture()) == 0);
        return;
    }
    const glm::vec4 left = color_at(-1.53F, -1);
    const glm::vec4 right = color_at(1.53F, -1);
    CHECK(left.b == Approx(blend_of(glm::vec3(0.25F)).b).margin(rounding));
    CHECK(left.r > left.g + 0.1F);
    CHECK_NEAR(right, glm::vec4(left.g, left.r, left.b, 1.0F), rounding);
    CHECK(color_at(0, 2) == white);
}

TEST_CASE_METHOD(Night, "A thousand additive sparks in two materials take two draws") {
    const Mesh spark({.tiles = {test::card()}, .billboard = Billboard::full});
    MaterialDesc glow{
        .color = {1, 0, 0, 0.25F}, .shading = Shading::unlit, .alpha_mode = AlphaMode::additive};
    const Material first = scene.add_material(glow);
    glow.color = {0, 1, 0, 0.25F};
    glow.double_sided = true;  // Materials that differ only in numbers could share a draw anyway.
    const std::array materials{first, scene.add_material(glow)};
    // They take turns in depth. The first two and the last two are in the middle of the picture.
    for (int index = 0; index < 1000; ++index) {
        const float x = index < 2 || index >= 998 ? 0.0F : 3.0F;
        scene.add(
            spark, materials.at(index % 2),
            {.position = {x, 0, 0.01F * static_cast<float>(index)}, .scale = glm::vec3(0.2F)});
    }
    const bool instanced = caps().is_native(mingl::Feature::instancing);
    CHECK_NEAR(color_at(0, 0), blend_of({0.5F, 0.5F, 0}), rounding);
    CHECK(renderer.stats().draw_calls == (instanced ? 2 : 1000));

    // A blended card among them dims only those behind it.
    add_card(glass(black), {.position = {0, 0, 5.005F}});
    CHECK_NEAR(color_at(0, 0), blend_of({0.375F, 0.375F, 0}), rounding);
    CHECK(renderer.stats().draw_calls == (instanced ? 5 : 1001));
}

TEST_CASE_METHOD(Night, "One layer looks the same sorted or not, in any viewport") {
    add_card({.color = {0.8F, 0.3F, 0.1F, 0.6F}, .alpha_mode = AlphaMode::blended},
             {.position = {1.02F, 2.03F, 0}});
    add_card(flat(blue), {.position = {2.02F, 1.03F, 1}});
    add_card(flat(green), {.position = {0.02F, 1.03F, -1}});
    for (const mingl::Rect& area :
         {mingl::Rect{{40, 10}, {50, 70}}, mingl::Rect{{0, 0}, {128, 128}},
          mingl::Rect{{-8, 60}, {90, 90}}}) {
        view_options = {.viewport = area};
        const mingl::Image sorted = picture();
        view_options.transparency = Transparency::order_independent;
        CHECK(count_differences(sorted, picture(), 2) == 0);
    }
}

TEST_CASE_METHOD(Studio,
                 "A billboard faces any camera at its own size, and an upright one only turns") {
    const Billboard billboard = GENERATE(Billboard::full, Billboard::upright);
    MaterialDesc material = flat(red);
    material.color_map = right_half();
    material.alpha_mode = AlphaMode::cutout;
    scene.add(Mesh({.tiles = {test::card()}, .billboard = billboard}), scene.add_material(material),
              {.rotation = about_y(70), .scale = {2, 3, 1}});
    // From 60 degrees above, what stands upright looks half as high.
    for (const auto& [eye, height] :
         {std::pair(glm::vec3(-20, 0, 0), 1.0F), {glm::vec3(6, std::sqrt(300.0F), -8), 0.5F}}) {
        camera.position = eye;
        camera.look_at(glm::vec3(0.0F));
        const mingl::Image seen = picture();
        CHECK(test::compare(seen, seen).covered ==
              Approx(32 * 96 * (billboard == Billboard::full ? 1.0F : height)));
        CHECK(color_at(1, 0) == red);
    }
}

TEST_CASE_METHOD(Night, "What is blended is on its own side of a large blended plane") {
    camera.projection = GENERATE(Projection::perspective, Projection::orthographic);
    camera.position = {0, 6, 12};
    camera.rotation = glm::quatLookAt(glm::normalize(-camera.position), glm::vec3(0, 1, 0));
    const float center = GENERATE(-20.0F, 8.0F);  // Beyond the puffs, and before them.
    CAPTURE(camera.projection, center);
    const Mesh water =
        GENERATE(true, false) ? plane_mesh(glm::vec2(1.0F)) : box_mesh(glm::vec3(1.0F));
    scene.add(water, scene.add_material(glass(blue, 1.0F)),
              {.position = {0, 0, center}, .scale = {100, 0.05F, 100}});
    const glm::vec3 above(-2, 1.5F, 0);
    const glm::vec3 below(2, -1.5F, 0);
    add_card(glass(red, 1.0F), {above});
    add_card(glass(green, 1.0F), {below});
    CHECK_NEAR(color_of(above), red, rounding);
    CHECK_NEAR(color_of(below), blue, rounding);
}
