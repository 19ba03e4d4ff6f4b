#include <xanim/animux.hpp>

#include "support/catch.hpp"

using namespace xanim;

namespace {

// "Slide" moves the root from 0 to 2 m in 2 s, so its X is the time.
ClipSet sliding() {
    const Skeleton skeleton({{.rest = {.position = {-1, 0, 0}}, .morph_weights = {0.25F}},
                             {.parent = 0, .rest = {.position = {0, 1, 0}}}});
    const std::vector<Key> keys{{0.0F, glm::vec4(0.0F)}, {2.0F, {2, 0, 0, 0}}};
    return ClipSet(
        skeleton,
        {Clip(skeleton,
              {"Slide", {{0, Property::position, keys}, {0, Property::morph_weight, keys}}})});
}

float x_after(Animux& animux, float seconds) {
    animux.update(seconds);
    return animux.model_matrices()[1].position().x;
}

}  // namespace

TEST_CASE("An Animux is at rest until it plays, and again once it stops") {
    Animux animux(sliding());
    CHECK(animux.model_matrices()[1].position() == glm::vec3(-1, 1, 0));
    animux.play("Slide");
    CHECK(x_after(animux, 0.5F) == Approx(0.5F));
    CHECK(animux.clip()->name() == "Slide");
    animux.stop();
    CHECK(x_after(animux, 0.5F) == -1.0F);
    CHECK(animux.clip() == nullptr);
}

TEST_CASE("A looping clip wraps in both directions and across large steps") {
    Animux animux(sliding());
    animux.play("Slide", {.speed = 2.0F, .time = 1.5F});
    CHECK(x_after(animux, 0.5F) == Approx(0.5F));
    CHECK(x_after(animux, 1000.25F) == Approx(1.0F));
    animux.set_speed(-1.0F);
    CHECK(x_after(animux, 1.25F) == Approx(1.75F));
    CHECK_FALSE(animux.finished());
}

TEST_CASE("A held clip stays at its end, and is then not worked out again") {
    Animux animux(sliding());
    animux.play("Slide", {.mode = PlayMode::hold});
    CHECK(x_after(animux, 5.0F) == Approx(2.0F));
    CHECK(animux.finished());
    const std::uint64_t revision = animux.revision();
    animux.update(1.0F);
    CHECK(animux.revision() == revision);
    animux.seek(0.25F);
    CHECK(x_after(animux, 0.0F) == Approx(0.25F));
}

TEST_CASE("A joint or a morph weight can be held against the clip and handed back") {
    Animux animux(sliding());
    animux.play("Slide");
    animux.set_transform(0, xcore::Transform{.position = {7, 0, 0}});
    animux.set_morph_weight(0, 0, -1.0F);
    CHECK(x_after(animux, 1.0F) == 7.0F);
    CHECK(animux.pose().morph_weights(0)[0] == -1.0F);
    animux.set_transform(0, std::nullopt);
    animux.set_morph_weight(0, 0, std::nullopt);
    CHECK(x_after(animux, 0.0F) == Approx(1.0F));
    CHECK(animux.pose().morph_weights(0)[0] == Approx(1.0F));
}

TEST_CASE("Bad input throws and leaves the Animux as it was") {
    Animux animux(sliding());
    animux.play("Slide", {.time = 0.5F});
    CHECK_ERROR(animux.play("slid"), not_found, "nearest names are 'Slide'");
    CHECK_ERROR(animux.play(sliding()[0]), invalid_argument, "another skeleton");
    CHECK_ERROR(animux.play("Slide", {.speed = NAN}), invalid_argument, "speed");
    CHECK_ERROR(animux.seek(INFINITY), invalid_argument, "time");
    CHECK_ERROR(animux.update(NAN), invalid_argument, "time step");
    CHECK_ERROR(animux.set_morph_weight(1, 0, 1.0F), invalid_argument, "0 morph weights");
    CHECK(x_after(animux, 0.25F) == Approx(0.75F));
}

TEST_CASE("Updating an Animux allocates nothing") {
    Animux animux(sliding());
    animux.play("Slide");
    CHECK(test::count_allocations([&] { animux.update(0.1F); }) == 0);
    CHECK(test::count_allocations([&] { animux = Animux(sliding()); }) > 0);
}
