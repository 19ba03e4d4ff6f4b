#pragma once

// What vectors, objects and references look like inside Lua.

#include "script.hpp"

#include <cstring>

namespace xscript::detail {

/// A vector or a rotation. Lua never changes one, so a copy cannot be mistaken for a field.
struct Vector {
    /// Other userdata of the same size is told apart by these.
    enum Kind : std::uint32_t { none = 0, vec2 = 0x7EC70002, vec3, vec4, quat };

    [[nodiscard]] int size() const { return kind == quat ? 4 : static_cast<int>(kind - vec2) + 2; }
    [[nodiscard]] glm::quat rotation() const { return {axes.w, axes.x, axes.y, axes.z}; }

    Kind kind = none;
    glm::vec4 axes{0.0F};  ///< Those that it lacks are 0.
};

[[nodiscard]] inline const char* name_of(Vector::Kind kind) {
    constexpr std::array names{"vec2", "vec3", "vec4", "quat"};
    return kind != Vector::none ? names[kind - Vector::vec2] : nullptr;
}

/// Returns which vector a described type becomes, if any.
[[nodiscard]] inline Vector::Kind vector_kind(const xcore::Type& type) {
    if (type.kind != xcore::TypeKind::array || type.count < 2 || type.count > 4 ||
        type.element->kind != xcore::TypeKind::real || type.element->size != sizeof(float)) {
        return Vector::none;
    }
    return type.is_rotation ? Vector::quat
                            : static_cast<Vector::Kind>(Vector::vec2 + type.count - 2);
}

inline void push_vector(lua_State* lua, Vector::Kind kind, const glm::vec4& axes) {
    ::new (lua_newuserdatauv(lua, sizeof(Vector), 0)) Vector{kind, axes};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Script::of(lua).vector_metatable);
    lua_setmetatable(lua, -2);
}

/// Returns null if the value is no vector.
[[nodiscard]] inline const Vector* to_vector(lua_State* lua, int index) {
    const auto* vector = static_cast<const Vector*>(lua_touserdata(lua, index));
    return vector != nullptr && lua_rawlen(lua, index) == sizeof(Vector) &&
                   vector->kind >= Vector::vec2 && vector->kind <= Vector::quat
               ? vector
               : nullptr;
}

/// Returns the userdata at `index` if it has the metatable with that reference, or else null.
template <typename T>
[[nodiscard]] T* to_userdata(lua_State* lua, int index, int metatable) {
    void* data = lua_touserdata(lua, index);
    if (data == nullptr || lua_getmetatable(lua, index) == 0) {
        return nullptr;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable);
    const bool is_one = lua_rawequal(lua, -1, -2) != 0;
    lua_pop(lua, 2);
    return is_one ? static_cast<T*>(data) : nullptr;
}

/// Makes a metatable that scripts cannot reach, and returns its reference.
[[nodiscard]] inline int make_metatable(lua_State* lua, const char* name, const luaL_Reg* events) {
    lua_newtable(lua);
    luaL_setfuncs(lua, events, 0);
    for (const char* key : {"__name", "__metatable"}) {
        lua_pushstring(lua, name);
        lua_setfield(lua, -2, key);
    }
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

/// Returns an empty text unless the value is a string.
[[nodiscard]] inline std::string_view to_text(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : "";
    return {text, size};
}

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

/// Counts work against the budget of the script that is running.
inline void spend(lua_State* lua, std::size_t steps) {
    Vm::of(lua).charge(lua, static_cast<std::int64_t>(steps));
}

}  // namespace xscript::detail
