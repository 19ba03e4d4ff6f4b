#include <xgame/state_stack.hpp>

#include "support/catch.hpp"

#include <cmath>
#include <utility>

namespace {

enum class Move { jump, pause, too_high = 128, negative = -1 };

// Writes down all that happens to it.
class Recorder : public xgame::GameState {
public:
    Recorder(std::string& log, std::string name, bool overlay = false)
        : log_(log), name_(std::move(name)), overlay_(overlay) {}
    ~Recorder() override { log_ += "~" + name_ + " "; }

    void tick(const xgame::Tick& /*tick*/) override {
        if (on_tick) {
            std::exchange(on_tick, {})(stack());
        }
        log_ += name_ + (input().pressed(Move::pause) ? "! " : " ");
    }
    void frame(const xgame::Frame& frame) override {
        log_ += "[" + name_ + "] ";
        last_frame = frame;
    }
    [[nodiscard]] bool is_overlay() const override { return overlay_; }

    std::function<void(xgame::StateStack&)> on_tick;
    xgame::Frame last_frame;

private:
    std::string& log_;
    std::string name_;
    bool overlay_;
};

}  // namespace

TEST_CASE("A key pressed between ticks is seen exactly once, at any frame rate") {
    const float frame_seconds = GENERATE(1 / 240.0F, 1 / 25.0F, 0.2F);
    test::Random random(1);
    xgame::FixedStep clock({.rate = 25});
    xgame::TickInput input;
    int presses = 0;
    int seen = 0;
    bool down = false;
    for (int frame = 0; frame < 3000; ++frame) {
        const bool changes = frame < 2000 && random.below(8) == 0;
        const bool pressed = changes && !down;
        down = changes ? pressed && random.below(2) == 0 : down;  // Half are taps within a frame.
        presses += int(pressed);
        input.feed(Move::jump, down, pressed);
        clock.advance(frame_seconds);
        while (clock.next_tick()) {
            input.next_tick();
            seen += int(input.pressed(Move::jump));
            REQUIRE(input.held(Move::jump) == (down || input.pressed(Move::jump)));
        }
    }
    CHECK(presses > 100);
    CHECK(seen == presses);
}

TEST_CASE("Any of a control's buttons works it, and a release is seen once") {
    struct Keyboard {
        char down;
        char tapped;
        [[nodiscard]] bool held(char key) const { return key == down; }
        [[nodiscard]] bool pressed(char key) const { return key == tapped; }
    };
    xgame::TickInput input;
    const auto tick = [&](Keyboard keyboard) {
        input.feed(Move::jump, keyboard, 'a', 'b');
        input.next_tick();
        return xcore::concat(int(input.pressed(Move::jump)), int(input.held(Move::jump)),
                             int(input.released(Move::jump)));
    };
    CHECK(tick({'b', 'b'}) == "110");
    CHECK(tick({'b', 'x'}) == "010");
    CHECK(tick({'x', 'x'}) == "001");
    CHECK(tick({'x', 'a'}) == "111");
    CHECK(tick({'x', 'x'}) == "000");
    CHECK(tick({'a', 'a'}) == "110");
    CHECK(tick({'a', 'b'}) == "110");  // The first button is still down.
    CHECK(tick({'a', 'a'}) == "111");
    CHECK_ERROR(input.feed(Move::too_high, true), invalid_argument, "not 128");
    CHECK_ERROR(input.held(Move::negative), invalid_argument, "not -1");
}

TEST_CASE("Every release between two ticks is seen, even if the control is pressed again") {
    const int repeats = GENERATE(1, 3);
    const bool in_one_frame = GENERATE(false, true);
    xgame::TickInput input;
    input.feed(Move::jump, true);
    input.next_tick();
    for (int index = 0; index < repeats; ++index) {
        if (!in_one_frame) {
            input.feed(Move::jump, false);
        }
        input.feed(Move::jump, true, true);
    }
    for (int index = 0; index <= repeats; ++index) {
        input.next_tick();
        CHECK(input.released(Move::jump) == (index < repeats));
        CHECK(input.pressed(Move::jump) == (index < repeats));
        CHECK(input.held(Move::jump));
    }
}

TEST_CASE("Only the top state ticks, and one under an overlay is drawn standing still") {
    std::string log;
    xgame::StateStack stack({.rate = 16});
    stack.push<Recorder>(log, "title");
    auto& play = stack.push<Recorder>(log, "play");
    stack.update(2.5F / 16);
    CHECK(std::exchange(log, "") == "play play [play] ");

    play.on_tick = [&](xgame::StateStack& own) { own.push<Recorder>(log, "pause", true); };
    stack.input().feed(Move::pause, true);
    stack.update(0.75F / 16);
    stack.update(1.5F / 16);
    CHECK(std::exchange(log, "") == "play! [play] [pause] pause [play] [pause] ");
    CHECK(play.last_frame.seconds == 0);
    CHECK(play.last_frame.fraction == 0.25F);

    stack.pop();
    stack.update(0.5F / 16);
    CHECK(log == "~pause [play] ");
    CHECK(play.last_frame.fraction == 0.75F);
    log.reserve(1000);
    CHECK(test::count_allocations([&] { stack.update(0.2F); }) == 0);
}

TEST_CASE("A state that replaces itself finishes its tick, and states go from the top down") {
    std::string log;
    {
        xgame::StateStack stack({.rate = 16});
        stack.push<Recorder>(log, "title");
        stack.push<Recorder>(log, "play");
        stack.push<Recorder>(log, "lost").on_tick = [&](xgame::StateStack& own) {
            own.pop();
            own.replace<Recorder>(log, "unwanted");
            own.replace<Recorder>(log, "again");
            CHECK(own.size() == 2);
        };
        stack.update(3.0F / 16);
        CHECK(std::exchange(log, "") == "lost ~unwanted ~lost ~play [again] ");
    }
    CHECK(log == "~again ~title ");
}

TEST_CASE("Destructors may ask for changes while their stack is being destroyed") {
    struct Leaver : xgame::GameState {
        explicit Leaver(std::function<void(xgame::StateStack&)> action)
            : leave(std::move(action)) {}
        ~Leaver() override { leave(stack()); }
        std::function<void(xgame::StateStack&)> leave;
    };
    std::string log;
    {
        xgame::StateStack stack;
        stack.push<Recorder>(log, "title");
        stack.push<Leaver>([](xgame::StateStack& own) { own.pop(); });
        stack.push<Recorder>(log, "play");
        stack.push<Leaver>([&](xgame::StateStack& own) {
            own.replace<Recorder>(log, "late");
            own.push<Leaver>([](xgame::StateStack& same) { same.pop(2); });
            own.clear();
        });
    }
    CHECK(log == "~late ~play ~title ");
}

TEST_CASE("A state stack refuses what makes no sense, and outlives a state that throws") {
    struct Eager : xgame::GameState {
        Eager() { stack().pop(); }
    };
    std::string log;
    xgame::StateStack stack({.rate = 16});
    stack.update(1);
    CHECK_ERROR(stack.pop(), invalid_argument, "cannot pop 1");
    CHECK_ERROR(stack.update(NAN), invalid_argument, "finite");
    auto& play = stack.push<Recorder>(log, "play");
    CHECK_ERROR(stack.replace<Eager>(), invalid_argument, "constructor");
    play.on_tick = [](xgame::StateStack& own) { own.update(1); };
    CHECK_ERROR(stack.update(1.0F / 16), invalid_argument, "its own stack");
    stack.update(1.0F / 16);
    stack.clear();
    CHECK(log == "play [play] ~play ");
    CHECK(stack.empty());
}
