#include "mingl/canvas.hpp"

#include <glm/gtc/matrix_transform.hpp>

using namespace mingl;
using namespace test;

namespace {

glm::vec4 grey(float value) {
    return {glm::vec3(value), 1.0F};
}

// The quad, small, with normals, in the middle of the picture and 2 m in front of the eye.
struct FixedCanvas : Canvas {
    FixedCanvas()
        : Canvas(Window({.size = {64, 64},
                         .headless = true,
                         .device = {.tier = Tier::fixed, .api = Api::gl}})) {
        const std::vector normals(4, glm::vec3(0, 0, 1));
        normal_buffer.load(xcore::bytes_of(normals));
    }

    [[nodiscard]] glm::vec4 color_with(const FixedFunction& shading) {
        Pass(device).draw(shading, patch);
        return pixel(32, 32);
    }

    VertexBuffer normal_buffer{device};
    Mesh patch{device,
               {.streams = {{&vertices, format}, {&normal_buffer, {{Attribute::normal, 3}}}},
                .indices = &indices}};
    FixedFunction small{
        .projection = glm::orthoRH_NO(-0.01F, 0.01F, -0.01F, 0.01F, 1.0F, 9.0F),
        .view = glm::translate(glm::mat4(1.0F), {-5, 0, -2}),
        .model = glm::scale(glm::translate(glm::mat4(1.0F), {5, 0, 0}), glm::vec3(0.01F))};
};

}  // namespace

TEST_CASE_METHOD(Canvas,
                 "A sum adds all four channels, and a doubled product leaves a half alone") {
    const Pass summing(device, {.clear_color = glm::vec4(0, 0, 1, 0.5F)});
    fill(summing, quad, {1, 0, 0, 0.25F}, {.state = {.blend = Blend::sum}});
    CHECK_NEAR(pixel(9, 9), glm::vec4(1, 0, 1, 0.75F), rounding);

    // Blending is linear only where the framebuffer itself has the sRGB curve.
    const bool linear = device.caps().is_native(Feature::srgb_framebuffer);
    const float half = has_shaders() && !linear ? srgb_to_linear(0.5F) : 0.5F;
    const Pass doubling(device, {.clear_color = grey(0.1F)});
    fill(doubling, quad, {half, 1, 0, 1}, {.state = {.blend = Blend::multiply_doubled}});
    const float before = linear_to_srgb(0.1F);
    CHECK_NEAR(pixel(9, 9), glm::vec4(before, linear ? linear_to_srgb(0.2F) : 2.0F * before, 0, 1),
               rounding);
}

TEST_CASE_METHOD(Canvas, "A depth bias pushes a surface behind its twin, or pulls it in front") {
    const auto second_wins = [&](float bias, DepthTest test) {
        const Pass pass(device);
        fill(pass, quad, red);
        fill(pass, quad, green, {.state = {.depth_test = test, .depth_bias = bias}});
        return pixel(9, 9) == green;
    };
    CHECK_FALSE(second_wins(2.0F, DepthTest::less_equal));
    CHECK(second_wins(0.0F, DepthTest::less_equal));
    CHECK(second_wins(-2.0F, DepthTest::less));
    CHECK_FALSE(second_wins(0.0F, DepthTest::less));
}

TEST_CASE_METHOD(Canvas, "Only the first draw with once_per_pixel shows, until depth is cleared") {
    const RenderTarget target(device, {.size = {64, 64}});
    const RenderTarget* into = GENERATE(false, true) ? &target : nullptr;
    const auto corners = [&] {
        const Image picture = into != nullptr ? target.color().read_pixels() : device.read_pixels();
        return std::array{picture.pixel({4, 60}), picture.pixel({60, 4})};
    };
    const RenderState once{.once_per_pixel = true};
    const Pass pass(device, {.target = into});
    fill(pass, quad, red, {.state = once, .count = 3});
    fill(pass, quad, green, {.state = once});
    CHECK(corners() == std::array{red, green});
    fill(pass, quad, blue);
    CHECK(corners() == std::array{blue, blue});
    fill(Pass(device, {.clear_color = std::nullopt, .target = into}), quad, white, {.state = once});
    CHECK(corners() == std::array{white, white});
}

