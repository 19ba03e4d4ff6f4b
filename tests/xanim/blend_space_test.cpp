#include "xanim/reference_pose.hpp"

using namespace xanim;
using namespace test;

namespace {

BlendSpace space_at(const std::vector<glm::vec2>& places) {
    const Clip clip(Skeleton(), {});
    std::vector<BlendPoint> points;
    points.reserve(places.size());
    for (const glm::vec2& place : places) {
        points.push_back({clip, place.x, place.y});
    }
    return BlendSpace(points);
}

std::vector<float> weights_at(const BlendSpace& space, glm::vec2 place) {
    std::vector<float> weights(space.points().size());
    for (const auto& [point, weight] : space.shares(place.x, place.y)) {
        weights[point] += weight;
    }
    return weights;
}

// The weighted mean of the points' places, and the sum of the weights.
glm::vec3 mean_place(const BlendSpace& space, glm::vec2 place) {
    glm::vec3 sum(0.0F);
    for (const auto& [point, weight] : space.shares(place.x, place.y)) {
        sum += std::abs(weight) * glm::vec3(space.points()[point].x, space.points()[point].y, 1.0F);
    }
    return sum;
}

}  // namespace

TEST_CASE("On a line the two neighbours share the weight, and past its ends the last has it all") {
    const BlendSpace space = space_at({{4, 0}, {0, 0}, {1, 0}});
    CHECK(weights_at(space, {0.25F, 0.0F}) == std::vector{0.0F, 0.75F, 0.25F});
    CHECK(weights_at(space, {2.5F, 7.0F}) == std::vector{0.5F, 0.0F, 0.5F});
    CHECK(weights_at(space, {1.0F, 0.0F}) == std::vector{0.0F, 0.0F, 1.0F});
    CHECK(weights_at(space, {-3.0F, 0.0F}) == std::vector{0.0F, 1.0F, 0.0F});
    CHECK(weights_at(space, {1e30F, 0.0F}) == std::vector{1.0F, 0.0F, 0.0F});
    CHECK(weights_at(space_at({{2, 2}}), {5.0F, 5.0F}) == std::vector{1.0F});
}

TEST_CASE("On a plane the points' weighted mean is the parameter, or the nearest place inside") {
    Random random(GENERATE(1, 2, 3));
    std::vector<glm::vec2> places{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    SECTION("On a grid") {
        places.insert(places.end(), {{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}});
    }
    SECTION("Scattered") {
        while (places.size() < 20) {
            places.emplace_back(random.vector(-0.9F, 0.9F));
        }
    }
    const BlendSpace space = space_at(places);
    for (int trial = 0; trial < 300; ++trial) {
        const glm::vec2 place = random.vector(-1.5F, 1.5F);
        CHECK_NEAR(mean_place(space, place), glm::vec3(glm::clamp(place, -1.0F, 1.0F), 1), 1e-5F);
    }
    for (std::size_t point = 0; point < places.size(); ++point) {
        CHECK(weights_at(space, places[point])[point] == 1.0F);
    }
}

TEST_CASE("No weight jumps as the parameter moves across triangles and out of the space") {
    const BlendSpace space = space_at({{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {0, 2}});
    const auto on_spiral = [&](int step) {
        const float angle = 0.002F * static_cast<float>(step);
        return weights_at(space, 0.1F * angle * glm::vec2(std::cos(angle), std::sin(angle)));
    };
    const auto are_close = [](float first, float second) {
        return std::abs(first - second) < 0.01F;
    };
    int jumps = 0;
    for (int step = 0; step < 12'000; ++step) {
        jumps += std::ranges::equal(on_spiral(step), on_spiral(step + 1), are_close) ? 0 : 1;
    }
    CHECK(jumps == 0);
}

TEST_CASE("The clips of a blend space stay in phase as its parameter moves, on every SIMD target") {
    Random random(4);
    const Skeleton skeleton = body();
    const std::array clips{random_clip(random, skeleton, "Walk", 1.2F),
                           random_clip(random, skeleton, "Run", 0.6F),
                           random_clip(random, skeleton, "Strafe", 0.9F)};
    const BlendSpace space({{clips[0], 0, 0}, {clips[1], 1, 0}, {clips[2], 0, 1}});
    for_each_simd_target([&] {
        Animux animux{ClipSet(skeleton)};
        animux.play(space);
        double phase = 0.0;
        for (int frame = 0; frame < 30; ++frame) {
            const glm::dvec2 place = glm::vec2(random.vector(0.0F, 0.5F));
            const glm::dvec3 paces =
                glm::dvec3(1.0 - place.x - place.y, place) / glm::dvec3(1.2, 0.6, 0.9);
            const double pace = paces.x + paces.y + paces.z;
            const glm::dvec3 weights = paces / pace;
            phase = std::fmod(phase + 0.125 * pace, 1.0);
            animux.set_parameter(static_cast<float>(place.x), static_cast<float>(place.y));
            animux.update(0.125F);
            CHECK(error_in(animux.pose(), [&](std::size_t joint) {
                      const auto part = [&](int index) {
                          const Clip& clip = clips.at(index);
                          const auto time = static_cast<float>(phase * clip.duration());
                          return std::pair(plain(clip, time)[joint], weights[index]);
                      };
                      return mean({part(0), part(1), part(2)});
                  }) < 2e-5);
        }
        animux.set_parameter(0.9F);
        CHECK(animux.clip()->name() == "Run");
    });
}

TEST_CASE("A blend space refuses no points, one place twice, and a second skeleton") {
    CHECK_ERROR(space_at({}), invalid_argument, "1 to 64 points");
    CHECK_ERROR(space_at({{1, 2}, {1, 2}}), invalid_argument, "same place");
    CHECK_ERROR(space_at({{NAN, 0}}), invalid_argument, "not finite");
    CHECK_ERROR(BlendSpace({{Clip(body(), {}), 0.0F}, {Clip(body(), {}), 1.0F}}), invalid_argument,
                "another skeleton");
    CHECK_ERROR(Animux(ClipSet(body())).play(space_at({{0, 0}})), invalid_argument,
                "another skeleton");
}
