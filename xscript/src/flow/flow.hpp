#pragma once

// What coroutines, behaviour trees, templates and game states share.

#include <xcore/error.hpp>

#include "bindings/parts.hpp"
#include "runtime.hpp"

#include <map>

namespace xscript::detail {

void add_coroutines(Runtime& runtime);
void add_behavior_trees(Runtime& runtime);
void add_templates(Runtime& runtime);

template <typename T>
inline char registry_key = 0;

/// Lets the natives of a state find the `T` that they work on.
template <typename T>
void attach(lua_State* lua, T& target) {
    lua_pushlightuserdata(lua, &target);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &registry_key<T>);
}

template <typename T>
[[nodiscard]] T& attached(lua_State* lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &registry_key<T>);
    void* target = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return *static_cast<T*>(target);
}

/// Keeps a Lua value of any kind from being collected. It may outlive its script.
using Pinned = std::shared_ptr<const KeptFunction>;

[[nodiscard]] inline Pinned pin(lua_State* lua, int index) {
    return std::make_shared<const KeptFunction>(lua, index);
}

inline void push_pinned(lua_State* lua, const Pinned& value) {
    if (value) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, value->reference);
    } else {
        lua_pushnil(lua);
    }
}

/// A feature with which scripts declare things by name. All scripts share the names, and only the
/// one that took a name may declare it again. A reload that fails puts back what was there.
template <typename Thing>
class Catalog : public Feature {
public:
    struct Entry {
        Script* script = nullptr;  ///< It is null for what C++ has declared.
        std::shared_ptr<const Thing> thing{};
    };

    /// `kind` is what messages call a thing.
    explicit Catalog(const char* kind) : kind_(kind) {}

    void before_reload(Script& /*script*/, lua_State* /*lua*/) override { former_ = entries_; }
    void after_reload(Script& /*script*/, lua_State* /*lua*/, bool succeeded) override {
        if (!succeeded) {
            entries_.swap(former_);
        }
        former_.clear();
    }

    void declare(Script* script, const std::string& name, Thing thing) {
        constexpr std::size_t longest_name = 128;
        if (name.empty() || name.size() > longest_name || name.find('\0') != std::string::npos) {
            xcore::reject("the name of a ", kind_, " must have from 1 to ", longest_name, " bytes");
        }
        if (const Entry* old = find(name); old != nullptr && !is_same(old->script, script)) {
            xcore::reject("the ", kind_, " '", name, "' belongs to ",
                          old->script != nullptr ? "'" + old->script->name + "'" : "the program");
        }
        entries_[name] = {script, std::make_shared<const Thing>(std::move(thing))};
    }

    [[nodiscard]] const Entry* find(std::string_view name) const {
        const auto found = entries_.find(name);
        return found != entries_.end() ? &found->second : nullptr;
    }

    /// As `find`, but throws an `Error` that lists the nearest names.
    [[nodiscard]] Entry at(std::string_view name) const {
        if (const Entry* entry = find(name)) {
            return *entry;
        }
        std::vector<std::string_view> names;
        names.reserve(entries_.size());
        for (const auto& entry : entries_) {
            names.push_back(entry.first);
        }
        refuse_name(name, kind_, names);
    }

private:
    // A mod that was stopped comes back as a new script of the same name.
    static bool is_same(const Script* first, const Script* second) {
        return first != nullptr && second != nullptr && first->name == second->name;
    }

    const char* kind_;
    std::map<std::string, Entry, std::less<>> entries_;
    std::map<std::string, Entry, std::less<>> former_;
};

/// What a catalog's entry is counted as, beside what its thing holds.
inline constexpr std::size_t entry_bytes = 1024;

}  // namespace xscript::detail
