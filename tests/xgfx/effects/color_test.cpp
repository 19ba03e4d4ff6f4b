#include "xgfx/effects/darkroom.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

struct Swatch : Studio {
    Swatch() : Studio(test::headless({32, 32})) {}

    mingl::Image filled_with(const glm::vec4& light) {
        edit_environment([&light](Environment& environment) { environment.background = light; });
        return picture();
    }
    glm::vec4 shown(const glm::vec3& light) { return filled_with({light, 1.0F}).pixel({4, 4}); }
    glm::vec4 graded(const ColorGrading& grading, const glm::vec3& light) {
        scene.set_effects({.color_grading = grading});
        return shown(light);
    }
};

constexpr float one_level = 1.8F / 255.0F;  // In all three channels at once.

}  // namespace

TEST_CASE_METHOD(Swatch, "The neutral curve shows a lit dielectric in its base colour", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_effects({.tone_curve = ToneCurve::neutral});
    for (const glm::vec3 base : {glm::vec3(0.7F, 0.2F, 0.05F), glm::vec3(0.1F, 0.4F, 0.75F)}) {
        CHECK_NEAR(shown(base + 0.04F), test::encoded(base), one_level);
    }
    // By the Khronos formulas: the toe is 6.25 x^2, and a peak of 2 becomes 0.9611 with 13.5%
    // white.
    CHECK_NEAR(shown(glm::vec3(0.04F)), grey(0.01F), one_level);
    CHECK_NEAR(shown({2, 0, 0}), test::encoded({0.9611F, 0.1296F, 0.1296F}), one_level);
    CHECK_NEAR(shown({1e5F, 0, 0}), white, one_level);
}

TEST_CASE_METHOD(Swatch, "The filmic curve keeps grey grey, and bleaches what is bright", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_effects({.tone_curve = ToneCurve::filmic});
    // ACES shows 0.18 at about a tenth of white, and the curve's input is divided by 0.6.
    CHECK_NEAR(shown(glm::vec3(0.18F * 0.6F)), grey(0.105F), one_level);
    CHECK(shown(glm::vec3(0.0F)) == black);
    CHECK(shown(glm::vec3(4.0F)).g < shown(glm::vec3(8.0F)).g);
    CHECK_NEAR(shown({1e5F, 0, 0}), white, one_level);
}

TEST_CASE_METHOD(Swatch, "An effect's curve takes the place of the environment's", "[shaders]") {
    scene.set_environment({.tone_curve = true});
    scene.set_effects({.dithering = true});
    CHECK_NEAR(shown(glm::vec3(1.0F)), grey(0.8F), one_level);
    scene.set_effects({.tone_curve = ToneCurve::neutral});
    CHECK_NEAR(shown(glm::vec3(1.0F)), grey(is_hdr() ? 0.869F : 0.8F), one_level);
    view_options.effects = false;
    CHECK_NEAR(shown(glm::vec3(1.0F)), grey(0.8F), one_level);
}

TEST_CASE_METHOD(Swatch, "Each control of colour grading does what it says", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    const glm::vec3 brick(0.6F, 0.2F, 0.05F);
    CHECK_NEAR(graded({}, brick), test::encoded(brick), one_level);
    CHECK_NEAR(graded({.filter = 0.5F / brick}, brick), grey(0.5F), one_level);
    CHECK_NEAR(graded({.contrast = 2.0F}, {0.36F, 0.18F, 0.09F}),
               test::encoded({0.72F, 0.18F, 0.045F}), one_level);
    CHECK_NEAR(graded({.saturation = 0.0F}, {0, 1, 0}), grey(0.7152F), one_level);
    const ColorGrading faded{
        .lift = glm::vec3(0.2F), .gamma = glm::vec3(2.0F), .gain = glm::vec3(0.8F)};
    CHECK_NEAR(graded(faded, {0, mingl::srgb_to_linear(0.25F), 1}), glm::vec4(0.2F, 0.5F, 0.8F, 1),
               one_level);
    CHECK(filled_with(clear).pixel({4, 4}) == clear);
}

TEST_CASE_METHOD(Swatch, "A lookup table maps the colours that the screen shows", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    std::vector<std::uint32_t> turned;  // It shows (r, g, b) as (g, b, r).
    turned.reserve(64);
    for (std::uint32_t index = 0; index < 64; ++index) {
        turned.push_back(85 * (index / 16 << 24U | index / 4 % 4 << 16U | index % 4 << 8U) + 255);
    }
    for (const auto format : {mingl::PixelFormat::srgba8, mingl::PixelFormat::rgba8}) {
        const ColorGrading grading{.lookup_table = test::image_of({16, 4}, turned, format)};
        CHECK_NEAR(graded(grading, mingl::srgb(0x2080E0)),
                   glm::vec4(0x80, 0xE0, 0x20, 255) / 255.0F, one_level);
        CHECK_NEAR(graded(grading, blue), green, one_level);
    }
}

TEST_CASE_METHOD(Swatch, "Dithering shows levels between two bytes, without bias", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_effects({.antialiasing = GENERATE(false, true), .dithering = true});
    for (const float level : {0.0F, 0.3F, 5.5F, 40.25F, 128.75F, 254.5F, 255.0F}) {
        const mingl::Image seen =
            filled_with({glm::vec3(mingl::srgb_to_linear(level / 255.0F)), 1});
        // A half float has a step of a twentieth of a level just below white.
        CHECK(test::total(seen) * 255.0F / (32 * 32) == Approx(level).margin(0.06));
        float farthest = 0.0F;
        for_each_pixel(seen, [&](glm::ivec2 place) {
            farthest = std::max(farthest, std::abs(seen.pixel(place).r * 255.0F - level));
        });
        CHECK(farthest < 0.99F);
    }
}
