#include <xcore/fields/fields.hpp>
#include <xgame/behavior.hpp>
#include <xgame/path_grid.hpp>

#include "support/catch.hpp"

namespace brains {
namespace {

using xgame::Outcome;

struct Diary {
    std::string text;
};
using Do = xgame::Behavior<Diary>;
using Brain = xgame::Brain<Diary>;

Do busy(const std::string& name, float seconds) {
    return Do::action(
        name,
        [=](Diary& diary, const xgame::ActionStep& step) {
            diary.text += xcore::concat(name, step.is_first ? "!" : "", step.elapsed, " ");
            return step.elapsed < seconds ? Outcome::running : Outcome::success;
        },
        [=](Diary& diary) { diary.text += "halt " + name + " "; });
}

Do varied(const xgame::Semaphore& places) {
    return Do::priority({
        Do::cooldown(2.0F, Do::semaphore(places, busy("a", 0.3F))),
        Do::loop(3, Do::weighted({{1.0F, Do::wait(0.1F, 0.5F)},
                                  {2.0F, Do::parallel({busy("b", 0.1F), busy("c", 0.4F)})},
                                  {1.0F, Do::timeout(0.2F, busy("d", 9.0F))}})),
    });
}

Brain loaded(const Brain& brain) {
    return xcore::from_value<Brain>(xcore::to_value(brain));
}

}  // namespace

TEST_CASE("A brain that is loaded after every tick does what one that is not does") {
    const Do first_tree = varied(xgame::Semaphore(1));
    const Do second_tree = varied(xgame::Semaphore(1));
    Diary straight;
    Diary interrupted;
    Brain first(first_tree, 5);
    Brain second(second_tree, 5);
    for (int tick = 0; tick < 300; ++tick) {
        first.tick(straight, 0.07F);
        second.tick(interrupted, 0.07F);
        second = loaded(second);
        REQUIRE(second.resume(second_tree, interrupted));
    }
    CHECK(interrupted.text == straight.text);
    CHECK_THAT(straight.text, CONTAINS_TEXT("halt d"));
    CHECK(test::count_allocations([&] { second.tick(interrupted = {}, 0.0F); }) == 0);
}

TEST_CASE("A loaded brain takes its place back, and halts with the agent that it is given") {
    const xgame::Semaphore places(1);
    const Do tree = Do::semaphore(places, busy("a", 9.0F));
    Diary diary;
    Brain original(tree, 1);
    original.tick(diary, 0.1F);
    {
        Brain copy = loaded(original);
        CHECK_ERROR(copy.tick(diary, 0.1F), invalid_argument, "needs `resume`");
        CHECK_ERROR(copy.halt(diary), invalid_argument, "needs `resume`");
        original = Brain();
        CHECK(places.free_places() == 1);
        copy.resume(tree, diary);
        copy.resume(tree, diary);
        CHECK(places.free_places() == 0);
        CHECK(copy.active_path() == "semaphore > a");
    }
    CHECK(diary.text == "a!0 halt a ");
    CHECK(places.free_places() == 1);
}

TEST_CASE("More loaded brains than a semaphore has places go on, and let nobody else in") {
    const xgame::Semaphore places(1);
    const Do tree = Do::semaphore(places, busy("a", 9.0F));
    Diary diary;
    Brain first(tree, 1);
    first.tick(diary, 0.1F);
    Brain second = loaded(first);
    second.resume(tree);
    first.halt(diary);
    CHECK(first.tick(diary, 0.1F) == Outcome::failure);
    second.halt(diary);
    CHECK(places.free_places() == 1);
}

TEST_CASE("A brain goes on in a tree whose times have changed, and restarts in any other") {
    Diary diary;
    Brain brain(Do::sequence({Do::wait(0.0F), busy("a", 9.0F)}), 1);
    brain.tick(diary, 0.1F);
    CHECK(loaded(brain).resume(Do::sequence({Do::wait(3.0F), busy("a", 1.0F)})));
    for (const Do& changed : {Do::sequence({Do::wait(0.0F), busy("b", 9.0F)}),
                              Do::selector({Do::wait(0.0F), busy("a", 9.0F)}),
                              Do::sequence({busy("a", 9.0F), Do::wait(0.0F)}), busy("a", 9.0F)}) {
        Brain copy = loaded(brain);
        CHECK_FALSE(copy.resume(changed));
        CHECK(copy.active_path().empty());
        CHECK_NOTHROW(copy.tick(diary, 0.1F));
    }
}

TEST_CASE("A loop that has already gone round more often than it now should starts again") {
    Diary diary;
    Brain brain(Do::loop(9, Do::wait(0.0F)), 1);
    for (int tick = 0; tick < 5; ++tick) {
        brain.tick(diary, 0.1F);
    }
    CHECK_FALSE(loaded(brain).resume(Do::loop(3, Do::wait(0.0F))));
}

TEST_CASE("No state that a brain is given makes it leak a place or leave its tree") {
    const xgame::Semaphore places(1);
    const Do tree = varied(places);
    test::Random random(3);
    for (int trial = 0; trial < 300; ++trial) {
        Diary diary;
        Brain brain(tree, trial);
        for (std::size_t ticks = random.below(20); ticks > 0; --ticks) {
            brain.tick(diary, 0.07F);
        }
        const std::string node = xcore::concat("nodes.", random.below(12), ".");
        const std::array<std::pair<std::string, xcore::Value>, 6> changes{
            {{node + "running", random.below(2) == 0},
             {node + "child", random.below(5)},
             {node + "count", random.next()},
             {node + "time", NAN},
             {"clock", -1e300},
             {"nodes", xcore::Value::List()}}};
        const auto& [path, value] = changes.at(random.below(changes.size()));
        xcore::set_field(brain, path, value, {.checked = false});
        for (int tick = 0; tick < 5; ++tick) {
            brain.tick(diary, 0.07F);
        }
        brain.halt(diary);
        REQUIRE(places.free_places() == 1);
        REQUIRE(diary.text.find("nan") == std::string::npos);
    }
}

TEST_CASE("A loaded path notices a point that was passed since the save") {
    xgame::Path path{.points = {{1, 0}, {5, 0}}};
    static_cast<void>(path.steer({0, 0}));
    auto copy = xcore::from_value<xgame::Path>(xcore::to_value(path));
    CHECK(copy.steer({2, 0}) == glm::vec2(1, 0));
    CHECK(copy.next == 1);
}

}  // namespace brains
