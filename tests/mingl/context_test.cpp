#include <xcore/files/files.hpp>

#include "device/driver.hpp"
#include "mingl/canvas.hpp"

using namespace mingl;
using namespace test;

TEST_CASE("A headless window counts frames at 1/60 s and saves the last") {
    const TempFolder folder;
    const ScopedVariable headless_variable("XENGINE_HEADLESS", "1");
    const ScopedVariable frames_variable("XENGINE_FRAMES", "3");
    const ScopedVariable screenshot_variable("XENGINE_SCREENSHOT",
                                             (folder.path() / "last.png").string());
    Window window({.size = {8, 4}});
    std::uint64_t frames = 0;
    while (const auto frame = window.next_frame()) {
        CHECK(frame->index == frames++);
        CHECK(frame->seconds == 1.0F / 60.0F);
        const Pass pass(window.device(), {.clear_color = frame->index == 2 ? green : red});
    }
    CHECK(frames == 3);
    const Image saved = load_image(folder.path() / "last.png");
    CHECK(saved.size() == glm::ivec2(8, 4));
    CHECK(saved.pixel({7, 3}) == green);
}

TEST_CASE("A game that leaves its loop early still gets its screenshot") {
    const TempFolder folder;
    {
        Window window(
            {.size = {4, 4}, .headless = true, .screenshot = folder.path() / "early.png"});
        REQUIRE(window.next_frame());
        const Pass pass(window.device(), {.clear_color = blue});
    }
    CHECK(load_image(folder.path() / "early.png").pixel({0, 0}) == blue);
}

TEST_CASE("Bad window options and variables are refused") {
    CHECK_ERROR(headless({0, 10}), invalid_argument, "0 x 10");
    {
        const ScopedVariable frames("XENGINE_FRAMES", "ten");
        CHECK_ERROR(headless(), invalid_argument, "XENGINE_FRAMES is 'ten'");
    }
    const ScopedVariable tier("XENGINE_TIER", "vulkan");
    CHECK_ERROR(headless(), invalid_argument, "fixed, gl2 or gl3");
}

TEST_CASE("A resized window has its new size from the next frame on, and size zero draws nothing") {
    Window window = headless();
    window.resize({0, 0});
    CHECK(window.next_frame()->size == glm::ivec2(0));
    const Pass nowhere(window.device(), {.clear_color = red});
    CHECK_FALSE(window.device().read_pixels());

    window.resize({100, 30});
    CHECK(window.next_frame()->size == glm::ivec2(100, 30));
    const Pass pass(window.device(), {.clear_color = green});
    CHECK(window.device().read_pixels().pixel({99, 29}) == green);
}

TEST_CASE("GLEW's missing GLX display is tolerated, and its other errors are not") {
    CHECK_NOTHROW(detail::check_glew_result(0));
    CHECK_NOTHROW(detail::check_glew_result(4));
    for (const unsigned result : {1U, 2U, 3U}) {
        CHECK_ERROR(detail::check_glew_result(result), graphics, "GLEW reports");
    }
}

TEST_CASE("A core context is forward-compatible as macOS needs, and lists its extensions") {
    Window window = headless();
    const Caps& caps = window.device().caps();
    CHECK(caps.forward_compatible_core == (caps.tier == Tier::gl3));
    CHECK(caps.extensions.size() > 10);
    CHECK(std::ranges::all_of(caps.extensions, [](const std::string& name) {
        return name.starts_with("GL_") && name.find(' ') == std::string::npos;
    }));
}

TEST_CASE("A feature counts as present if it is listed or has become standard") {
    const char* name = "GL_EXT_texture_filter_anisotropic";
    CHECK(detail::has_feature({.version = 46}, name, 46));
    CHECK(detail::has_feature({.version = 33, .extensions = {name}}, name, 46));
    CHECK_FALSE(detail::has_feature({.version = 45, .extensions = {"GL_EXT_texture"}}, name, 46));
}

TEST_CASE("A texture destroyed after its window makes no GL call") {
    std::optional<Texture> orphan;
    {
        Window first = headless();
        orphan.emplace(first.device(), image_of({1, 1}, {0xFF0000FF}));
    }
    // Each context numbers its textures from 1, so a stray call would delete this one.
    Canvas canvas;
    const Texture survivor(canvas.device, image_of({1, 1}, {0x00FF00FF}));
    CHECK_ERROR(orphan->load(image_of({1, 1}, {0})), invalid_handle,
                "after its window was destroyed");
    orphan.reset();

    const std::array<Uniform, 1> uniforms{{{"u_map", Sampled{&survivor}}}};
    Pass(canvas.device)
        .draw(canvas.program("uniform sampler2D u_map;", "texture(u_map, v_uv)"), canvas.quad,
              {.uniforms = uniforms});
    CHECK(canvas.pixel(5, 5) == green);
}

TEST_CASE("Two windows draw by turns, and refuse each other's objects") {
    Canvas first;
    Canvas second;
    const Program reds = first.program("", "vec4(1, 0, 0, 1)");
    const Program blues = second.program("", "vec4(0, 0, 1, 1)");
    Pass first_pass(first.device);
    Pass second_pass(second.device);
    first_pass.draw(reds, first.quad);
    second_pass.draw(blues, second.quad);
    CHECK(first.pixel(1, 1) == red);
    CHECK(second.pixel(1, 1) == blue);
    CHECK_ERROR(first_pass.draw(blues, first.quad), invalid_handle, "another window");
}
