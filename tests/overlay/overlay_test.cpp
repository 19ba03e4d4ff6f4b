#include <xgfx/overlay.hpp>
#include <xgfx/renderer.hpp>
#include <xgfx/shapes.hpp>

#include <mingl/pass.hpp>

#include "overlay/screen.hpp"
#include "support/catch.hpp"
#include "support/drawing.hpp"

namespace {

constexpr glm::vec4 black(0, 0, 0, 1);
constexpr glm::vec4 red(1, 0, 0, 1);
constexpr glm::vec4 green(0, 1, 0, 1);
constexpr glm::vec4 blue(0, 0, 1, 1);
constexpr glm::vec4 white(1.0F);
constexpr float close = 0.02F;

using test::Ink;
using test::Screen;

}  // namespace

TEST_CASE_METHOD(Screen, "Quads cover their pixels from the top left, in order and in one call") {
    overlay.quad({4, 8}, {10, 6}, {0.2F, 0.5F, 0.8F, 1.0F});
    overlay.quad({12, 8}, {10, 6}, red);
    overlay.quad({30, 30}, {4, 4}, {1, 1, 1, 0.25F});
    overlay.text("Hi", {0, 40});
    const mingl::Image image = picture();
    CHECK(draw_calls == 1);
    CHECK_NEAR(image.pixel({4, 8}), test::encoded({0.2F, 0.5F, 0.8F}), close);
    CHECK_NEAR(image.pixel({12, 13}), red, close);
    CHECK(image.pixel({3, 8}) + image.pixel({4, 7}) + image.pixel({12, 14}) == 3.0F * black);
    CHECK(coverage(image, {31, 31}) == Approx(0.25F).margin(0.01F));
    CHECK(ink().area == 0.0F);
    CHECK(draw_calls == 0);
}

TEST_CASE_METHOD(Screen, "A viewport moves the overlay and cuts it off, in a render target too") {
    overlay.quad({-5, 2}, {100, 100}, white);
    const Ink in_viewport = ink({.viewport = mingl::Rect{{10, 20}, {8, 6}}});
    CHECK(in_viewport.area == Approx(8 * 4));
    CHECK_NEAR(in_viewport.centre, glm::vec2(14, 24), 0.01F);

    const mingl::RenderTarget target(device, {.size = {16, 16}});
    const mingl::Pass clearing(device, {.target = &target});
    overlay.quad({0, 0}, {8, 4}, white);
    overlay.draw({.target = &target});
    overlay.image(target.color(), {16, 32}, {16, 16});
    CHECK_NEAR(ink().centre, glm::vec2(20, 34), 0.01F);
}

TEST_CASE_METHOD(Screen, "An image is upright and tinted, and its texture goes when it does") {
    overlay.quad({0, 0}, {1, 1}, black);
    const std::size_t objects = device.stats().objects;
    {
        const mingl::Image image =
            test::image_of({2, 2}, {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF});
        overlay.image(image, {0, 0}, {16, 16});
        overlay.image(image, {32, 0}, {16, 16}, {.tint = green, .uv_top_left = {0.75F, 0.75F}});
    }
    const mingl::Image shown = picture();
    CHECK_NEAR(shown.pixel({1, 1}), red, close);
    CHECK_NEAR(shown.pixel({1, 14}), blue, close);
    CHECK_NEAR(shown.pixel({33, 1}), green, close);
    CHECK(device.stats().objects == objects);
}

TEST_CASE_METHOD(Screen, "Glyphs have the area and the place of their outlines, at any size") {
    const float size = GENERATE(14.0F, 40.0F, 9.5F, 33.3F);
    font = xgfx::Font(test::font_file(
        {.postscript = GENERATE(false, true),
         .container = GENERATE(test::FontContainer::plain, test::FontContainer::woff2)}));
    const auto check = [&](const char* text, float area, glm::vec2 centre) {
        overlay.text(text, {3, 5}, {.size = size, .font = font});
        const Ink found = ink();
        CAPTURE(text, size);
        CHECK(found.area == Approx(area * size * size).epsilon(0.04));
        // The baseline is rounded to a pixel.
        CHECK_NEAR(found.centre, glm::vec2(3, 5) + glm::vec2(centre.x, 0.8F - centre.y) * size,
                   0.6F);
    };
    check("A", 0.25F, {0.35F, 0.25F});
    check("B", 0.64F * 5.0F / 6.0F, {0.4F, 0.4F});  // A parabola takes 2/3 of its triangle.
    check("C", 0.0625F, {0.375F, 0.425F});
    check("AA", 0.5F, {0.7F, 0.25F});
}

