#include <xcore/files/files.hpp>

#include "device/driver.hpp"
#include "mingl/canvas.hpp"

#include <GL/glew.h>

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
        CHECK(window.device().stats().frames == frames);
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
    {
        const ScopedVariable hidden("XENGINE_HIDE", "dxt,teapots");
        CHECK_ERROR(headless(), invalid_argument, "names from mingl::Feature");
    }
    CHECK_ERROR(Window({.headless = true, .device = {.max_texture_size = 1}}), invalid_argument,
                "at least 64");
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
    CHECK(caps.forward_compatible_core == (caps.tier == Tier::gl3 && caps.api == Api::gl));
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

    CHECK(canvas.show(survivor).pixel({5, 5}) == green);
}

TEST_CASE("Two windows draw by turns, and refuse each other's objects") {
    Canvas first;
    Canvas second;
    const Pass first_pass(first.device);
    const Pass second_pass(second.device);
    first.fill(first_pass, first.quad, red);
    second.fill(second_pass, second.quad, blue);
    CHECK(first.pixel(1, 1) == red);
    CHECK(second.pixel(1, 1) == blue);
    CHECK_ERROR(first.fill(first_pass, second.quad, red), invalid_handle, "another window");
}

TEST_CASE("The tier follows the driver, and hiding what a tier needs lowers it") {
    const char* expected = std::getenv("TEST_TIER");
    const Tier best = headless().device().caps().tier;
    CHECK(to_string(best) == (expected != nullptr ? expected : "gl3"));
    const auto caps_without = [](Feature feature) {
        return Window({.size = {1, 1},
                       .headless = true,
                       .device = {.hidden = {feature}, .api = Api::gl}})
            .device()
            .caps();
    };
    CHECK(caps_without(Feature::shaders).tier == Tier::fixed);
    CHECK(caps_without(Feature::vertex_buffers).tier == std::min(best, Tier::gl2));
    Window without_dxt({.size = {1, 1}, .headless = true, .device = {.hidden = {Feature::dxt}}});
    CHECK(without_dxt.device().caps().support(Feature::dxt) == Support::emulated);
}

TEST_CASE("What cannot be emulated throws an error that names the capability") {
    const std::vector hidden{Feature::shaders, Feature::float_textures, Feature::multisampling,
                             Feature::timers};
    Canvas canvas(
        Window({.size = {8, 8}, .headless = true, .device = {.hidden = hidden, .api = Api::gl}}));
    CHECK_ERROR(Program(canvas.device, {}), unsupported, "'shaders'");
    CHECK_ERROR(Texture(canvas.device, {4, 4}, PixelFormat::rgba16f), unsupported,
                "'float_textures'");
    CHECK_ERROR(RenderTarget(canvas.device, {.size = {4, 4}, .samples = 4}), unsupported,
                "'multisampling'");
    CHECK_ERROR(GpuTimer(canvas.device), unsupported, "'timers'");
    CHECK_ERROR(
        Mesh(canvas.device, {{{&canvas.vertices, {{Attribute::position, 2, Scalar::float16}}}}}),
        unsupported, "'half_float_vertices'");
}

TEST_CASE("A device with shaders has no fixed function", "[shaders]") {
    Canvas canvas;
    CHECK_ERROR(Pass(canvas.device).draw(FixedFunction(), canvas.quad), unsupported,
                "'fixed_function'");
}

TEST_CASE("Windows that share use each other's objects, also once the maker has closed") {
    auto maker = std::make_unique<Canvas>();
    Canvas user(Window({.size = {64, 64}, .share_with = &maker->window}));
    Texture texture(maker->device, image_of({1, 1}, {0xFF0000FF}));
    const Mesh quad(maker->device,
                    {.streams = {{&maker->vertices, maker->format}}, .indices = &user.indices});
    CHECK(user.show(texture).pixel({5, 5}) == red);
    texture.update({{0, 0}, {1, 1}}, image_of({1, 1}, {0x00FF00FF}).pixels());
    CHECK(maker->show(texture).pixel({5, 5}) == green);
    {
        const RenderTarget target(maker->device, {.size = {8, 8}});
        const Pass pass(maker->device, {.clear_color = blue, .target = &target});
        CHECK(user.show(target.color()).pixel({5, 5}) == blue);
        CHECK_ERROR(Pass(user.device, {.target = &target}), invalid_handle, "another window");
    }

    maker.reset();
    CHECK(user.show(texture).pixel({5, 5}) == green);
    user.fill(Pass(user.device), quad, white);
    CHECK(user.pixel(5, 5) == white);
}

