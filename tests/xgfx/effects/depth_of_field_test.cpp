#include "xgfx/effects/darkroom.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Darkroom;

namespace {

/// A camera at the origin that sees as many metres as it looks far, and is focused at 4 m.
struct LensBench : Darkroom {
    explicit LensBench(int samples = 1)
        : Darkroom(mingl::Window({.size = {96, 96}, .headless = true, .samples = samples})) {
        camera = {.field_of_view = 2.0F * std::atan(0.5F)};
    }

    void focus(float aperture, float max_blur) {
        scene.set_effects({.depth_of_field = DepthOfField{4.0F, aperture, max_blur}});
    }
    /// Adds a card that covers the pixels from one corner to another.
    Node cover(glm::vec2 first, glm::vec2 last, float depth, const glm::vec3& color) {
        const float pixel =
            (camera.projection == Projection::perspective ? depth : camera.height) / 96.0F;
        const glm::vec2 middle = ((first + last) / 2.0F - 48.0F) * pixel;
        return add_card(flat({color, 1.0F}), {.position = {middle.x, -middle.y, -depth},
                                              .scale = {(last - first) / 2.0F * pixel, 1.0F}});
    }
};

// The diameter of a circle in the middle of the picture, to where it is half as bright as inside.
float circle_diameter(const mingl::Image& seen) {
    const float inside = seen.pixel({48, 48}).r;
    float area = 0.0F;
    for_each_pixel(seen, [&](glm::ivec2 place) {
        area += glm::smoothstep(0.2F * inside, 0.8F * inside, seen.pixel(place).r);
    });
    return std::sqrt(area / glm::quarter_pi<float>());
}

// The circle on the sensor of a 50 mm lens, by the lens equation and similar triangles, in pixels.
float thin_lens_diameter(float aperture, float focus, float depth) {
    const auto image_of = [](float distance) { return 1.0F / (1.0F / 0.05F - 1.0F / distance); };
    const float sensor = image_of(focus);  // Its distance, and with this camera its height too.
    return aperture * std::abs(image_of(depth) - sensor) / image_of(depth) / sensor * 96.0F;
}

}  // namespace

TEST_CASE_METHOD(LensBench, "A blur circle has the thin lens's diameter and the lamp's light",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    // The second is wide enough to be worked out at half the resolution.
    for (const auto& [aperture, max_blur] : {std::pair(0.6F, 0.2F), std::pair(1.0F, 0.25F)}) {
        focus(aperture, max_blur);
        for (const float depth : {2.2F, 2.6F, 10.0F, 40.0F}) {
            CAPTURE(aperture, depth);
            const Node lamp = cover({47, 47}, {49, 49}, depth, glm::vec3(50.0F));
            const mingl::Image seen = develop();
            const float diameter = thin_lens_diameter(aperture, 4.0F, depth);
            CHECK(circle_diameter(seen) == Approx(diameter).epsilon(0.03));
            CHECK(test::total(seen) == Approx(200.0F).epsilon(0.05));
            const float even = 200.0F / (glm::quarter_pi<float>() * diameter * diameter);
            CHECK(seen.pixel({50, 48}).r == Approx(even).epsilon(0.1));
            scene.remove(lamp);
        }
    }
}

TEST_CASE_METHOD(LensBench, "An orthographic camera has a lens too, and blur has a limit",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    camera = {.projection = Projection::orthographic, .height = 9.6F};
    cover({47, 47}, {49, 49}, 12.0F, glm::vec3(50.0F));
    // Rays that meet at 4 m are twice the aperture apart at 12 m, and a metre has 10 pixels.
    focus(0.7F, 0.2F);
    CHECK(circle_diameter(develop()) == Approx(14.0F).epsilon(0.03));
    focus(0.7F, 10.0F / 96.0F);
    CHECK(circle_diameter(develop()) == Approx(10.0F).epsilon(0.03));
}

TEST_CASE("A sharp edge stays sharp and does not bleed into a blurred background", "[gl3]") {
    LensBench bench(GENERATE(1, 4));
    if (!bench.is_hdr()) {
        return;
    }
    bench.cover({0, 0}, {96, 96}, 50.0F, {0, 0, 1});
    bench.cover({20.4F, 21.3F}, {47.4F, 70.6F}, 4.0F, {8, 0, 0});
    bench.cover({70, 10}, {71, 80}, 4.0F, {8, 0, 0});
    const mingl::Image sharp = bench.develop();
    for (const float max_blur : {0.15F, 0.25F}) {
        bench.focus(1.0F, max_blur);
        const mingl::Image seen = bench.develop();
        float worst = 0.0F;
        for_each_pixel(seen, [&](glm::ivec2 place) {
            worst = std::max(worst, glm::distance(seen.pixel(place), sharp.pixel(place)));
        });
        CHECK(worst < 0.01F);
    }
}

TEST_CASE_METHOD(LensBench, "A blurred foreground spreads over a sharp background", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    cover({0, 0}, {96, 96}, 4.0F, {0, 0, 1});
    cover({-50, -50}, {48, 150}, 2.0F, {1, 0, 0});
    const float radius = thin_lens_diameter(0.7F, 4.0F, 2.0F) / 2.0F;
    for (const float max_blur : {0.2F, 0.25F}) {
        focus(0.7F, max_blur);
        const mingl::Image seen = develop();
        for (int x = 34; x < 62; ++x) {
            // The edge hides a circular segment of the lens.
            const float cut = std::clamp((static_cast<float>(x) - 47.5F) / radius, -1.0F, 1.0F);
            const float hidden =
                (std::acos(cut) - cut * std::sqrt(1.0F - cut * cut)) / glm::pi<float>();
            CAPTURE(max_blur, x);
            CHECK_NEAR(seen.pixel({x, 48}), glm::vec4(hidden, 0, 1.0F - hidden, 1), 0.04F);
        }
    }
}

TEST_CASE_METHOD(LensBench, "A sun or a broken pixel does not burn out its blur circle", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    focus(0.7F, 0.2F);
    for (const float odd : {NAN, INFINITY, -INFINITY, 1e5F}) {
        const auto paint = [&](glm::ivec2 place) { return place == glm::ivec2(48) ? odd : 0.25F; };
        const mingl::Image seen = develop(test::painted({96, 96}, paint));
        CHECK(seen.pixel({51, 48}).r > 0.24F);
        CHECK(seen.pixel({51, 48}).r < 1.0F);
        CHECK(test::total(seen) == Approx(0.25F * 96 * 96).epsilon(0.05));
    }
}
