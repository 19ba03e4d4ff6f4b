// The loop, states, objects, settings, paths and behaviour trees.

#include <xcore/bytes.hpp>
#include <xcore/files/files.hpp>
#include <xgame/behavior.hpp>
#include <xgame/behavior_types.hpp>
#include <xgame/fixed_step.hpp>
#include <xgame/object.hpp>
#include <xgame/objects.hpp>
#include <xgame/path_grid.hpp>
#include <xgame/settings.hpp>
#include <xgame/state_stack.hpp>
#include <xgame/tick_input.hpp>
#include <xgame/xgame.hpp>

#include "../check.hpp"

#include <memory>
#include <string>
#include <utility>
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
    const Tree::Effect effect = [letter](std::string& trace) { trace += letter; };
    return Tree::instant("say", effect);
}

Tree say_and_fail(char letter) {
    return Tree::invert(say(letter));
}

// Writes a dash for each tick, and an X when it is halted.
Tree work() {
    const Tree::Act act = [](std::string& trace, const xgame::ActionStep& /*step*/) {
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

CASE(frames_of_any_length_become_ticks_of_one) {
    CHECK_CLOSE(xgame::FixedStep().tick_seconds(), 1.0F / 60, 1e-6F);
    xgame::FixedStep clock(xgame::FixedStepOptions{.rate = 4, .max_catch_up = 1});
    clock.advance(0.375F);
    CHECK(clock.next_tick() && !clock.next_tick());
    CHECK(clock.ticks() == 1 && clock.tick_seconds() == 0.25F);
    CHECK_CLOSE(clock.fraction(), 0.5F);
    CHECK_THROWS(clock.advance(-1));
}

CASE(one_tick_sees_each_press) {
    static_assert(xgame::max_controls >= 128);
    const xgame::Control jump = Move::jump;
    xgame::TickInput input;
    input.feed(jump, true);
    input.next_tick();
    CHECK(input.pressed(jump) && input.held(jump) && !input.released(jump));
    input.next_tick();
    CHECK(!input.pressed(jump) && input.held(jump));

    input.feed(Move::quit, false, true);
    input.next_tick();
    CHECK(input.pressed(Move::quit) && input.released(Move::quit));
}

CASE(any_of_several_buttons_works_a_control) {
    struct Keyboard {
        char down;
        [[nodiscard]] bool held(char key) const { return key == down; }
        [[nodiscard]] bool pressed(char key) const { return key == down; }
    };
    xgame::TickInput input;
    input.feed(Move::jump, Keyboard{'w'}, ' ', 'w');
    input.feed(Move::quit, Keyboard{'w'}, 'q');
    input.next_tick();
    CHECK(input.pressed(Move::jump) && !input.held(Move::quit));
}

CASE(only_the_top_state_ticks) {
    std::string trace;
    xgame::StateStack states({.rate = 1, .max_catch_up = 10});
    const xgame::GameState& first = states.push<Play>(trace, 'a');
    states.update(2);
    CHECK(trace == "aa." && !first.is_overlay());
    states.push<Menu>();
    states.update(1);
    CHECK(trace == "aa..");
    states.replace<Play>(trace, 'b');
    states.update(1);
    CHECK(trace == "aa..b." && states.size() == 2);

    states.input().feed(Move::quit, true);
    states.update(1);
    CHECK(states.size() == 1);
    CHECK_THROWS(states.pop(2));
    states.clear();
    CHECK(states.empty() && xgame::StateStack().empty());
}

CASE(objects_have_components) {
    xgame::Objects objects;
    const xgame::Objects& view = objects;
    const xgame::Object orc = objects.spawn(Health{3}, Loot{std::make_unique<int>(7)});
    const xgame::Object rat = objects.spawn();
    objects.add(rat, Health{1}).points += 1;
    objects.get<Health>(orc).points += 1;
    CHECK(view.get<Health>(orc).points == 4 && objects.find<Health>(rat)->points == 2);
    CHECK(view.find<Loot>(rat) == nullptr && view.count<Health>() == 2 && view.size() == 2);

    int gold = 0;
    objects.each<Health, Loot>([&](xgame::Object self, Health& health, Loot& loot) {
        CHECK(self == orc && health.points == 4);
        gold += *loot.gold;
    });
    CHECK(gold == 7);

    objects.remove<Loot>(orc);
    objects.kill(rat);
    CHECK(view.count<Loot>() == 0 && view.alive(orc) && !view.alive(rat));
    CHECK_THROWS(objects.get<Health>(rat));
}

CASE(messages_reach_the_handlers) {
    xgame::Objects objects;
    float seconds = 0;
    objects.on<Health, Wound>(
        [](xgame::Object, Health& health, const Wound& wound) { health.points -= wound.damage; });
    objects.on<Health, xgame::Tick>(
        [&](xgame::Object, Health&, const xgame::Tick& tick) { seconds += tick.seconds; });
    objects.on<Health, xgame::Frame>(
        [&](xgame::Object, Health&, const xgame::Frame& frame) { seconds += frame.fraction; });

    const xgame::Object orc = objects.spawn(Health{});
    CHECK(objects.send(orc, Wound{2}) && !objects.send(objects.spawn(), Wound{}));
    objects.broadcast(Wound{3});
    objects.tick(xgame::Tick{.seconds = 1});
    objects.frame(xgame::Frame{.seconds = 2, .fraction = 0.5F});
    CHECK(objects.get<Health>(orc).points == 5 && seconds == 1.5F);
}

CASE(settings_are_loaded_and_saved) {
    const std::filesystem::path path = scratch("settings.ini");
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
    CHECK(music && lives == 3 && volume == 0.5F && name == "Pup");
    xgame::save_settings(path, settings);
    CHECK(xcore::text_of(xcore::read_file(path)).starts_with("# Mine"));

    lives = 100;
    xgame::save_settings(path, {{"lives", lives}});
    CHECK_THROWS(xgame::load_settings(path, settings));
    lives = 0;
    volume = 0;
    xgame::load_settings(path, {{"lives", lives}, {"volume", volume}});
    CHECK(lives == 100 && volume == 0.5F);
}

CASE(a_path_goes_round_a_wall) {
    static_assert(xgame::max_path_grid_size >= 4096);
    CHECK(xgame::PathGrid().cost({0, 0}) == 1.0F);
    xgame::PathGrid grid(
        xgame::PathGridOptions{.size = {5, 5}, .cell_size = 2, .origin = {-1, -1}});
    grid.set_costs({{2, 0}, {3, 4}}, xgame::impassable);
    grid.set_cost({4, 4}, 3);
    xgame::PathGrid moved(std::move(grid));
    grid = std::move(moved);
    CHECK(grid.options().cell_size == 2.0F && grid.cost({4, 4}) == 3.0F);
    CHECK(grid.cell_at({8, 0}) == glm::ivec2(4, 0) && !grid.cell_at({-2, 0}));
    CHECK(grid.center_of({2, 4}) == glm::vec2(4, 8));
    CHECK(!grid.is_clear({0, 0}, {8, 0}) && grid.is_clear({2.8F, 2}, {2.8F, 4}));
    CHECK(!grid.is_clear({2.8F, 2}, {2.8F, 4}, 0.5F));

    xgame::Path path;
    CHECK(grid.find_path({0, 0}, {8, 0}, path) && path.points.back() == glm::vec2(8, 0));
    const std::size_t smooth_points = path.points.size();
    CHECK(grid.find_path({0, 0}, {8, 0}, path,
                         xgame::PathOptions{.smooth = false, .clearance = 0, .max_cells = 100}));
    CHECK(path.points.size() > smooth_points && !grid.find_path({0, 0}, {4, 0}, path));
}

CASE(a_path_steers_to_its_next_point) {
    xgame::Path path{.points = {{3, 0}, {3, 4}}, .next = 0};
    CHECK_CLOSE(path.steer({0, 0}), glm::vec2(1, 0));
    CHECK_CLOSE(path.steer({3, -1}, 1.5F), glm::vec2(0, 1));
    CHECK(path.next == 1 && !path.finished());
    CHECK(path.steer({3, 4}) == glm::vec2(0) && path.finished());
}

CASE(an_action_is_told_its_time) {
    std::vector<xgame::ActionStep> steps;
    trace_of(Tree::action("note", [&steps](std::string& /*trace*/, const xgame::ActionStep& step) {
        steps.push_back(step);
        return step.is_first ? xgame::Outcome::running : xgame::Outcome::failure;
    }));
    const xgame::ActionStep second{.seconds = 1, .elapsed = 1, .is_first = false};
    CHECK(steps.size() == 2 && steps[0].elapsed == 0.0F);
    CHECK(steps[1].seconds == second.seconds && steps[1].elapsed == second.elapsed);
}

CASE(branches_choose_among_their_children) {
    const Tree::Children children{say_and_fail('a'), say('b'), say('c')};
    const Tree::Test has_worked = [](std::string& trace) { return trace.size() >= 2; };
    CHECK(trace_of(xgame::Behavior<std::string>::sequence(children)) == "a?");
    CHECK(trace_of(Tree::selector(children)) == "ab!");
    CHECK(trace_of(Tree::priority({Tree::condition("done", has_worked), work()})) == "--X!");
    CHECK(trace_of(Tree::parallel({work(), say_and_fail('a')})) == "-aX?");
    CHECK(trace_of(Tree::race({work(), say('a')})) == "-aX!");
    CHECK(trace_of(Tree::random({say_and_fail('a'), say('b')})).ends_with("b!"));
    CHECK(trace_of(Tree::weighted({{9.0F, say_and_fail('a')}, {1.0F, say('b')}})).ends_with("b!"));

    const Tree::Score low = [](std::string& /*trace*/) { return 1.0F; };
    const Tree::Score high = [](std::string& /*trace*/) { return 2.0F; };
    CHECK(trace_of(Tree::utility({{low, say('a')}, {high, say_and_fail('b')}})) == "ba!");
    CHECK_THROWS(Tree::sequence({}));
}

CASE(decorators_change_their_child) {
    const auto is_fresh = [](std::string& trace) { return trace.empty(); };
    CHECK(trace_of(Tree::always_succeed(say_and_fail('a'))) == "a!");
    CHECK(trace_of(Tree::guard("fresh", is_fresh, work())) == "-X?");
    CHECK(trace_of(Tree::loop(say('a'))) == "aaaa" && trace_of(Tree::loop(2, say('a'))) == "aa!");
    CHECK(trace_of(Tree::retry(say_and_fail('a'))) == "aaaa");
    CHECK(trace_of(Tree::retry(2, say_and_fail('a'))) == "aa?");
    CHECK(trace_of(Tree::wait(1.5F)) == "!" && trace_of(Tree::wait(10, 20)).empty());
    CHECK(trace_of(Tree::delay(1.5F, say('a'))) == "a!" &&
          trace_of(Tree::delay(10, say('a'))).empty());
    CHECK(trace_of(Tree::timeout(1.5F, work())).ends_with("-X?"));
    CHECK(trace_of(Tree::loop(Tree::cooldown(10, say('a')))) == "a?");
}

CASE(a_semaphore_is_shared_by_brains) {
    xgame::Semaphore places(1);
    const xgame::Semaphore copy = places;
    places = copy;
    const Tree tree = Tree::semaphore(places, work().named("attack"));
    xgame::Brain<std::string> brain(tree, 7);
    std::string trace;
    CHECK(brain.tick(trace, 0.1F) == xgame::Outcome::running);
    CHECK(brain.active_path().ends_with("attack") && copy.free_places() == 0 &&
          trace_of(tree) == "?");
    brain.halt(trace);
    CHECK(trace == "-X" && brain.active_path().empty() && copy.free_places() == 1);
}
