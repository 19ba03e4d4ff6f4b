#include "render/plan/range_allocator.hpp"
#include "xgfx/render/studio.hpp"

using namespace xgfx;

namespace {

/// Ten by ten places, 0.7 m apart.
glm::vec3 place_of(int index) {
    return glm::vec3(glm::ivec3(index % 10, index / 10, 0)) * 0.7F - glm::vec3(3.15F, 3.15F, 0.0F);
}

glm::vec3 color_for(int index) {
    return glm::vec3(glm::ivec3(index % 10, index / 10, index % 3)) / 10.0F;
}

struct Shelf : test::Studio {
    [[nodiscard]] bool merges() { return caps().is_native(mingl::Feature::instancing); }

    Material unlit(int index) {
        return scene.add_material({.color = {color_for(index), 1.0F}, .shading = Shading::unlit});
    }

    void check_colors(int count) {
        const mingl::Image shown = picture();
        for (int index = 0; index < count; ++index) {
            const glm::vec2 pixel = 64.0F + glm::vec2(16, -16) * glm::vec2(place_of(index));
            CHECK_NEAR(shown.pixel(pixel), test::encoded(color_for(index)), 0.02F);
        }
    }

    Mesh cube = box_mesh(glm::vec3(0.5F));
};

}  // namespace

TEST_CASE_METHOD(Shelf,
                 "Materials that differ only in numbers are one draw, and each shows its own") {
    // Unused ones push the others onto later lines of the table.
    for (int index = 0; index < 100; ++index) {
        scene.add_material({});
        scene.add_material({});
        scene.add(cube, unlit(index), {.position = place_of(index)});
    }
    check_colors(100);
    CHECK(renderer.stats().draw_calls == (merges() ? 1 : 100));
    renderer.draw(scene, camera);
    CHECK(test::count_allocations([&] { renderer.draw(scene, camera); }) == 0);
}

TEST_CASE_METHOD(Shelf, "Metal and matt materials share a draw") {
    for (int index = 0; index < 20; ++index) {
        const float share = static_cast<float>(index) / 19.0F;
        scene.add(cube, scene.add_material({.metallic = share, .roughness = 1.0F - share}),
                  {.position = place_of(index)});
    }
    renderer.draw(scene, camera);
    CHECK(renderer.stats().draw_calls == (merges() ? 1 : 20));
}

TEST_CASE_METHOD(Shelf, "Different meshes are one draw where the driver has multi-draw") {
    for (int index = 0; index < 100; ++index) {
        scene.add(box_mesh(glm::vec3(0.4F + 0.001F * static_cast<float>(index))), unlit(index),
                  {.position = place_of(index)});
    }
    check_colors(100);
    const std::size_t expected = caps().is_native(mingl::Feature::multi_draw) ? 1 : 100;
    CHECK(renderer.stats().draw_calls == expected);
    CHECK(renderer.stats().triangles == 1200);
    CHECK((renderer.stats().shadow_draw_calls == expected || !merges()));
    renderer.draw(scene, camera);
    CHECK(test::count_allocations([&] { renderer.draw(scene, camera); }) == 0);
}

TEST_CASE_METHOD(Shelf, "Opaque casters are one draw whatever their textures", "[gl3]") {
    for (std::uint32_t index = 0; index < 30; ++index) {
        const Material material =
            scene.add_material({.color_map = {test::image_of({1, 1}, {index << 8U | 255U})},
                                .shading = Shading::unlit,
                                .double_sided = index % 2 == 0});
        scene.add(cube, material, {.position = place_of(static_cast<int>(index))});
    }
    renderer.draw(scene, camera);
    CHECK(renderer.stats().draw_calls == 30);
    CHECK(renderer.stats().shadow_draw_calls == (merges() ? 1 : 30));
}

TEST_CASE_METHOD(Shelf, "A fading cut-out casts its whole shadow beside one that does not fade",
                 "[gl3]") {
    edit_environment([](Environment& environment) { environment.sun.direction = {0, -1, -1}; });
    add_card({}, {.scale = glm::vec3(4.0F)});
    const Material leaves = scene.add_material({.alpha_mode = AlphaMode::cutout});
    scene.add(cube, leaves, {.position = {-2, 2, 2}});
    const Node fading = scene.add(cube, leaves, {.position = {2, 2, 2}});
    const glm::vec4 shade = color_at(2, 0);
    REQUIRE(shade.r < color_at(0, 0).r - 0.1F);

    scene.set_opacity(fading, 0.25F);
    CHECK(color_at(2, 0) == shade);
}

