#include "levels/node_components.hpp"

namespace xworld::detail {
namespace {

Value default_value(const xcore::Type& type) {
    return xcore::to_value(xcore::Any(type).ref(), {.use = xcore::FieldUse::edited});
}

}  // namespace

Value changed_members(const Value& before, const Value& after) {
    if (!before.is_map() || !after.is_map()) {
        return after;
    }
    Value::Map members;
    for (const auto& [name, member] : after.as_map()) {
        if (const Value* former = before.find(name); former == nullptr) {
            members.push_back({name, member});
        } else if (*former != member) {
            members.push_back({name, changed_members(*former, member)});
        }
    }
    return members;
}

Value changed_fields(const xcore::Type& type, const Value& before, const Value& after) {
    using enum xcore::TypeKind;
    if (type.kind == adapter) {
        return changed_fields(*type.element, before, after);
    }
    if (type.kind == optional && !after.is_null()) {
        return changed_fields(*type.element,
                              before.is_null() ? default_value(*type.element) : before, after);
    }
    if (type.kind == list && after.is_list()) {
        const Value blank = default_value(*type.element);
        Value::List items;
        for (const Value& item : after.as_list()) {
            items.push_back(changed_fields(*type.element, blank, item));
        }
        return items;
    }
    if (type.kind != structure || !after.is_map()) {
        return after;
    }
    Value::Map members;
    for (const auto& [name, member] : after.as_map()) {
        const Value* former = before.find(name);
        if (former == nullptr || *former != member) {
            const xcore::Field* field = edited_field(type, name);
            if (former == nullptr) {
                members.push_back({name, member});
            } else {
                members.push_back({name, field != nullptr
                                             ? changed_fields(*field->type, *former, member)
                                             : changed_members(*former, member)});
            }
        }
    }
    return members;
}

}  // namespace xworld::detail
