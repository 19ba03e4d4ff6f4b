// The loop, states, objects, settings, paths and behaviour trees.

#include <xcore/xcore.hpp>
#include <xgame/xgame.hpp>

#include "compat/check.hpp"

#include <memory>
#include <string>
#include <vector>

using namespace compat;
using namespace std::string_view_literals;

namespace {

enum class Move { jump, quit };

// Writes its name for each tick, and a dot for each frame.
class Play : public xgame::GameState {
public:
    Play(std::string& trace, char name) : trace_(trace), name_(name) {}

    void tick(const xgame::Tick& /*tick*/) override {
        trace_ += name_;
        if (this->input().pressed(Move::quit)) {
            this->stack().pop();
        }
    }
    void frame(const xgame::Frame& /*frame*/) override { trace_ += '.'; }

private:
    std::string& trace_;
    char name_;
};

class Menu : public xgame::GameState {
public:
    [[nodiscard]] bool is_overlay() const override { return true; }
};

struct Health {
    int points = 10;
};
struct Loot {
    std::unique_ptr<int> gold;
};
struct Wound {
    int damage = 1;
};

// The agent is a trace of what was done.
using Tree = xgame::Behavior<std::string>;

Tree say(char letter) {
    const auto effect = [letter](std::string& trace) { trace += letter; };
    return Tree::instant("say", effect);
}

Tree say_and_fail(char letter) {
    return Tree::invert(say(letter));
}

// Writes a dash for each tick, and an X when it is halted.
Tree work() {
    const auto act = [](std::string& trace, const xgame::ActionStep& /*step*/) {
        trace += '-';
        return xgame::Outcome::running;
    };
    return Tree::action("work", act, [](std::string& trace) { trace += 'X'; });
}

// Ticks a second at a time, at most four times. Success ends the trace with ! and failure with ?.
std::string trace_of(const Tree& tree) {
    xgame::Brain<std::string> brain(tree, 1);
    std::string trace;
    for (int tick = 0; tick < 4; ++tick) {
        const xgame::Outcome outcome = brain.tick(trace, 1.0F);
        if (outcome != xgame::Outcome::running) {
            return trace + (outcome == xgame::Outcome::success ? '!' : '?');
        }
    }
    return trace;
}

}  // namespace

TEST_CASE("Frames of any length become ticks of one") {
    xgame::FixedStep clock({.rate = 4, .max_catch_up = 1});
    clock.advance(0.375F);
    CHECK((clock.next_tick() && !clock.next_tick()));
    CHECK(clock.tick_seconds() == 0.25F);
    CHECK_CLOSE(clock.fraction(), 0.5F);
}

TEST_CASE("One tick sees each press") {
    const Move jump = Move::jump;
    xgame::TickInput input;
    input.feed(jump, true);
    input.next_tick();
    CHECK((input.pressed(jump) && input.held(jump) && !input.released(jump)));
    input.next_tick();
    CHECK((!input.pressed(jump) && input.held(jump)));

    input.feed(Move::quit, true);
    input.feed(Move::quit, false);
    input.next_tick();
    CHECK((input.pressed(Move::quit) && input.released(Move::quit)));
}

TEST_CASE("Any of several buttons works a control") {
    struct Keyboard {
        char down;
        [[nodiscard]] bool held(char key) const { return key == down; }
        [[nodiscard]] bool pressed(char key) const { return key == down; }
    };
    xgame::TickInput input;
    input.feed(Move::jump, Keyboard{'w'}, ' ', 'w');
    input.feed(Move::quit, Keyboard{'w'}, 'q');
    input.next_tick();
    CHECK((input.pressed(Move::jump) && !input.held(Move::quit)));
}

