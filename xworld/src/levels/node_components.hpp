#pragma once

// Lays the components that a file gives over those that a node has so far.

#include "levels/blueprint.hpp"

#include <xcore/fields/fields.hpp>

namespace xworld::detail {

/// Says how to read the components of one object of one file.
struct ComponentReading {
    const xgame::Objects& objects;
    const xcore::Mounts& files;
    const LevelFile& file;
    const xcore::References& references;
    /// Gets a subject, and a function that throws an `Error` if there is cause for a warning.
    std::function<void(const std::string& subject, const std::function<void()>& explain)> warn;
};

void lay_components(Blueprint::Node& node, const Value& components,
                    const ComponentReading& reading);

/// Returns the node's component of that type. A default one is added if there is none.
[[nodiscard]] xcore::AnyRef component_of(Blueprint::Node& node, const xcore::Type& type);
template <typename Component>
[[nodiscard]] Component& component_of(Blueprint::Node& node) {
    return *static_cast<Component*>(component_of(node, xcore::type_of<Component>()).data);
}

/// Returns what `xcore::assign_fields` needs to make one value of a type into another. Both are as
/// `xcore::to_value` gives them.
[[nodiscard]] Value changed_fields(const xcore::Type& type, const Value& before,
                                   const Value& after);
/// Does the same for `Value::merge`, where no type is known.
[[nodiscard]] Value changed_members(const Value& before, const Value& after);

/// Returns what a type is in a file, which differs if it is an adapter.
[[nodiscard]] const xcore::Type& stored_type(const xcore::Type& type);
/// Returns the field that files may set under that name, or null.
[[nodiscard]] const xcore::Field* edited_field(const xcore::Type& type, std::string_view name);

}  // namespace xworld::detail
