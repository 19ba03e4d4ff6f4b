#include "rigging/weights_mode.hpp"

#include <mingl/color.hpp>

#include "character/bone_shapes.hpp"
#include "rigging/rig_mode.hpp"
#include "widgets/controls.hpp"
#include "widgets/object_panels.hpp"

#include <algorithm>

namespace xeditor {

namespace {

/// Returns a bone's colour in sRGB. Bones that follow each other have far different ones.
std::uint32_t color_of_bone(std::span<const BoneShape> bones, Object bone) {
    constexpr std::array<std::uint32_t, 13> palette{
        0xF2594B, 0x45A1F7, 0xF7CE3E, 0x9B6BF2, 0x58CC5C, 0xF273C0, 0x35D6D0,
        0xF79433, 0x5C6CF0, 0xBCE045, 0xD04FE0, 0x2FB58A, 0xF5B49A};
    const auto place = std::ranges::find(bones, bone, &BoneShape::object) - bones.begin();
    return palette[static_cast<std::size_t>(place) % palette.size()];
}

void toolbar_slider(const char* id, float& value, float least, float most, const char* format) {
    ImGui::SetNextItemWidth(em(7.0F));
    ImGui::SliderFloat(id, &value, least, most, format, ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
}

}  // namespace

bool WeightsMode::can_paint(WeightBrush with) const {
    return character.objects.count<Skin>() > 0 &&
           (with == WeightBrush::smooth ||
            character.objects.find<const Bone>(character.active()) != nullptr);
}

WeightStroke WeightsMode::start_painting(WeightBrush with) {
    return {character.objects, character.active(), with, RigMode::of(character).is_symmetric};
}

void WeightsMode::draw_toolbar(PanelContext& /*context*/) {
    tool_button(character.session, "weights.add", Icon::brush, "Add");
    tool_button(character.session, "weights.subtract", Icon::erase, "Subtract");
    tool_button(character.session, "weights.smooth", Icon::smooth, "Smooth");
    toolbar_separator();
    toolbar_slider("##size", size, 0.5F, 12.0F, "Size %.1f");
    toolbar_slider("##strength", strength, 0.05F, 1.0F, "Strength %.2f");
    tool_button(character.session, "rig.symmetry", Icon::mirror, "Symmetry");
    toolbar_separator();
    tool_button(character.session, "rig.bind", Icon::link, "Bind");
}

// Bones are deleted and duplicated in the Rig mode, which keeps the two sides alike.
bool WeightsMode::can(Command command) {
    return command != Command::remove && command != Command::duplicate && Mode::can(command);
}

std::string WeightsMode::hint() {
    if (character.objects.count<Skin>() == 0) {
        return "Nothing is bound yet. Place bones in the Rig mode, and choose Bind.";
    }
    return can_paint(WeightBrush::add)
               ? xcore::concat("Drag to paint '", label_of(character, character.active()),
                               "'. Shift smooths, and Ctrl+click picks another bone.")
               : "Click a bone, or its colour on the mesh, to paint its weights.";
}

std::vector<glm::vec4> WeightsMode::joint_colors(const Skin& skin) {
    const std::vector<BoneShape> bones =
        bone_shapes(character.objects, NodePose(character.objects));
    std::vector<glm::vec4> result;
    for (const SkinJoint& joint : skin.joints) {
        const glm::vec4 color = mingl::srgb(color_of_bone(bones, joint.node));
        const bool is_dim = can_paint(WeightBrush::add) && joint.node != character.active();
        result.push_back(is_dim ? 0.14F * color + 0.13F : color);
    }
    return result;
}

const std::vector<glm::vec3>& WeightsMode::vertices() {
    // Painting moves no vertex, so a stroke keeps them.
    if (!vertices_revision_ ||
        (vertices_revision_ != character.revision() && !character.is_editing())) {
        vertices_revision_ = character.revision();
        vertices_.clear();
        const NodePose rest(character.objects);
        for (const Object mesh : bound_meshes(character.objects, rest)) {
            const std::vector<glm::vec3> more =
                rest_surface(character.objects, rest, mesh).positions;
            vertices_.insert(vertices_.end(), more.begin(), more.end());
        }
    }
    return vertices_;
}

std::optional<glm::vec3> WeightsMode::brush_point(const Pointer& pointer) {
    if (const auto hit = character.raycast(pointer.ray)) {
        return hit->position;
    }
    std::optional<glm::vec3> nearest;
    float least = size * pointer.view.font_size();
    for (const glm::vec3& vertex : vertices()) {
        if (const float distance = pointer.view.distance(pointer.pixel, vertex, vertex);
            distance < least) {
            least = distance;
            nearest = pointer.view.point_at(pointer.pixel, vertex);
        }
    }
    return nearest;
}

Stroke WeightsMode::start_stroke(const Pointer& pointer) {
    const WeightBrush with = pointer.shift ? WeightBrush::smooth : brush;
    if (pointer.control || !can_paint(with) || !brush_point(pointer)) {
        return {};
    }
    return {"Paint weights", [this, stroke = std::make_shared<WeightStroke>(start_painting(with)),
                              last = std::optional<glm::vec3>(),
                              last_pixel = pointer.pixel](const Pointer& now) mutable {
                const auto point = brush_point(now);
                if (point) {
                    // Where the surface jumps away from the eye, the air between is not painted.
                    const float pixel_size = now.view.pixel_size(*point);
                    const bool is_joined =
                        last && glm::distance(*last, *point) <
                                    3.0F * pixel_size * glm::distance(last_pixel, now.pixel);
                    stroke->paint(is_joined ? *last : *point, *point,
                                  size * now.view.font_size() * pixel_size, strength);
                }
                last = point;
                last_pixel = now.pixel;
            }};
}

// Off the bones, a click picks the bone that moves the nearest vertex most.
void WeightsMode::click(const Pointer& pointer) {
    const xgame::Objects& objects = character.objects;
    const NodePose rest(objects);
    const std::vector<BoneShape> bones = bone_shapes(objects, rest);
    const BoneShape* picked = pick_bone(bones, pointer.view, pointer.pixel);
    const auto hit = character.raycast(pointer.ray);
    Object chosen = picked != nullptr ? picked->object : Object{};
    if (!chosen && hit && objects.find<Skin>(hit->mesh) != nullptr) {
        const RestSurface surface = rest_surface(objects, rest, hit->mesh);
        const auto nearest = static_cast<std::size_t>(
            std::ranges::min_element(
                surface.positions, {},
                [&](const glm::vec3& point) { return glm::distance(point, hit->position); }) -
            surface.positions.begin());
        const BoneWeights& weights =
            objects.get<PolygonMesh>(hit->mesh).vertices[surface.vertices[nearest]].weights;
        const std::array amounts{weights.amounts.x, weights.amounts.y, weights.amounts.z,
                                 weights.amounts.w};
        chosen = objects.get<Skin>(hit->mesh)
                     .joints
                     .at(weights.bones[static_cast<std::size_t>(std::ranges::max_element(amounts) -
                                                                amounts.begin())])
                     .node;
        chosen =
            nearest == surface.vertices[nearest] ? chosen : opposite_node(objects, rest, chosen);
    }
    character.select(chosen);
}

void WeightsMode::draw_in_scene(Sketch& sketch) {
    for (const glm::vec3& vertex : vertices()) {
        sketch.point(vertex, {view_color::wire, 0.6F, vertices_.size() < 1000 ? 4.0F : 2.0F});
    }
    const std::vector<BoneShape> bones =
        bone_shapes(character.objects, NodePose(character.objects));
    for (const BoneShape& bone : bones) {
        const bool is_active = bone.object == character.active();
        if (is_active || character.objects.get<const Bone>(bone.object).deforms) {
            draw_bone(sketch, bone, is_active ? 0xFFFFFF : color_of_bone(bones, bone.object),
                      is_active ? 0.9F : 0.55F);
        }
    }
}

void WeightsMode::draw_overlay(Sketch& sketch, const Pointer* pointer) {
    if (pointer == nullptr || pointer->control ||
        !can_paint(pointer->shift ? WeightBrush::smooth : brush)) {
        Mode::draw_overlay(sketch, pointer);
    } else if (const auto point = brush_point(*pointer)) {
        const float radius = size * sketch.view.font_size() * sketch.view.pixel_size(*point);
        sketch.circle(*point, sketch.view.forward(), radius, {.hidden = 1.0F});
        sketch.circle(*point, sketch.view.forward(), 0.5F * radius,
                      {.alpha = 0.4F, .width = 1.0F, .hidden = 1.0F});
    }
}

}  // namespace xeditor
