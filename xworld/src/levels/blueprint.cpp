#include "levels/blueprint.hpp"

#include <xworld/components/identity.hpp>

#include <xcore/fields/fields.hpp>

namespace xworld::detail {

xcore::ConstAnyRef Blueprint::Node::find(const xcore::Type& type) const {
    for (const xcore::Any& component : components) {
        if (component.ref().type == &type) {
            return component.ref();
        }
    }
    return {};
}

std::size_t Blueprint::Node::parent() const {
    const auto* component = static_cast<const Parent*>(find(xcore::type_of<Parent>()).data);
    return component != nullptr ? component->object.index : 0;
}

xcore::Any copy_for(xcore::ConstAnyRef component, std::span<const Object> objects) {
    xcore::Any copy(*component.type);
    xcore::copy_fields(copy.ref(), component);
    xcore::visit_fields(
        copy.ref(), [&](xcore::AnyRef field, const xcore::FieldOptions& /*options*/) {
            if (field.type == &xcore::type_of<Object>()) {
                Object& object = *static_cast<Object*>(field.data);
                object = object && object.index < objects.size() ? objects[object.index] : Object{};
            }
        });
    return copy;
}

const std::string* asset_path(xcore::AnyRef field, const xcore::FieldOptions& options) {
    const auto* text = static_cast<const std::string*>(field.data);
    const bool is_path = field.type->kind == xcore::TypeKind::text && !options.asset.empty();
    return is_path && !text->empty() ? text : nullptr;
}

}  // namespace xworld::detail