TEST_CASE("A GPU timer gives a measurement once the GPU is done, and starts and stops by turns") {
    Canvas canvas;
    if (!canvas.device.caps().has(Feature::timers)) {
        CHECK_ERROR(GpuTimer(canvas.device), unsupported, "'timers'");
        return;
    }
    GpuTimer timer(canvas.device);
    CHECK_FALSE(timer.seconds());
    CHECK_ERROR(timer.stop(), invalid_argument, "not been started");
    for (int frame = 0; frame < 20; ++frame) {
        timer.start();
        canvas.fill(Pass(canvas.device), canvas.quad, red);
        timer.stop();
    }
    canvas.device.finish();
    CHECK(timer.seconds().value_or(0.0) > 0.0);
}

TEST_CASE("Overlapping GPU timers each add up the time between their own start and stop") {
    Canvas canvas;
    if (!canvas.device.caps().has(Feature::timers)) {
        CHECK_ERROR(GpuTimer(canvas.device), unsupported, "'timers'");
        return;
    }
    // The segments then last 1, 2, 4, 8 and 16 ms, in place of what the driver measures.
    static GLuint next = 0;
    static PFNGLGETQUERYOBJECTUIVPROC real = nullptr;
    next = 1'000'000;
    real = std::exchange(glGetQueryObjectuiv, [](GLuint query, GLenum question, GLuint* answer) {
        real(query, question, answer);
        if (question == GL_QUERY_RESULT) {
            *answer = std::exchange(next, 2 * next);
        }
    });
    GpuTimer first(canvas.device);
    GpuTimer second(canvas.device);
    std::optional<GpuTimer> abandoned(std::in_place, canvas.device);
    first.start();
    second.start();
    abandoned->start();
    first.stop();
    abandoned.reset();
    second.stop();
    canvas.device.finish();
    CHECK(second.seconds().value_or(0.0) == Approx(0.030));
    CHECK(first.seconds().value_or(0.0) == Approx(0.007));
    glGetQueryObjectuiv = real;

    const auto frame = [&] {
        first.start();
        second.start();
        second.stop();
        first.stop();
        canvas.device.finish();
    };
    frame();
    CHECK(count_allocations(frame) == 0);
}

TEST_CASE("OpenGL ES is asked for by an option or a variable, and has only the highest tier") {
    const char* variable = std::getenv("XENGINE_API");
    CHECK(to_string(headless().device().caps().api) == (variable != nullptr ? variable : "gl"));
    CHECK(parse_api("gles") == Api::gles);
    CHECK_ERROR(Window({.headless = true, .device = {.tier = Tier::gl2, .api = Api::gles}}),
                unsupported, "OpenGL ES has only the gl3 tier");
    const ScopedVariable api("XENGINE_API", "metal");
    CHECK_ERROR(headless(), invalid_argument, "gl or gles");
}

// Mesa reads its variables once a process.
TEST_CASE("A driver without OpenGL ES 3.0 says so") {
    const Outcome outcome = run("MESA_GLES_VERSION_OVERRIDE=2.0 mingl_tests '[without_es]'");
    INFO(outcome.output);
    CHECK(outcome.exit_code == 0);
    CHECK_THAT(outcome.output, CONTAINS_TEXT("1 test case"));
}

TEST_CASE("On a driver with OpenGL ES 2.0", "[.][without_es]") {
    const DeviceOptions es{.tier = Tier::gl3, .hidden = {Feature::timers}, .api = Api::gles};
    CHECK_ERROR(Window({.headless = true, .device = es}), unsupported,
                "cannot start OpenGL ES 3.0");
}

TEST_CASE("An event that is sent before a frame or during it is seen once") {
    mingl::Window window = test::headless({16, 16});
    mingl::Input& input = window.input();
    const bool before = GENERATE(true, false);
    const auto send = [&] {
        input.send_button(mingl::Key::space, true);
        input.send_wheel({0, 2});
        input.send_character(U'a');
    };
    int presses = 0;
    float notches = 0;
    std::string text;
    for (int frame = 0; frame < 4; ++frame) {
        if (frame == 1 && before) {
            send();
        }
        REQUIRE(window.next_frame());
        if (frame == 1 && !before) {
            send();
        }
        presses += int(input.pressed(mingl::Key::space));
        notches += input.wheel().y;
        text += input.text();
    }
    CHECK(presses == 1);
    CHECK(notches == 2);
    CHECK(text == "a");
    CHECK(input.held(mingl::Key::space));
}