TEST_CASE_METHOD(Shelf, "A hidden tile of glass does not make a view sort", "[gl3]") {
    view_options.transparency = Transparency::order_independent;
    add_card({.color = {1, 0, 0, 0.5F}, .alpha_mode = AlphaMode::blended});
    add_card({.color = {0, 0, 1, 0.5F}, .alpha_mode = AlphaMode::blended}, {.position = {0, 0, 1}});
    const glm::vec4 weighted = color_at(0, 0);

    const Mesh pair({{test::card(), test::card()}});
    const Node lantern = scene.add(pair, unlit(0), {.position = {3, 0, 0}});
    scene.set_tile_material(lantern, 1, scene.add_material({.transmission = 1.0F}));
    scene.set_tile_visible(lantern, 1, false);
    CHECK(color_at(0, 0) == weighted);
}

TEST_CASE_METHOD(Shelf, "A material that is set again shows at once, whatever has changed") {
    std::vector<Material> materials;
    for (int index = 0; index < 100; ++index) {
        scene.add(cube, materials.emplace_back(unlit(index)), {.position = place_of(index)});
    }
    check_colors(100);
    // Two of them scroll in step, as water might.
    const mingl::Image stripes = test::image_of({2, 1}, {0xFF0000FF, 0x00FF00FF});
    for (int frame = 0; frame < 6; ++frame) {
        MaterialDesc desc{
            .color_map = {stripes, {mingl::Filter::nearest, mingl::Filter::nearest, false}},
            .shading = Shading::unlit};
        desc.color_map.uv_transform = {glm::vec3(0.0F),
                                       glm::vec3(0.0F),
                                       {0.25F + 0.5F * static_cast<float>(frame), 0.5F, 1.0F}};
        scene.set_material_desc(materials[98], desc);
        scene.set_material_desc(materials[99], desc);
        scene.set_material_desc(materials[97],
                                {.color = {0, 0, frame % 2, 1}, .shading = Shading::unlit});
        CHECK_NEAR(color_of(place_of(98)), glm::vec4(1 - frame % 2, frame % 2, 0, 1), 0.02F);
        CHECK_NEAR(color_of(place_of(97)), glm::vec4(0, 0, frame % 2, 1), 0.02F);
    }
    check_colors(97);
}

TEST_CASE_METHOD(Shelf,
                 "Of two cards at one depth the newer shows, even after the older has moved") {
    const Mesh card({{test::card()}});
    const Node older = scene.add(card, unlit(9));
    scene.add(card, unlit(90));
    CHECK_NEAR(color_at(0, 0), test::encoded(color_for(90)), 0.02F);
    scene.set_position(older, {0.25F, 0, 0});
    CHECK_NEAR(color_at(0, 0), test::encoded(color_for(90)), 0.02F);
}

TEST_CASE_METHOD(Shelf, "Meshes keep their shape while others come and go round them", "[gl3]") {
    const auto add_heavy = [&](int count) {
        const Node group = scene.add_empty();
        for (int index = 0; index < count; ++index) {
            Tile tile = test::box_tile(glm::vec3(0.1F));
            tile.positions.resize(20'000 + 1000 * index);
            tile.normals.resize(tile.positions.size(), glm::vec3(0, 1, 0));
            tile.uv0.resize(tile.positions.size());
            scene.add(Mesh({.tiles = {tile}, .generate_lods = false}), unlit(0),
                      {.position = {3.8F, 3.8F, 0}, .parent = group});
        }
        return group;
    };
    int shown = 0;
    for (const int heavy : {1, 6, 2}) {
        const Node group = add_heavy(heavy);
        scene.add(box_mesh(glm::vec3(0.5F)), unlit(shown), {.position = place_of(shown)});
        check_colors(++shown);
        scene.remove(group);
        const std::uint64_t before = window.device().stats().uploaded_bytes;
        check_colors(shown);
        CHECK(renderer.stats().triangles == 12U * shown);
        CHECK(window.device().stats().uploaded_bytes - before < 100'000);
    }
}

TEST_CASE("Ranges never overlap, and gaps are joined and used again") {
    detail::RangeAllocator allocator;
    test::Random random(5);
    std::map<std::size_t, std::size_t> taken;
    for (int step = 0; step < 5000; ++step) {
        if (taken.size() < 100) {
            const std::size_t size = 1 + random.below(50);
            REQUIRE(taken.emplace(allocator.allocate(size), size).second);
            continue;
        }
        const auto gone = std::next(taken.begin(), static_cast<int>(random.below(taken.size())));
        allocator.release(gone->first, gone->second);
        taken.erase(gone);
    }
    CHECK(allocator.end() < 2 * allocator.used());
    std::size_t end = 0;
    for (const auto& [start, size] : taken) {
        CHECK(std::exchange(end, start + size) <= start);
        allocator.release(start, size);
    }
    CHECK((allocator.end() == 0 && allocator.used() == 0));
}
