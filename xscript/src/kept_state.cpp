#include "kept_state.hpp"

#include <xcore/text.hpp>

#include "bindings/parts.hpp"
#include "handlers.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>
#include <utility>

namespace xscript::detail {
namespace {

constexpr int max_survey_depth = 40;

std::size_t mixed(std::size_t first, std::size_t second) {
    return static_cast<std::size_t>(
        std::rotl((first ^ std::uint64_t{second}) * 0x9E3779B97F4A7C15U, 29));
}

// Finds the variables that can be reached from the globals and the registry.
class Survey {
public:
    struct Variable {
        std::size_t value = 0;       // A hash.
        const void* cell = nullptr;  // Tells apart locals that have one name.
        bool is_ambiguous = false;
    };

    // It pushes a table that maps each name to `{holder, key}`, where the holder of a local is a
    // function. It does not enter the functions that are keys of the table at `old`.
    Survey(lua_State* lua, int old) : lua_(lua), old_(old) {
        lua_newtable(lua);
        functions_ = lua_gettop(lua);
        lua_newtable(lua);
        places_ = lua_gettop(lua);
        lua_pushglobaltable(lua);
        visit_table("_G", 0);
        lua_pop(lua, 1);
        for (const Component* component : Script::of(lua).handlers->declared.classes) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, component->methods);
            visit_table(component->name, 0);
            lua_pop(lua, 1);
        }
        lua_pushvalue(lua, LUA_REGISTRYINDEX);
        visit_table({}, 0);
        lua_pop(lua, 1);
    }

    std::map<std::string, Variable> variables;

private:
    // Returns a hash of the value on top, or nothing if there is code in it.
    std::optional<std::size_t> hash_of(int depth) {
        spend(lua_, 10);
        if (const Vector* vector = to_vector(lua_, -1)) {
            return std::hash<std::string_view>()(
                {reinterpret_cast<const char*>(vector), sizeof *vector});
        }
        switch (lua_type(lua_, -1)) {
        case LUA_TNIL:
        case LUA_TBOOLEAN:
            return mixed(lua_type(lua_, -1) + 1, lua_toboolean(lua_, -1) * 16);
        case LUA_TNUMBER:
            return std::hash<double>()(lua_tonumber(lua_, -1));
        case LUA_TSTRING:
            return std::hash<std::string_view>()(to_text(lua_, -1));
        case LUA_TTABLE:
            return hash_of_table(depth);
        default:
            const Object object = to_object(lua_, -1);
            return object ? std::optional(mixed(object.generation, 3)) : std::nullopt;
        }
    }

    // The order of the keys must not count, and a table that holds itself must end.
    std::optional<std::size_t> hash_of_table(int depth) {
        const void* table = lua_topointer(lua_, -1);
        if (const auto known = hashes_.find(table); known != hashes_.end()) {
            return known->second;
        }
        if (depth == max_survey_depth) {
            return 0;
        }
        hashes_[table] = 1;
        luaL_checkstack(lua_, 8, nullptr);
        std::optional<std::size_t> sum = 7;
        const int top = lua_gettop(lua_);
        for (lua_pushnil(lua_); sum && lua_next(lua_, top) != 0;) {
            const std::optional<std::size_t> value = hash_of(depth + 1);
            lua_pop(lua_, 1);
            const std::optional<std::size_t> key = hash_of(depth + 1);
            sum = key && value ? std::optional(*sum + mixed(mixed(*key, 5), *value)) : std::nullopt;
        }
        lua_settop(lua_, top);
        return hashes_[table] = sum;
    }

