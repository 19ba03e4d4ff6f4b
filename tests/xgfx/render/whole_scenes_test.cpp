#include "support/random_geometry.hpp"
#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

// A triangle without area gives the tile bounds that no camera can cull, with the same centre.
Tile endless(Tile tile) {
    const auto first = static_cast<std::uint32_t>(tile.positions.size());
    tile.positions.insert(tile.positions.end(), {glm::vec3(-64.0F), glm::vec3(64.0F)});
    tile.normals.resize(tile.normals.empty() ? 0 : first + 2);
    tile.uv0.resize(first + 2);
    tile.indices.insert(tile.indices.end(), {first, first, first + 1});
    return tile;
}

std::vector<MaterialDesc> all_kinds() {
    return {
        {.roughness = 0.4F},
        {.color_map = right_half(), .alpha_mode = AlphaMode::cutout, .double_sided = true},
        {.shading = Shading::toon, .outline = {0.15F}},
        {.color = {1, 1, 1, 0.6F}, .emissive = {0.2F, 0, 0}, .alpha_mode = AlphaMode::blended},
        {.color = {1, 1, 1, 0.3F}, .shading = Shading::unlit, .alpha_mode = AlphaMode::additive}};
}

// With `one_by_one`, no two nodes share a material and none can be culled.
Scene random_scene(std::uint64_t seed, bool one_by_one) {
    test::Random random(seed);
    const auto finish = [one_by_one](const Tile& tile) {
        return one_by_one ? endless(tile) : tile;
    };
    const std::array meshes{Mesh({{finish(test::box_tile())}}),
                            Mesh({.tiles = {finish(test::card())}, .billboard = Billboard::full})};
    ModelDesc desc = test::puppet();
    desc.nodes[3].visible = false;
    Tile& body = desc.meshes[0].tiles[0] = finish(test::box_tile());
    body.influences.resize(body.positions.size());
    const Model puppet(desc);

    Scene scene;
    const std::vector<MaterialDesc> kinds = all_kinds();
    std::vector<Material> shared(kinds.size());
    std::ranges::transform(kinds, shared.begin(),
                           [&](const auto& kind) { return scene.add_material(kind); });
    // Shadows are fitted to the scene's bounds, so both scenes get the same.
    scene.add(Mesh({{endless({})}}), shared[0], {.scale = glm::vec3(8.0F)});
    for (int index = 0; index < 150; ++index) {
        const xcore::Transform shape = test::random_transform(random);
        const Placement placement{random.vector(-9.0F, 9.0F), shape.rotation, shape.scale};
        const std::size_t form = random.below(3);
        const std::size_t kind = random.below(form == 2 ? 3 : kinds.size());
        const Node node = form == 2 ? scene.add(puppet, placement)
                                    : scene.add(meshes.at(form), shared[0], placement);
        if (form == 2) {
            scene.animux(node).play("Reach", {.time = random.between(0.0F, 0.5F)});
        }
        scene.set_material(node, one_by_one ? scene.add_material(kinds[kind]) : shared[kind]);
        scene.set_tint(node, {random.vector(0.3F, 1.0F), 1.0F});
    }
    scene.add_light({.kind = LightKind::directional, .color = {0.3F, 0.2F, 0}});
    scene.update(0.0F);
    return scene;
}

// One of everything that a frame can have.
struct Funfair : Studio {
    Funfair() {
        scene.set_environment({.sky = Sky(), .fog = Fog(), .tone_curve = true});
        scene.set_lightmap(map);
        for (const MaterialDesc& kind : all_kinds()) {
            scene.add(sphere_mesh(), scene.add_material(kind),
                      {{0, 0, 3}, xcore::no_rotation, glm::vec3(1.0F), all});
        }
        for (const SelfOverlap overlap : {SelfOverlap::nearest, SelfOverlap::sorted}) {
            add_card({.alpha_mode = AlphaMode::blended, .self_overlap = overlap}, {.parent = all});
        }
        scene.add(ribbon, showing, {.parent = all});
        scene.add_light({}, {.position = {1, 1, 1}, .parent = all});
        scene.animux(hero).play("Reach", {.speed = 0.01F});
        scene.set_ghost(hero, red);
        scene.set_hidden_in_fog(hero, true);
        camera = {.position = {0, 0, 10}};
    }

