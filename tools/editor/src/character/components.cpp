#include "character/components.hpp"

namespace xcore {

inline void describe(FieldTable<Affine>& table) {
    table.field("rows", &Affine::rows);
}

}  // namespace xcore

namespace xeditor {

void describe(xcore::FieldTable<Bone>& table) {
    table.name("bone").field("tip", &Bone::tip).field("deforms", &Bone::deforms);
}

void describe(xcore::FieldTable<SkinJoint>& table) {
    table.field("node", &SkinJoint::node).field("inverse_bind", &SkinJoint::inverse_bind);
}

void describe(xcore::FieldTable<Skin>& table) {
    table.name("skin").internal().field("joints", &Skin::joints);
}

void describe(xcore::FieldTable<Morphs>& table) {
    table.name("morphs").field("weights", &Morphs::weights);
}

void describe(xcore::FieldTable<Hidden>& table) {
    table.name("hidden");
}

}  // namespace xeditor
