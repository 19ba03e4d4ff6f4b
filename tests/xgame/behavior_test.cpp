#include <xgame/behavior.hpp>
#include <xgame/objects.hpp>

#include "support/catch.hpp"

#include <cmath>
#include <utility>

namespace {

using xgame::ActionStep;
using xgame::Outcome;
using enum xgame::Outcome;

struct Agent {
    std::string log{};
    bool alarmed = false;
    int open_actions = 0;  // Started, and neither ended nor halted.
};

using Do = xgame::Behavior<Agent>;
using Brain = xgame::Brain<Agent>;

// Ends on its `ticks`th tick of one second. It logs its name on each, and ~name if it is halted.
Do task(const std::string& name, int ticks, Outcome outcome = success) {
    const auto act = [=](Agent& agent, const ActionStep& step) {
        agent.log += name;
        return step.elapsed + 1 < float(ticks) ? running : outcome;
    };
    return Do::action(name, act, [=](Agent& agent) { agent.log += "~" + name; });
}

Do endless(const std::string& name) {
    return task(name, 1000000);
}

Do if_alarmed(const Do& child) {
    return Do::guard("alarmed", &Agent::alarmed, child);
}

struct Actor {
    explicit Actor(const Do& tree, std::uint64_t seed = 1) : brain(tree, seed) {}

    // Each tick's log, and then + for success, - for failure or a dot.
    std::string run(int ticks, float seconds = 1) {
        for (int tick = 0; tick < ticks; ++tick) {
            const Outcome outcome = brain.tick(agent, seconds);
            agent.log += "+-."[static_cast<int>(outcome)];
        }
        return std::exchange(agent.log, "");
    }

    Agent agent;
    Brain brain;
};

std::string trace(const Do& tree, int ticks) {
    return Actor(tree).run(ticks);
}

// Any tree of actions that count their starts and ends, and conditions that toss coins.
Do random_tree(test::Random& random, const xgame::Semaphore& places, int depth) {
    const auto child = [&] { return random_tree(random, places, depth - 1); };
    const auto coin = [&random](Agent& /*agent*/) { return random.below(4) != 0; };
    const auto act = [&random](Agent& agent, const ActionStep& step) {
        const auto outcome = static_cast<Outcome>(std::min<std::size_t>(random.below(6), 2));
        agent.open_actions += int(step.is_first) - int(outcome != running);
        return outcome;
    };
    const std::vector<std::function<Do()>> kinds{
        [&] { return Do::action("act", act, [](Agent& agent) { --agent.open_actions; }); },
        [&] { return Do::condition("coin", coin); },
        [&] { return Do::wait(0, 3); },
        [&] { return Do::sequence({child(), child()}); },
        [&] { return Do::selector({child(), child()}); },
        [&] { return Do::priority({Do::guard("coin", coin, child()), child(), child()}); },
        [&] { return Do::utility({{coin, child()}, {coin, child()}}); },
        [&] { return Do::random({child(), child()}); },
        [&] { return Do::parallel({child(), child()}); },
        [&] { return Do::race({child(), child()}); },
        [&] { return Do::cooldown(2, Do::timeout(4, child())); },
        [&] { return Do::loop(2, Do::retry(2, Do::invert(child()))); },
        [&] { return Do::semaphore(places, child()); },
        [&] {
            return Do::priority({Do::semaphore(places, child()), Do::semaphore(places, child())});
        }};
    return kinds[depth == 0 ? random.below(5) % 3 : 3 + random.below(kinds.size() - 3)]();
}

}  // namespace

TEST_CASE("Sequences and selectors go on from the child that was running") {
    CHECK(trace(Do::sequence({task("a", 1), task("b", 2), task("c", 1)}), 3) == "ab.bc+ab.");
    CHECK(trace(Do::sequence({task("a", 2, failure), task("b", 1)}), 2) == "a.a-");
    CHECK(trace(Do::selector({task("a", 1, failure), task("b", 2), task("c", 1)}), 2) == "ab.b+");
    CHECK(trace(Do::selector({task("a", 1, failure), task("b", 1, failure)}), 1) == "ab-");
    const Do twice = task("a", 2);
    CHECK(trace(Do::sequence({twice, twice}), 3) == "a.aa.a+");
}