TEST_CASE("Only the top state ticks") {
    std::string trace;
    xgame::StateStack states({.rate = 1, .max_catch_up = 10});
    states.push<Play>(trace, 'a');
    states.update(2);
    CHECK(trace == "aa.");
    states.push<Menu>();
    states.update(1);
    CHECK(trace == "aa..");
    states.replace<Play>(trace, 'b');
    states.update(1);
    CHECK((trace == "aa..b." && states.size() == 2));

    states.input().feed(Move::quit, true);
    states.update(1);
    CHECK(states.size() == 1);
    states.clear();
    CHECK(states.empty());
}

TEST_CASE("Objects have components") {
    xgame::Objects objects;
    const xgame::Objects& view = objects;
    const xgame::Object orc = objects.spawn(Health{3}, Loot{std::make_unique<int>(7)});
    const xgame::Object rat = objects.spawn();
    objects.add(rat, Health{1}).points += 1;
    objects.get<Health>(orc).points += 1;
    CHECK((view.get<Health>(orc).points == 4 && objects.find<Health>(rat)->points == 2));
    CHECK(view.find<Loot>(rat) == nullptr);

    int gold = 0;
    objects.each<Health, Loot>([&](xgame::Object self, Health& health, Loot& loot) {
        CHECK((self == orc && health.points == 4));
        gold += *loot.gold;
    });
    CHECK(gold == 7);

    objects.remove<Loot>(orc);
    objects.kill(rat);
    CHECK((view.find<Loot>(orc) == nullptr && view.find<Health>(rat) == nullptr));
    CHECK_REFUSED(objects.get<Health>(rat));
}

TEST_CASE("Messages reach the handlers") {
    xgame::Objects objects;
    float seconds = 0;
    objects.on<Health, Wound>(
        [](xgame::Object, Health& health, const Wound& wound) { health.points -= wound.damage; });
    objects.on<Health, xgame::Tick>(
        [&](xgame::Object, Health&, const xgame::Tick& tick) { seconds += tick.seconds; });
    objects.on<Health, xgame::Frame>(
        [&](xgame::Object, Health&, const xgame::Frame& frame) { seconds += frame.fraction; });

    const xgame::Object orc = objects.spawn(Health{});
    objects.send(orc, Wound{5});
    objects.tick(xgame::Tick{.seconds = 1});
    objects.frame(xgame::Frame{.seconds = 2, .fraction = 0.5F});
    CHECK((objects.get<Health>(orc).points == 5 && seconds == 1.5F));
}

TEST_CASE("Settings are loaded and saved") {
    const test::TempFolder folder;
    const std::filesystem::path path = folder.path() / "settings.ini";
    bool music = false;
    int lives = 3;
    float volume = 1;
    std::string name = "Hero";
    const std::vector<xgame::Setting> settings{
        {"music", music}, {"lives", lives, 1, 9}, {"volume", volume, 0, 1}, {"name", name}};
    xgame::load_settings(path, settings);
    CHECK(lives == 3);

    xcore::write_file(path, xcore::bytes_of("# Mine\nMusic = yes\nvolume = 0.5\nname = Pup\n"sv));
    xgame::load_settings(path, settings);
    CHECK((music && lives == 3 && volume == 0.5F && name == "Pup"));
    xgame::save_settings(path, settings);
    CHECK(xcore::text_of(xcore::read_file(path)).starts_with("# Mine"));

    lives = 100;
    xgame::save_settings(path, {{"lives", lives}});
    CHECK_REFUSED(xgame::load_settings(path, settings));
    lives = 0;
    volume = 0;
    xgame::load_settings(path, {{"lives", lives}, {"volume", volume}});
    CHECK((lives == 100 && volume == 0.5F));
}

TEST_CASE("A path goes round a wall") {
    xgame::PathGrid grid({.size = {5, 5}, .cell_size = 2, .origin = {-1, -1}});
    grid.set_costs({{2, 0}, {3, 4}}, xgame::impassable);

    xgame::Path path;
    CHECK((grid.find_path({0, 0}, {8, 0}, path) && path.points.back() == glm::vec2(8, 0)));
    CHECK(!grid.find_path({0, 0}, {4, 0}, path));
}