    // The holder, the key and the value are on top. An empty name only looks for functions.
    void visit_variable(const std::string& name, const void* cell, int depth) {
        const std::optional<std::size_t> hash = hash_of(0);
        if (hash && !name.empty()) {
            const auto [entry, is_new] = variables.try_emplace(name, Variable{*hash, cell});
            entry->second.is_ambiguous |= entry->second.cell != cell;
            push_text(lua_, name);
            lua_createtable(lua_, 2, 0);
            for (int part = 1; part <= 2; ++part) {
                lua_pushvalue(lua_, part - 6);
                lua_rawseti(lua_, -2, part);
            }
            lua_rawset(lua_, places_);
        } else if (!hash && depth < max_survey_depth && lua_istable(lua_, -1)) {
            visit_table(name, depth + 1);
        } else if (!hash && depth < max_survey_depth && lua_isfunction(lua_, -1)) {
            visit_function(depth + 1);
        }
    }

    // A table may be reached by several names, and gets each, but not those that go round in
    // circles.
    void visit_table(const std::string& name, int depth) {
        const void* table = lua_topointer(lua_, -1);
        const bool is_named = !name.empty() && std::ranges::count(name, '.') < 4;
        if ((!seen_.insert(table).second && !is_named) || !open_.insert(table).second) {
            return;
        }
        luaL_checkstack(lua_, 12, nullptr);
        const int top = lua_gettop(lua_);
        for (lua_pushnil(lua_); lua_next(lua_, top) != 0; lua_pop(lua_, 1)) {
            const std::string_view key = to_text(lua_, -2);
            const bool has_name = is_named && !key.empty() && key.size() < 100;
            visit_variable(has_name ? xcore::concat(name, ".", key) : "", table, depth);
        }
        open_.erase(table);
    }

    void visit_function(int depth) {
        luaL_checkstack(lua_, 12, nullptr);
        const int function = lua_gettop(lua_);
        lua_pushvalue(lua_, function);
        const bool is_old = old_ != 0 && lua_rawget(lua_, old_) != LUA_TNIL;
        lua_settop(lua_, function);
        if (is_old || lua_iscfunction(lua_, function) != 0 ||
            !seen_.insert(lua_topointer(lua_, function)).second) {
            return;
        }
        lua_pushvalue(lua_, function);
        lua_pushboolean(lua_, 1);
        lua_rawset(lua_, functions_);
        lua_Debug origin{};
        lua_pushvalue(lua_, function);
        lua_getinfo(lua_, ">Su", &origin);
        for (int number = 1; number <= origin.nups; ++number) {
            lua_pushinteger(lua_, number);
            const std::string_view local = lua_getupvalue(lua_, function, number);
            if (local != "_ENV") {
                const std::string_view file(origin.short_src);
                visit_variable(
                    xcore::concat(std::hash<std::string_view>()(file), ":", local.substr(0, 100)),
                    lua_upvalueid(lua_, function, number), depth);
            }
            lua_settop(lua_, function);
        }
    }

    lua_State* lua_;
    int old_;
    int functions_ = 0;
    int places_ = 0;
    std::unordered_map<const void*, std::optional<std::size_t>> hashes_;
    std::unordered_set<const void*> seen_;
    std::unordered_set<const void*> open_;
};

// Replaces the `{holder, key}` on top by the holder, the key and the value.
void open_place(lua_State* lua) {
    lua_rawgeti(lua, -1, 1);
    lua_rawgeti(lua, -2, 2);
    lua_remove(lua, -3);
    if (lua_istable(lua, -2)) {
        lua_pushvalue(lua, -1);
        lua_rawget(lua, -3);
    } else {
        lua_getupvalue(lua, -2, static_cast<int>(lua_tointeger(lua, -1)));
    }
}

void copy_entries(lua_State* lua, int from, int to) {
    for (lua_pushnil(lua); lua_next(lua, from) != 0;) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, to);
    }
}

void clear_entries(lua_State* lua, int table) {
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        lua_pop(lua, 1);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }
}

// Notes a copy of the table on top in the table at `copies`.
void keep_copy(lua_State* lua, int copies) {
    const int table = lua_gettop(lua);
    lua_pushvalue(lua, table);
    lua_newtable(lua);
    copy_entries(lua, table, table + 2);
    lua_rawset(lua, copies);
}

