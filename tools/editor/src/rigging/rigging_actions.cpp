#include "character/bone_shapes.hpp"
#include "character/mode_actions.hpp"
#include "character/rest_change.hpp"
#include "rigging/rig_mode.hpp"
#include "rigging/weights_mode.hpp"

#include <algorithm>

namespace xeditor {

inline void describe(xcore::FieldTable<BonePart>& table) {
    table.values({"whole", "head", "tip"});
}

namespace {

struct AddBoneArguments {
    std::string name = "Bone";
    std::optional<glm::vec3> head{};
    std::optional<glm::vec3> tip{};
    Object parent{};
};

struct BonePartArguments {
    BonePart part = BonePart::tip;
};

struct PaintWeightsArguments {
    glm::vec3 at{0.0F};
    float radius = 0.25F;
    float strength = 1.0F;
};

void describe(xcore::FieldTable<AddBoneArguments>& table) {
    table.field("name", &AddBoneArguments::name)
        .field("head", &AddBoneArguments::head, {.min = -1e4, .max = 1e4})
        .field("tip", &AddBoneArguments::tip, {.min = -1e4, .max = 1e4})
        .field("parent", &AddBoneArguments::parent);
}

void describe(xcore::FieldTable<BonePartArguments>& table) {
    table.field("part", &BonePartArguments::part);
}

void describe(xcore::FieldTable<PaintWeightsArguments>& table) {
    table.field("at", &PaintWeightsArguments::at, {.min = -1e4, .max = 1e4})
        .field("radius", &PaintWeightsArguments::radius, {.min = 1e-4, .max = 1e4})
        .field("strength", &PaintWeightsArguments::strength, {.min = 0, .max = 1});
}

bool has_bones_to_edit(RigMode& rig) {
    return rig.character.mode_kind() == ModeKind::rig && !rig.selected_bones().empty();
}

/// Returns the selected bones, parents first.
std::vector<BoneShape> selected_shapes(CharacterDocument& character) {
    std::vector<BoneShape> bones = bone_shapes(character.objects, NodePose(character.objects));
    std::erase_if(bones,
                  [&](const BoneShape& bone) { return !character.is_selected(bone.object); });
    return bones;
}

xcore::Value add_bone_action(RigMode& rig, const AddBoneArguments& arguments) {
    CharacterDocument& character = rig.character;
    character.set_mode(ModeKind::rig);
    xcore::Aabb box{glm::vec3(-0.5F, 0, -0.5F), glm::vec3(0.5F, 1, 0.5F)};
    if (character.objects.count<PolygonMesh>() > 0 && !(arguments.head && arguments.tip) &&
        !character.bounds().empty()) {
        box = character.bounds();
    }
    glm::vec3 head(0.0F, box.center().y, box.center().z);
    if (const auto* above = character.objects.find<const Bone>(arguments.parent)) {
        head = xcore::transform_point(NodePose(character.objects).matrix(arguments.parent),
                                      above->tip);
    }
    head = arguments.head.value_or(head);
    const glm::vec3 tip =
        arguments.tip.value_or(head + glm::vec3(0.0F, 0.3F * glm::length(box.half_size()), 0.0F));
    return result_of(character, rig.grow(arguments.name, head, tip, arguments.parent));
}

void extrude_bones(RigMode& rig) {
    CharacterDocument& character = rig.character;
    const NodePose rest(character.objects);
    std::vector<Object> added;
    std::vector<Object> done;
    for (const BoneShape& bone : selected_shapes(character)) {
        if (std::ranges::count(done, bone.object) == 0) {
            added.push_back(rig.grow("Bone", bone.tip, 2.0F * bone.tip - bone.head, bone.object));
            done.push_back(rig.is_symmetric ? opposite_node(character.objects, rest, bone.object)
                                            : Object{});
        }
    }
    rig.select_bones(added, BonePart::tip);
}

void mirror_bones(RigMode& rig) {
    CharacterDocument& character = rig.character;
    std::vector<Object> images;
    for (const BoneShape& bone : selected_shapes(character)) {
        if (std::ranges::count(images, bone.object) == 0) {
            images.push_back(mirror_bone(character.objects, bone.object));
        }
    }
}

/// Returns the selected meshes, or else all that show but those that a bone carries whole.
std::vector<Object> meshes_to_bind(CharacterDocument& character) {
    const xgame::Objects& objects = character.objects;
    const NodePose rest(objects);
    std::vector<Object> selected;
    std::vector<Object> free;
    for (const PosedNode& node : rest.nodes()) {
        const bool is_mesh = objects.find<PolygonMesh>(node.object) != nullptr;
        const bool is_carried =
            objects.find<Skin>(node.object) == nullptr && bone_above(objects, rest, node.object);
        if (is_mesh && character.is_selected(node.object)) {
            selected.push_back(node.object);
        } else if (is_mesh && !node.is_hidden && !is_carried) {
            free.push_back(node.object);
        }
    }
    return selected.empty() ? free : selected;
}

bool can_bind(RigMode& rig) {
    CharacterDocument& character = rig.character;
    const std::vector<BoneShape> bones =
        bone_shapes(character.objects, NodePose(character.objects));
    return std::ranges::any_of(bones,
                               [&](const BoneShape& bone) {
                                   return character.objects.get<const Bone>(bone.object).deforms;
                               }) &&
           !meshes_to_bind(character).empty();
}

void bind_action(RigMode& rig) {
    CharacterDocument& character = rig.character;
    bind_meshes(character.objects, meshes_to_bind(character));
    character.select(Object{});
    character.set_mode(ModeKind::weights);
}

void toggle_drawing(RigMode& rig) {
    CharacterDocument& character = rig.character;
    character.set_mode(ModeKind::rig);
    rig.set_drawing(!rig.is_drawing());
    if (!rig.is_drawing()) {
        character.select(Object{});  // The next chain begins afresh.
    }
}

void hold_part(RigMode& rig, const BonePartArguments& arguments) {
    rig.select_bones(rig.selected_bones(), arguments.part);
}

void paint_weights(WeightsMode& mode, const PaintWeightsArguments& arguments) {
    mode.start_painting(mode.brush)
        .paint(arguments.at, arguments.at, arguments.radius, arguments.strength);
}

// clang-format off
void add_bone_actions(ModeActions<RigMode> add) {
    const auto is_drawing = [](RigMode& rig) { return rig.is_drawing(); };
    add.group("Rig");
    add.plain("rig.draw", "Draw bones", "B",
        "Adds a bone with each click, in the middle of the mesh.",
        nullptr, toggle_drawing, is_drawing);
    add.plain("rig.finish", "Finish drawing", "Escape", "Stops drawing bones.",
        is_drawing, toggle_drawing);
    add.with(Asks::nothing, "rig.add_bone", "Add bone", "",
        "Adds a bone, by default at its parent's tip or in the middle of the model.",
        nullptr, add_bone_action);
    add.plain("rig.extrude", "Extrude bone", "Ctrl+E",
        "Adds a child at the tip of each selected bone.", has_bones_to_edit, extrude_bones);
    add.with(Asks::never, "rig.hold", "Hold part", "",
        "Says whether moving the selected bones moves their heads, their tips or both.",
        has_bones_to_edit, hold_part);
    add.group("Rig");
    add.plain("rig.mirror", "Mirror bones", "",
        "Makes or updates the selected bones' images on the other side.",
        has_bones_to_edit, mirror_bones);
    add.plain("rig.symmetry", "Symmetry", "",
        "Repeats on the other side what is done to bones and their weights.", nullptr,
        [](RigMode& rig) { rig.is_symmetric = !rig.is_symmetric; },
        [](RigMode& rig) { return rig.is_symmetric; });
    add.group("Rig");
    add.plain("rig.bind", "Bind with automatic weights", "Ctrl+B",
        "Gives the selected meshes, or else all, new weights from the bones inside them.",
        can_bind, bind_action);
}

void add_weight_actions(ModeActions<WeightsMode> add) {
    const auto add_brush = [&add](WeightBrush brush, const char* name, const char* label,
                                  const char* summary) {
        add.plain(name, label, "", summary, nullptr,
            [brush](WeightsMode& mode) { mode.brush = brush; },
            [brush](WeightsMode& mode) { return mode.brush == brush; });
    };
    add.group("Rig/Brush");
    add_brush(WeightBrush::add, "weights.add", "Add weight",
        "Makes the brush give vertices to the selected bone.");
    add_brush(WeightBrush::subtract, "weights.subtract", "Subtract weight",
        "Makes the brush take vertices from the selected bone.");
    add_brush(WeightBrush::smooth, "weights.smooth", "Smooth weights",
        "Makes the brush blend the weights of neighbouring vertices.");
    add.plain("weights.smaller", "Smaller brush", "[", "Shrinks the brush.", nullptr,
        [](WeightsMode& mode) { mode.size = std::max(mode.size / 1.25F, 0.5F); });
    add.plain("weights.larger", "Larger brush", "]", "Enlarges the brush.", nullptr,
        [](WeightsMode& mode) { mode.size = std::min(mode.size * 1.25F, 12.0F); });
    add.with(Asks::never, "weights.paint", "Paint weights", "",
        "Uses the chosen brush once, at a point of the model.",
        [](WeightsMode& mode) { return mode.can_paint(mode.brush); }, paint_weights);
}
// clang-format on

}  // namespace

void add_rigging(Session& session) {
    add_bone_actions(ModeActions<RigMode>(session));
    add_weight_actions(ModeActions<WeightsMode>(session, ModeKind::weights));
}

}  // namespace xeditor
