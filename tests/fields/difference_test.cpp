#include <xcore/fields/difference.hpp>

#include "fields/samples.hpp"
#include "support/catch.hpp"

#include <numeric>

using xcore::Difference;

TEST_CASE("A difference between random values turns each into the other") {
    test::Random random(5);
    for (int round = 0; round < 300; ++round) {
        const samples::Knight before = samples::random_knight(random);
        const samples::Knight after = samples::random_knight(random);
        const auto difference =
            xcore::from_value<Difference>(xcore::to_value(Difference::of_fields(before, after)));
        samples::Knight knight = before;
        difference.apply_to_fields(knight);
        REQUIRE(xcore::to_value(knight) == xcore::to_value(after));
        difference.reversed().apply_to_fields(knight);
        REQUIRE(xcore::to_value(knight) == xcore::to_value(before));
    }
    CHECK(Difference::of_fields(samples::Knight{}, samples::Knight{}).empty());
}

TEST_CASE("A difference holds only what changed") {
    std::vector<int> before(1000);
    std::iota(before.begin(), before.end(), 0);
    std::vector<int> after = before;
    after.insert(after.begin() + 500, -1);
    const Difference difference = Difference::of_fields(before, after);
    REQUIRE(difference.changes().size() == 1);
    CHECK(difference.changes()[0].position == 500);
    CHECK(difference.changes()[0].before.as_list().empty());
    CHECK(difference.changes()[0].after == xcore::parse_json("[-1]"));
}

TEST_CASE("A difference applies to another value, or leaves it as it was") {
    const Difference faster = Difference::of_fields(
        samples::Knight{.items = {{"cup"}}}, samples::Knight{.speed = 3, .items = {{"mug"}}});
    samples::Knight hurt{.health = 1, .items = {{"cup", samples::Metal::gold}}};
    faster.apply_to_fields(hurt);
    CHECK((hurt.health == 1 && hurt.speed == 3));
    CHECK((hurt.items.at(0).name == "mug" && hurt.items.at(0).metal == samples::Metal::gold));

    samples::Knight poor;
    CHECK_THROWS_AS(faster.apply_to_fields(poor), xcore::Error);
    CHECK(poor.speed == 1.5F);
}
