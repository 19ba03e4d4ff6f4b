// Calls in both directions: from Lua to an exposed function, and from C++ to a `Function`.

#include "bindings/parts.hpp"
#include "holdings.hpp"
#include "runtime.hpp"

namespace xscript {
namespace detail {
namespace {

// Converting the arguments and the results takes this much, whatever the function does.
constexpr std::int64_t steps_of_a_call = 40;

class ExposedCall final : public Call {
public:
    ExposedCall(lua_State* lua, const Exposure& exposure) : lua_(lua), exposure_(exposure) {}

    void take(std::span<const AnyRef> arguments) override {
        const int count = static_cast<int>(arguments.size());
        for (int extra = lua_gettop(lua_); extra > count; --extra) {
            if (!lua_isnil(lua_, extra)) {
                xcore::reject("it takes ", count, count == 1 ? " argument" : " arguments",
                              ", but was given ", extra);
            }
        }
        luaL_checkstack(lua_, count + LUA_MINSTACK, "too many arguments");
        lua_settop(lua_, count);
        for (int index = 0; index < count; ++index) {
            try {
                take_one(index + 1, arguments[index]);
            } catch (const xcore::Error& error) {
                xcore::reject("'", exposure_.parameters[index], "': ", error.what());
            }
        }
    }

    void give(xcore::ConstAnyRef result) override {
        luaL_checkstack(lua_, LUA_MINSTACK, "too many results");
        push_value(lua_, result);
    }

private:
    void take_one(int index, AnyRef argument) {
        spend(lua_, 5);
        read_value(lua_, index, argument);
        if (argument.type->kind == TypeKind::optional && length_of(argument) == 1) {
            argument = item_of(argument, 0);
        }
        if (argument.type->kind == TypeKind::reference) {
            static_cast<void>(check_object(lua_, index));
        }
    }

    lua_State* lua_;
    const Exposure& exposure_;
};

int call_exposure(lua_State* lua) {
    const auto& exposure = *static_cast<const Exposure*>(lua_touserdata(lua, lua_upvalueindex(1)));
    Script& script = Script::of(lua);
    script.vm.charge(lua, steps_of_a_call + exposure.steps);
    const Making making(script);
    ExposedCall call(lua, exposure);
    try {
        if (script.is_mod && !exposure.for_mods) {
            xcore::reject("mods may not call it");
        }
        exposure.binding.call(call);
    } catch (const std::exception& error) {
        script.holdings->adopt(lua, making.first);
        return luaL_error(lua, "%s: %s", exposure.name.c_str(), error.what());
    }
    script.holdings->adopt(lua, making.first);
    return static_cast<int>(exposure.binding.results.size());
}

int keep_value(lua_State* lua, int index) {
    lua_pushvalue(lua, index);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

}  // namespace

void install(Script& script, lua_State* lua, const Exposure& exposure) {
    if (exposure.for_mods || !script.is_mod) {
        lua_pushlightuserdata(lua, const_cast<Exposure*>(&exposure));
        lua_pushcclosure(lua, guarded<call_exposure>, 1);
        publish(lua, exposure.name);
    }
}

KeptFunction::KeptFunction(lua_State* lua, int index)
    : script(Script::of(lua).weak_from_this()), reference(keep_value(lua, index)) {}

KeptFunction::~KeptFunction() {
    if (const auto owner = script.lock()) {
        owner->released.push_back(reference);
    }
}

}  // namespace detail

Function::operator bool() const {
    const auto owner = kept_ ? kept_->script.lock() : nullptr;
    return owner && owner->is_running();
}

std::string_view Function::script() const {
    const auto owner = kept_ ? kept_->script.lock() : nullptr;
    return owner ? std::string_view(owner->name) : std::string_view();
}

bool Function::call_any(std::span<const xcore::ConstAnyRef> arguments, xcore::AnyRef result) const {
    const auto owner = kept_ ? kept_->script.lock() : nullptr;
    if (!owner || !owner->is_running()) {
        return false;
    }
    const int reference = kept_->reference;
    return owner->protect([&](lua_State* lua) {
        owner->context = {};
        const int count = static_cast<int>(arguments.size());
        luaL_checkstack(lua, count + LUA_MINSTACK, "too many arguments");
        lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
        lua_pushvalue(lua, -1);
        for (const xcore::ConstAnyRef argument : arguments) {
            detail::push_value(lua, argument);
        }
        lua_call(lua, count, 1);
        if (result && result.type->kind == xcore::TypeKind::boolean) {
            detail::held<bool>(result) = lua_toboolean(lua, -1) != 0;
        } else if (result) {
            try {
                detail::read_value(lua, -1, result);
            } catch (const xcore::Error& error) {
                lua_Debug place{};
                lua_settop(lua, 1);
                lua_getinfo(lua, ">S", &place);
                xcore::reject(std::string_view(place.short_src), ":", place.linedefined,
                              ": the result of this function: ", error.what());
            }
        }
    });
}

void describe(xcore::FieldTable<Function>& table) {
    table.name("function");
}

}  // namespace xscript
