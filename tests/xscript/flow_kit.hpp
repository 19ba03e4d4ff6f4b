#pragma once

// What the tests of coroutines, states, trees and templates share.

#include <xscript/mods.hpp>
#include <xscript/states.hpp>

#include "xscript/kit.hpp"

namespace test {

/// Its scripts have `note(...)`, which adds its arguments to a diary.
struct FlowGame : ScriptGame {
    explicit FlowGame(xscript::ScriptOptions options = {}) : ScriptGame(std::move(options)) {
        scripts.expose("write_diary", [this](const std::string& text) {
            diary_ += (diary_.empty() ? "" : " ") + text;
        });
    }

    bool run(std::string_view source) { return ScriptGame::run(with_note(source)); }
    void edit(std::string_view source) { ScriptGame::edit(with_note(source)); }
    void add_mod(std::string_view source, const xscript::Budget& budget = {}) {
        mods_.write("mod.json", R"({"name": "extra", "version": "1.0"})");
        mods_.write("main.lua", with_note(source));
        static_cast<void>(xscript::load_mods(scripts, mods_.path(), {.budget = budget}));
    }
    /// Runs one tick and one frame of the states for each count.
    xgame::Frame update(int count = 1) {
        xgame::Frame frame;
        for (int index = 0; index < count; ++index) {
            frame = states.update(0.125F);
        }
        return frame;
    }
    /// Returns the notes since the last call, and then any faults.
    std::string diary() { return std::exchange(diary_, {}) + faults(); }

    xgame::StateStack stack{{.rate = 8.0F}};
    xscript::States states{scripts, stack};

private:
    static std::string with_note(std::string_view source) {
        return xcore::concat(
            "function note(...) for i = 1, select('#', ...) do "
            "write_diary(tostring((select(i, ...)))) end end ",
            source);
    }

    std::string diary_;
    TempFolder mods_;
};

/// Lua, and a part of the error that it must give.
struct FlowMistake {
    const char* code;
    const char* error;
};

inline void check_mistakes(FlowGame& game, std::initializer_list<FlowMistake> mistakes) {
    for (const auto& [code, error] : mistakes) {
        INFO(code);
        CHECK_THAT(game.eval(code), CONTAINS_TEXT(error));
    }
}

}  // namespace test