TEST_CASE("A parallel needs all to succeed, a race ends with the first, and the rest are halted") {
    CHECK(trace(Do::parallel({task("a", 1), task("b", 3)}), 4) == "ab.b.b+ab.");
    CHECK(trace(Do::parallel({endless("a"), task("b", 2, failure), endless("c")}), 2) ==
          "abc.ab~a~c-");
    CHECK(trace(Do::race({endless("a"), task("b", 2)}), 2) == "ab.ab~a+");
}

TEST_CASE("Decorators count, invert, forgive and time their children") {
    CHECK(trace(Do::loop(3, task("a", 1)), 4) == "a.a.a+a.");
    CHECK(trace(Do::loop(task("a", 2, failure)), 2) == "a.a-");
    CHECK(trace(Do::retry(2, task("a", 2, failure)), 4) == "a.a.a.a-");
    CHECK(trace(Do::invert(task("a", 2)), 2) == "a.a-");
    CHECK(trace(Do::always_succeed(task("a", 2, failure)), 2) == "a.a+");
    CHECK(trace(Do::delay(2, task("a", 1)), 3) == "..a+");
    CHECK(trace(Do::timeout(2, endless("a")), 4) == "a.a.~a-a.");
    CHECK(trace(Do::cooldown(3, task("a", 2)), 5) == "a.a+--a.");
    CHECK(trace(Do::cooldown(3, task("a", 1, failure)), 2) == "a-a-");
    CHECK(trace(Do::timeout(1, Do::cooldown(2, endless("a"))), 4) == "a.~a--a.");
}

TEST_CASE("A pre-empted action is halted once, before the new one starts") {
    const Do alarmed = Do::condition("alarmed", &Agent::alarmed);
    const Do flee =
        GENERATE_COPY(if_alarmed(task("f", 2)), Do::sequence({alarmed, task("f", 2)}),
                      Do::priority({Do::invert(Do::wait(0)), if_alarmed(task("f", 2))}));
    Actor actor(Do::priority({flee, Do::sequence({task("a", 1), endless("b")})}));
    CHECK(actor.run(2) == "ab.b.");
    actor.agent.alarmed = true;
    CHECK(actor.run(2) == "~bf.f+");
    actor.agent.alarmed = false;
    CHECK(actor.run(1) == "ab.");
}

TEST_CASE("A branch without actions pre-empts too, and a guard that turns false gives way") {
    Actor actor(Do::priority({if_alarmed(Do::wait(9)), endless("a")}));
    CHECK(actor.run(1) == "a.");
    actor.agent.alarmed = true;
    CHECK(actor.run(2) == "~a..");
    actor.agent.alarmed = false;
    CHECK(actor.run(1) == "a.");
}

TEST_CASE("An action that keeps failing at once lets the branch below it finish") {
    bool loaded = false;
    int reloads = 0;
    int halts = 0;
    const auto fire = [&](Agent& /*agent*/, const ActionStep& /*step*/) {
        return std::exchange(loaded, false) ? success : failure;
    };
    const auto reload = [&](Agent& /*agent*/, const ActionStep& step) {
        loaded = step.elapsed >= 0.89F;
        reloads += int(loaded);
        return loaded ? success : running;
    };
    Actor gunner(Do::priority({Do::action("fire", fire),
                               Do::action("reload", reload, [&](Agent& /*agent*/) { ++halts; })}));
    gunner.run(300, 1 / 30.0F);
    CHECK(reloads == 10);
    CHECK(halts == 0);
}

