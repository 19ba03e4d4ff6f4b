#include "character/bone_shapes.hpp"
#include "character/rest_change.hpp"
#include "core/session.hpp"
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

RigMode& rig_of(Document& document) {
    return static_cast<RigMode&>(static_cast<CharacterDocument&>(document).mode(ModeKind::rig));
}

WeightsMode& weights_of(Document& document) {
    return static_cast<WeightsMode&>(
        static_cast<CharacterDocument&>(document).mode(ModeKind::weights));
}

bool has_bones_to_edit(CharacterDocument& character) {
    return character.mode_kind() == ModeKind::rig && !rig_of(character).selected_bones().empty();
}

bool is_in_weights_mode(CharacterDocument& character) {
    return character.mode_kind() == ModeKind::weights;
}

/// Returns the selected bones, parents first.
std::vector<BoneShape> selected_shapes(CharacterDocument& character) {
    std::vector<BoneShape> bones = bone_shapes(character.objects, NodePose(character.objects));
    std::erase_if(bones,
                  [&](const BoneShape& bone) { return !character.is_selected(bone.object); });
    return bones;
}

xcore::Value add_bone_action(CharacterDocument& character, const AddBoneArguments& arguments) {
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
    return result_of(character,
                     rig_of(character).grow(arguments.name, head, tip, arguments.parent));
}

void extrude_bones(CharacterDocument& character) {
    const NodePose rest(character.objects);
    std::vector<Object> added;
    std::vector<Object> done;
    for (const BoneShape& bone : selected_shapes(character)) {
        if (std::ranges::count(done, bone.object) == 0) {
            added.push_back(
                rig_of(character).grow("Bone", bone.tip, 2.0F * bone.tip - bone.head, bone.object));
            done.push_back(rig_of(character).is_symmetric
                               ? opposite_node(character.objects, rest, bone.object)
                               : Object{});
        }
    }
    rig_of(character).select_bones(added, BonePart::tip);
}

void mirror_bones(CharacterDocument& character) {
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

bool can_bind(CharacterDocument& character) {
    const std::vector<BoneShape> bones =
        bone_shapes(character.objects, NodePose(character.objects));
    return std::ranges::any_of(bones,
                               [&](const BoneShape& bone) {
                                   return character.objects.get<const Bone>(bone.object).deforms;
                               }) &&
           !meshes_to_bind(character).empty();
}

void bind_action(CharacterDocument& character) {
    bind_meshes(character.objects, meshes_to_bind(character));
    character.select(Object{});
    character.set_mode(ModeKind::weights);
}

void toggle_drawing(CharacterDocument& character) {
    character.set_mode(ModeKind::rig);
    rig_of(character).set_drawing(!rig_of(character).is_drawing());
    if (!rig_of(character).is_drawing()) {
        character.select(Object{});  // The next chain begins afresh.
    }
}

// All of these share one instance of `add_action`.
Action& add_plain(Session& session, ActionInfo info, bool (*enabled)(CharacterDocument&),
                  std::function<void(CharacterDocument&)> run) {
    return add_action<CharacterDocument>(session, std::move(info), enabled, std::move(run));
}

void add_weight_brush(Session& session, WeightBrush brush, ActionInfo info) {
    add_plain(session, std::move(info), is_in_weights_mode, [brush](CharacterDocument& character) {
        weights_of(character).brush = brush;
    }).checked = [brush](Document* document) { return weights_of(*document).brush == brush; };
}

void add_weight_actions(Session& session) {
    add_weight_brush(session, WeightBrush::add,
                     {"weights.add", "Add Weight", "Rig/Brush", "",
                      "Makes the brush give vertices to the selected bone."});
    add_weight_brush(session, WeightBrush::subtract,
                     {"weights.subtract", "Subtract Weight", "Rig/Brush", "",
                      "Makes the brush take vertices from the selected bone."});
    add_weight_brush(session, WeightBrush::smooth,
                     {"weights.smooth", "Smooth Weights", "Rig/Brush", "",
                      "Makes the brush blend the weights of neighbouring vertices."});
    add_plain(session, {"weights.smaller", "Smaller Brush", "Rig/Brush", "[", "Shrinks the brush."},
              is_in_weights_mode, [](CharacterDocument& character) {
                  weights_of(character).size = std::max(weights_of(character).size / 1.25F, 0.5F);
              });
    add_plain(session, {"weights.larger", "Larger Brush", "Rig/Brush", "]", "Enlarges the brush."},
              is_in_weights_mode, [](CharacterDocument& character) {
                  weights_of(character).size = std::min(weights_of(character).size * 1.25F, 12.0F);
              });
    add_action<CharacterDocument, PaintWeightsArguments>(
        session,
        {"weights.paint", "Paint Weights", "", "",
         "Uses the chosen brush once, at a point of the model.", Asks::never},
        [](CharacterDocument& character) {
            return weights_of(character).can_paint(weights_of(character).brush);
        },
        [](CharacterDocument& character, const PaintWeightsArguments& arguments) {
            weights_of(character)
                .start_painting(weights_of(character).brush)
                .paint(arguments.at, arguments.at, arguments.radius, arguments.strength);
        });
}

}  // namespace

void add_rigging(Session& session) {
    add_plain(session,
              {"rig.draw", "Draw Bones", "Rig", "B",
               "Adds a bone with each click, in the middle of the mesh."},
              nullptr, toggle_drawing)
        .checked = [](Document* document) { return rig_of(*document).is_drawing(); };
    add_plain(
        session, {"rig.finish", "Finish Drawing", "Rig", "Escape", "Stops drawing bones."},
        [](CharacterDocument& character) { return rig_of(character).is_drawing(); },
        toggle_drawing);
    add_action<CharacterDocument, AddBoneArguments>(
        session,
        {"rig.add_bone", "Add Bone", "Rig", "",
         "Adds a bone, by default at its parent's tip or in the middle of the model."},
        nullptr, add_bone_action);
    add_plain(session,
              {"rig.extrude", "Extrude Bone", "Rig", "Ctrl+E",
               "Adds a child at the tip of each selected bone."},
              has_bones_to_edit, extrude_bones);
    add_action<CharacterDocument, BonePartArguments>(
        session,
        {"rig.hold", "Hold Part", "", "",
         "Says whether moving the selected bones moves their heads, their tips or both.",
         Asks::never},
        has_bones_to_edit, [](CharacterDocument& character, const BonePartArguments& arguments) {
            rig_of(character).select_bones(rig_of(character).selected_bones(), arguments.part);
        });
    add_plain(session,
              {"rig.mirror", "Mirror Bones", "Rig", "",
               "Makes or updates the selected bones' images on the other side."},
              has_bones_to_edit, mirror_bones)
        .starts_group = true;
    add_plain(session,
              {"rig.symmetry", "Symmetry", "Rig", "",
               "Repeats on the other side what is done to bones and their weights."},
              nullptr,
              [](CharacterDocument& character) {
                  rig_of(character).is_symmetric = !rig_of(character).is_symmetric;
              })
        .checked = [](Document* document) { return rig_of(*document).is_symmetric; };
    add_plain(session,
              {"rig.bind", "Bind with Automatic Weights", "Rig", "Ctrl+B",
               "Gives the selected meshes, or else all, new weights from the bones inside them."},
              can_bind, bind_action)
        .starts_group = true;
    add_weight_actions(session);
}

}  // namespace xeditor