    void frame() {
        const float sway = ++frames % 2 == 0 ? 1.0F : -1.0F;
        map->set_position(eyes, {sway, 0});
        scene.set_dynamic_mesh(ribbon, box);
        scene.set_pixels(image, {.size = {1, 1}}, texel.pixels());
        scene.update(0.01F);
        fader.update(scene, camera, hero, 0.001F);
        renderer.draw(scene, camera,
                      {.target = target, .transparency = Transparency::order_independent});
        renderer.draw(scene, camera);
        renderer.draw(scene, camera, {.viewport = mingl::Rect{.size = {32, 32}}});
    }

    Tile box = test::box_tile();
    mingl::Image texel = test::image_of({1, 1}, {0xFF0000FF});
    std::shared_ptr<Lightmap> map = std::make_shared<Lightmap>(
        LightmapOptions{.size = {16, 16}, .origin = {-8, -8}, .fog_of_war = true});
    MapViewerHandle eyes = map->add_viewer({.radius = 5.0F});
    Node all = scene.add_empty();
    Node hero = scene.add(Model(test::puppet()), {.position = {0, -2.5F, 0}, .parent = all});
    DynamicMesh ribbon = scene.add_dynamic_mesh();
    // Linear, since a driver without sRGB textures has each change converted.
    DynamicImage image =
        scene.add_dynamic_image(test::image_of({2, 2}, {0, 0, 0, 0}, mingl::PixelFormat::rgba8));
    ViewTarget target = scene.add_view_target({.size = {32, 32}});
    Material showing = scene.add_material({.color_map = {.dynamic_image = image},
                                           .emissive = glm::vec3(1.0F),
                                           .emissive_map = {.view_target = target}});
    OccluderFader fader;
    int frames = 0;
};

}  // namespace

TEST_CASE_METHOD(Studio, "In random scenes, culling and instancing change no pixel") {
    const std::uint64_t seed = GENERATE(1, 2);
    const Scene batched = random_scene(seed, false);
    const Scene one_by_one = random_scene(seed, true);
    test::Random random(seed);
    renderer.set_options({.shadow_map_size = 256});
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        camera = {.position = random.rotation() * glm::vec3(0, 0, 11),
                  .projection = projection,
                  .far_plane = 15.0F};
        camera.look_at(random.vector(-2.0F, 2.0F));
        const mingl::Image expected = picture_of(one_by_one);
        CHECK(renderer.stats().objects_drawn == 151);
        CHECK(count_differences(expected, picture_of(batched)) == 0);
        CHECK((renderer.stats().objects_drawn > 15 && renderer.stats().objects_drawn < 120));
    }
}

TEST_CASE_METHOD(Funfair, "A steady frame with every feature allocates nothing") {
    for (int warming = 0; warming < 4; ++warming) {
        frame();
    }
    const std::size_t objects = window.device().stats().objects;
    CHECK(test::count_allocations([&] { frame(); }) == 0);
    CHECK(window.device().stats().objects == objects);
}

TEST_CASE_METHOD(Studio, "Each kind of asset takes its GPU objects with it when it goes") {
    const auto add_mesh = [](Scene& shown, const MaterialDesc& material) {
        shown.add(box_mesh(), shown.add_material(material));
    };
    const auto image = [] { return test::image_of({1, 1}, {0xFFFFFFFF}); };
    const std::vector<std::function<void(Scene&)>> kinds{
        [&](Scene& shown) { shown.add(Model(test::puppet())); },
        [&](Scene& shown) {
            shown.add(shown.add_dynamic_mesh(test::card()), shown.add_material({}));
        },
        [&](Scene& shown) {
            add_mesh(
                shown,
                {.color_map = {image()}, .alpha_mode = AlphaMode::cutout, .normal_map = {image()}});
        },
        [&](Scene& shown) {
            add_mesh(shown, {.color_map = {.dynamic_image = shown.add_dynamic_image(image())}});
        },
        [&](Scene& shown) {
            add_mesh(shown, {.color_map = {.view_target = shown.add_view_target({{8, 8}})}});
        },
        [&](Scene& shown) {
            add_mesh(shown, {});
            shown.set_lightmap(std::make_shared<Lightmap>());
        }};
    for (const auto& fill : kinds) {
        const auto objects_with_and_without = [&] {
            fill(scene);
            renderer.draw(scene, camera);
            const std::size_t with = window.device().stats().objects;
            scene = Scene();
            renderer.draw(scene, camera);
            return std::pair(with, window.device().stats().objects);
        };
        // Programs and the shadow map stay with the renderer.
        const auto first = objects_with_and_without();
        CHECK(first.second < first.first);
        CHECK(objects_with_and_without() == first);
    }
}
