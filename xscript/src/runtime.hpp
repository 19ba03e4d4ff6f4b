#pragma once

// The inside of `Scripts`, for the parts of xscript that need Lua itself. What can be bound with
// `Scripts::expose` is bound with that.

#include <xscript/scripts.hpp>

#include <xworld/world.hpp>

#include "ownership.hpp"

#include <cstdio>
#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace xscript::detail {

/// A function from `Scripts::expose`.
struct Exposure {
    std::string name{};                     ///< As "give", "audio.play" or "Object:heal".
    std::vector<std::string> parameters{};  ///< A name for each of `binding.parameters`.
    std::string summary{};
    bool for_mods = true;
    std::int64_t steps = 0;
    Binding binding{};
};

/// A function that is written against Lua's own API, with what the annotations say of it.
struct Native {
    const char* name;        ///< As an exposure's. "vec3:dot" is a method of that class.
    lua_CFunction function;  ///< Wrap it in `guarded` if it can throw.
    const char* parameters;  ///< As in LuaLS's `fun(...)`, without `self`: "a: number, b?: vec3".
    const char* results;     ///< Types with commas between them, or "".
    const char* summary;
};

/// Adds something to every script. The calls that take a state are made inside `Script::protect`.
class Feature {
public:
    Feature() = default;
    Feature(const Feature&) = delete;
    Feature& operator=(const Feature&) = delete;
    virtual ~Feature() = default;

    /// Is called once for each script, before any file of it runs if the feature came first.
    virtual void open(Script& /*script*/, lua_State* /*lua*/) {}
    /// Follows the script's own handlers of a tick. It is not called on a replica.
    virtual void tick(Script& /*script*/, lua_State* /*lua*/, float /*seconds*/) {}
    /// Follows its own handlers of a message. The receiver of a broadcast is null.
    virtual void hear(Script& /*script*/, lua_State* /*lua*/, Object /*receiver*/,
                      xcore::ConstAnyRef /*message*/) {}
    /// A reload runs all files of a script again, in the same state, between these two. Unless it
    /// `succeeded`, what they have declared or started meanwhile must be undone.
    virtual void before_reload(Script& /*script*/, lua_State* /*lua*/) {}
    virtual void after_reload(Script& /*script*/, lua_State* /*lua*/, bool /*succeeded*/) {}
    /// Is called when a save has replaced all objects, before `restored` is broadcast.
    virtual void restore(Script& /*script*/, lua_State* /*lua*/) {}
    /// Is called once when a mod has been stopped, perhaps while its calls still unwind.
    virtual void stop(Script& /*script*/) {}
};

class Runtime {
public:
    Runtime(Scripts& owner, xworld::World& its_world, ScriptOptions options);
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime();

    /// Makes the state of a mod, whose Lua comes from `files` alone. Call `Script::run` next.
    /// Throws if the name is taken.
    Script& add_mod(const std::string& name, const Budget& budget, xcore::Mounts files);
    /// The game's comes first. None is ever removed: when a file of a stopped mod changes, a new
    /// script of the same name is added, and `find` gives that one.
    [[nodiscard]] std::span<const std::shared_ptr<Script>> all() const { return scripts_; }
    [[nodiscard]] Script& game() const { return *scripts_.front(); }
    [[nodiscard]] Script* find(std::string_view name) const;

    // Each of these reaches the scripts that exist, and those to come.

    void add(std::shared_ptr<Feature> feature);
    /// The natives must last as long as the program. `classes` is LuaLS text for the classes and
    /// aliases that they name.
    void add(std::span<const Native> natives, std::string_view classes = {});
    void add(Exposure exposure);

    [[nodiscard]] const std::deque<Exposure>& exposures() const { return exposures_; }
    [[nodiscard]] std::span<const Native> natives() const { return natives_; }
    [[nodiscard]] const std::string& classes() const { return classes_; }

    /// Calls `call(feature, lua)` for each feature, inside `script.protect`.
    template <typename Visit>
    void each_feature(Script& script, const Visit& call) {
        std::size_t next = 0;
        const auto call_rest = [&](lua_State* lua) {
            for (; next < features_.size(); lua_settop(lua, 0)) {
                call(*features_[next++], lua);
            }
        };
        // After a fault it goes on with the next, unless the script can no longer be entered.
        for (std::size_t first = 0; !script.protect(call_rest) && next != first;) {
            first = next;
        }
    }

    /// Gives each script the allowance of one more tick, and reloads those whose files have
    /// changed. It does nothing while a script is running.
    void renew();
    void tick(float seconds);
    void dispatch(std::string_view phase, float seconds);
    void restore();
    /// Reloads the scripts whose files have changed. Unless it `looks`, it asks only the assets.
    void reload(bool looks);
    /// Records a fault and tells the game, unless the script has had one at that line.
    void report(Script& script, const Fault& fault);
    void forget_faults(const Script& script);
    void tell_of_stop(Script& script);
    [[nodiscard]] std::span<const Fault> faults() const { return faults_; }

    Scripts& scripts;
    xworld::World& world;
    Ownership ownership{*this};
    Script* current = nullptr;  ///< The script that is running.
    /// The types of components and messages that were made in Lua.
    std::unordered_set<const xcore::Type*> defined_types;
    /// The name of the script that has declared each component.
    std::unordered_map<std::string, std::string> component_owners;
    /// Objects with lower ids came from the save that was restored since the last tick.
    xgame::ObjectId restored_below = 0;
    bool in_state_tick = false;  ///< The `tick` of a game state is running.
    /// Takes what scripts print. See `set_print_sink`.
    std::function<void(std::string_view line)> print = [](std::string_view line) {
        static_cast<void>(std::fwrite(line.data(), 1, line.size(), stdout));
        static_cast<void>(std::fputc('\n', stdout));
    };

private:
    Script& add_script(std::shared_ptr<Script> script);
    template <typename Visit>
    void each_running(const Visit& visit);
    void hear(Object receiver, xcore::ConstAnyRef message);

    ScriptOptions options_;
    std::deque<Exposure> exposures_;  // Lua points at them.
    std::vector<Native> natives_;
    std::string classes_;
    std::vector<Fault> faults_;
    std::vector<std::shared_ptr<Feature>> features_;
    std::vector<std::shared_ptr<Script>> scripts_;
    xgame::Subscription listening_;
};

// The constructor of `Scripts` calls these.

void add_vectors(Runtime& runtime);
void add_objects(Runtime& runtime);
void add_world(Runtime& runtime);
void add_declarations(Runtime& runtime);
void add_field_specs(Runtime& runtime);
void add_flow(Runtime& runtime);

/// Gives a script a function from `Scripts::expose`, if it is for that script.
void install(Script& script, lua_State* lua, const Exposure& exposure);

}  // namespace xscript::detail
