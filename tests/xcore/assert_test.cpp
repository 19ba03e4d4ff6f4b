#include <xcore/assert.hpp>

#include "support/catch.hpp"

#include <sys/wait.h>
#include <unistd.h>
#include <csignal>

TEST_CASE("A false assertion aborts, unless NDEBUG leaves it unevaluated") {
    int evaluations = 0;
    XCORE_ASSERT(++evaluations > 0);
    const pid_t child = fork();
    if (child == 0) {
        std::signal(SIGABRT, SIG_DFL);
        const test::LogCapture quiet;
        XCORE_ASSERT(evaluations < 0);
        _exit(0);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
#ifdef NDEBUG
    CHECK((evaluations == 0 && WIFEXITED(status)));
#else
    CHECK((evaluations == 1 && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT));
#endif
}
