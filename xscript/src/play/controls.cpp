#include <xscript/controls.hpp>

#include <xcore/error.hpp>
#include <xscript/scripts.hpp>

#include "runtime.hpp"

#include <algorithm>

namespace xscript {
namespace {

constexpr std::size_t longest_action_name = 64;
constexpr std::size_t most_action_buttons = 16;

struct ActionDetails {
    std::string label{};
    std::string group{};
};

void describe(xcore::FieldTable<ActionDetails>& table) {
    table.name("action_options")
        .field("label", &ActionDetails::label)
        .field("group", &ActionDetails::group);
}

std::vector<xcore::Button> parse_buttons(const std::vector<std::string>& names) {
    if (names.size() > most_action_buttons) {
        xcore::reject("an action can have ", most_action_buttons, " buttons, not ", names.size());
    }
    std::vector<xcore::Button> buttons;
    for (const std::string& name : names) {
        if (name.size() > longest_action_name) {
            xcore::reject("no button has a name of ", name.size(), " bytes");
        }
        buttons.push_back(xcore::parse_button(name));
    }
    return buttons;
}

// The name must also serve in a settings file, where case does not matter.
void check_action_name(const xcore::Action& action) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_.-";
    if (std::max({action.name.size(), action.label.size(), action.group.size()}) >
        longest_action_name) {
        xcore::reject("an action's name, label and group can each have ", longest_action_name,
                      " bytes");
    }
    if (action.name.find_first_not_of(allowed) != std::string::npos) {
        xcore::reject("an action cannot be called '", action.name,
                      "'; use small letters, digits, '_', '.' and '-'");
    }
}

// Calls a function at one stage of each tick.
class StageHook final : public xworld::System {
public:
    StageHook(xworld::World& world, xworld::Stage stage, std::function<void()> call)
        : System(world, stage), call_(std::move(call)) {}

private:
    void tick(const xgame::Tick& /*tick*/) override { call_(); }

    std::function<void()> call_;
};

}  // namespace

struct Controls::State {
    State(Scripts& its_scripts, xgame::TickInput* shared_ticks)
        : scripts(its_scripts),
          ticks(shared_ticks != nullptr ? *shared_ticks : own_ticks),
          first(scripts.world(), xworld::Stage::first, [this] { begin_tick(); }),
          last(scripts.world(), xworld::Stage::last, [this] { in_world_tick = false; }) {}

    void begin_tick() {
        in_world_tick = true;
        own_ticks.next_tick();
    }

    [[nodiscard]] bool is_ticking() const {
        return in_world_tick || scripts.runtime().in_state_tick;
    }

    [[nodiscard]] xgame::ControlState read(std::string_view name) const {
        const xgame::Control control = actions[name.substr(0, 2 * longest_action_name)];
        if (is_ticking()) {
            return ticks.state(control);
        }
        return {actions.value(control), actions.held(control), actions.pressed(control),
                actions.released(control), actions.motion(control)};
    }

    [[nodiscard]] float axis(std::string_view negative, std::string_view positive) const {
        return read(positive).value - read(negative).value;
    }

    // Actions are only ever appended, so each keeps its number in `ticks`.
    void define(const xcore::Action& action, const std::string& mod) {
        check_action_name(action);
        std::vector<xcore::Action> all = defaults;
        const auto place = static_cast<std::size_t>(
            std::ranges::find(all, action.name, &xcore::Action::name) - all.begin());
        if (place < all.size()) {
            if (!mod.empty() && mods[place] != mod) {
                xcore::reject("the action '", action.name, "' belongs to another script");
            }
            if (all[place].buttons == action.buttons && all[place].label == action.label &&
                all[place].group == action.group) {
                return;
            }
            all[place] = action;
        } else if (!mod.empty() &&
                   static_cast<std::size_t>(std::ranges::count(mods, mod)) >= max_mod_actions) {
            xcore::reject("a mod can define ", max_mod_actions, " actions");
        } else {
            all.push_back(action);
        }

        xgame::Actions next(all, actions.options());
        for (const xcore::Action& old : actions.actions()) {
            if (!std::ranges::equal(old.buttons, actions.default_buttons(old.name))) {
                next.bind(old.name, old.buttons);
            }
        }
        actions = std::move(next);
        defaults = std::move(all);
        mods.resize(defaults.size());
        mods[place] = mod;
    }

