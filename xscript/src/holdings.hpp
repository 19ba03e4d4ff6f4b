#pragma once

#include "components.hpp"

#include <map>

namespace xscript::detail {

/// Counts what a mod makes the engine hold against the mod's memory. Each addition is noted with
/// its object, and now and then an audit gives back what has since gone. The game's script is not
/// counted.
class Holdings {
public:
    explicit Holdings(Script& script) : script_(script) {}

    // Each of these raises an overrun if there is no room.

    /// Counts bytes that were written into a component.
    void add(lua_State* lua, Object object, const Component& component, std::size_t bytes);
    /// Counts a component that the object is about to get.
    void add_component(lua_State* lua, Object object, xcore::ConstAnyRef component);
    /// Counts the objects that have been made since `first` was the next id, and kills those that
    /// there is no room for. If it `owns` them, they become the mod's own.
    void adopt(lua_State* lua, xgame::ObjectId first, bool owns = true);

    /// Counts anew, from the objects of a save that has been loaded.
    void restore(lua_State* lua);

    /// Is called once a tick.
    void renew();

private:
    // The name is that of a type of component, or is empty for the object itself.
    using Key = std::pair<xgame::ObjectId, std::string_view>;

    void note(lua_State* lua, const Key& key, std::size_t bytes);
    void audit();

    Script& script_;
    std::map<Key, std::size_t> held_;
    std::size_t added_since_audit_ = 0;
    int ticks_since_audit_ = 0;
};

}  // namespace xscript::detail
