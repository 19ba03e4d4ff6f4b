#include <xworld/saves.hpp>

namespace xworld {

// The component is changed in a copy, since the map moves its members when `change` adds one.
void OldSave::each(std::string_view type,
                   const std::function<void(SavedObject&, xcore::Value&)>& change) {
    // NOLINTNEXTLINE(modernize-loop-convert): `change` can add objects.
    for (std::size_t index = 0, count = objects.size(); index < count; ++index) {
        SavedObject& object = objects[index];
        if (const xcore::Value* stored = object.components.find(type)) {
            xcore::Value component = *stored;
            change(object, component);
            if (xcore::Value* place = object.components.find(type)) {
                *place = std::move(component);
            }
        }
    }
}

void OldSave::rename_type(std::string_view old_name, std::string_view new_name) {
    for (SavedObject& object : objects) {
        if (std::optional<xcore::Value> component = object.components.take(old_name)) {
            object.components[new_name] = std::move(*component);
        }
    }
}

SavedObject& OldSave::add_object() {
    objects.push_back({.id = next_id++});
    return objects.back();
}

}  // namespace xworld
