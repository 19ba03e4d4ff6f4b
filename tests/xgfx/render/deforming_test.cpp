#include <xgfx/import.hpp>

#include "xgfx/render/studio.hpp"

using namespace xgfx;
using test::Studio;

namespace {

// A strip of boxes along a chain of bones, which curls up and swells. Each box is on one bone.
Model worm(int bones) {
    const float length = 6.0F / static_cast<float>(bones);
    ModelDesc desc{.skins = {{}}, .clips = {{"Curl"}}};
    Tile tile{.morph_targets = {{}, {}}};
    const Tile box = test::box_tile({length, 0.5F, 0.5F});
    for (int bone = 0; bone < bones; ++bone) {
        const glm::vec3 place(length * static_cast<float>(bone + 1), 0, 0);
        desc.nodes.push_back({.parent = bone - 1, .transform = {.position = {length, 0, 0}}});
        desc.skins[0].push_back({static_cast<std::size_t>(bone),
                                 xcore::to_affine(xcore::Transform{.position = -place})});
        const glm::quat bend =
            glm::angleAxis(4.0F / static_cast<float>(bones), glm::vec3(0, 0.6F, 0.8F));
        desc.clips[0].channels.push_back(
            {static_cast<std::size_t>(bone),
             xanim::Property::rotation,
             {{0.0F, {0, 0, 0, 1}}, {1.0F, {bend.x, bend.y, bend.z, bend.w}}}});
        for (const std::uint32_t index : box.indices) {
            const glm::vec3 corner = box.positions[index];
            tile.positions.push_back(corner + place);
            tile.morph_targets[1].positions.emplace_back(0.0F, corner.y, 0.0F);
            tile.influences.push_back({{static_cast<std::uint16_t>(bone)}});
        }
    }
    desc.meshes = {{{tile}}};
    desc.nodes.push_back({.mesh = 0, .skin = 0});
    desc.clips[0].channels.push_back({desc.nodes.size() - 1,
                                      xanim::Property::morph_weight,
                                      {{0.0F, glm::vec4(0.0F)}, {1.0F, glm::vec4(2.0F)}},
                                      {},
                                      1});
    return Model(desc);
}

// The renderer's silhouette of a posed model against that of the CPU's triangles.
test::Comparison compare_with_cpu(Studio& studio, const Model& model, std::size_t clip) {
    const Node instance = studio.scene.add(model);
    studio.scene.animux(instance).play(model.clips()[clip],
                                       {.time = 0.43F * model.clips()[clip].duration()});
    studio.scene.update(0.0F);
    studio.scene.set_material(instance, studio.scene.add_material({.double_sided = true}));
    const std::vector<Triangle> triangles = studio.scene.triangles(instance);
    studio.camera = Camera::framing(test::box_round(triangles));
    const test::Comparison result =
        test::compare(studio.picture(), studio.picture_of(test::frozen(triangles, true)));
    studio.scene.remove(instance);
    return result;
}

}  // namespace

TEST_CASE_METHOD(Studio,
                 "Drawn skinning and morphing agree with the CPU's, in shape and in light, for any "
                 "number of bones") {
    const Model model = worm(GENERATE(3, 700));
    const Node group = scene.add_empty();
    for (int index = 0; index < 3; ++index) {
        const float mirror = index == 1 ? -1.0F : 1.0F;
        const Node instance =
            scene.add(model, {.position = {-3, 2.2F * static_cast<float>(index) - 3.5F, 0},
                              .scale = {1, 1, mirror},
                              .parent = group});
        scene.animux(instance).play("Curl", {.time = 0.3F * static_cast<float>(index)});
    }
    scene.update(0.05F);
    const test::Comparison result =
        test::compare(picture(), picture_of(test::frozen(scene.triangles(group))));
    CHECK(result.covered > 2000);
    CHECK(result.overlap > 0.998);
    CHECK(result.mean_error < 0.5);
}

TEST_CASE_METHOD(Studio, "A skeleton that is mirrored within its model shows its outside") {
    ModelDesc desc = test::puppet();
    desc.nodes[0].transform.scale.x = -1.0F;
    scene.add(Model(desc));
    scene.add(Mesh({{test::card()}}), scene.add_material({.color = {1, 0, 0, 1}}),
              {.position = {0, 1, 0}});
    scene.add(box_mesh(), scene.add_material({}), {.position = {3, 0, 0}});
    CHECK(color_at(0, 1) == color_at(3, 0));
}

TEST_CASE_METHOD(Studio,
                 "Our character, with its shared weights, is drawn where the CPU skins it") {
    const Model character = import_model("character.glb");
    for (std::size_t clip = 0; clip < character.clips().size(); ++clip) {
        const test::Comparison result = compare_with_cpu(*this, character, clip);
        CHECK(result.covered > 1500);
        CHECK(result.overlap > 0.998);
    }
}

TEST_CASE_METHOD(Studio, "Artists' models are drawn where the CPU skins and morphs them",
                 "[assets]") {
    const std::string name =
        GENERATE("Knight.glb", "robot.glb", "Fox.glb", "kenney_character.fbx", "serpent_270.glb",
                 "sparse_morph.glb", "MorphStressTest.gltf", "Animation_SkinType_01.gltf");
    CAPTURE(name);
    const test::Comparison result =
        compare_with_cpu(*this, import_model(test::assets() / "models" / name), 0);
    CHECK(result.covered > 100);
    CHECK(result.overlap > 0.995);
}

TEST_CASE_METHOD(Studio, "A skin is one draw, but for gl2, which splits it to fit its uniforms") {
    scene.add(worm(700), {.position = {-3, 0, 0}});
    renderer.draw(scene, camera);
    const mingl::Caps& caps = window.device().caps();
    CHECK(renderer.stats().triangles == 700 * 12);
    if (caps.tier == mingl::Tier::gl2) {
        CHECK(3 * 700 / renderer.stats().draw_calls <
              static_cast<std::size_t>(caps.max_vertex_uniforms));
        CHECK(renderer.stats().draw_calls > 1);
        CHECK(renderer.stats().draw_calls < 25);
    } else {
        CHECK(renderer.stats().draw_calls == 1);
    }
}
