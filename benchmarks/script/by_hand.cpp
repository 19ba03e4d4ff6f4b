#include "by_hand.hpp"

#include <xcore/error.hpp>

#include <lua.hpp>

namespace bench {
namespace {

// What stays at the bottom of the stack.
constexpr int vector_metatable = 1;
constexpr int object_metatable = 2;
constexpr int transform_metatable = 3;
constexpr int selves = 4;
constexpr int methods = 5;

// The upvalues of each function.
constexpr int metatable_upvalue = lua_upvalueindex(1);
constexpr int name_upvalue = lua_upvalueindex(2);

struct Bound {
    xgame::Objects* objects;
    xgame::Object object;
};

int push_vec3(lua_State* lua, const glm::vec3& vector) {
    ::new (lua_newuserdatauv(lua, sizeof vector, 0)) glm::vec3(vector);
    lua_pushvalue(lua, metatable_upvalue);
    lua_setmetatable(lua, -2);
    return 1;
}

// It is quicker than `luaL_checkudata`, which looks the metatable up by its name.
const glm::vec3& check_vec3(lua_State* lua, int index) {
    if (lua_getmetatable(lua, index) == 0 || lua_rawequal(lua, -1, metatable_upvalue) == 0) {
        luaL_typeerror(lua, index, "vec3");
    }
    return *static_cast<const glm::vec3*>(lua_touserdata(lua, index));
}

int new_vec3(lua_State* lua) {
    return push_vec3(lua, glm::vec3(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2),
                                    luaL_checknumber(lua, 3)));
}

int add_vec3(lua_State* lua) {
    return push_vec3(lua, check_vec3(lua, 1) + check_vec3(lua, 2));
}

int get_transform(lua_State* lua) {
    if (lua_rawequal(lua, 2, name_upvalue) == 0) {
        return 0;
    }
    lua_getiuservalue(lua, 1, 1);
    return 1;
}

glm::vec3& position_of(lua_State* lua) {
    const auto& bound = *static_cast<const Bound*>(lua_touserdata(lua, 1));
    auto* transform = bound.objects->find<xcore::Transform>(bound.object);
    if (transform == nullptr || lua_rawequal(lua, 2, name_upvalue) == 0) {
        luaL_error(lua, "there is no such field");
        std::abort();
    }
    return transform->position;
}

int get_position(lua_State* lua) {
    return push_vec3(lua, position_of(lua));
}

int set_position(lua_State* lua) {
    position_of(lua) = check_vec3(lua, 3);
    return 0;
}

int new_class(lua_State* lua) {
    lua_pushvalue(lua, metatable_upvalue);
    return 1;
}

int tick_all(lua_State* lua) {
    const lua_Integer count = lua_tointeger(lua, 4);
    for (lua_Integer index = 1; index <= count; ++index) {
        lua_pushvalue(lua, 1);
        lua_rawgeti(lua, 2, index);
        lua_pushvalue(lua, 3);
        lua_call(lua, 2, 0);
    }
    return 0;
}

}  // namespace

ByHand::ByHand(xgame::Objects& objects, std::string_view script)
    : lua_(luaL_newstate()), objects_(objects) {
    luaL_openlibs(lua_);
    for (int table = vector_metatable; table <= methods; ++table) {
        lua_newtable(lua_);
    }
    const auto push = [this](lua_CFunction function, const char* name = "") {
        lua_pushvalue(lua_, function == new_class ? methods : vector_metatable);
        lua_pushstring(lua_, name);
        lua_pushcclosure(lua_, function, 2);
    };
    push(new_vec3);
    lua_setglobal(lua_, "vec3");
    push(new_class);
    lua_setglobal(lua_, "component");
    push(add_vec3);
    lua_setfield(lua_, vector_metatable, "__add");
    push(get_transform, "transform");
    lua_setfield(lua_, object_metatable, "__index");
    push(get_position, "position");
    lua_setfield(lua_, transform_metatable, "__index");
    push(set_position, "position");
    lua_setfield(lua_, transform_metatable, "__newindex");
    if (luaL_loadbuffer(lua_, script.data(), script.size(), "script") != LUA_OK ||
        lua_pcall(lua_, 0, 0, 0) != LUA_OK) {
        xcore::reject(lua_tostring(lua_, -1));
    }
}

ByHand::~ByHand() {
    lua_close(lua_);
}

void ByHand::add(xgame::Object object, double speed) {
    const auto push_bound = [&](int metatable, int user_values) {
        ::new (lua_newuserdatauv(lua_, sizeof(Bound), user_values)) Bound{&objects_, object};
        lua_pushvalue(lua_, metatable);
        lua_setmetatable(lua_, -2);
    };
    lua_createtable(lua_, 0, 2);
    push_bound(object_metatable, 1);
    push_bound(transform_metatable, 0);
    lua_setiuservalue(lua_, -2, 1);
    lua_setfield(lua_, -2, "object");
    lua_pushnumber(lua_, speed);
    lua_setfield(lua_, -2, "speed");
    lua_rawseti(lua_, selves, ++count_);
}

void ByHand::tick(float seconds) {
    lua_pushcfunction(lua_, tick_all);
    lua_getfield(lua_, methods, "tick");
    lua_pushvalue(lua_, selves);
    lua_pushnumber(lua_, seconds);
    lua_pushinteger(lua_, count_);
    if (lua_pcall(lua_, 4, 0, 0) != LUA_OK) {
        xcore::reject(lua_tostring(lua_, -1));
    }
}

}  // namespace bench