TEST_CASE("An action that stops failing halts the branch below it in the same tick") {
    const auto when_alarmed = [](Agent& agent, const ActionStep& /*step*/) {
        agent.log += "a";
        return agent.alarmed ? running : failure;
    };
    Actor actor(Do::priority({Do::action("a", when_alarmed), endless("b")}));
    CHECK(actor.run(2) == "ab.ab.");
    actor.agent.alarmed = true;
    CHECK(actor.run(2) == "a~b.a.");
}

TEST_CASE("A brain that is destroyed halts its running actions once") {
    Agent agent;
    std::optional<Brain> brain(std::in_place, Do::parallel({endless("a"), endless("b")}), 1);
    brain->tick(agent, 1);
    std::string expected = "ab~a~b";
    SECTION("destroyed") {}
    SECTION("halted first") {
        brain->halt(agent);
    }
    SECTION("assigned to, when another agent may be in the place of its own") {
        *brain = Brain(endless("c"), 1);
        expected = "ab";
    }
    SECTION("told that the agent may have gone") {
        brain->forget_agent();
        expected = "ab";
    }
    brain.reset();
    CHECK(agent.log == expected);
}

TEST_CASE("A killed object's brain is halted while the object's other components are whole") {
    struct Walker {
        std::shared_ptr<int> halts;
    };
    using Walk = xgame::Behavior<Walker>;
    const Walk tree = Walk::action(
        "walk", [](Walker& /*walker*/, const ActionStep& /*step*/) { return running; },
        [](Walker& walker) { *walker.halts += int(walker.halts.use_count()); });
    const auto halts = std::make_shared<int>(0);
    const bool brain_first = GENERATE(false, true);
    const bool killed = GENERATE(false, true);
    {
        xgame::Objects objects;
        const xgame::Object object =
            brain_first ? objects.spawn(xgame::Brain<Walker>(tree, 1), Walker{halts})
                        : objects.spawn(Walker{halts}, xgame::Brain<Walker>(tree, 1));
        objects.get<xgame::Brain<Walker>>(object).tick(objects.get<Walker>(object), 1);
        if (killed) {
            objects.kill(object);
        }
    }
    CHECK(*halts == 2);  // Once, while the walker still had its share.
}

TEST_CASE("A brain inside a component is halted only with an agent in that component") {
    struct Mind {
        Agent agent;
        Brain brain;
    };
    int halts = 0;
    const Do tree = Do::action(
        "wait", [](Agent& /*agent*/, const ActionStep& /*step*/) { return running; },
        [&](Agent& /*agent*/) { ++halts; });
    xgame::Objects objects;
    const xgame::Object object = objects.spawn(Agent{}, Mind{{}, Brain(tree, 1)});
    Mind& mind = objects.get<Mind>(object);
    const bool is_inside = GENERATE(true, false);
    mind.brain.tick(is_inside ? mind.agent : objects.get<Agent>(object), 1);
    objects.kill(object);
    objects.tick({});
    CHECK(halts == int(is_inside));
}

TEST_CASE("An endless retry over a child that fails at once yields every tick") {
    CHECK(trace(Do::retry(task("a", 1, failure)), 3) == "a.a.a.");
    CHECK(trace(Do::loop(Do::loop(task("a", 1))), 3) == "a.a.a.");
}

TEST_CASE("A halted loop starts from zero") {
    Actor actor(Do::loop(3, task("a", 1)));
    CHECK(actor.run(2) == "a.a.");
    actor.brain.halt(actor.agent);
    CHECK(actor.run(3) == "a.a.a+");
}

TEST_CASE("A semaphore is released when its branch ends, is halted or is destroyed") {
    const xgame::Semaphore places(1);
    const Do tree = Do::semaphore(places, task("a", 2));
    Actor first(tree);
    Actor second(tree);
    CHECK(first.run(1) == "a.");
    CHECK(second.run(1) == "-");
    CHECK(first.run(1) == "a+");
    CHECK(second.run(1) == "a.");
    second.brain.halt(second.agent);
    CHECK(places.free_places() == 1);

    CHECK(first.run(1) == "a.");
    second.brain = std::move(first.brain);
    CHECK(places.free_places() == 0);
    second.brain = Brain(tree, 1);
    CHECK(trace(tree, 1) == "a.");
    CHECK(places.free_places() == 1);
}

