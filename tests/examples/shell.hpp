#pragma once

#include <mingl/image_files.hpp>

#include "support/catch.hpp"
#include "support/drawing.hpp"

#include <nlohmann/json.hpp>

namespace test {

/// Runs commands from an empty folder, as the programs must run from any.
struct Shell {
    [[nodiscard]] Outcome run(const std::string& command) const {
        return test::run("cd '" + folder.path().string() + "' && " + command);
    }

    [[nodiscard]] std::string output_of(const std::string& command) const {
        const Outcome outcome = run(command);
        INFO(command + ": " + outcome.errors);
        REQUIRE(outcome.exit_code == 0);
        return outcome.output;
    }

    [[nodiscard]] mingl::Image picture_from(const std::string& command) const {
        CHECK(output_of(command + " --headless --size 160x120 --screenshot shot.png").empty());
        return mingl::load_image(folder.path() / "shot.png");
    }

    [[nodiscard]] nlohmann::json stats_of(const std::string& command) const {
        return nlohmann::json::parse(
            output_of(command + " --headless --size 160x120 --no-lod --stats"));
    }

    void check_failure(const std::string& command, int exit_code, const std::string& text) const {
        const Outcome outcome = run(command);
        CAPTURE(command);
        CHECK(outcome.exit_code == exit_code);
        CHECK_THAT(outcome.errors, CONTAINS_TEXT(text));
        CHECK(std::ranges::count(outcome.errors, '\n') == 1);
    }

    TempFolder folder;
};

}  // namespace test
