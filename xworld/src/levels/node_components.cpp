#include "levels/node_components.hpp"

#include "levels/prefab_survey.hpp"

#include <xworld/components/identity.hpp>

#include <xcore/error.hpp>

namespace xworld::detail {
namespace {

using xcore::Type;
using xcore::TypeKind;

bool is_edited(const xcore::Field& field) {
    return field.options.edited;
}

// `unknown` has the shape of the type, down to the names that no field has.
void warn_of_fields(const Type& type, const Value& unknown, const std::string& path,
                    const ComponentReading& reading) {
    if (type.kind == TypeKind::adapter || type.kind == TypeKind::optional) {
        warn_of_fields(*type.element, unknown, path, reading);
        return;
    }
    for (const Value::Member& member : unknown.as_map()) {
        if (type.element != nullptr) {
            warn_of_fields(*type.element, member.value, path, reading);
        } else if (const xcore::Field* known = edited_field(type, member.name)) {
            warn_of_fields(*known->type, member.value, path + '.' + member.name, reading);
        } else {
            reading.warn(path + '.' + member.name, [&] {
                xcore::detail::NameIndex names;
                for (const xcore::Field& field : type.fields) {
                    names.push_back(is_edited(field) ? field.name : "");
                }
                xcore::with_context(path, [&] { return names.at(member.name, "field"); });
            });
        }
    }
}

void warn_of_component(const std::string& name, const ComponentReading& reading) {
    reading.warn(name, [&] {
        if (edited_field(xcore::type_of<xcore::Transform>(), name) != nullptr) {
            xcore::reject("there is no component called '", name, "'; put it inside 'transform'");
        }
        xcore::detail::NameIndex names;
        for (const Type* type : reading.objects.types()) {
            names.push_back(type->is_internal ? "" : type->name);
        }
        for (const std::string_view keyword : level_keywords) {
            names.push_back(keyword);
        }
        static_cast<void>(names.at(name, "component"));
    });
}

void warn_of_paths(xcore::AnyRef component, const ComponentReading& reading) {
    xcore::visit_fields(component, [&](xcore::AnyRef field, const xcore::FieldOptions& options) {
        if (const std::string* path = asset_path(field, options)) {
            reading.warn('"' + *path,
                         [&] { check_not_beside(reading.files, *path, reading.file); });
        }
    });
}

void remove_component(Blueprint::Node& node, const std::string& name) {
    if (node.find(xcore::type_of<UnknownData>())) {
        auto& unknown = component_of<UnknownData>(node);
        unknown.components.take(name);
        unknown.fields.take(name);
    }
    std::erase_if(node.components, [&](const xcore::Any& component) {
        return component.ref().type->name == name && !component.ref().type->is_internal;
    });
}

void lay_component(Blueprint::Node& node, const Type& type, const Value& value,
                   const ComponentReading& reading) {
    const xcore::AnyRef component = component_of(node, type);
    const Type& stored = stored_type(type);
    Value unknown;
    const xcore::Conversion conversion{
        .use = xcore::FieldUse::edited, .references = &reading.references, .unknown = &unknown};
    const auto first = std::ranges::find_if(stored.fields, is_edited);
    if (value.is_text() && first != stored.fields.end()) {
        xcore::set_field(component, first->name, value, conversion);
    } else if (!value.is_bool() || stored.kind == TypeKind::boolean) {
        xcore::assign_fields(component, value, conversion);
    }
    if (reading.file.path.find('/') != std::string::npos) {
        warn_of_paths(component, reading);
    }
    if (!unknown.is_null()) {
        warn_of_fields(type, unknown, type.name, reading);
        component_of<UnknownData>(node).fields[type.name].merge(unknown);
    }
}

}  // namespace

void lay_components(Blueprint::Node& node, const Value& components,
                    const ComponentReading& reading) {
    for (const auto& [name, value] : components.as_map()) {
        const Type* type = reading.objects.find_type(name);
        if (type == nullptr || type->is_internal) {
            if (!reading.file.is_model) {
                warn_of_component(name, reading);
            }
            if (value.is_null()) {
                remove_component(node, name);
            } else {
                component_of<UnknownData>(node).components[name].merge(value);
            }
        } else if (value.is_null() ||
                   (value == Value(false) && stored_type(*type).kind != TypeKind::boolean)) {
            remove_component(node, name);
        } else {
            try {
                lay_component(node, *type, value, reading);
            } catch (const xcore::Error& error) {
                xcore::fail(error.code(), "component '", name, "': ", error.what());
            }
        }
    }
}

xcore::AnyRef component_of(Blueprint::Node& node, const Type& type) {
    for (xcore::Any& component : node.components) {
        if (component.ref().type == &type) {
            return component.ref();
        }
    }
    return node.components.emplace_back(type).ref();
}

const Type& stored_type(const Type& type) {
    return type.kind == TypeKind::adapter ? stored_type(*type.element) : type;
}

const xcore::Field* edited_field(const Type& type, std::string_view name) {
    const auto found = std::ranges::find(type.fields, name, &xcore::Field::name);
    return found != type.fields.end() && is_edited(*found) ? &*found : nullptr;
}

}  // namespace xworld::detail
