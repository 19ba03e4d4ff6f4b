#include <xgame/fixed_step.hpp>

#include "support/catch.hpp"

namespace {

int run_frame(xgame::FixedStep& clock, float seconds) {
    int ticks = 0;
    clock.advance(seconds);
    while (clock.next_tick()) {
        ++ticks;
    }
    return ticks;
}

}  // namespace

TEST_CASE("Ticks and the fraction add up to the time that has passed") {
    test::Random random(1);
    xgame::FixedStep clock({.rate = 25});
    double time = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        const float seconds = random.between(0, 0.1F);
        time += seconds;
        run_frame(clock, seconds);
        REQUIRE(double(clock.ticks()) + clock.fraction() == Approx(time * 25).epsilon(1e-6));
    }
}

TEST_CASE("Frames as long as a tick have exactly one each") {
    const float rate = GENERATE(25.0F, 30.0F, 50.0F, 60.0F, 144.0F);
    xgame::FixedStep clock({.rate = rate});
    for (int frame = 0; frame < 1000; ++frame) {
        REQUIRE(run_frame(clock, 1 / rate) == 1);
    }
}

TEST_CASE("A stall is caught up only so far") {
    xgame::FixedStep clock({.rate = 40, .max_catch_up = 0.25F});
    CHECK(run_frame(clock, 3600) == 10);
    CHECK(run_frame(clock, 0) == 0);
    xgame::FixedStep slow({.rate = 1});
    CHECK(run_frame(slow, 1e30F) == 1);
}

TEST_CASE("A fixed step refuses rates and times that make no sense") {
    CHECK_ERROR(xgame::FixedStep({.rate = 0}), invalid_argument, "rate");
    CHECK_ERROR(xgame::FixedStep({.max_catch_up = NAN}), invalid_argument, "max_catch_up");
    CHECK_ERROR(xgame::FixedStep().advance(-1), invalid_argument, "seconds");
}
