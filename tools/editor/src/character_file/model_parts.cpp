#include "character_file/model_parts.hpp"

#include <xworld/components/lights.hpp>

#include "character/components.hpp"
#include "character_file/character_file.hpp"
#include "character_file/material.hpp"

namespace xeditor {
namespace {

// The glTF reader knows this name, and keeps it out of a game's `ModelNode::extras`.
constexpr const char* editors_extras = "xengine_editor";
constexpr int editors_extras_version = 1;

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

xcore::Value node_extras(const xgame::Objects& objects, Object node) {
    xcore::Value own;
    if (const auto* bone = objects.find<const Bone>(node)) {
        own["bone"] = xcore::to_value(*bone);
    }
    if (const auto* light = objects.find<const xworld::Light>(node)) {
        for (const char* field : {"shadows", "flicker", "flicker_rate", "enabled"}) {
            const xworld::Light plain;
            if (xcore::get_field(*light, field) != xcore::get_field(plain, field)) {
                own["light"][field] = xcore::get_field(*light, field);
            }
        }
    }
    return own;
}

void apply_node_extras(xgame::Objects& objects, Object node, const xcore::Value& own) {
    if (const xcore::Value* bone = own.find("bone")) {
        objects.add(node, xcore::from_value<Bone>(*bone));
    }
    if (const xcore::Value* light = own.find("light")) {
        xcore::assign_fields(objects.get<xworld::Light>(node), *light);
    }
}

}  // namespace xeditor
