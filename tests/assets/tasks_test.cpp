#include <xcore/tasks.hpp>

#include "assets/text_assets.hpp"

TEST_CASE("Tasks run on other threads, and as many at once as there are threads") {
    std::atomic<int> arrived = 0;
    std::atomic<int> met = 0;
    xcore::Tasks tasks(3);
    for (int task = 0; task < 3; ++task) {
        tasks.post([&] {
            ++arrived;
            met += test::eventually([&] { return arrived == 3; }) ? 1 : 0;
        });
    }
    CHECK(test::eventually([&] { return met == 3; }));
}

TEST_CASE("With no threads, update runs tasks in order until its time is used") {
    xcore::Tasks tasks(0);
    std::string order;
    for (const char letter : std::string("abcde")) {
        tasks.run([&order, letter] { order += letter; });
    }
    CHECK(order.empty());
    tasks.update(0.0);
    CHECK(order == "a");
    tasks.update(60.0);
    CHECK(order == "abcde");
}

TEST_CASE("Waiting for a task that has not started runs it once, and throws what it threw") {
    xcore::Tasks tasks(0);
    int runs = 0;
    const xcore::Task task = tasks.run([&] {
        ++runs;
        xcore::reject("no good");
    });
    CHECK_FALSE(task.done());
    CHECK_ERROR(task.wait(), invalid_argument, "no good");
    tasks.update();
    CHECK(task.done());
    CHECK(runs == 1);
}

TEST_CASE("A task that is cancelled, or whose queue is destroyed, is done without running") {
    const auto runs = std::make_shared<int>(0);
    xcore::Task left;
    {
        xcore::Tasks tasks(0);
        xcore::Task cancelled = tasks.run([runs] { ++*runs; });
        CHECK(cancelled.cancel());
        CHECK_FALSE(cancelled.cancel());
        tasks.update();
        left = tasks.run([runs] { ++*runs; });
    }
    CHECK(left.done());
    left.wait();
    CHECK(*runs == 0);
    CHECK(runs.use_count() == 1);
}

TEST_CASE("What posted work throws is logged, and an empty function is refused") {
    const test::LogCapture log;
    xcore::Tasks tasks(0);
    tasks.post([] { xcore::reject("no good"); });
    tasks.update();
    CHECK_THAT(log.text(), CONTAINS_TEXT("no good"));
    CHECK_ERROR(tasks.run({}), invalid_argument, "needs a function");
}
