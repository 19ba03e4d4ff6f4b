#pragma once

// A character is objects. Each glTF node is one with an `xworld::Name`, an `xcore::Transform` that
// is its rest, and perhaps an `xworld::Parent`, a `PolygonMesh` and the components below. Objects
// without a `Transform`, such as clips and materials, are not nodes.

#include <xcore/fields/field_table.hpp>
#include <xcore/geometry/transform.hpp>
#include <xgame/objects.hpp>

namespace xeditor {

/// Makes a node a bone, whose head is the node's origin.
struct Bone {
    glm::vec3 tip{0.0F, 0.2F, 0.0F};  ///< In the node's own space. It need not lie along Y.
    bool deforms = true;              ///< Whether automatic weights use it.
};

struct SkinJoint {
    xgame::Object node{};
    xcore::Affine inverse_bind{};  ///< From the mesh's space to the node's.
};

/// Binds the `PolygonMesh` of the same object to bones. The influences of its vertices are places
/// in `joints`. As in glTF, the object's own `Transform` then no longer moves the mesh. After each
/// step there is at least one joint, and all are alive.
struct Skin {
    std::vector<SkinJoint> joints{};
};

/// The weights of a mesh's morph targets at rest. Missing ones are 0.
struct Morphs {
    std::vector<float> weights{};
};

/// Hides a node and all below it, in the editor and in the saved file.
struct Hidden {};

void describe(xcore::FieldTable<Bone>& table);
void describe(xcore::FieldTable<SkinJoint>& table);
void describe(xcore::FieldTable<Skin>& table);
void describe(xcore::FieldTable<Morphs>& table);
void describe(xcore::FieldTable<Hidden>& table);

}  // namespace xeditor
