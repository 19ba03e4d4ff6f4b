#pragma once

// How Lua holds a component, or a part of one. A reference is a name, not an address: each use
// looks the component up again and follows the keys, so what has gone is an error.

#include "bindings/userdata.hpp"
#include "components.hpp"

namespace xscript::detail {

/// Its user values are its object, the script's own values of a whole component, and then the keys
/// that lead from the component to the part.
struct Reference {
    Component* component = nullptr;
    Object object{};
    int depth = 0;  ///< How many keys it has.
    /// A hash of all the above, and `Components::replacements` when it was made. They show that the
    /// part has been replaced since, as in the second half of a swap.
    std::uint64_t path = 0;
    std::uint64_t made_after = 0;
};

[[nodiscard]] inline const Reference* to_reference(lua_State* lua, int index) {
    return to_userdata<Reference>(lua, index, Script::of(lua).reference_metatable);
}

/// Makes the reference to an object's component, unless the script has one.
void add_instance(lua_State* lua, Component& component, Object object);

/// The object must have the component.
[[nodiscard]] inline Component::Instance& instance_of(lua_State* lua, Component& component,
                                                      Object object) {
    if (object.index >= component.instances.size() ||
        component.instances[object.index].attachment != component.store.attachment(object))
        [[unlikely]] {
        add_instance(lua, component, object);
    }
    return component.instances[object.index];
}

/// Pushes a table and then the reference to the object's component, which it must have.
inline void push_instance(lua_State* lua, Component& component, Object object) {
    static_cast<void>(instance_of(lua, component, object));
    lua_rawgeti(lua, LUA_REGISTRYINDEX, component.references);
    lua_rawgeti(lua, -1, lua_Integer{object.index} + 1);
}

/// Pushes the object's component, which it must have. One that is stored as a single value, as a
/// name is, is pushed as that value.
void push_component(lua_State* lua, Component& component, Object object);
/// Pushes a plain copy of what the reference at `index` names.
void push_copy(lua_State* lua, int index);
/// Gives the object a component, or replaces its values, with the defaults and the Lua value.
void set_component(lua_State* lua, Component& component, Object object, int value);

/// Throws unless the script may put the object below that parent. A new object is given as null.
void check_parent(lua_State* lua, Object object, Object parent);

void open_references(Script& script, lua_State* lua);

}  // namespace xscript::detail
