#include "character_file/model_parts.hpp"

#include "character_file/character_file.hpp"
#include "character_file/material.hpp"

namespace xeditor {
namespace {

// The glTF reader knows this name, and keeps it out of a game's `ModelNode::extras`.
constexpr const char* editors_extras = "xengine_editor";
constexpr int editors_extras_version = 1;

bool is_in_gltf(const xcore::Type& type) {
    constexpr std::array<std::string_view, 8> names{"name",   "transform", "parent",   "morphs",
                                                    "hidden", "camera",    "material", "clip"};
    return type.is_internal || std::ranges::count(names, type.name) > 0;
}

}  // namespace

void describe(xcore::FieldTable<NodeCamera>& table) {
    table.name("camera")
        .field("name", &NodeCamera::name, {.edited = false})
        .field("orthographic", &NodeCamera::orthographic)
        .field("field_of_view", &NodeCamera::field_of_view,
               {.min = 0.001, .max = 3.14, .hint = xcore::FieldHint::angle})
        .field("height", &NodeCamera::height, {.min = 0.0001, .max = 1e9})
        .field("near_plane", &NodeCamera::near_plane, {.min = 0, .max = 1e9})
        .field("far_plane", &NodeCamera::far_plane, {.min = 0, .max = 1e15});
}

void describe(xcore::FieldTable<ObjectNotes>& table) {
    table.name("object_notes")
        .internal()
        .field("own", &ObjectNotes::own)
        .field("mesh", &ObjectNotes::mesh)
        .field("skin", &ObjectNotes::skin);
}

void describe(xcore::FieldTable<ModelFile>& table) {
    table.name("model_file")
        .internal()
        .field("notes", &ModelFile::notes)
        .field("variants", &ModelFile::variants)
        .field("losses", &ModelFile::losses);
}

void add_character_file_types(xgame::Objects& objects) {
    objects.add_types<Material, Texture, NodeCamera, ObjectNotes, ModelFile>();
}

void put_editors_extras(xcore::Value& note, xcore::Value own) {
    if (own.is_null()) {
        return;
    }
    own["version"] = editors_extras_version;
    xcore::Value& extras = note["extras"];
    if (!extras.is_null() && !extras.is_map()) {
        extras = xcore::Value::Map{{"value", extras}};
    }
    extras[editors_extras] = std::move(own);
}

xcore::Value take_editors_extras(xcore::Value& note) {
    xcore::Value* extras = note.find("extras");
    if (extras == nullptr || extras->find(editors_extras) == nullptr) {
        return {};
    }
    xcore::Value own = extras->take(editors_extras).value_or(xcore::Value());
    if (extras->as_map().empty()) {
        note.take("extras");
    }
    if (own.at("version").as_integer() > editors_extras_version) {
        xcore::fail(xcore::ErrorCode::unsupported, "a newer editor wrote it");
    }
    return own;
}

xcore::Value other_components(const xgame::Objects& objects, Object node,
                              const xcore::References& references) {
    const xcore::Conversion conversion{.use = xcore::FieldUse::edited, .references = &references};
    xcore::Value components;
    for (const xcore::ConstAnyRef component : objects.components_of(node)) {
        const xcore::Type& type = *component.type;
        if (is_in_gltf(type)) {
            continue;
        }
        xcore::Value fields = xcore::to_value(component, conversion);
        const xcore::Any plain(type);
        const xcore::Value defaults = xcore::to_value(plain.ref(), conversion);
        const auto is_needless = [&](const xcore::Value::Member& field) {
            constexpr std::array<std::string_view, 6> of_a_light{
                "kind", "color", "intensity", "range", "inner_angle", "outer_angle"};
            return field.value == defaults.at(field.name) ||
                   (type.name == "light" && std::ranges::count(of_a_light, field.name) > 0);
        };
        if (fields.is_map()) {
            std::erase_if(fields.as_map(), is_needless);
        }
        if (type.name != "light" || !fields.as_map().empty()) {
            components[type.name] = std::move(fields);
        }
    }
    return components;
}

void add_other_component(xgame::Objects& objects, Object node,
                         const xcore::Value::Member& component,
                         const xcore::References& references) {
    const xcore::Type& type = objects.type(component.name);
    if (is_in_gltf(type)) {
        xcore::reject("a ", type.name, " does not belong there");
    }
    xcore::Any made(type);
    if (const xcore::ConstAnyRef present = objects.read(node, type)) {
        xcore::copy_fields(made.ref(), present);
    }
    xcore::assign_fields(made.ref(), component.value,
                         {.use = xcore::FieldUse::edited, .references = &references});
    objects.move_in(node, made.ref());
}

}  // namespace xeditor