TEST_CASE("A branch can pre-empt one that holds the semaphore that it needs") {
    const xgame::Semaphore places(1);
    Actor actor(Do::priority(
        {Do::semaphore(places, if_alarmed(endless("a"))), Do::semaphore(places, endless("b"))}));
    CHECK(actor.run(2) == "b.b.");
    actor.agent.alarmed = true;
    CHECK(actor.run(1) == "~ba.");
    actor.brain.halt(actor.agent);
    CHECK(places.free_places() == 1);
}

TEST_CASE("Timers follow the time passed in, so they pause with the game") {
    const int rate = GENERATE(25, 60, 144);
    const float step = 1 / float(rate);
    const auto check = [&](const Do& tree, char meanwhile, char at_last) {
        Actor actor(tree);
        actor.run(1, 1e6F);
        CHECK(actor.run(500, 0) == std::string(500, meanwhile));
        CHECK(actor.run(2 * rate, step) == std::string(2 * rate - 1, meanwhile) + at_last);
    };
    check(Do::wait(2), '.', '+');
    check(Do::timeout(2, Do::wait(9)), '.', '-');
    check(Do::cooldown(2, Do::wait(0)), '-', '+');
}

TEST_CASE("A utility selector tries the best score first, and never a score of zero") {
    const auto score = [](float value) { return [value](Agent& /*agent*/) { return value; }; };
    const Do tree = Do::utility({{score(1), task("a", 1, failure)},
                                 {score(0), task("b", 1)},
                                 {score(NAN), task("c", 1)},
                                 {score(3), task("d", 2, failure)},
                                 {&Agent::alarmed, task("e", 1)}});
    CHECK(trace(tree, 2) == "d.da-");
}

TEST_CASE("Random choices follow their weights and their seed, and try each child once") {
    const Do tree = Do::weighted({{1, task("a", 1)}, {6, task("b", 1)}, {3, task("c", 1)}});
    const std::string choices = trace(tree, 10000);
    for (const auto& [name, chance] : {std::pair('a', 0.1), std::pair('b', 0.6)}) {
        const double deviation = std::sqrt(10000 * chance * (1 - chance));
        CHECK(double(std::count(choices.begin(), choices.end(), name)) ==
              Approx(10000 * chance).margin(4 * deviation));
    }
    CHECK(Actor(tree, 5).run(50) == Actor(tree, 5).run(50));
    CHECK(Actor(tree, 5).run(50) != Actor(tree, 6).run(50));

    std::string tried = trace(Do::random({task("a", 1, failure), task("b", 1, failure)}), 1);
    std::sort(tried.begin(), tried.end());
    CHECK(tried == "-ab");

    // Waits of 2 to 4 ticks after the first, so a round takes 4 on average.
    const std::string waits = trace(Do::wait(1, 4), 4000);
    CHECK(std::count(waits.begin(), waits.end(), '+') == Approx(1000).margin(30));
}

TEST_CASE("An agent's active path names what is running") {
    Actor actor(
        Do::priority({if_alarmed(Do::parallel({endless("shout"), Do::timeout(5, endless("run"))})),
                      Do::sequence({Do::wait(3)}).named("idle")}));
    CHECK(actor.brain.active_path().empty());
    actor.run(1);
    CHECK(actor.brain.active_path() == "priority > idle > wait");
    actor.agent.alarmed = true;
    actor.run(1);
    CHECK(actor.brain.active_path() == "priority > alarmed > parallel > (shout | timeout > run)");
}