void pop_into(lua_State* lua, int& reference) {
    const int made = luaL_ref(lua, LUA_REGISTRYINDEX);
    luaL_unref(lua, LUA_REGISTRYINDEX, std::exchange(reference, made));
}

// Pushes a table from the registry and takes it out of there, so that no survey finds it.
int take_table(lua_State* lua, int& reference) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, reference) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
    }
    luaL_unref(lua, LUA_REGISTRYINDEX, std::exchange(reference, LUA_NOREF));
    return lua_gettop(lua);
}

}  // namespace

void KeptState::note_new(lua_State* lua) {
    const int places = take_table(lua, places_);
    const Survey survey(lua, 0);
    const int found = lua_gettop(lua);
    for (const auto& [name, variable] : survey.variables) {
        if (!variable.is_ambiguous && first_values_.emplace(name, variable.value).second) {
            lua_getfield(lua, found, name.c_str());
            lua_setfield(lua, places, name.c_str());
        }
    }
    lua_settop(lua, places);
    pop_into(lua, places_);
}

void KeptState::before_reload(lua_State* lua) {
    const int places = take_table(lua, places_);
    static_cast<void>(Survey(lua, 0));
    lua_pop(lua, 1);
    pop_into(lua, old_functions_);

    lua_newtable(lua);
    const int values = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, places) != 0; lua_settop(lua, values + 1)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        open_place(lua);
        lua_replace(lua, -3);
        lua_pop(lua, 1);
        lua_rawset(lua, values);
    }
    pop_into(lua, values_);
    pop_into(lua, places_);

    lua_newtable(lua);
    const int copies = lua_gettop(lua);
    lua_pushglobaltable(lua);
    keep_copy(lua, copies);
    for (lua_pushnil(lua); lua_next(lua, copies + 1) != 0; lua_pop(lua, 1)) {
        if (lua_istable(lua, -1)) {
            keep_copy(lua, copies);
        }
    }
    for (const Component* component : Script::of(lua).handlers->declared.classes) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, component->methods);
        keep_copy(lua, copies);
        clear_entries(lua, lua_gettop(lua));
        lua_pop(lua, 1);
    }
    lua_settop(lua, copies);
    pop_into(lua, copies_);
}

void KeptState::after_reload(lua_State* lua, bool succeeded) {
    const int copies = take_table(lua, copies_);
    const int values = take_table(lua, values_);
    const int old_functions = take_table(lua, old_functions_);
    if (!succeeded) {
        for (lua_pushnil(lua); lua_next(lua, copies) != 0; lua_pop(lua, 1)) {
            clear_entries(lua, old_functions + 1);
            copy_entries(lua, old_functions + 2, old_functions + 1);
        }
        return;
    }
    take_table(lua, places_);
    const Survey survey(lua, old_functions);
    const int places = lua_gettop(lua);
    const auto before = std::exchange(first_values_, {});
    for (const auto& [name, variable] : survey.variables) {
        const auto old = before.find(name);
        if (variable.is_ambiguous) {
            continue;
        }
        first_values_[name] = variable.value;
        if (old == before.end() || old->second != variable.value) {
            continue;
        }
        lua_getfield(lua, places, name.c_str());
        open_place(lua);
        // The old value takes the new one's metatable, and so the new version's methods.
        if (lua_getfield(lua, values, name.c_str()) == LUA_TTABLE && lua_istable(lua, -2) &&
            lua_getmetatable(lua, -2) != 0) {
            Vm::set_metatable(lua, -2);
        }
        lua_remove(lua, -2);
        if (lua_istable(lua, -3)) {
            lua_rawset(lua, -3);
        } else {
            lua_setupvalue(lua, -3, static_cast<int>(lua_tointeger(lua, -2)));
        }
        lua_settop(lua, places);
    }
    pop_into(lua, places_);
}

}  // namespace xscript::detail
