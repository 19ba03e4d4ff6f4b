#pragma once

#include "fuzz/target.hpp"
#include "support/catch.hpp"

/// Gives a fuzz target a short, repeatable run, without libFuzzer.
inline void survive(const fuzz::Target& target, int trials) {
    const test::LogCapture log;
    const std::vector<xcore::Bytes> seeds = target.seeds();
    for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
        CAPTURE(seed);
        REQUIRE(target.run(seeds[seed]));
    }
    int accepted = 0;
    for (int trial = 0; trial < trials; ++trial) {
        CAPTURE(trial);
        fuzz::Random random(trial);
        xcore::Bytes input = seeds[trial % seeds.size()];
        target.mutate(input, random);
        REQUIRE_NOTHROW(accepted += target.run(input) ? 1 : 0);
    }
    // The damage must be enough to reach the checks, and little enough to get past them.
    CHECK(accepted > trials / 20);
    CHECK(accepted < trials - trials / 20);
}
