#include "xgfx/render/studio.hpp"

using namespace xgfx;

namespace {

// A ball whose vertices are each shared between four bones, of which the last has the number
// `bones` - 1. The clip bends it, and may swell it by a morph target.
Model jelly(std::uint16_t bones, bool morphs = false) {
    ModelDesc desc{.skins = {{}}, .clips = {{"Bend"}}};
    for (std::size_t bone = 0; bone < bones; ++bone) {
        const auto turn = static_cast<float>(bone % 5);
        const glm::quat bend = glm::angleAxis(0.3F * turn, glm::vec3(0, 0.6F, 0.8F));
        desc.nodes.push_back({.transform = {.position = {0.3F * turn - 0.5F, 0, 0},
                                            .scale = {1.0F + 0.1F * turn, 1, 1}}});
        desc.skins[0].push_back({bone});
        desc.clips[0].channels.push_back(
            {bone,
             xanim::Property::rotation,
             {{0.0F, {0, 0, 0, 1}}, {1.0F, {bend.x, bend.y, bend.z, bend.w}}}});
    }
    Tile tile = sphere_mesh({.radius = 1.5F}).tiles().front();
    for (const glm::vec3& position : tile.positions) {
        const glm::vec4 weights = glm::vec4(position, -position.y) + 1.6F;
        tile.influences.push_back({{0, 1, 2, static_cast<std::uint16_t>(bones - 1)},
                                   weights / glm::dot(weights, glm::vec4(1.0F))});
        tile.colors.emplace_back(0.8F + 0.1F * position, 1.0F);
    }
    if (morphs) {
        tile.morph_targets = {{.positions = tile.normals}};
        desc.clips[0].channels.push_back({bones,
                                          xanim::Property::morph_weight,
                                          {{0.0F, glm::vec4(0.0F)}, {1.0F, glm::vec4(0.5F)}}});
    }
    desc.meshes = {{{tile}}};
    desc.nodes.push_back({.mesh = 0, .skin = 0});
    return Model(desc);
}

struct OldCard : test::Studio {
    explicit OldCard(mingl::Feature hidden)
        : Studio(mingl::Window({.size = {128, 128},
                                .headless = true,
                                .device = {.tier = mingl::Tier::fixed,
                                           .hidden = {hidden},
                                           .max_vertex_uniforms = 256,
                                           .api = mingl::Api::gl}})) {
        renderer.set_options({.shadow_map_size = 128});
        camera = {.position = {1, 2, 7}};
        camera.look_at({0, 0, 0});
    }

    [[nodiscard]] std::uint64_t bytes_sent_for(const Scene& shown) {
        const std::uint64_t before = window.device().stats().uploaded_bytes;
        renderer.draw(shown, camera);
        return window.device().stats().uploaded_bytes - before;
    }
};

/// One scene, drawn by a device that may use vertex programs and by one that has none.
struct TwoCards {
    Node add(const Model& model, const MaterialDesc& material, const Placement& placement = {}) {
        const Node node = scene.add(model, placement);
        scene.set_material(node, scene.add_material(material));
        scene.animux(node).play("Bend", {.time = 0.7F});
        return node;
    }

    void check_same_picture() {
        scene.update(0.0F);
        const test::Comparison result =
            test::compare(with_programs.picture_of(scene), without.picture_of(scene));
        CHECK(result.covered > 1500);
        CHECK(result.overlap > 0.999);
        CHECK(result.mean_error < 0.1);
    }

    /// The CPU sends the vertices that it has skinned, and a vertex program needs none sent.
    [[nodiscard]] bool skins_on_gpu() {
        return with_programs.bytes_sent_for(scene) < without.bytes_sent_for(scene);
    }

    OldCard with_programs{mingl::Feature::shaders};
    OldCard without{mingl::Feature::vertex_assembly};
    Scene& scene = without.scene;
    bool has_programs = std::ranges::count(without.caps().extensions, "GL_ARB_vertex_program") > 0;
};

}  // namespace

TEST_CASE_METHOD(TwoCards, "A vertex program skins, lights and fogs as the CPU and OpenGL do") {
    const mingl::Image holes =
        test::image_of({2, 2}, {0xFF8040FF, 0x00000000, 0x40FF80FF, 0x8040FFFF});
    const TextureSlot map{.image = holes,
                          .uv_transform = glm::mat3({3, 0, 0}, {0, 2, 0}, {0.1F, 0, 1})};
    const std::array<MaterialDesc, 4> materials{{{.color = {1, 0.6F, 0.3F, 1}, .roughness = 0.5F},
                                                 {.color_map = map,
                                                  .alpha_mode = AlphaMode::cutout,
                                                  .double_sided = true,
                                                  .roughness = 0.5F},
                                                 {.color = {0.3F, 0.6F, 1, 0.5F},
                                                  .emissive = {0.2F, 0, 0},
                                                  .alpha_mode = AlphaMode::blended},
                                                 {.color_map = map, .shading = Shading::unlit}}};
    const MaterialDesc& material = materials.at(GENERATE(0, 1, 2, 3));
    add(jelly(4), material, {.position = {-1.5F, 0, 0}, .scale = {0.7F, 1.2F, 1}});
    add(jelly(66), material, {.position = {1.5F, 0, -1}, .scale = {-1, 1, 1}});
    check_same_picture();
    CHECK(skins_on_gpu() == has_programs);

    scene.set_environment({.sun = {.direction = {1, -0.3F, -0.4F}, .intensity = 0.5F},
                           .background = glm::vec4(0.0F),
                           .fog = Fog{{0.2F, 0.3F, 0.4F}, 5.0F, 12.0F}});
    scene.add_light({.color = {1, 0.2F, 0}, .intensity = 3.0F}, {.position = {0, -2, 2}});
    for (const float x : {-1.5F, 1.0F, 2.0F}) {
        scene.add_light({.kind = LightKind::spot,
                         .color = {0, 0.4F, 1},
                         .intensity = 4.0F,
                         .inner_angle = 0.2F,
                         .outer_angle = 0.3F},
                        {.position = {x, 0.5F, 4}});
    }
    check_same_picture();
    CHECK(test::count_allocations(
              [&] { with_programs.renderer.draw(scene, with_programs.camera); }) == 0);
}

TEST_CASE_METHOD(TwoCards,
                 "A vertex program skins what the CPU has morphed, under a CPU's outline") {
    add(jelly(4, true), {.outline = {.width = 0.1F}});
    check_same_picture();
}

TEST_CASE_METHOD(TwoCards, "The CPU skins a mesh with more bones than a vertex program holds") {
    add(jelly(67), {});
    check_same_picture();
    CHECK_FALSE(skins_on_gpu());
}
