#include "rigging/rig_mode.hpp"

#include <xworld/components/identity.hpp>

#include "character/bone_shapes.hpp"
#include "widgets/controls.hpp"

#include <algorithm>

namespace xeditor {

std::vector<Object> RigMode::selected_bones() const {
    std::vector<Object> bones = character.selected_nodes();
    std::erase_if(bones,
                  [&](Object node) { return character.objects.find<const Bone>(node) == nullptr; });
    return bones;
}

void RigMode::select_bones(std::span<const Object> bones, BonePart part) {
    character.select(bones);
    part_revision_ = character.selection_revision();
    part_ = part;
}

BonePart RigMode::held_part() const {
    const bool turns = character.tool == Tool::rotate || character.tool == Tool::scale;
    return !turns && part_revision_ == character.selection_revision() ? part_ : BonePart::whole;
}

Object RigMode::grow(std::string_view name, const glm::vec3& head, const glm::vec3& tip,
                     Object parent) {
    const auto is_taken = [&](const std::string& text) {
        return unused_node_name(character.objects, text) != text;
    };
    std::string stem(name);
    for (int number = 2; is_taken(stem + ".L") || is_taken(stem + ".R") ||
                         (is_taken(stem) && opposite_name(stem).empty());
         ++number) {
        stem = xcore::concat(name, number);
    }
    const Object bone = add_bone(character.objects, stem, head, tip, parent);
    if (is_symmetric) {
        mirror_bone(character.objects, bone);
    }
    select_bones({&bone, 1}, BonePart::tip);
    return bone;
}

void RigMode::set_drawing(bool is_on) {
    is_drawing_ = is_on;
    first_point_.reset();
    character.redraw();
}

void RigMode::draw_toolbar(PanelContext& /*context*/) {
    tool_button(character.session, "rig.draw", Icon::bone, "Draw bones");
    tool_button(character.session, "rig.extrude", Icon::extrude);
    tool_button(character.session, "rig.symmetry", Icon::mirror, "Symmetry");
    toolbar_separator();
    tool_button(character.session, "rig.bind", Icon::link, "Bind");
}

std::string RigMode::hint() {
    if (is_drawing_) {
        return chain_end()
                   ? "Click where the bone ends. Click a joint to branch from it, or drag to start "
                     "elsewhere. Escape finishes."
                   : "Click where the first bone begins. It goes into the middle of the mesh.";
    }
    return character.objects.count<Bone>() == 0
               ? "Choose Draw bones, and click along the body."
               : "Drag a joint to move it, or click a bone. Bind when the bones are in place.";
}

void RigMode::perform(Command command) {
    if (command == Command::remove && is_symmetric) {
        const NodePose rest(character.objects);
        for (const Object bone : selected_bones()) {
            const Object twin = opposite_node(character.objects, rest, bone);
            character.choose({&twin, 1}, SelectMode::add);
        }
    }
    Mode::perform(command);
}

// The two sides find each other by name, so renaming one renames both.
void RigMode::before_commit() {
    xgame::Objects& objects = character.objects;
    for (const auto& [bone, old] : names_) {
        std::string name = node_name(objects, bone);
        if (name == old || name.empty() || !is_symmetric || opposite_name(old).empty()) {
            continue;
        }
        const auto twin = std::ranges::find_if(
            names_,
            [wanted = opposite_name(old)](const auto& entry) { return entry.second == wanted; });
        if (twin != names_.end() && node_name(objects, twin->first) == twin->second) {
            if (opposite_name(name).empty()) {
                name += old < twin->second ? ".L" : ".R";  // They differ only in L and R.
            }
            objects.add(bone, xworld::Name{name});
            objects.add(twin->first, xworld::Name{opposite_name(name)});
        }
    }
}

void RigMode::after_change() {
    names_.clear();
    character.objects.each<const Bone>([&](Object bone, const Bone& /*shape*/) {
        names_[bone] = node_name(character.objects, bone);
    });
}

bool RigMode::can_transform(TransformKind kind) {
    return !is_drawing_ && Mode::can_transform(kind);
}

Pivot RigMode::pivot() {
    Pivot result = Mode::pivot();
    if (held_part() == BonePart::tip) {
        const NodePose rest(character.objects);
        for (const Object bone : selected_bones()) {
            result.position += xcore::transform_vector(
                                   rest.matrix(bone), character.objects.get<const Bone>(bone).tip) /
                               static_cast<float>(character.selection().size());
        }
    }
    return result;
}

TransformFunction RigMode::start_transform(TransformKind kind) {
    const std::vector<Object> bones = selected_bones();
    return bones.empty()
               ? Mode::start_transform(kind)
               : start_moving_bones(character.objects, bones,
                                    kind == TransformKind::move ? held_part() : BonePart::whole,
                                    is_symmetric);
}

std::optional<RigMode::End> RigMode::end_at(const Pointer& pointer) const {
    std::optional<End> nearest;
    float least = 0.8F * pointer.view.pick_radius();
    for (const BoneShape& bone : bone_shapes(character.objects, NodePose(character.objects))) {
        const glm::vec3 middle = 0.5F * (bone.head + bone.tip);
        for (const End& end : {End{bone.object, BonePart::tip, bone.tip},
                               End{bone.object, BonePart::head, bone.head}}) {
            // A parent's tip wins over the heads at it, and a short bone can still be clicked
            // whole.
            const float distance = pointer.view.distance(pointer.pixel, end.position, end.position);
            if (distance < least &&
                distance <= pointer.view.distance(pointer.pixel, middle, middle)) {
                least = distance - 0.5F;
                nearest = end;
            }
        }
    }
    return nearest;
}

std::optional<RigMode::End> RigMode::chain_end() const {
    const Object last = character.active();
    const auto* bone = character.objects.find<const Bone>(last);
    if (first_point_) {
        return End{bone != nullptr ? last : Object{}, BonePart::head, *first_point_};
    }
    if (bone == nullptr) {
        return std::nullopt;
    }
    return End{last, BonePart::tip,
               xcore::transform_point(NodePose(character.objects).matrix(last), bone->tip)};
}

// It is midway between where the ray enters the mesh and where it leaves.
glm::vec3 RigMode::point_inside(const Pointer& pointer) const {
    const auto from = chain_end();
    glm::vec3 point =
        pointer.view.point_at(pointer.pixel, from ? from->position : character.view_focus());
    if (const auto entry = character.raycast(pointer.ray)) {
        const glm::vec3 inside =
            entry->position + pointer.view.pixel_size(entry->position) * pointer.ray.direction;
        const auto exit = character.raycast({inside, pointer.ray.direction});
        point = exit ? 0.5F * (entry->position + exit->position) : entry->position;
    }
    if (std::abs(point.x) < pointer.view.pick_radius() * pointer.view.pixel_size(point)) {
        point.x = 0.0F;
    }
    return point;
}

// A click goes on from the selected bone, or chooses the joint to go on from. A drag begins where
// it was pressed.
Stroke RigMode::start_drawing(const Pointer& pointer) {
    const auto joint = end_at(pointer);
    if (joint) {
        select_bones({&joint->bone, 1}, joint->part);
        first_point_ =
            joint->part == BonePart::head ? std::optional(joint->position) : std::nullopt;
    }
    const glm::vec3 start = joint ? joint->position : point_inside(pointer);
    const auto end = std::make_shared<glm::vec3>(start);
    return {"Draw bone",
            [this, end, start, joint, pixel = pointer.pixel](const Pointer& now) {
                if (glm::distance(now.pixel, pixel) <= now.view.font_size()) {
                    return;
                }
                *end = point_inside(now);
                if (!joint) {
                    // Seen from the side, a limb that starts in the body starts above its end.
                    const bool is_from_side = std::abs(now.view.forward().x) > 0.9F;
                    first_point_ = glm::vec3(is_from_side && start.x == 0.0F ? end->x : start.x,
                                             start.y, start.z);
                }
            },
            [this, end] {
                const auto from = chain_end();
                if (!from) {
                    first_point_ = *end;
                } else if (glm::distance(from->position, *end) > 1e-6F) {
                    first_point_.reset();
                    grow("Bone", from->position, *end, from->bone);
                }
            }};
}

Stroke RigMode::start_stroke(const Pointer& pointer) {
    if (is_drawing_) {
        return start_drawing(pointer);
    }
    const auto end = end_at(pointer);
    if (!end || pointer.mode() != SelectMode::replace) {
        return {};
    }
    select_bones({&end->bone, 1}, end->part);
    const bool stays_in_middle =
        is_symmetric && std::abs(end->position.x) < 0.1F * pointer.view.pixel_size(end->position);
    return {"Move joint", [move = start_moving_bones(character.objects, character.selection(),
                                                     end->part, is_symmetric),
                           at = end->position, pixel = pointer.pixel, stays_in_middle,
                           has_begun = false](const Pointer& now) mutable {
                has_begun =
                    has_begun || glm::distance(now.pixel, pixel) > 0.25F * now.view.font_size();
                if (has_begun) {
                    const glm::vec3 way =
                        now.view.point_at(now.pixel, at) - now.view.point_at(pixel, at);
                    move({.move = {stays_in_middle ? 0.0F : way.x, way.y, way.z}});
                }
            }};
}

std::vector<std::string> RigMode::context_menu() {
    return {"rig.draw",    "rig.extrude", "rig.mirror", "",
            "edit.rename", "edit.delete", "",           "rig.bind"};
}

void RigMode::draw_overlay(Sketch& sketch, const Pointer* pointer) {
    const auto end = pointer != nullptr ? end_at(*pointer) : std::nullopt;
    const Pen dot{view_color::hovered, 1.0F, 10.0F, 1.0F};
    if (end) {
        sketch.point(end->position, dot);
    } else if (pointer != nullptr && is_drawing_) {
        const glm::vec3 point = point_inside(*pointer);
        if (const auto from = chain_end()) {
            const glm::vec3 side =
                glm::cross(point - from->position, sketch.view.forward()) + 1e-9F;
            draw_bone(sketch, {{}, from->position, point, glm::normalize(side)},
                      view_color::hovered, 0.6F);
        }
        sketch.point(point, dot);
    } else {
        Mode::draw_overlay(sketch, pointer);
    }
}

}  // namespace xeditor