TEST_CASE_METHOD(Screen, "An anchor places a block of text and aligns each of its lines") {
    overlay.text("\nA", {60, 60}, {.size = 20, .anchor = xgfx::Anchor::bottom_right, .font = font});
    CHECK_NEAR(ink().centre, glm::vec2(60 - 7, 60 - 4 - 5), 0.05F);
    overlay.text("A\nAAA", {32, 32}, {.size = 20, .anchor = xgfx::Anchor::center, .font = font});
    CHECK_NEAR(ink().centre, glm::vec2(32, (23 + 3 * 43) / 4.0F), 0.05F);
}

TEST_CASE_METHOD(Screen, "A shadow shows below and to the right of its text") {
    overlay.text("A", {0, 0}, {.size = 20, .color = red, .shadow = green, .font = font});
    const mingl::Image image = picture();
    CHECK_NEAR(image.pixel({11, 15}), red, close);
    CHECK_NEAR(image.pixel({12, 16}), green, close);
}

TEST_CASE_METHOD(Screen, "A stroke of the built-in font has its weight wherever it falls") {
    const float size = GENERATE(14.0F, 24.0F, 48.0F);
    overlay.text("|", {4, 0}, {.size = size});
    const Ink bar = ink();
    const float width = size * 2.5F / 31.0F;
    CHECK(bar.area == Approx(width * (size * 28.0F / 31.0F + 0.79F * width)).epsilon(0.07));
    overlay.text(" |", {4, 0}, {.size = size});
    const Ink moved = ink();
    CHECK(moved.area == Approx(bar.area).epsilon(0.03));
    CHECK(moved.centre.x - bar.centre.x ==
          Approx(xgfx::Font().measure(" ", size).x).margin(size > 32.0F ? 0.5F : 0.2F));
}

TEST_CASE_METHOD(Screen, "Text stays right while the atlas fills, and old pages are freed") {
    std::size_t most = 0;
    bool freed = false;
    for (int frame = 0; frame < 2000 && !freed; ++frame) {
        // After a quiet start. Each copy of the file is a font of its own.
        if (frame >= 64) {
            for (int size = 120; size <= 128; ++size) {
                overlay.text(
                    "AB", {100, 0},
                    {.size = static_cast<float>(size), .font = xgfx::Font(test::font_file())});
            }
        }
        overlay.text("A", {0, 0}, {.size = 20, .font = font});
        REQUIRE(ink().area == Approx(100.0F).epsilon(0.01));
        freed = device.stats().objects < most;
        most = std::max(most, device.stats().objects);
    }
    CHECK(freed);
    overlay.text("A", {0, 0}, {.size = 20, .font = font});
    CHECK(ink().area == Approx(100.0F).epsilon(0.01));
}

TEST_CASE_METHOD(Screen, "A font with any one byte wrong is refused, or else draws") {
    const xcore::Bytes whole = test::font_file({.kerning = test::KerningTable::class_pairs});
    std::size_t refused = 0;
    for (std::size_t index = 0; index < whole.size(); ++index) {
        xcore::Bytes bytes = whole;
        bytes[index] ^= std::byte{0xF7};
        xgfx::Font damaged;
        refused += test::error_from([&] { damaged = xgfx::Font(bytes); }).code ? 1 : 0;
        CHECK_NOTHROW(overlay.text("ABCA", {0, 0}, {.size = 4, .font = damaged}));
    }
    CHECK(refused > 50);
}

TEST_CASE_METHOD(Screen, "A line covers its length times its width, in any direction") {
    const float width = GENERATE(0.5F, 1.0F, 4.0F);
    const glm::vec2 reach = GENERATE(glm::vec2(20, 0), glm::vec2(0, -20), glm::vec2(-12, 16));
    overlay.line(32.0F - reach, 32.0F + reach, white, width);
    const Ink found = ink();
    CHECK(found.area == Approx(40.0F * width).epsilon(0.03));
    CHECK_NEAR(found.centre, glm::vec2(32), 0.1F);
}

