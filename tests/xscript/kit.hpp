#pragma once

// A world with scripts, for the tests of xscript.

#include <xscript/scripts.hpp>

#include <xworld/xworld.hpp>

#include "support/catch.hpp"

namespace test {

struct ScriptGame {
    explicit ScriptGame(xscript::ScriptOptions options = {}) : scripts(world, std::move(options)) {}

    /// Writes "main.lua" and runs it. Returns false after a fault.
    bool run(std::string_view source) {
        folder.write("main.lua", source);
        return scripts.run("main.lua");
    }
    /// Changes a file, and has the scripts reloaded.
    void edit(std::string_view source, std::string_view file = "main.lua") {
        folder.write(file, source);
        scripts.reload();
    }
    /// Returns what a console would show, which is "error: " and the message after an error.
    std::string eval(std::string_view code, std::string_view mod = {}) {
        const xscript::Evaluation result = scripts.evaluate(code, mod);
        return result.ok ? result.text : "error: " + result.text;
    }
    /// Evaluates each line, and checks what it gives. For an error, a part of the message is
    /// enough.
    void expect(std::initializer_list<std::pair<std::string_view, std::string_view>> lines,
                std::string_view mod = {}) {
        for (const auto& [code, expected] : lines) {
            const std::string found = eval(code, mod);
            const bool fits = expected.starts_with("error: ") && found.starts_with("error: ")
                                  ? found.find(expected.substr(7)) != std::string::npos
                                  : found == expected;
            INFO(code << "\n    gave: " << found << "\nexpected: " << expected);
            CHECK(fits);
        }
    }
    /// The default length is exact in binary, so sums of it are too.
    void tick(int count = 1, float seconds = 0.125F) {
        for (int index = 0; index < count; ++index) {
            world.tick({seconds});
        }
    }
    /// Returns a line such as "game main.lua:3: boom" for each fault.
    [[nodiscard]] std::string faults() const {
        std::string text;
        for (const xscript::Fault& fault : scripts.faults()) {
            text += xcore::concat(text.empty() ? "" : "\n", fault.script, " ", fault.file, ":",
                                  fault.line, ": ", fault.message);
        }
        return text;
    }

    LogCapture log;
    TempFolder folder;
    xworld::World world{{.mounts = {folder.path()}}};
    xgame::Objects& objects = world.objects;
    xscript::Scripts scripts;
};

}  // namespace test
