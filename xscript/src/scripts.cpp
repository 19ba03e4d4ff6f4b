#include <xscript/scripts.hpp>

#include "bindings/parts.hpp"
#include "runtime.hpp"

#include <algorithm>

namespace xscript {
namespace {

bool is_identifier(std::string_view name) {
    const auto is_letter = [](char letter) {
        return letter == '_' || (letter >= 'a' && letter <= 'z') ||
               (letter >= 'A' && letter <= 'Z');
    };
    return !name.empty() && is_letter(name[0]) && std::ranges::all_of(name, [&](char letter) {
        return is_letter(letter) || (letter >= '0' && letter <= '9');
    });
}

std::vector<std::string> split_at(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

// Runs a console's line, which is tried as an expression first, as Lua's own prompt does.
std::string evaluate_in(lua_State* lua, std::string_view code) {
    detail::Vm& vm = detail::Vm::of(lua);
    if (vm.compile(lua, xcore::concat("return ", code), "=console") != LUA_OK) {
        lua_settop(lua, 0);
        vm.load(lua, code, "console");
    }
    lua_call(lua, 0, LUA_MULTRET);
    luaL_checkstack(lua, LUA_MINSTACK, "too many results");
    std::string text;
    for (int result = 1; result <= lua_gettop(lua); ++result) {
        text += xcore::concat(result == 1 ? "" : ", ", detail::display(lua, result));
    }
    return text;
}

}  // namespace

Scripts::Scripts(xworld::World& world, ScriptOptions options)
    : System(world, xworld::Stage::rules, xworld::OnReplica::run),
      runtime_(std::make_unique<detail::Runtime>(*this, world, std::move(options))) {
    detail::add_vectors(*runtime_);
    detail::add_objects(*runtime_);
    detail::add_world(*runtime_);
    detail::add_declarations(*runtime_);
    detail::add_field_specs(*runtime_);
    detail::add_flow(*runtime_);
}

Scripts::~Scripts() = default;

void Scripts::add_binding(std::string_view name, detail::Binding binding,
                          const ExposeOptions& options) {
    const std::vector<std::string> steps = split_at(name, ".:");
    const bool is_method = name.find(':') != std::string_view::npos;
    if (!std::ranges::all_of(steps, is_identifier) || (is_method && steps.size() != 2)) {
        xcore::reject("'", name, "' cannot name a function in Lua");
    }
    std::vector<std::string> names = split_at(options.parameters, ", ");
    std::erase(names, "");
    const std::size_t count = binding.parameters.size();
    if (is_method && names.size() < count && (names.empty() || names.size() + 1 == count)) {
        names.insert(names.begin(), "self");
    }
    if (!options.parameters.empty() && names.size() != count) {
        xcore::reject("'", name, "' has ", count, " parameters, but they are called '",
                      options.parameters, "'");
    }
    while (names.size() < count) {
        names.push_back(xcore::concat("argument", names.size() + (is_method ? 0 : 1)));
    }
    runtime_->add({std::string(name), std::move(names), options.summary, options.for_mods,
                   options.steps, std::move(binding)});
}

Caller Scripts::caller() const {
    const detail::Script* script = runtime_->current;
    return script != nullptr ? Caller{script->name, script->is_mod} : Caller();
}

std::shared_ptr<const void> Scripts::charge(std::size_t bytes) {
    detail::Script* script = runtime_->current;
    if (script == nullptr) {
        return {};
    }
    script->vm.charge_memory(script->vm.state(), bytes);
    return {script, [owner = script->weak_from_this(), bytes](const void* /*script*/) {
                if (const auto charged = owner.lock()) {
                    charged->vm.refund_memory(bytes);
                }
            }};
}

bool Scripts::run(std::string_view path) {
    static_cast<void>(world());
    return runtime_->game().run(path);
}

void Scripts::reload() {
    if (runtime_->current != nullptr || world().objects.is_busy()) {
        xcore::reject("scripts cannot be reloaded inside a handler");
    }
    runtime_->reload(true);
}

Evaluation Scripts::evaluate(std::string_view code, std::string_view mod) {
    static_cast<void>(world());
    runtime_->renew();
    detail::Script* script = mod.empty() ? &runtime_->game() : runtime_->find(mod);
    if (script == nullptr) {
        return {false, xcore::concat("there is no mod called '", mod, "' that has a script")};
    }
    std::string text;
    const auto fault = script->attempt([&](lua_State* lua) {
        script->context = {};
        text = evaluate_in(lua, code);
    });
    if (fault && !script->is_running()) {
        script->fail(*fault);
    }
    if (fault && !fault->file.empty() && fault->file != "console") {
        return {false, xcore::concat(fault->file, ":", fault->line, ": ", fault->message)};
    }
    return {!fault, fault ? fault->message : text};
}

void Scripts::dispatch(std::string_view phase, float seconds) {
    static_cast<void>(world());
    runtime_->dispatch(phase, seconds);
}

bool Scripts::is_running(std::string_view script) const {
    const detail::Script* found = runtime_->find(script);
    return found != nullptr && found->is_running();
}

std::span<const Fault> Scripts::faults() const {
    return runtime_->faults();
}

void Scripts::tick(const xgame::Tick& tick) {
    runtime_->tick(tick.seconds);
}

void Scripts::after_restore() {
    runtime_->restore();
}

}  // namespace xscript
