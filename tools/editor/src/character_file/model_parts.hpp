#pragma once

// The parts of a model file that the editor carries from opening to saving, and what it adds to a
// file of its own.

#include <xcore/fields/fields.hpp>
#include <xgame/objects.hpp>

namespace xeditor {

/// The component "camera". It looks down its node's -Z.
struct NodeCamera {
    std::string name{};
    bool orthographic = false;
    float field_of_view = glm::radians(45.0F);
    float height = 10.0F;
    float near_plane = 0.1F;
    float far_plane = 1000.0F;
};

/// What `xgfx::GltfNotes` has on the node, material or clip that this object is.
struct ObjectNotes {
    xcore::Value own{};
    xcore::Value mesh{};
    xcore::Value skin{};
};

/// What belongs to the file as a whole. At most one object has it, and that is in no list.
struct ModelFile {
    xcore::Value notes{};
    std::vector<std::string> variants{};
    std::vector<std::string> losses{};
};

void describe(xcore::FieldTable<NodeCamera>& table);
void describe(xcore::FieldTable<ObjectNotes>& table);
void describe(xcore::FieldTable<ModelFile>& table);

/// Puts a map of the editor's own into the `extras` of a note, with its version. Null adds nothing.
void put_editors_extras(xcore::Value& note, xcore::Value own);
/// Takes that out again. It is null if there is none, and throws if a newer editor wrote it.
[[nodiscard]] xcore::Value take_editors_extras(xcore::Value& note);

/// Returns what glTF has no place for of a node, such as its `Bone`, or null if there is nothing.
[[nodiscard]] xcore::Value node_extras(const xgame::Objects& objects, xgame::Object node);
/// Gives that back to the node. Throws if it does not fit.
void apply_node_extras(xgame::Objects& objects, xgame::Object node, const xcore::Value& own);

}  // namespace xeditor
