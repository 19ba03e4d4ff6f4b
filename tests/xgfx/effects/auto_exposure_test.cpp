#include "xgfx/effects/darkroom.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Darkroom;

namespace {

struct LightMeter : Darkroom {
    LightMeter() : Darkroom(test::headless({32, 32})) {
        scene.set_effects({.auto_exposure = AutoExposure()});
    }
    /// What an even picture is shown as, some time after the last one.
    float shown(float light, float seconds) {
        scene.update(seconds);
        scene.set_environment({.background = {glm::vec3(light), 1.0F}});
        return develop().pixel({4, 4}).r;
    }
};

}  // namespace

TEST_CASE_METHOD(LightMeter, "A camera's first frame is adapted, within the gain's limits",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    CHECK(shown(4.0F, 0.0F) == Approx(0.18F).epsilon(0.01));
    CHECK(shown(0.05F, 100.0F) == Approx(0.18F).epsilon(0.01));
    CHECK(shown(0.001F, 100.0F) == Approx(0.001F * 8.0F).epsilon(0.01));
    CHECK(shown(640.0F, 100.0F) == Approx(640.0F / 64.0F).epsilon(0.01));
}

TEST_CASE_METHOD(LightMeter, "Exposure adapts on the scene's clock, at any frame rate", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    // A step of four stops has 1 / e of them left after one time constant.
    const float left = std::exp2(4.0F / std::numbers::e_v<float>);
    for (const int frames : {1, 150}) {
        const auto after = [&](float light, float seconds) {
            float last = 0.0F;
            for (int frame = 0; frame < frames; ++frame) {
                last = shown(light, seconds / static_cast<float>(frames));
            }
            return last;
        };
        static_cast<void>(shown(0.5F, 100.0F));
        CHECK(shown(8.0F, 0.0F) == Approx(0.18F * 16.0F).epsilon(0.01));
        CHECK(after(8.0F, AutoExposure().darken_seconds) == Approx(0.18F * left).epsilon(0.01));
        static_cast<void>(shown(8.0F, 100.0F));
        CHECK(after(0.5F, AutoExposure().brighten_seconds) == Approx(0.18F / left).epsilon(0.01));
    }
}

TEST_CASE_METHOD(LightMeter, "The meter takes the geometric mean of what is not black", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    const auto halves = [&](float left, float right) {
        scene.update(100.0F);
        const auto paint = [&](glm::ivec2 place) { return place.x < 16 ? left : right; };
        return develop(test::painted({32, 32}, paint)).pixel({20, 4}).r;
    };
    CHECK(halves(0.25F, 4.0F) == Approx(0.18F * 4.0F).epsilon(0.01));
    CHECK(halves(0.0F, 4.0F) == Approx(0.18F).epsilon(0.01));
    CHECK(halves(0.0F, 0.0F) == 0.0F);
}

TEST_CASE_METHOD(LightMeter, "A sun or a broken pixel hardly moves the exposure", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    for (const float odd : {NAN, INFINITY, -INFINITY, 1e5F}) {
        scene.update(100.0F);
        const auto paint = [&](glm::ivec2 place) { return place == glm::ivec2(16) ? odd : 1.0F; };
        CHECK(develop(test::painted({32, 32}, paint)).pixel({4, 4}).r ==
              Approx(0.18F).epsilon(0.01));
    }
}

TEST_CASE_METHOD(LightMeter, "Each camera adapts by itself, and its history goes with its scene",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    add_card(flat({glm::vec3(8.0F), 1.0F}), {.position = {100, 0, 0}, .scale = glm::vec3(5.0F)});
    for (int frame = 0; frame < 3; ++frame) {
        camera.position.x = 0.0F;
        CHECK(shown(0.1F, 0.01F) == Approx(0.18F).epsilon(0.01));
        camera.position.x = 100.0F;
        CHECK(develop().pixel({4, 4}).r == Approx(0.18F).epsilon(0.01));
    }

    const auto objects_with_a_new_scene = [&] {
        scene = Scene();
        scene.set_effects({.auto_exposure = AutoExposure()});
        static_cast<void>(develop());
        return window.device().stats().objects;
    };
    const std::size_t objects = objects_with_a_new_scene();
    CHECK(objects_with_a_new_scene() == objects);
}

TEST_CASE_METHOD(LightMeter, "Exposure adapts while the scene is rewound too", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    static_cast<void>(shown(0.5F, 100.0F));
    CHECK(shown(8.0F, -50.0F) == Approx(0.18F).epsilon(0.01));
}