TEST_CASE_METHOD(Screen, "Lines in the world are projected, and cut off behind the camera") {
    overlay.world_line({-1, 2, 0}, {3, 2, 0});
    const Ink level = ink({.camera = camera});
    CHECK(level.area == Approx(32.0F).epsilon(0.03));
    CHECK_NEAR(level.centre, glm::vec2(40, 16), 0.1F);

    overlay.world_line({1, 0, 0}, {1, 0, 50});
    overlay.world_line({0, 0, 5}, {1, 1, 6});
    CHECK_NEAR(ink({.camera = camera}).centre, glm::vec2(52, 32), 0.1F);

    overlay.world_box({{-1, -1, -4}, {1, 1, 0}});  // Squares of 16 and 8 pixels, and their links.
    CHECK(ink({.camera = camera}).area == Approx(96.0F + 16.0F * std::sqrt(2.0F)).epsilon(0.1));

    overlay.world_axes({}, 2.0F, {.width = 3.0F});
    const mingl::Image axes = picture({.camera = camera});
    CHECK_NEAR(axes.pixel({46, 32}), red, close);
    CHECK_NEAR(axes.pixel({32, 18}), green, close);
}

TEST_CASE_METHOD(Screen, "A wall hides the lines behind it that have a depth test") {
    xgfx::Scene scene;
    scene.add(xgfx::box_mesh({4, 8, 0.01F}),
              scene.add_material({.color = black, .shading = xgfx::Shading::unlit}));
    xgfx::Renderer(device).draw(scene, camera);
    overlay.world_line({-8, 2, -4}, {8, 2, -4}, {.color = red, .width = 3});
    overlay.world_line({-8, -2, -4}, {8, -2, -4},
                       {.color = green, .width = 3, .depth_test = false});
    overlay.world_line({-2, 0, 0.005F}, {2, 0, 0.005F}, {.color = blue, .width = 3});
    CHECK(overlay.draw({.camera = camera}) == 2);
    const mingl::Image image = device.read_pixels();
    CHECK_NEAR(image.pixel({4, 24}), red, close);
    CHECK_NEAR(image.pixel({32, 24}), black, close);
    CHECK_NEAR(image.pixel({32, 40}), green, close);
    CHECK_NEAR(image.pixel({32, 32}), blue, close);
}

TEST_CASE_METHOD(Screen, "The statistics end each row with its number") {
    const xgfx::TextOptions style{.size = 10.0F, .anchor = xgfx::Anchor::bottom_right};
    overlay.stats({.triangles = 1'204'567}, 0.02F, {64, 64}, style);
    const mingl::Image box = picture();
    overlay.quad({0, 0}, {64, 64}, {0.004F, 0.005F, 0.008F, 0.85F});
    overlay.text("1,204,567", {58, 45}, {.size = 10.0F, .anchor = xgfx::Anchor::top_right});
    const mingl::Image number = picture();
    for (int index = 0; index < 54 * 12; ++index) {
        const glm::ivec2 pixel(10 + index % 54, 46 + index / 54);
        REQUIRE(box.pixel(pixel) == number.pixel(pixel));
    }
}

TEST_CASE_METHOD(Screen, "A steady overlay allocates nothing and uploads no glyphs") {
    const mingl::Image image = test::image_of({1, 1}, {0xFF0000FF});
    const auto frame = [&] {
        overlay.text("Steady é\nAB", {2, 2}, {.shadow = black, .font = font});
        overlay.image(image, {0, 0}, {4, 4});
        overlay.stats({}, 0.016F, {0, 0});
        overlay.world_box({glm::vec3(-1), glm::vec3(1)});
        overlay.draw({.camera = camera});
    };
    frame();
    const std::uint64_t uploaded = device.stats().uploaded_bytes;
    CHECK(test::count_allocations(frame) == 0);
    CHECK(device.stats().uploaded_bytes - uploaded < 32'000);
}

TEST_CASE_METHOD(Screen, "The overlay refuses bad numbers, and survives a minimised window") {
    CHECK_ERROR(overlay.text("A", {NAN, 0}), invalid_argument, "not finite");
    CHECK_ERROR(overlay.quad({0, 0}, {-1, 1}, red), invalid_argument, "negative");
    CHECK_ERROR(overlay.image(mingl::Image(), {0, 0}, {1, 1}), invalid_argument, "empty");
    overlay.world_line({0, 0, 0}, {1, 0, 0});
    CHECK_ERROR(overlay.draw(), invalid_argument, "no camera");
    CHECK(overlay.draw() == 0);

    window.resize({0, 0});
    REQUIRE(window.next_frame());
    overlay.text("A", {0, 0});
    overlay.world_line({0, 0, 0}, {1, 0, 0});
    CHECK(overlay.draw({.camera = camera}) == 0);

    window = test::headless();
    CHECK_ERROR(overlay.text("A", {0, 0}), invalid_handle, "window was destroyed");
}
