#include <xgame/change_tracker.hpp>

#include "fields/samples.hpp"
#include "support/catch.hpp"

namespace {

using xgame::Object;

struct Score {
    int points = 0;
    Object rival{};
};

void describe(xcore::FieldTable<Score>& table) {
    table.name("score").field("points", &Score::points).field("rival", &Score::rival);
}

struct Nameless {};

std::string changes_in(xgame::ChangeTracker<Score>& tracker) {
    std::string text;
    tracker.update([&](Object /*object*/, const Score* now, const Score* before) {
        text += before != nullptr ? std::to_string(before->points) : "";
        text += now != nullptr ? xcore::concat(">", now->points, " ") : "> ";
    });
    return text;
}

}  // namespace

TEST_CASE("Ids count up and are never used again") {
    xgame::Objects objects;
    const Object first = objects.spawn();
    objects.kill(first);
    const Object second = objects.spawn();
    CHECK(objects.id_of(first) == 0);
    CHECK(objects.id_of(second) == 2);
    CHECK_FALSE(objects.with_id(1));
    CHECK(objects.with_id(2) == second);

    const Object late = objects.spawn_with_id(9);
    const Object early = objects.spawn_with_id(1);
    CHECK(objects.with_id(1) == early);
    CHECK(objects.all() == std::vector{early, second, late});
    CHECK(objects.next_id() == 10);
    CHECK_THROWS_AS(objects.spawn_with_id(2), xcore::Error);
    CHECK_THROWS_AS(objects.set_next_id(9), xcore::Error);
}

TEST_CASE("Components are visited oldest first, whichever slots they have") {
    xgame::Objects objects;
    test::Random random(6);
    std::vector<Object> expected;
    for (int round = 0; round < 500; ++round) {
        expected.push_back(objects.spawn(Score{}));
        if (random.below(5) < 2) {
            const auto victim = expected.begin() + std::ptrdiff_t(random.below(expected.size()));
            objects.kill(*victim);
            expected.erase(victim);
            objects.sweep();
        }
    }
    std::vector<Object> visited;
    objects.each<const Score>([&](Object object, const Score&) { visited.push_back(object); });
    CHECK(visited == expected);
    CHECK(objects.first<Score>() == expected.front());
}

TEST_CASE("Components of named types are reached without their C++ type") {
    xgame::Objects objects;
    objects.add_types<Score, samples::Knight, Score>();
    const Object rival = objects.spawn();
    const Object object = objects.spawn(Nameless{});
    const xcore::Conversion by_id{.references = &objects.references()};

    xcore::Any score(objects.type("score"));
    assign_fields(score.ref(), xcore::parse_json(R"({"points": 3, "rival": 1})"), by_id);
    objects.move_in(object, score.ref());
    CHECK(objects.get<Score>(object).rival == rival);
    REQUIRE(objects.components_of(object).size() == 1);
    CHECK(get_field(objects.components_of(object)[0], "points") == xcore::Value(3));

    // A reference to a dead object comes back as one, and not as null.
    objects.kill(rival);
    const auto again =
        xcore::from_value<Score>(xcore::to_value(objects.get<Score>(object), by_id), by_id);
    CHECK((again.rival && !objects.alive(again.rival)));
    CHECK_THROWS_AS(xcore::to_value(again), xcore::Error);

    CHECK(test::error_from([&] {
              static_cast<void>(objects.type("scor"));
          }).message.find("'score'") != std::string::npos);
    CHECK(test::error_from([&] {
              objects.check_types_are_named();
          }).message.find("Nameless would be lost") != std::string::npos);
    objects.add_transient_types<Nameless>();
    CHECK_NOTHROW(objects.check_types_are_named());
}

TEST_CASE("A tracker reports each component that comes, changes or goes, once") {
    xgame::Objects objects;
    const Object old = objects.spawn(Score{1});
    xgame::ChangeTracker<Score> tracker(objects);
    const Object young = objects.spawn(Score{2});
    objects.kill(objects.spawn(Score{3}));
    CHECK(changes_in(tracker) == ">1 >2 ");

    // A reference that the game keeps is watched for good.
    Score& kept = objects.get<Score>(young);
    CHECK(changes_in(tracker).empty());
    kept.points = 20;
    objects.get<Score>(old).points = 10;
    CHECK(changes_in(tracker) == "1>10 2>20 ");

    objects.add(old, Score{11});
    objects.kill(young);
    objects.sweep();
    const Object heir = objects.spawn(Score{4});
    CHECK(changes_in(tracker) == "20> 10>11 >4 ");

    objects.get<Score>(heir).points = 5;
    tracker.accept(heir);
    CHECK(changes_in(tracker).empty());
    CHECK(test::count_allocations([&] {
              ++objects.get<Score>(heir).points;
              tracker.update([](Object, const Score*, const Score*) {});
          }) == 0);
}

TEST_CASE("A tracker goes on after a report that threw") {
    xgame::Objects objects;
    xgame::ChangeTracker<Score> tracker(objects);
    objects.spawn(Score{1});
    objects.spawn(Score{2});
    CHECK_THROWS(tracker.update([](Object, const Score*, const Score*) { xcore::reject("no"); }));
    CHECK(changes_in(tracker) == ">2 ");
}
