#include "xscript/flow_kit.hpp"

using test::FlowGame;

namespace {

constexpr const char* noting_states = R"(
    local function noting(name, options)
        local methods = state(name, options)
        for _, method in ipairs({"enter", "leave", "tick", "frame", "on_ping"}) do
            methods[method] = function(self, argument)
                self.word = self.word or argument or ""
                note(name .. self.word .. "." .. method)
            end
        end
    end
    noting("title", {pauses = true})
    noting("play")
    noting("pause", {pauses = true, overlay = true})
)";

struct Curtain final : xgame::GameState {
    void tick(const xgame::Tick& /*tick*/) override {
        if (++ticks == 2) {
            stack().pop();
        }
    }

    int ticks = 0;
};

}  // namespace

TEST_CASE("Lua's states enter, tick, draw, hear and leave in the order of the stack") {
    FlowGame game;
    game.run(xcore::concat(noting_states, "states.push('title')"));
    game.update();
    CHECK(game.diary() == "title.enter title.tick title.frame");
    game.eval("states.replace('play', '2')");
    game.update();
    CHECK(game.diary() == "title.leave play2.enter play2.tick play2.frame");
    game.eval("states.push('pause')");
    game.update();
    game.eval(
        "world.broadcast('ping') note(states.current()) states.clear() note(states.current())");
    CHECK(game.diary() ==
          "pause.enter pause.tick play2.frame pause.frame play2.on_ping pause.on_ping pause "
          "pause.leave play2.leave nil");
    CHECK(game.world.ticks() == 1);
}

TEST_CASE("A state that replaces itself leaves before the next one enters") {
    FlowGame game;
    game.run(xcore::concat(noting_states, R"(
        local Intro = state("intro")
        function Intro:enter() states.replace("play") note("still here") end
        function Intro:tick() note("never") end
        function Intro:leave() note("gone") end
        states.push("intro"))"));
    game.update();
    CHECK(game.diary() == "still here gone play.enter play.frame");
}

TEST_CASE("A pause stops coroutines and holds the world's frame still") {
    FlowGame game;
    game.states.push("world");
    game.run("state('pause', {pauses = true}) start(function() wait(0.25) note('rung') end)");
    const xgame::Frame running = game.states.update(0.1875F);
    game.states.push("pause");
    const xgame::Frame paused = game.update(5);
    CHECK(xcore::concat(running.seconds, " ", running.fraction, " ", paused.seconds, " ",
                        paused.fraction, game.diary()) == "0.1875 0.5 0 0.5");
    game.stack.pop();
    game.update();
    CHECK(game.diary() == "rung");
}

TEST_CASE("States in C++ and in Lua share one stack") {
    FlowGame game;
    game.states.add("curtain", [](xgame::StateStack& stack) { stack.push<Curtain>(); });
    game.run(xcore::concat(noting_states, "states.push('play') states.push('curtain')"));
    game.update();
    CHECK(game.diary() + game.eval("states.current()") == "nil");
    game.update();
    CHECK(game.diary() == "play.enter play.frame");
    CHECK_ERROR(game.states.add("play", [](xgame::StateStack& /*stack*/) {}), invalid_argument,
                "exists already");
    test::check_mistakes(game, {{"states.push('titel')", "'title'"},
                                {"states.pop(2)", "cannot pop 2 of 1"},
                                {"states.push('curtain', 1)", "takes no argument"},
                                {"state('curtain')", "belongs to the program"},
                                {"state('new', {pause = true})", "'pauses'"},
                                {"while true do states.push('world') end", "with 32 game states"}});
}

TEST_CASE("A reload keeps the stack and each state's values, and brings the new methods") {
    const auto version = [](int step) {
        return xcore::concat(R"(
            local Play = state("play")
            function Play:enter() self.count = 0 end
            function Play:tick() self.count = self.count + )",
                             step, " note(self.count) end states.push('play')");
    };
    FlowGame game;
    game.run(version(1));
    game.update(2);
    game.edit(version(10));
    game.update();
    game.edit(version(100) + " error('no', 0)");
    game.update();
    CHECK_THAT(game.diary(), CONTAINS_TEXT("1 2 12 22game main.lua"));
    CHECK(game.stack.size() == 1);
}

TEST_CASE("A mod changes only its own states, and they go when it is stopped") {
    FlowGame game;
    game.run(xcore::concat(noting_states, "states.push('world')"));
    game.add_mod(R"(
        for _, attempt in ipairs({states.pop, states.clear, function() states.push("play") end,
                                  function() state("play") end,
                                  function() state("shop") states.replace("shop") end}) do
            note((pcall(attempt)))
        end
        state("shop", {pauses = true}).tick = function() if broke then error("no", 0) end end
        states.push("shop"))");
    game.update(3);
    CHECK(game.diary() + game.eval("world.ticks()") == "false false false false false0");
    game.eval("broke = true", "extra");
    game.update(3);
    CHECK(game.eval("states.current(), world.ticks()") == "world, 2");
}
