// How a `Vm` compiles Lua text and finds its modules.

#include "libraries.hpp"

#include <xcore/error.hpp>

#include <algorithm>

namespace xscript::detail {

namespace {

constexpr std::int64_t steps_per_compiled_byte = 4;
constexpr std::int64_t steps_per_module = 10'000;

// Its address is a key of the registry.
const char modules_key = 'm';

// Gives the parser a little at a time, since some text takes it long.
const char* read_piece(lua_State* lua, void* text, std::size_t* size) {
    auto& rest = *static_cast<std::string_view*>(text);
    const std::string_view piece = rest.substr(0, 256);
    Vm::of(lua).charge(lua, static_cast<std::int64_t>(piece.size()) * steps_per_compiled_byte);
    rest.remove_prefix(piece.size());
    *size = piece.size();
    return piece.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
}

}  // namespace

std::optional<Fault> Vm::run(std::string_view text, std::string_view file) {
    return protect([&](lua_State* lua) {
        load(lua, text, file);
        lua_call(lua, 0, 0);
    });
}

int Vm::compile(lua_State* lua, std::string_view text, const char* chunk_name) {
    const int status = lua_load(lua, read_piece, &text, chunk_name, "t");
    pass_on_overrun(lua, lua, status);
    return status;
}

void Vm::load(lua_State* lua, std::string_view text, std::string_view file) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string name(file);
    if (text.starts_with(byte_order_mark)) {
        text.remove_prefix(byte_order_mark.size());
    }
    if (text.starts_with("#!")) {
        text.remove_prefix(std::min(text.find('\n'), text.size()));
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        lua_pushfstring(lua, "%s:1: the file is in UTF-16; save it as UTF-8", name.c_str());
    } else if (text.starts_with(LUA_SIGNATURE[0])) {
        lua_pushfstring(lua, "%s:1: the file is bytecode, and only text is run", name.c_str());
    } else if (compile(lua, text, ("@" + name).c_str()) == LUA_OK) {
        return;
    } else if (const std::string_view said = view_of(lua, -1); said.starts_with("...")) {
        // Lua has cut a long name short.
        lua_pushfstring(lua, "%s%s", name.c_str(), lua_tostring(lua, -1) + said.find(':'));
    } else if (!said.starts_with(name)) {
        lua_pushfstring(lua, "%s:1: %s", name.c_str(), lua_tostring(lua, -1));
    }
    lua_error(lua);
}

void Vm::require(lua_State* lua, const std::string& path) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &modules_key) == LUA_TNIL) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &modules_key);
    }
    if (lua_getfield(lua, -1, path.c_str()) != LUA_TNIL) {
        return;
    }
    lua_pop(lua, 1);
    if (std::ranges::find(requiring_, path) != requiring_.end()) {
        luaL_error(lua, "'%s' and '%s' require each other", requiring_.back().c_str(),
                   path.c_str());
    }
    charge(lua, steps_per_module);
    const std::optional<Source> source =
        options_.find_module ? options_.find_module(path) : std::nullopt;
    if (!source) {
        xcore::fail(xcore::ErrorCode::not_found, "cannot find the module '", path, "'");
    }
    load(lua, source->text, source->file);
    requiring_.push_back(path);
    try {
        lua_call(lua, 0, 1);
    } catch (...) {
        requiring_.pop_back();
        throw;
    }
    requiring_.pop_back();
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, 1);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, path.c_str());
}

void Vm::forget_modules() {
    static_cast<void>(protect([](lua_State* lua) {
        lua_pushnil(lua);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &modules_key);
    }));
}

}  // namespace xscript::detail
