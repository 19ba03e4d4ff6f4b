#include "runtime.hpp"

#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "bindings/references.hpp"
#include "handlers.hpp"
#include "holdings.hpp"
#include "loader.hpp"

#include <algorithm>
#include <ranges>

namespace xscript::detail {
namespace {

constexpr std::size_t max_faults = 1000;

void install(lua_State* lua, std::span<const Native> natives) {
    for (const Native& native : natives) {
        lua_pushcfunction(lua, native.function);
        publish(lua, native.name);
    }
}

}  // namespace

Runtime::Runtime(Scripts& owner, xworld::World& its_world, ScriptOptions options)
    : scripts(owner), world(its_world), options_(std::move(options)) {
    add_script(std::make_shared<Script>(*this, "game", options_.budget, std::nullopt));
    listening_ = world.objects.listen(
        [this](Object receiver, xcore::ConstAnyRef message) { hear(receiver, message); });
}

Runtime::~Runtime() = default;

template <typename Visit>
void Runtime::each_running(const Visit& visit) {
    // NOLINTNEXTLINE(modernize-loop-convert): a visit can add another.
    for (std::size_t index = 0; index < scripts_.size(); ++index) {
        if (scripts_[index]->is_running()) {
            visit(*scripts_[index]);
        }
    }
}

Script& Runtime::add_script(std::shared_ptr<Script> script) {
    Script& added = *scripts_.emplace_back(std::move(script));
    added.protect([&](lua_State* lua) {
        added.components = std::make_unique<Components>(added, lua);
        open_references(added, lua);
        install(lua, natives_);
        for (const Exposure& exposure : exposures_) {
            install(added, lua, exposure);
        }
    });
    each_feature(added, [&](Feature& feature, lua_State* lua) { feature.open(added, lua); });
    return added;
}

Script& Runtime::add_mod(const std::string& name, const Budget& budget, xcore::Mounts files) {
    if (const Script* other = find(name); name.empty() || other != nullptr) {
        xcore::reject("a mod cannot be called '", name, "', since that name is taken");
    }
    return add_script(std::make_shared<Script>(*this, name, budget, std::move(files)));
}

Script* Runtime::find(std::string_view name) const {
    for (const auto& script : std::views::reverse(scripts_)) {
        if (script->name == name) {
            return script.get();
        }
    }
    return nullptr;
}

void Runtime::add(std::shared_ptr<Feature> feature) {
    Feature& added = *features_.emplace_back(std::move(feature));
    each_running(
        [&](Script& script) { script.protect([&](lua_State* lua) { added.open(script, lua); }); });
}

void Runtime::add(std::span<const Native> natives, std::string_view classes) {
    natives_.insert(natives_.end(), natives.begin(), natives.end());
    classes_ += classes;
    each_running(
        [&](Script& script) { script.protect([&](lua_State* lua) { install(lua, natives); }); });
}

void Runtime::add(Exposure exposure) {
    const auto old = std::ranges::find(exposures_, exposure.name, &Exposure::name);
    if (old != exposures_.end() && current != nullptr) {
        xcore::reject("'", exposure.name, "' cannot be replaced while a script is running");
    }
    Exposure& added = old != exposures_.end() ? *old : exposures_.emplace_back();
    added = std::move(exposure);
    each_running([&](Script& script) {
        script.protect([&](lua_State* lua) { install(script, lua, added); });
    });
}

void Runtime::renew() {
    if (current != nullptr) {
        return;
    }
    each_running([](Script& script) {
        script.vm.begin_tick();
        script.holdings->renew();
        if (!script.released.empty()) {
            script.protect([&](lua_State* lua) {
                for (const int reference : script.released) {
                    luaL_unref(lua, LUA_REGISTRYINDEX, reference);
                }
                script.released.clear();
            });
        }
    });
    if (!world.objects.is_busy()) {
        reload(false);
    }
}

void Runtime::tick(float seconds) {
    const xcore::ProfileScope scope("Scripts");
    renew();
    if (!world.is_replica()) {
        each_running([&](Script& script) {
            script.handlers->run_phase("tick", seconds);
            each_feature(script, [&](Feature& feature, lua_State* lua) {
                feature.tick(script, lua, seconds);
            });
        });
    }
    restored_below = 0;
}

void Runtime::dispatch(std::string_view phase, float seconds) {
    const xcore::ProfileScope scope("Scripts");
    renew();
    each_running([&](Script& script) { script.handlers->run_phase(phase, seconds); });
}

void Runtime::hear(Object receiver, xcore::ConstAnyRef message) {
    each_running([&](Script& script) {
        if (message.type->is_internal && script.is_mod) {
            return;
        }
        script.handlers->hear(receiver, message);
        if (!world.is_replica()) {
            each_feature(script, [&](Feature& feature, lua_State* lua) {
                feature.hear(script, lua, receiver, message);
            });
        }
    });
}

void Runtime::restore() {
    restored_below = world.objects.next_id();
    each_running([&](Script& script) {
        if (script.is_mod) {
            script.protect([&](lua_State* lua) { script.holdings->restore(lua); });
        }
    });
    each_running([&](Script& script) {
        each_feature(script,
                     [&](Feature& feature, lua_State* lua) { feature.restore(script, lua); });
    });
}

void Runtime::reload(bool looks) {
    // NOLINTNEXTLINE(modernize-loop-convert): starting a mod again adds a script.
    for (std::size_t index = 0, count = scripts_.size(); index < count; ++index) {
        Script& script = *scripts_[index];
        if (!script.loader->has_changed(looks)) {
            continue;
        }
        if (script.is_running()) {
            script.loader->reload();
            continue;
        }
        forget_faults(script);
        const Budget& budget = script.vm.options().budget;
        add_script(
            std::make_shared<Script>(*this, script.name, budget, script.loader->take_files()))
            .loader->succeed(*script.loader);
    }
}

void Runtime::report(Script& script, const Fault& fault) {
    // All that is typed into a console is at its line 1.
    const bool has_place = fault.line != 0 && fault.file != "console";
    const bool is_known = std::ranges::any_of(faults_, [&](const Fault& known) {
        return known.script == script.name && known.file == fault.file &&
               known.line == fault.line && (has_place || known.message == fault.message);
    });
    if (is_known || faults_.size() >= max_faults) {
        return;
    }
    faults_.push_back(fault);
    if (options_.on_fault) {
        options_.on_fault(fault);
    } else {
        xcore::log(xcore::LogLevel::error, to_string(fault));
    }
}

void Runtime::forget_faults(const Script& script) {
    std::erase_if(faults_, [&](const Fault& fault) { return fault.script == script.name; });
}

void Runtime::tell_of_stop(Script& script) {
    for (const auto& feature : std::vector(features_)) {
        feature->stop(script);
    }
}

}  // namespace xscript::detail
