#include <xcore/profile.hpp>

#include "support/catch.hpp"

#include <thread>

using namespace xcore;

namespace {

std::string profile_outline() {
    std::string outline;
    for (const ProfileTime& time : profile_times()) {
        outline += concat(std::string(time.depth, '>'), time.name, " ");
    }
    return outline;
}

void run_scope(const char* name, const std::function<void(ProfileScope&)>& body = {}) {
    ProfileScope scope(name);
    if (body) {
        body(scope);
    }
}

}  // namespace

TEST_CASE("Scopes are listed as they nest, on each thread, and only while profiling is on") {
    run_scope("Before", [](ProfileScope& scope) { CHECK_FALSE(scope.is_recording()); });
    set_profiling(true);
    run_scope("Outer");
    run_scope("Other");
    run_scope("Outer", [](ProfileScope& /*outer*/) {
        run_scope("Inner");
        std::thread([] { run_scope("Worker"); }).join();
        run_scope("Inner");
    });
    end_profile_frame();
    CHECK(profile_outline() == "Outer >Inner Other Worker ");

    for (int frame = 0; frame < 200; ++frame) {
        run_scope("Other");
        end_profile_frame();
    }
    CHECK(profile_outline() == "Other ");
    set_profiling(false);
    CHECK(profile_times().empty());
}

TEST_CASE("A scope's times are summed over a frame, and averaged over frames") {
    set_profiling(true);
    const auto work_for = [](double gpu_seconds) {
        run_scope("Work", [gpu_seconds](ProfileScope& scope) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            scope.set_gpu_seconds(gpu_seconds);
        });
    };
    work_for(1.0);
    work_for(2.0);
    end_profile_frame();
    REQUIRE(profile_times().size() == 1);
    CHECK(profile_times()[0].cpu_seconds >= 0.004);
    CHECK(profile_times()[0].gpu_seconds == 3.0);
    work_for(1.0);
    end_profile_frame();
    CHECK(profile_times()[0].gpu_seconds == 2.0);

    CHECK(test::count_allocations([] {
              {
                  const ProfileScope scope("Work");
              }
              end_profile_frame();
          }) == 0);
    set_profiling(false);
}