TEST_CASE("A path steers towards its goal") {
    xgame::PathGrid grid({.size = {8, 8}});
    xgame::Path path;
    grid.find_path({1.5F, 1.5F}, {4.5F, 5.5F}, path);
    CHECK_CLOSE(path.steer({1.5F, 1.5F}), glm::vec2(0.6F, 0.8F));
}

TEST_CASE("An action is told its time") {
    std::vector<xgame::ActionStep> steps;
    trace_of(Tree::action("note", [&steps](std::string& /*trace*/, const xgame::ActionStep& step) {
        steps.push_back(step);
        return step.is_first ? xgame::Outcome::running : xgame::Outcome::failure;
    }));
    const xgame::ActionStep second{.seconds = 1, .elapsed = 1, .is_first = false};
    CHECK((steps.size() == 2 && steps[0].elapsed == 0.0F));
    CHECK((steps[1].seconds == second.seconds && steps[1].elapsed == second.elapsed));
}

TEST_CASE("Branches choose among their children") {
    const auto has_worked = [](std::string& trace) { return trace.size() >= 2; };
    CHECK(trace_of(Tree::sequence({say_and_fail('a'), say('b')})) == "a?");
    CHECK(trace_of(Tree::selector({say_and_fail('a'), say('b'), say('c')})) == "ab!");
    CHECK(trace_of(Tree::priority({Tree::condition("done", has_worked), work()})) == "--X!");
    CHECK(trace_of(Tree::parallel({work(), say_and_fail('a')})) == "-aX?");
    CHECK(trace_of(Tree::race({work(), say('a')})) == "-aX!");
    CHECK(trace_of(Tree::random({say_and_fail('a'), say('b')})).ends_with("b!"));
    CHECK(trace_of(Tree::weighted({{9.0F, say_and_fail('a')}, {1.0F, say('b')}})).ends_with("b!"));

    const auto low = [](std::string& /*trace*/) { return 1.0F; };
    const auto high = [](std::string& /*trace*/) { return 2.0F; };
    CHECK(trace_of(Tree::utility({{low, say('a')}, {high, say_and_fail('b')}})) == "ba!");
    CHECK_REFUSED(Tree::sequence({}));
}

TEST_CASE("Decorators change their child") {
    const auto is_fresh = [](std::string& trace) { return trace.empty(); };
    CHECK(trace_of(Tree::always_succeed(say_and_fail('a'))) == "a!");
    CHECK(trace_of(Tree::guard("fresh", is_fresh, work())) == "-X?");
    CHECK((trace_of(Tree::loop(say('a'))) == "aaaa" && trace_of(Tree::loop(2, say('a'))) == "aa!"));
    CHECK(trace_of(Tree::retry(say_and_fail('a'))) == "aaaa");
    CHECK(trace_of(Tree::retry(2, say_and_fail('a'))) == "aa?");
    CHECK((trace_of(Tree::wait(1.5F)) == "!" && trace_of(Tree::wait(10, 20)).empty()));
    CHECK((trace_of(Tree::delay(1.5F, say('a'))) == "a!" &&
           trace_of(Tree::delay(10, say('a'))).empty()));
    CHECK(trace_of(Tree::timeout(1.5F, work())).ends_with("-X?"));
    CHECK(trace_of(Tree::loop(Tree::cooldown(10, say('a')))) == "a?");
}

TEST_CASE("A semaphore is shared by brains") {
    const xgame::Semaphore places(1);
    const Tree tree = Tree::semaphore(places, work().named("attack"));
    xgame::Brain<std::string> brain(tree, 7);
    std::string trace;
    CHECK(brain.tick(trace, 0.1F) == xgame::Outcome::running);
    CHECK((brain.active_path().ends_with("attack") && trace_of(tree) == "?"));
    brain.halt(trace);
    CHECK((trace == "-X" && trace_of(tree) == "----"));
}