TEST_CASE("A tree that halts itself or throws runs nothing more, and is left halted") {
    std::function<void(Agent&)> mischief;
    Actor actor(
        Do::parallel({endless("a"), Do::instant("mischief", [&](Agent& agent) { mischief(agent); }),
                      endless("b")}));
    mischief = [&](Agent& agent) { actor.brain.halt(agent); };
    CHECK(actor.run(2) == "a~a-a~a-");
    mischief = [&](Agent& agent) { actor.brain.tick(agent, 1); };
    CHECK_ERROR(actor.run(1), invalid_argument, "its own tick");
    CHECK(actor.agent.log == "a~a");
    CHECK(actor.brain.active_path().empty());
}

TEST_CASE("In any tree, each action that starts ends or is halted once, and places come back") {
    test::Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const xgame::Semaphore places(2);
        Actor actor(random_tree(random, places, 4), trial);
        for (int tick = 0; tick < 50; ++tick) {
            actor.run(1);
            const std::string path = actor.brain.active_path();
            const auto occurrences = [&](std::string_view word) {
                int count = 0;
                for (auto at = path.find(word); at != std::string::npos;
                     at = path.find(word, at + 1)) {
                    ++count;
                }
                return count;
            };
            REQUIRE(actor.agent.open_actions == occurrences("act"));
            REQUIRE(places.free_places() == 2 - occurrences("semaphore"));
        }
        actor.brain.halt(actor.agent);
        REQUIRE(actor.agent.open_actions == 0);
        REQUIRE(places.free_places() == 2);
    }
}

TEST_CASE("Ticking 10,000 agents allocates nothing") {
    test::Random random(2);
    const xgame::Semaphore places(100);
    std::vector<Actor> actors;
    actors.reserve(10000);
    while (actors.size() < 10000) {
        const Do tree = random_tree(random, places, 3);
        for (int index = 0; index < 200; ++index) {
            actors.emplace_back(tree, actors.size());
        }
    }
    int still_running = 0;
    CHECK(test::count_allocations([&] {
              for (std::size_t turn = 0; turn < 10 * actors.size(); ++turn) {
                  Actor& actor = actors[turn % actors.size()];
                  still_running += int(actor.brain.tick(actor.agent, 0.5F) == running);
              }
          }) == 0);
    CHECK(still_running > 10000);
}

TEST_CASE("A malformed tree throws when it is made") {
    const Do leaf = Do::wait(1);
    CHECK_ERROR(Do::sequence({}), invalid_argument, "'sequence': it has no children");
    CHECK_ERROR(Do::action("bite", {}), invalid_argument, "'bite': its function is empty");
    CHECK_ERROR(Do::instant("bite", {}), invalid_argument, "function is empty");
    CHECK_ERROR(Do::guard("sees", {}, leaf), invalid_argument, "function is empty");
    CHECK_ERROR(Do::utility({{Do::Score(), leaf}}), invalid_argument, "function is empty");
    CHECK_ERROR(Do::cooldown(-1, leaf), invalid_argument, "not -1");
    CHECK_ERROR(Do::wait(NAN), invalid_argument, "finite");
    CHECK_ERROR(Do::wait(2, 1), invalid_argument, "least seconds");
    CHECK_ERROR(Do::loop(0, leaf), invalid_argument, "at least 1");
    CHECK_ERROR(Do::weighted({{0.0F, leaf}}), invalid_argument, "weights");
    CHECK_ERROR(xgame::Semaphore(0), invalid_argument, "at least 1");
    CHECK_ERROR(Do::parallel(std::vector(33, leaf)), too_large, "32 children");
    const auto nest = [&](std::size_t width) {
        for (Do tree = leaf;;) {
            tree = Do::sequence(std::vector(width, tree));
        }
    };
    CHECK_ERROR(nest(1), too_large, "128 levels");
    CHECK_ERROR(nest(2), too_large, "65535 nodes");
    CHECK_ERROR(Actor(leaf).run(1, -1), invalid_argument, "not -1");
}