    void expose_reading();
    void expose_binding();

    Scripts& scripts;
    xgame::Actions actions{{}};
    std::vector<xcore::Action> defaults;
    std::vector<std::string> mods;  // Who has defined each. It is empty for the game.
    xgame::TickInput own_ticks;
    xgame::TickInput& ticks;
    const xcore::Input* input = nullptr;
    bool in_world_tick = false;
    StageHook first;
    StageHook last;
};

void Controls::State::expose_reading() {
    using Name = std::string_view;
    scripts.expose("input.held", [this](Name action) { return read(action).held; },
                   {"action", "Tells whether any of the action's buttons is down."});
    scripts.expose("input.pressed", [this](Name action) { return read(action).pressed; },
                   {"action", "Tells whether it went down in this tick or frame."});
    scripts.expose("input.released", [this](Name action) { return read(action).released; },
                   {"action", "Tells whether it came up in this tick or frame."});
    scripts.expose("input.value", [this](Name action) { return read(action).value; },
                   {"action", "Returns how far it is pushed, from 0 to 1."});
    scripts.expose("input.motion", [this](Name action) { return read(action).motion; },
                   {"action", "Returns the pixels that the mouse has moved it."});
    scripts.expose("input.axis", [this](Name less, Name more) { return axis(less, more); },
                   {"negative, positive", "Returns -1 to 1 for two opposite actions."});
    scripts.expose(
        "input.vector",
        [this](Name left, Name right, Name down, Name up) {
            const glm::vec2 both(axis(left, right), axis(down, up));
            return both / std::max(glm::length(both), 1.0F);
        },
        {"left, right, down, up", "Returns four actions as a vector that is at most 1 long."});
    scripts.expose(
        "input.interrupted",
        [this] { return actions.lost_gamepad() || (input != nullptr && !input->focused()); },
        {"", "Tells whether the window has lost the focus, or the player their gamepad."});
}

void Controls::State::expose_binding() {
    using Names = std::vector<std::string>;
    scripts.expose(
        "input.action",
        [this](const std::string& name, const Names& buttons,
               const std::optional<ActionDetails>& options) {
            const Caller caller = scripts.caller();
            const ActionDetails details = options.value_or(ActionDetails());
            define({name, parse_buttons(buttons), details.label, details.group},
                   std::string(caller.is_mod ? caller.name : ""));
        },
        {"name, buttons, options", R"(Defines an action, with buttons such as "W" or "Pad A".)"});
    scripts.expose(
        "input.hint",
        [this](std::string_view action) {
            const auto button = actions.hint(action.substr(0, 2 * longest_action_name));
            if (!button) {
                return std::string();
            }
            return std::string(input != nullptr ? input->name_of(*button) : to_string(*button));
        },
        {"action", "Returns the name of its button on the device that the player used last."});
    scripts.expose("input.buttons",
                   [this](std::string_view action) {
                       Names names;
                       for (const xcore::Button button :
                            actions.action(action.substr(0, 2 * longest_action_name)).buttons) {
                           names.emplace_back(to_string(button));
                       }
                       return names;
                   },
                   {"action", "Returns the names of the buttons that it has now."});
    scripts.expose(
        "input.bind",
        [this](std::string_view action, const Names& buttons) {
            actions.bind(action, parse_buttons(buttons));
        },
        {"action, buttons", "Replaces an action's buttons, as the player would.", false});
    scripts.expose("input.reset", [this] { actions.reset(); },
                   {"", "Gives every action the buttons that it was defined with.", false});
}

Controls::Controls(Scripts& scripts, xgame::TickInput* ticks)
    : state_(std::make_unique<State>(scripts, ticks)) {
    state_->expose_reading();
    state_->expose_binding();
}

Controls::~Controls() = default;

void Controls::update(const xcore::Input& input) {
    // A tick may have thrown.
    state_->in_world_tick = state_->scripts.runtime().in_state_tick = false;
    state_->input = &input;
    state_->actions.update(input, state_->ticks);
}

void Controls::add(const xcore::Action& action) {
    state_->define(action, {});
}

xgame::Actions& Controls::actions() {
    return state_->actions;
}

bool Controls::is_ticking() const {
    return state_->is_ticking();
}

}  // namespace xscript
