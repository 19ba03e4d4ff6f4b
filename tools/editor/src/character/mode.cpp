#include "character/mode.hpp"

#include <xcore/fields/fields.hpp>
#include <xworld/components/identity.hpp>

#include "character/bone_shapes.hpp"
#include "character/character_document.hpp"
#include "mesh/polygon_mesh.hpp"
#include "widgets/object_panels.hpp"

#include <algorithm>
#include <map>

namespace xeditor {

namespace {

/// Returns what "select.all" takes: the bones if any show, and otherwise the meshes.
std::vector<Object> selectable_nodes(Mode& mode) {
    const xgame::Objects& objects = mode.character.objects;
    const bool takes_bones = mode.shows_bones() && objects.count<Bone>() > 0;
    const NodePose rest(objects);
    std::vector<Object> found;
    for (const PosedNode& node : rest.nodes()) {
        if (!node.is_hidden && (takes_bones ? objects.find<Bone>(node.object) != nullptr
                                            : objects.find<PolygonMesh>(node.object) != nullptr)) {
            found.push_back(node.object);
        }
    }
    return found;
}

void duplicate_selected_nodes(CharacterDocument& character) {
    xgame::Objects& objects = character.objects;
    const NodePose rest(objects);
    std::map<Object, Object> copies;
    std::vector<Object> chosen;
    for (const PosedNode& node : rest.nodes()) {
        const auto parent = copies.find(rest.parent(node.object));
        if (!character.is_selected(node.object) && parent == copies.end()) {
            continue;
        }
        const Object copy = objects.spawn();
        for (const xcore::ConstAnyRef component : objects.components_of(node.object)) {
            xcore::Any value(*component.type);
            xcore::copy_fields(value.ref(), component);
            objects.move_in(copy, value.ref());
        }
        objects.add(copy, xworld::Name{unused_node_name(objects, node_name(objects, node.object))});
        if (parent != copies.end()) {
            objects.add(copy, xworld::Parent{parent->second});
        }
        if (character.is_selected(node.object)) {
            chosen.push_back(copy);
        }
        copies.emplace(node.object, copy);
    }
    for (const auto& [original, copy] : copies) {
        if (auto* skin = objects.find<Skin>(copy)) {
            for (SkinJoint& joint : skin->joints) {
                joint.node = copies.contains(joint.node) ? copies.at(joint.node) : joint.node;
            }
        }
    }
    character.select(chosen);
}

}  // namespace

bool Mode::can(Command command) {
    switch (command) {
    case Command::remove:
    case Command::select_none:
        return !character.selection().empty();
    case Command::duplicate:
        return !character.selected_nodes().empty();
    case Command::select_all:
    case Command::select_invert:
        return true;
    default:
        return false;
    }
}

void Mode::perform(Command command) {
    switch (command) {
    case Command::remove:
        delete_nodes(character.objects, character.selection());
        break;
    case Command::duplicate:
        duplicate_selected_nodes(character);
        break;
    case Command::select_all:
        character.select(selectable_nodes(*this));
        break;
    case Command::select_none:
        character.select(Object{});
        break;
    case Command::select_invert: {
        std::vector<Object> others = selectable_nodes(*this);
        std::erase_if(others, [&](Object node) { return character.is_selected(node); });
        character.select(others);
        break;
    }
    default:
        break;
    }
}

xcore::Aabb Mode::selection_bounds() {
    const NodePose shown = character.pose();
    xcore::Aabb box;
    for (const Object node : character.selected_nodes()) {
        const xcore::Aabb mesh = character.mesh_bounds(node);
        const auto* bone = character.objects.find<const Bone>(node);
        box.add(mesh);
        if (mesh.empty()) {
            box.add(shown.matrix(node).position());
        }
        if (bone != nullptr) {
            box.add(xcore::transform_point(shown.matrix(node), bone->tip));
        }
    }
    return box;
}

bool Mode::can_transform(TransformKind /*kind*/) {
    return !character.selected_nodes().empty();
}

Pivot Mode::pivot() {
    const NodePose shown = character.pose();
    const std::vector<Object> nodes = character.selected_nodes();
    Pivot result;
    for (const Object node : nodes) {
        const xcore::Transform place =
            xcore::to_transform(mesh_matrix(character.objects, shown, node));
        result.position += place.position / static_cast<float>(nodes.size());
        result.rotation = place.rotation;
    }
    return result;
}

TransformFunction Mode::start_transform(TransformKind /*kind*/) {
    const NodePose rest(character.objects);
    const std::vector<Object> nodes = character.selected_nodes();
    std::vector<Object> tops;
    std::map<Object, Skin> skins;  // A skinned mesh is placed by its bind matrices alone.
    for (const Object node : nodes) {
        if (std::ranges::any_of(nodes, [&](Object other) { return rest.is_below(node, other); })) {
            continue;
        }
        if (const auto* skin = character.objects.find<const Skin>(node)) {
            skins.emplace(node, *skin);
        } else {
            tops.push_back(node);
        }
    }
    return [&objects = character.objects, rest, tops, skins](const TransformDelta& delta) {
        for (const Object node : tops) {
            const xcore::Transform world = delta.apply(xcore::to_transform(rest.matrix(node)));
            const xcore::Transform local = xcore::to_transform(
                inverse_or_identity(rest.parent_matrix(node)) * xcore::to_affine(world));
            if (!xcore::is_valid(local)) {
                xcore::reject("'", node_name(objects, node), "' would be too large or too small");
            }
            xcore::Transform& stored = objects.get<xcore::Transform>(node) = rest.find(node)->local;
            stored.position = local.position;
            if (delta.kind != TransformKind::move) {
                stored = local;
            }
        }
        for (const auto& [mesh, skin] : skins) {
            objects.get<Skin>(mesh) = skin;
            const xcore::Affine place = mesh_matrix(objects, rest, mesh);
            const xcore::Affine change = inverse_or_identity(place) * delta.matrix() * place;
            for (SkinJoint& joint : objects.get<Skin>(mesh).joints) {
                joint.inverse_bind = joint.inverse_bind * change;
                if (!xcore::is_finite(joint.inverse_bind)) {
                    xcore::reject("'", node_name(objects, mesh), "' would be too large");
                }
            }
        }
    };
}

void Mode::click(const Pointer& pointer) {
    const auto bones =
        shows_bones() ? bone_shapes(character.objects, character.pose()) : std::vector<BoneShape>{};
    Object chosen;
    if (const BoneShape* bone = pick_bone(bones, pointer.view, pointer.pixel)) {
        chosen = bone->object;
    } else if (const auto hit = character.raycast(pointer.ray)) {
        chosen = hit->mesh;
    }
    character.choose({&chosen, 1}, pointer.mode());
}

void Mode::select_box(const SelectionBox& box) {
    const NodePose shown = character.pose();
    std::vector<Object> nodes = selectable_nodes(*this);
    std::erase_if(nodes, [&](Object node) {
        const auto* bone = character.objects.find<const Bone>(node);
        return !box.contains(bone != nullptr
                                 ? xcore::transform_point(shown.matrix(node), 0.5F * bone->tip)
                                 : character.mesh_bounds(node).center());
    });
    character.choose(nodes, box.mode);
}

void Mode::draw_in_scene(Sketch& sketch) {
    const NodePose shown = character.pose();
    for (const Object node : character.selected_nodes()) {
        const Pen pen{
            .color = node == character.active() ? view_color::active : view_color::selected,
            .alpha = 0.7F,
            .width = 1.0F,
            .hidden = 0.25F};
        if (const xcore::Aabb box = character.mesh_bounds(node); !box.empty()) {
            sketch.box(box, pen);
        } else if (!shows_bones() || character.objects.find<const Bone>(node) == nullptr) {
            sketch.point(shown.matrix(node).position(), {pen.color, 1.0F, 8.0F, 1.0F});
        }
    }
    if (shows_bones()) {
        draw_bones(sketch, bone_shapes(character.objects, shown), character);
    }
}

void Mode::draw_overlay(Sketch& sketch, const Pointer* pointer) {
    if (pointer == nullptr || !shows_bones()) {
        return;
    }
    const std::vector<BoneShape> bones = bone_shapes(character.objects, character.pose());
    if (const BoneShape* bone = pick_bone(bones, pointer->view, pointer->pixel)) {
        draw_bone(sketch, *bone, view_color::hovered, 0.6F);
        draw_pointer_label(pointer->pixel, label_of(character, bone->object));
    }
}

}  // namespace xeditor