TEST_CASE_METHOD(Canvas, "A comparing sampler says whether a depth is in front of the texel") {
    const RenderTarget map(device, {.size = {16, 16}, .color = {}, .depth = DepthStorage::texture});
    fill(Pass(device, {.target = &map}), quad, red);
    const Sampled sampled{&map.depth(), {.mipmaps = false, .compare_depth = true}};
    const auto answer = [&](float depth) {
        if (has_shaders()) {
            const std::array<Uniform, 2> uniforms{{{"u_map", sampled}, {"u_depth", depth}}};
            Pass(device).draw(program("uniform sampler2DShadow u_map; uniform float u_depth;",
                                      "vec4(vec3(texture(u_map, vec3(v_uv, u_depth))), 1.0)"),
                              quad, {.uniforms = uniforms});
        } else {
            Pass(device).draw({.projector = {sampled, {{}, {}, {}, {0.5F, 0.5F, depth, 1}}}}, quad);
        }
        return pixel(9, 9);
    };
    CHECK(answer(0.49F) == white);
    CHECK(answer(0.51F) == black);
}

TEST_CASE("A window with several samples has smooth edges, also when it is read back") {
    CHECK_ERROR(Window({.headless = true, .samples = 0}), invalid_argument, "0 samples");
    Canvas canvas(Window({.size = {64, 24}, .headless = true, .samples = 1000}));
    CHECK(canvas.device.samples() > 1);
    CHECK(headless().device().samples() == 1);
    canvas.fill(Pass(canvas.device), canvas.quad, white, {.count = 3});
    // A small pass leaves a small scissor box behind.
    const Pass corner(canvas.device, {.clear_color = red, .viewport = Rect{.size = {2, 2}}});
    const Image picture = canvas.device.read_pixels();
    CHECK(std::array{picture.pixel({0, 0}), picture.pixel({2, 22}), picture.pixel({60, 2})} ==
          std::array{red, white, black});
    const auto shades = std::ranges::count_if(picture.pixels(), [](std::byte value) {
        return value != std::byte{0} && value != std::byte{255};
    });
    CHECK((shades > 100 || !canvas.device.caps().has(Feature::multisampling)));
    canvas.fill(Pass(canvas.device), canvas.quad, green);
    CHECK(canvas.pixel(60, 2) == green);
}

TEST_CASE_METHOD(FixedCanvas, "Fixed-function fog goes by depth, and ends with its draw") {
    small.color = red;
    small.fog = FixedFog{blue, 1.0F, 5.0F};
    CHECK_NEAR(color_with(small), glm::vec4(0.75F, 0, 0.25F, 1), rounding);
    small.fog.reset();
    CHECK(color_with(small) == red);
}

TEST_CASE_METHOD(FixedCanvas,
                 "A fixed-function point light falls off, and a spot light has an edge") {
    FixedLight light{.position = glm::vec3(5, 1.2F, 1.6F), .falloff = 0.25F};
    small.lighting = FixedLighting{.lights = {&light, 1}};
    const glm::vec4 lit = grey(0.8F / (1.0F + 0.25F * 4.0F));
    CHECK_NEAR(color_with(small), lit, rounding);
    light.to_light = {0, 0, 1};
    light.spot_angle = std::acos(0.8F) + 0.05F;
    CHECK_NEAR(color_with(small), lit, rounding);
    light.spot_angle = std::acos(0.8F) - 0.05F;
    CHECK(color_with(small) == black);
}

TEST_CASE_METHOD(
    FixedCanvas,
    "A projector finds its texel by the place in the world, and combines in three ways") {
    const Texture slide(device, image_of({2, 1}, {0x000000FF, 0x6633FFFF}, PixelFormat::rgba8));
    small.color = grey(0.5F);
    small.projector = {{&slide, nearest}, glm::scale(glm::mat4(1.0F), glm::vec3(0.15F))};
    CHECK_NEAR(color_with(small), glm::vec4(0.2F, 0.1F, 0.5F, 1), rounding);
    small.projector.combine = Combine::multiply_doubled;
    CHECK_NEAR(color_with(small), glm::vec4(0.4F, 0.2F, 1, 1), rounding);
    small.projector.combine = Combine::add;
    CHECK_NEAR(color_with(small), glm::vec4(0.9F, 0.7F, 1, 1), rounding);
    small.projector = {};
    CHECK_NEAR(color_with(small), grey(0.5F), rounding);
}
