#pragma once

#include "bindings/userdata.hpp"

#include <deque>

namespace xscript::detail {

/// One named type of component, as one script sees it.
struct Component {
    /// What the script knows of one object's component.
    struct Instance {
        Object object{};               ///< Its reference is in `references`.
        std::uint64_t attachment = 0;  ///< It tells this component from the object's next.
        std::uint32_t failed_in = 0;   ///< The version of the script in which it last had a fault.
        bool has_started = false;
    };

    /// A field, with all that its quickest use needs in one place.
    struct Slot {
        /// The address of its name in Lua. Short strings are interned, so to find a field is to
        /// compare addresses.
        const void* key = nullptr;
        const xcore::Field* field = nullptr;
        std::size_t offset = 0;
        Vector::Kind vector = Vector::none;
        /// Any vec3 between these may be stored as it is. Otherwise no number is between them.
        float least = 1.0F;
        float most = 0.0F;
    };

    [[nodiscard]] const xcore::Type& type() const { return store.type(); }

    std::string name;
    xgame::AnyComponents store;
    bool is_built_in = true;  ///< It is written in C++.
    std::vector<Slot> slots{};
    std::vector<Instance> instances{};  ///< By the object's index.
    /// These two are tables in the registry: each instance's reference, and the script's methods.
    int references = LUA_NOREF;
    int methods = LUA_NOREF;
    std::uint32_t failed_in = 0;  ///< As an instance's, for an overrun.
};

/// The types of component that a script has used. A `Component` lasts as long as its script.
class Components {
public:
    Components(Script& script, lua_State* lua);

    /// Returns the one that the Lua value was last found to name, or null.
    [[nodiscard]] Component* recall(const void* key) const {
        const Recent& recent = recent_[place_of(key)];
        return recent.key == key ? recent.component : nullptr;
    }
    /// Lets `recall` find it.
    void remember(lua_State* lua, Component& component);
    /// Returns null if there is no such type, or if the script may not see it.
    [[nodiscard]] Component* find(lua_State* lua, std::string_view name);
    /// As `find` for a Lua value, but throws an `Error` that lists the nearest names.
    [[nodiscard]] Component& get(lua_State* lua, int index);
    /// Returns the names of the types that the script may see.
    [[nodiscard]] std::vector<std::string_view> names() const;

    [[nodiscard]] bool is_fresh() const { return revision_ == script_.objects.types_revision(); }
    /// Follows the types that have been replaced.
    void refresh(lua_State* lua);

    const void* object_key;  ///< The address of "object" in Lua.
    /// The part of a component that was last replaced as a whole. See `Reference::path`.
    std::uint64_t replaced_path = 0;
    std::uint64_t replacements = 0;

private:
    struct Recent {
        const void* key = nullptr;
        Component* component = nullptr;
    };

    [[nodiscard]] static std::size_t place_of(const void* key) {
        return (reinterpret_cast<std::uintptr_t>(key) >> 4U) % 256;
    }
    [[nodiscard]] const void* pin(lua_State* lua, std::string_view text) const;
    void bind(lua_State* lua, Component& component, const xcore::Type& type);

    Script& script_;
    int pinned_;
    std::deque<Component> all_;
    std::array<Recent, 256> recent_{};
    std::uint64_t revision_ = 0;
};

}  // namespace xscript::detail
