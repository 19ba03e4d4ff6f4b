#include "xgfx/effects/darkroom.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Darkroom;
using test::Studio;

namespace {

// A square on black, with its top left corner at a pixel.
mingl::Image square_lamp(glm::ivec2 size, glm::ivec2 corner, int side, float light) {
    return test::painted(size, [&](glm::ivec2 place) {
        const glm::ivec2 inside = place - corner;
        return std::min(inside.x, inside.y) >= 0 && std::max(inside.x, inside.y) < side ? light
                                                                                        : 0.0F;
    });
}

}  // namespace

TEST_CASE_METHOD(Darkroom, "Bloom moves its share of the bright light and adds none", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_effects({.bloom = Bloom{.strength = 0.5F, .threshold = 2.0F}});
    const mingl::Image middle = develop(square_lamp({128, 128}, {60, 50}, 2, 22.0F));
    CHECK(test::total(middle) == Approx(4 * 22.0F).epsilon(0.01));
    // Half of the 20 above the threshold has left, and a little of that falls back.
    CHECK(middle.pixel({60, 50}).r > 12.0F);
    CHECK(middle.pixel({60, 50}).r < 14.0F);
    const mingl::Image corner = develop(square_lamp({128, 128}, {0, 0}, 2, 22.0F));
    CHECK(test::total(corner) == Approx(4 * 22.0F).epsilon(0.01));

    for (const float light : {1.5F, 8.0F}) {
        const mingl::Image seen = develop(square_lamp({101, 37}, {0, 0}, 101, light));
        CHECK(seen.pixel({0, 0}).r == Approx(light).epsilon(0.003));
        CHECK(seen.pixel({100, 36}).r == Approx(light).epsilon(0.003));
    }
    const mingl::Image dim = develop(square_lamp({32, 32}, {8, 8}, 8, 2.0F));
    CHECK(dim.pixel({17, 12}).r == 0.0F);
}

TEST_CASE_METHOD(Darkroom, "A glow looks the same at any resolution", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_effects({.bloom = Bloom()});
    // The lamp is a tenth of the picture wide, and its glow is read at 0.1, 0.15 and 0.2 from it.
    const auto glow_at = [&](int height) {
        const int unit = height / 20;
        const mingl::Image seen =
            develop(square_lamp(glm::ivec2(height), glm::ivec2(9 * unit), 2 * unit, 10.0F));
        glm::vec3 glow(0.0F);
        for (int step = 0; step < 3; ++step) {
            const int x = (12 + step) * unit;
            glow[step] = seen.pixel({x - 1, 10 * unit}).r + seen.pixel({x, 10 * unit}).r;
        }
        return glow;
    };
    const glm::vec3 middling = glow_at(160);
    for (const int height : {100, 220, 380}) {
        const glm::vec3 ratio = glow_at(height) / middling;
        for (const float at_one_distance : {ratio.x, ratio.y, ratio.z}) {
            CHECK(at_one_distance == Approx(1.0F).margin(0.1));
        }
    }
}

TEST_CASE_METHOD(Darkroom, "The glow of one bright pixel does not flicker as it moves", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_effects({.bloom = Bloom()});
    const auto glow_round = [&](glm::ivec2 spark) {
        const mingl::Image seen = develop(square_lamp({96, 96}, spark, 1, 20.0F));
        return glm::vec2(seen.pixel(spark + glm::ivec2(4, 0)).r, seen.pixel(spark - 8).r);
    };
    const glm::vec2 first = glow_round({40, 40});
    for (int step = 1; step < 12; ++step) {
        CHECK_NEAR(glow_round({40 + step, 40 + step / 2}) / first, glm::vec2(1.0F), 0.05F);
    }
}

TEST_CASE_METHOD(Darkroom, "A sun or a broken pixel does not flood the picture with bloom",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_effects({.bloom = Bloom{.threshold = 1.0F, .limit = 30.0F}});
    const auto glow_of = [&](float light) {
        return develop(square_lamp({64, 64}, {30, 30}, 1, light)).pixel({34, 30}).r;
    };
    const float at_the_limit = glow_of(31.0F);
    CHECK(at_the_limit > 0.001F);
    CHECK(glow_of(1e5F) == Approx(at_the_limit).epsilon(0.01));
    CHECK(glow_of(INFINITY) == Approx(at_the_limit).epsilon(0.01));
    CHECK(glow_of(NAN) == 0.0F);
    CHECK(glow_of(-INFINITY) == 0.0F);
}

TEST_CASE_METHOD(Studio, "Fire glows in its own colour with the default bloom") {
    scene.set_environment({.background = black});
    add_card({.color = black, .emissive = {4.0F, 1.5F, 0.2F}}, {.scale = glm::vec3(0.5F)});
    scene.set_effects({.bloom = Bloom()});
    const glm::vec4 beside = color_at(0.75F, 0);
    if (is_hdr()) {
        CHECK(beside.r > 0.2F);
        CHECK((beside.r > beside.g && beside.g > beside.b));
    }
    view_options.effects = !is_hdr();
    CHECK(color_at(0.75F, 0) == black);
}
