#pragma once

// What the metamethods of a reference have in common: finding the part that it names.

#include "bindings/places.hpp"
#include "bindings/references.hpp"

#include <xcore/error.hpp>

namespace xscript::detail {

/// The user values of a reference.
inline constexpr int object_value = 1;
inline constexpr int own_values = 2;
inline constexpr int first_key_value = 3;

/// A metamethod is only ever called for its own kind, since no script can reach the metatable.
inline const Reference& own_reference(lua_State* lua) {
    return *static_cast<const Reference*>(lua_touserdata(lua, 1));
}

/// Returns the field of a whole component that the second argument names, if that is quickly seen.
inline const Component::Slot* quick_slot(const Reference& reference, const void* key) {
    if (reference.depth == 0) {
        for (const Component::Slot& slot : reference.component->slots) {
            if (slot.key == key) {
                return &slot;
            }
        }
    }
    return nullptr;
}

inline bool is_single(const xcore::Type& type) {
    return type.kind <= TypeKind::reference || vector_kind(type) != Vector::none;
}

/// Calls `work`, and puts a path such as "guard.route[2]" before its error.
template <typename Work>
void naming(lua_State* lua, const Component& component, Keys keys, const Work& work) {
    try {
        work();
    } catch (const xcore::Error& error) {
        std::string path = component.name;
        for (int key = keys.first; key < keys.first + keys.count; ++key) {
            path += lua_type(lua, key) == LUA_TSTRING
                        ? xcore::concat(".", to_text(lua, key).substr(0, 64))
                        : xcore::concat("[", lua_tointeger(lua, key), "]");
        }
        xcore::reject(path, ": ", error.what());
    }
}

/// Returns the whole component. Throws if it has gone.
[[nodiscard]] AnyRef component_of(lua_State* lua, const Reference& reference);
/// Pushes the keys of the reference at `index`, and then the value at `extra` unless that is 0.
Keys push_keys(lua_State* lua, int index, int extra = 0);
/// Calls `look` with the part that the reference at `index` names.
void look_at(lua_State* lua, int index, const std::function<void(const Place&)>& look);
[[nodiscard]] std::uint64_t path_below(lua_State* lua, const Reference& owner, int key);
/// Returns whether the second argument names one of the script's own values, such as `_path`.
[[nodiscard]] bool is_own_value(lua_State* lua, const Reference& reference);

// These are `__newindex`, `__len` and `__pairs`, and the wrapper of some functions of `table`.

int assign_reference(lua_State* lua);
int reference_length(lua_State* lua);
int reference_pairs(lua_State* lua);
int work_on_copy(lua_State* lua);

}  // namespace xscript::detail
