#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#endif

#include "support/catch.hpp"
#include "support/support.hpp"

#include <cstdio>

// NOLINTNEXTLINE(bugprone-exception-escape): if Catch2 cannot start, the test is to fail.
int main(int argc, char** argv) {
    constexpr int skipped = 77;
    if (argc > 1 && std::string_view(argv[1]).starts_with("[assets]") &&
        !std::filesystem::is_directory(test::assets())) {
        std::puts("Skipped: there are no test assets. XENGINE_TEST_ASSETS names their folder.");
        return skipped;
    }
    return Catch::Session().run(argc, argv) == 0 ? 0 : 1;
}
