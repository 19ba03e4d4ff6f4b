#include "mingl/canvas.hpp"

using namespace mingl;
using namespace test;

TEST_CASE("A render target is upright, with the same winding and viewports as the window") {
    Canvas canvas;
    const glm::ivec2 size = GENERATE(glm::ivec2(32, 32), glm::ivec2(50, 20), glm::ivec2(300, 200));
    const RenderTarget target(canvas.device, {.size = size});
    const Pass whole(canvas.device, {.clear_color = srgb(0x336699), .target = &target});
    // The lower left half of the upper right quarter.
    const Rect quarter{{size.x / 2, 0}, size / 2};
    canvas.fill(Pass(canvas.device, {.clear_color = {}, .viewport = quarter, .target = &target}),
                canvas.quad, red, {.count = 3});

    const Image picture = canvas.show(target.color());
    CHECK(picture.pixel({36, 26}) == red);
    CHECK_NEAR(picture.pixel({60, 4}), glm::vec4(0.2F, 0.4F, 0.6F, 1.0F), rounding);
    CHECK_NEAR(picture.pixel({36, 60}), glm::vec4(0.2F, 0.4F, 0.6F, 1.0F), rounding);
    CHECK(target.color().read_pixels().size() == size);
    CHECK(target.color().read_pixels().pixel(size * glm::ivec2(36, 26) / 64) == red);
}

TEST_CASE("Drawing into targets in the middle of a frame loses nothing, there or in the window") {
    Canvas canvas;
    const RenderTarget first(canvas.device, {.size = {32, 32}});
    const RenderTarget second(canvas.device, {.size = {32, 32}});
    const Pass window(canvas.device);
    canvas.fill(window, canvas.quad, red, {.count = 3});
    const Pass into_first(canvas.device, {.clear_color = green, .target = &first});
    const Pass into_second(canvas.device, {.clear_color = blue, .target = &second});
    canvas.fill(into_first, canvas.quad, white,
                {.state = {.depth_test = DepthTest::off}, .count = 3});

    canvas.fill(window, canvas.quad, blue, {.state = {.depth_test = DepthTest::less}});
    CHECK(std::array{canvas.pixel(4, 56), canvas.pixel(56, 4)} == std::array{red, blue});
    const Image kept = first.color().read_pixels();
    CHECK(std::array{kept.pixel({2, 28}), kept.pixel({28, 2})} == std::array{white, green});
    CHECK(second.color().read_pixels().pixel({2, 28}) == blue);
}

TEST_CASE("A target tests depth only if it has some, and a depth texture can be read") {
    Canvas canvas;
    const auto second_wins = [&](DepthStorage depth) {
        const RenderTarget target(canvas.device, {.size = {8, 8}, .depth = depth});
        const Pass pass(canvas.device, {.target = &target});
        canvas.fill(pass, canvas.quad, red);
        canvas.fill(pass, canvas.quad, green, {.state = {.depth_test = DepthTest::less}});
        return target.color().read_pixels().pixel({1, 4}) == green;
    };
    CHECK(second_wins(DepthStorage::none));
    CHECK_FALSE(second_wins(DepthStorage::buffer));
    CHECK_FALSE(second_wins(DepthStorage::texture));

    const RenderTarget shadow(canvas.device,
                              {.size = {16, 16}, .color = {}, .depth = DepthStorage::texture});
    canvas.fill(Pass(canvas.device, {.target = &shadow}), canvas.quad, red, {.count = 3});
    CHECK(shadow.depth().read_pixels().pixel({1, 14}).r == Approx(0.5F).margin(1e-4));
    CHECK(shadow.depth().read_pixels().pixel({14, 1}).r == 1.0F);
    CHECK_ERROR(shadow.color(), invalid_argument, "no colour texture");
}

TEST_CASE("Several samples smooth a slanted edge") {
    Canvas canvas;
    const auto shades_along_edge = [&](int samples) {
        const RenderTarget target(
            canvas.device, {.size = {32, 8}, .depth = DepthStorage::texture, .samples = samples});
        canvas.fill(Pass(canvas.device, {.target = &target}), canvas.quad, white, {.count = 3});
        CHECK(target.depth().read_pixels().pixel({1, 6}).r == Approx(0.5F).margin(1e-4));
        const Image picture = target.color().read_pixels();
        return std::ranges::count_if(picture.pixels(), [](std::byte value) {
            return value != std::byte{0} && value != std::byte{255};
        });
    };
    CHECK(shades_along_edge(1) == 0);
    if (canvas.device.caps().has(Feature::multisampling)) {
        CHECK(shades_along_edge(1000) > 30);
    } else {
        CHECK_ERROR(shades_along_edge(4), unsupported, "'multisampling'");
    }
}

