#include "xgfx/render/studio.hpp"

#include <xgfx/terrain.hpp>

using namespace xgfx;

namespace {

struct Wings : test::Studio {
    Wings() { renderer.set_options({.shadow_map_size = 64, .lamp_atlas_size = 128}); }

    [[nodiscard]] std::uint64_t programs() {
        const mingl::DeviceStats stats = window.device().stats();
        return stats.compiled_programs + stats.cached_programs;
    }

    /// Returns how many steps it took.
    template <typename Step>
    int finish(const Step& step) {
        int steps = 0;
        for (float done = 0.0F; done < 1.0F; ++steps) {
            const float before = std::exchange(done, step());
            REQUIRE((done >= before && done <= 1.0F && steps < 100));
        }
        return steps;
    }
    int prepare_scene() {
        return finish([&] { return renderer.prepare(scene, camera, view_options); });
    }

    [[nodiscard]] std::uint64_t programs_for_a_frame() {
        const std::uint64_t before = programs();
        scene.update(0.02F);
        renderer.draw(scene, camera, view_options);
        return programs() - before;
    }
};

mingl::Image grey(int side) {
    return {glm::ivec2(side), mingl::PixelFormat::srgba8,
            xcore::Bytes(std::size_t{4} * side * side, std::byte{200})};
}

}  // namespace

TEST_CASE_METHOD(Wings, "The first lamp, fog or fade in a running scene compiles nothing") {
    const Node wall = add_card({});
    const Node pane = add_card({.color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::blended},
                               {.position = {2.5F, 0, 0}});
    const glm::vec4 before = color_at(0, 0);

    scene.add_light({.intensity = 0.4F, .shadows = true}, {.position = {0, 0, 1}});
    CHECK(programs_for_a_frame() == 0);
    CHECK(color_at(0, 0).r > before.r + 0.03F);
    edit_environment([](Environment& environment) { environment.fog = Fog(); });
    CHECK(programs_for_a_frame() == 0);
    scene.set_opacity(wall, 0.5F);
    scene.set_opacity(pane, 0.5F);
    CHECK(programs_for_a_frame() == 0);
}

TEST_CASE_METHOD(
    Wings, "After a scene is prepared, what comes into view needs no program and no large upload") {
    light({0, 0, -1}, 1.0F);
    scene.set_effects({.motion_blur = MotionBlur()});
    const Node far = add_card({.color_map = {grey(256)}}, {.position = {500, 0, 0}});
    const Node hidden = scene.add(Model(test::puppet()));
    scene.set_visible(hidden, false);
    const Node sparks = scene.add_emitter({.rate = 0.0F});
    scene.update(0.0F);

    const mingl::Pass clearing(window.device(), {.clear_color = glm::vec4(0, 0, 1, 1)});
    CHECK((prepare_scene() > 3 || !has_shaders()));
    CHECK(window.device().read_pixels().pixel({10, 100}) == glm::vec4(0, 0, 1, 1));
    CHECK(renderer.prepare(scene, camera) == 1.0F);

    const std::uint64_t uploaded = window.device().stats().uploaded_bytes;
    scene.set_position(far, {2, 0, 0});
    scene.set_visible(hidden, true);
    scene.burst(sparks, 5);
    CHECK(programs_for_a_frame() == 0);
    CHECK(window.device().stats().uploaded_bytes - uploaded < 256 * 256 * 4);
    CHECK(renderer.stats().objects_drawn == 5);

    scene.animux(hidden).play("Reach");
    scene.set_ghost(hidden, glm::vec4(1.0F));
    scene.set_opacity(far, 0.5F);
    scene.add_light({.shadows = true}, {.position = {0, 0, 2}});
    CHECK(programs_for_a_frame() == 0);
    CHECK(programs_for_a_frame() == 0);
}

TEST_CASE_METHOD(Wings,
                 "A model can be prepared before it is added, and the scene stays as it was") {
    const Model puppet(test::puppet());
    finish([&] { return renderer.prepare(puppet, scene, camera); });
    CHECK(scene.bounds().empty());
    renderer.draw(scene, camera);
    CHECK(renderer.stats().objects_drawn == 0);
    scene.add(puppet);
    CHECK(programs_for_a_frame() == 0);
    CHECK(renderer.stats().objects_drawn == 3);
}

TEST_CASE_METHOD(Wings, "Large uploads are spread over steps") {
    light({0, 0, -1}, 1.0F);
    const int side = std::min(caps().max_texture_size, 1024);
    const std::uint64_t count = (std::uint64_t{20} << 20U) / (std::uint64_t{4} * side * side);
    for (std::uint64_t index = 0; index < count; ++index) {
        add_card({.color_map = {grey(side)}, .shading = Shading::unlit});
    }
    std::uint64_t most = 0;
    finish([&] {
        const std::uint64_t before = window.device().stats().uploaded_bytes;
        const float done = renderer.prepare(scene);
        most = std::max(most, window.device().stats().uploaded_bytes - before);
        return done;
    });
    CHECK(window.device().stats().uploaded_bytes >= 20U << 20U);
    CHECK(most < 15U << 20U);
}

TEST_CASE_METHOD(Wings, "A view without sorting is prepared with glass and without it", "[gl3]") {
    light({0, 0, -1}, 1.0F);
    view_options.transparency = Transparency::order_independent;
    add_card({.shading = Shading::unlit, .alpha_mode = AlphaMode::blended});
    const Node pane = add_card({.transmission = 1.0F}, {.position = {500, 0, 0}});
    scene.add_emitter({.prewarm = true});
    scene.add_emitter({.prewarm = true, .stretch = 1.0F});
    prepare_scene();
    CHECK(programs_for_a_frame() == 0);
    scene.set_position(pane, {0, 0, 1});
    CHECK(programs_for_a_frame() == 0);
}

TEST_CASE_METHOD(Wings, "A terrain that is out of view and a hidden decal are prepared") {
    light({0, -1, 0}, 1.0F);
    scene.add(Terrain(std::make_shared<xcore::HeightField>(glm::ivec2(9), std::vector(81, 0.0F))));
    const Node decal = scene.add_decal({.image = grey(4)});
    scene.set_visible(decal, false);
    camera.position.x = 500.0F;
    prepare_scene();

    camera.position = {0, 1, 20};
    scene.set_visible(decal, true);
    CHECK(programs_for_a_frame() == 0);
    CHECK(renderer.stats().triangles > 0);
}

TEST_CASE_METHOD(Wings, "Preparing a model ends although every step sends many megabytes again",
                 "[gl3]") {
    light({0, 0, -1}, 1.0F);
    const glm::ivec2 size(768);
    const xcore::Bytes pixels(mingl::byte_size(mingl::PixelFormat::rgba32f, size));
    const DynamicImage video = scene.add_dynamic_image({size, mingl::PixelFormat::rgba32f, pixels});
    Tile tile = test::card();
    tile.material = 0;
    const Model screen(
        {.nodes = {{.mesh = 0}},
         .meshes = {{{tile}}},
         .materials = {{.color_map = {.sampler = {.mipmaps = false}, .dynamic_image = video},
                        .shading = Shading::unlit}}});
    finish([&] {
        scene.set_pixels(video, {.size = size}, pixels);
        return renderer.prepare(screen, scene, camera);
    });
}
