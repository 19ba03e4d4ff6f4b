#include "saves/draft.hpp"

#include <cstring>

namespace xworld::detail {
namespace {

// The generation is never 0, so the handle is not null. No object has an id past the limit.
xcore::AnyHandle handle_for_id(const xcore::Value& name) {
    const xgame::ObjectId id = std::min(name.as_unsigned(), saved_id_limit);
    return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32U) + 1};
}

xgame::ObjectId id_in_handle(xcore::AnyHandle handle) {
    return (xgame::ObjectId{handle.generation - 1} << 32U) | handle.index;
}

bool holds_references(const xcore::Type& type) {
    const xcore::Value schema = xcore::schema_of(type, xcore::FieldUse::saved);
    return std::ranges::count(schema.as_list(), xcore::Value(xcore::Value::List{"reference"})) > 0;
}

}  // namespace

const xcore::References& SaveDraft::references() {
    static const xcore::References by_id{
        [](xcore::AnyHandle handle) { return xcore::Value(id_in_handle(handle)); }, handle_for_id};
    return by_id;
}

void SaveDraft::move_into(xgame::Objects& objects) {
    for (const xgame::ObjectId id : ids) {
        objects.spawn_with_id(id);
    }
    objects.set_next_id(next_id);

    const std::function resolve = [&objects](xcore::AnyRef field,
                                             const xcore::FieldOptions& /*options*/) {
        if (field.type->kind != xcore::TypeKind::reference) {
            return;
        }
        xcore::AnyHandle handle;
        std::memcpy(static_cast<void*>(&handle), field.data, sizeof handle);
        if (handle) {
            handle = objects.references().handle_of(id_in_handle(handle));
            std::memcpy(field.data, &handle, sizeof handle);
        }
    };
    std::unordered_map<const xcore::Type*, bool> needs_resolving;
    for (const xcore::Type* type : objects.types()) {
        needs_resolving[type] = holds_references(*type);
    }
    for (Component& component : components) {
        if (needs_resolving[component.value.ref().type]) {
            xcore::visit_fields(component.value.ref(), resolve);
        }
        objects.move_in(objects.with_id(component.owner), component.value.ref());
    }
    components.clear();
    objects.sweep();
}

}  // namespace xworld::detail