TEST_CASE("A linear target keeps linear values, and a float one keeps those over 1", "[shaders]") {
    Canvas canvas;
    const auto stored_in = [&](PixelFormat format) {
        const RenderTarget target(canvas.device, {.size = {4, 4}, .color = format});
        canvas.fill(Pass(canvas.device, {.target = &target}), canvas.quad, {0.2F, 8.0F, 0, 1});
        return target.color().read_pixels().pixel({1, 1});
    };
    CHECK_NEAR(stored_in(PixelFormat::rgba8), glm::vec4(0.2F, 1, 0, 1), rounding);
    CHECK_NEAR(stored_in(PixelFormat::srgba8), encoded({0.2F, 1, 0}), rounding);
    if (canvas.device.caps().has(Feature::float_targets)) {
        CHECK(stored_in(PixelFormat::rgba16f).g == 8.0F);
        CHECK_NEAR(stored_in(PixelFormat::rgba32f), glm::vec4(0.2F, 8, 0, 1), 1e-6F);
    } else {
        CHECK_ERROR(stored_in(PixelFormat::rgba32f), unsupported, "capability");
    }
}

TEST_CASE("A target that makes no sense, and reading one while drawing into it, are refused") {
    Canvas canvas;
    CHECK_ERROR(RenderTarget(canvas.device, {}), invalid_argument, "0 x 0");
    CHECK_ERROR(RenderTarget(canvas.device, {.size = {4, 4}, .color = PixelFormat::dxt1}),
                invalid_argument, "uncompressed");
    const RenderTarget target(canvas.device, {.size = {4, 4}});
    CHECK_ERROR(canvas.paint(Pass(canvas.device, {.target = &target}), {&target.color()}),
                invalid_argument, "draws into");
}

TEST_CASE("A target keeps working, and keeps its picture, when the window shrinks") {
    Canvas canvas;
    const RenderTarget target(canvas.device, {.size = {64, 64}});
    const Pass first(canvas.device, {.clear_color = blue, .target = &target});
    canvas.window.resize({20, 20});
    REQUIRE(canvas.window.next_frame());
    canvas.fill(Pass(canvas.device, {.clear_color = {}, .target = &target}), canvas.quad, red,
                {.count = 3});
    const Image picture = target.color().read_pixels();
    CHECK(std::array{picture.pixel({4, 56}), picture.pixel({56, 4})} == std::array{red, blue});
}

TEST_CASE("A target with colour and a depth texture has a stencil buffer too") {
    Canvas canvas;
    const int samples = std::min(GENERATE(1, 4), canvas.device.caps().max_samples);
    const RenderTarget target(canvas.device,
                              {.size = {8, 8}, .depth = DepthStorage::texture, .samples = samples});
    CHECK(target.samples() == samples);
    const Pass pass(canvas.device, {.target = &target});
    canvas.fill(pass, canvas.quad, red, {.state = {.once_per_pixel = true}, .count = 3});
    canvas.fill(pass, canvas.quad, green, {.state = {.once_per_pixel = true}});
    const Image picture = target.color().read_pixels();
    CHECK(std::array{picture.pixel({1, 6}), picture.pixel({6, 1})} == std::array{red, green});
}

TEST_CASE("A shader copies depth from one target to another, whatever the sampler", "[shaders]") {
    Canvas canvas;
    const int samples = std::min(GENERATE(1, 4), canvas.device.caps().max_samples);
    const RenderTarget from(canvas.device,
                            {.size = {8, 8}, .depth = DepthStorage::texture, .samples = samples});
    const RenderTarget to(canvas.device, {.size = {8, 8}, .depth = DepthStorage::texture});
    canvas.fill(Pass(canvas.device, {.target = &from}), canvas.quad, red, {.count = 3});
    const Program copy = canvas.program(R"(uniform sampler2D u_depth;
        #if __VERSION__ >= 330
        #define DEPTH texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r
        #else
        #define DEPTH texture(u_depth, v_uv).r
        #endif)",
                                        "vec4(gl_FragDepth = 0.5 * DEPTH)");
    const std::array<Uniform, 1> uniforms{{{"u_depth", Sampled{&from.depth()}}}};
    Pass(canvas.device, {.target = &to}).draw(copy, canvas.quad, {.uniforms = uniforms});
    const Image depths = to.depth().read_pixels();
    CHECK(depths.pixel({1, 6}).r == Approx(0.25F).margin(1e-4));
    CHECK(depths.pixel({6, 1}).r == Approx(0.5F).margin(1e-4));
}
