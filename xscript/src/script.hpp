#pragma once

#include <xscript/function.hpp>

#include <xcore/assets/assets.hpp>
#include <xgame/objects.hpp>

#include "vm/vm.hpp"

namespace xscript::detail {

using xgame::Object;

class Runtime;
class Components;
class Handlers;
class Holdings;
class Loader;

/// The component whose method the engine has called. It is empty in all other code.
struct Context {
    Object object{};
    std::string_view component{};  ///< The text lasts as long as the script.
};

/// The Lua state of the game, or of one mod.
class Script : public std::enable_shared_from_this<Script> {
public:
    /// It is a mod if it has files of its own.
    Script(Runtime& its_runtime, const std::string& its_name, const Budget& budget,
           std::optional<xcore::Mounts> files);
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script();

    [[nodiscard]] static Script& of(lua_State* lua) {
        return *static_cast<Script*>(Vm::of(lua).owner);
    }

    /// As `Vm::protect`, but it makes this the current script, and puts `context` back afterwards.
    template <typename Work>
    [[nodiscard]] std::optional<Fault> attempt(const Work& work) {
        const Turn turn(*this);
        return vm.protect(work);
    }
    /// As `attempt`, but it hands a fault to `fail`, and returns whether there was none.
    template <typename Work>
    bool protect(const Work& work) {
        const std::optional<Fault> fault = attempt(work);
        if (fault) {
            fail(*fault);
        }
        return !fault;
    }
    /// Reports a fault, and stops the script if it is a mod.
    void fail(const Fault& fault);
    [[nodiscard]] bool is_running() const { return !vm.stopped(); }

    /// Runs a file and watches it. Returns false after a fault. Throws if it cannot be read.
    bool run(std::string_view path);
    /// Returns whether the top level of a file is running, for the first time or in a reload.
    [[nodiscard]] bool is_loading() const;

    Runtime& runtime;
    xgame::Objects& objects;
    const std::string name;
    const bool is_mod;
    Context context;
    Vm vm;

    // The rest is for the core of xscript.

    std::unique_ptr<Components> components;
    std::unique_ptr<Handlers> handlers;
    std::unique_ptr<Holdings> holdings;
    std::unique_ptr<Loader> loader;
    xgame::ObjectId making_from = 0;  ///< See `Making`.
    /// References in the registry.
    int vector_metatable = LUA_NOREF;
    std::array<int, 4> vector_methods{};
    int object_metatable = LUA_NOREF;
    int reference_metatable = LUA_NOREF;
    int known_objects = LUA_NOREF;
    int object_methods = LUA_NOREF;
    /// The references of `Function`s that have gone, to be freed when the state is next used.
    std::vector<int> released;

private:
    class Turn {
    public:
        explicit Turn(Script& script);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

    private:
        Script& script_;
        Script* outer_;
        Context context_;
    };

    bool has_failed_ = false;
};

/// Pops a value and gives it a name of the kind that `Scripts::expose` takes.
void publish(lua_State* lua, std::string_view name);
/// Pushes the table of the methods of a class, such as "Object", "vec3" or "animation".
void push_methods(lua_State* lua, std::string_view class_name);

}  // namespace xscript::detail
