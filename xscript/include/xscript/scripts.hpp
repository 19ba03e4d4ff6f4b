#pragma once

#include <xscript/detail/binding.hpp>
#include <xscript/sandbox.hpp>

#include <xworld/system.hpp>

namespace xscript {

namespace detail {
class Runtime;
}

struct ScriptOptions {
    /// What the game's own script may use. It is there to end an endless loop.
    Budget budget = game_budget;
    /// Is told of each fault, once. Without it, faults are logged as errors.
    std::function<void(const Fault& fault)> on_fault{};
};

struct ExposeOptions {
    std::string parameters{};  ///< Their names, as in "path, at", for errors and annotations.
    std::string summary{};     ///< What an editor shows beside the function.
    bool for_mods = true;      ///< Without this, only the game's own script has the function.
    /// What a call counts for in its caller's `Budget`. Give a slow function one for each 5 ns.
    std::int64_t steps = 20;
};

/// The script that has called an exposed function.
struct Caller {
    std::string_view name{};  ///< That of the mod, or "game". It is empty outside any call.
    bool is_mod = false;
};

/// What a line that was typed into a console came to.
struct Evaluation {
    bool ok = false;
    std::string text{};  ///< The results with commas between them, or else the error.
};

/// Runs the Lua of a game and of its mods, at `xworld::Stage::rules` of each tick. Scripts reach
/// every component and message that has been named to the world's objects.
class Scripts final : public xworld::System {
public:
    /// The world must outlive every call of this, but not the destructor.
    explicit Scripts(xworld::World& world, ScriptOptions options = {});
    ~Scripts() override;

    /// Lets all scripts call a function, in place of any other of that name:
    ///
    ///     scripts.expose("give_gold", [&](xgame::Object who, int amount) { ... });
    ///
    /// Its parameters and its result are described types, texts or `Function`s, and a `std::tuple`
    /// is several results. A `std::optional` may be left out, a struct is a table, and an object
    /// must be alive. An argument that does not fit, and what the function throws, is a Lua error.
    ///
    /// The name "audio.play" puts it into a table. "Object:heal" makes it a method of all objects,
    /// and "health:heal" one of that component; the first parameter is then the object.
    template <typename Callable>
    void expose(std::string_view name, Callable function, const ExposeOptions& options = {}) {
        add_binding(name, detail::bind(std::move(function)), options);
    }
    /// Returns which script is running, for an exposed function to ask.
    [[nodiscard]] Caller caller() const;
    /// Counts memory that an exposed function keeps against the budget of its caller, for as long
    /// as the result lives. Throws if there is no room, which stops a mod.
    [[nodiscard]] std::shared_ptr<const void> charge(std::size_t bytes);

    /// Runs a file from the world's mounts as part of the game's script, and watches it and those
    /// that it requires. Returns false after a fault. Throws if the file cannot be read.
    bool run(std::string_view path);
    /// Looks at the scripts' files now, and reloads what has changed. Ticks and `dispatch` do so by
    /// themselves a few times a second. Throws inside a handler.
    void reload();
    /// Runs an expression or statements in the game's script, or in the mod of that name. An error
    /// is returned, and stops nothing.
    Evaluation evaluate(std::string_view code, std::string_view mod = {});

    /// Calls the components' methods and the `on` handlers of that name with `seconds`, as a tick
    /// does with "tick". It suits a phase such as "draw", and also works on a network client.
    void dispatch(std::string_view phase, float seconds);

    /// Returns whether the game's script, or the mod of that name, exists and has not been stopped.
    [[nodiscard]] bool is_running(std::string_view script) const;
    /// Returns the faults of each script since it was last loaded, oldest first.
    [[nodiscard]] std::span<const Fault> faults() const;
    /// Returns LuaLS annotations for all that scripts can use.
    [[nodiscard]] std::string annotations() const;

    using System::world;
    /// Nothing in it is part of the API.
    [[nodiscard]] detail::Runtime& runtime() const { return *runtime_; }

private:
    void tick(const xgame::Tick& tick) override;
    void after_restore() override;
    void add_binding(std::string_view name, detail::Binding binding, const ExposeOptions& options);

    std::unique_ptr<detail::Runtime> runtime_;
};

}  // namespace xscript
