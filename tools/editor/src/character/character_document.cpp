#include "character/character_document.hpp"

#include <xgfx/panels.hpp>

#include "animation/animate_mode.hpp"
#include "animation/pose_inspector.hpp"
#include "character/bone_shapes.hpp"
#include "character/character_scene.hpp"
#include "character/rest_change.hpp"
#include "character_file/character_file.hpp"
#include "mesh/primitives.hpp"
#include "modelling/model_mode.hpp"
#include "rigging/rig_mode.hpp"
#include "rigging/weights_mode.hpp"
#include "widgets/controls.hpp"
#include "widgets/object_panels.hpp"

#include <algorithm>

namespace xeditor {

namespace {

std::unique_ptr<Mode> make_mode(ModeKind kind, CharacterDocument& character) {
    switch (kind) {
    case ModeKind::model:
        return std::make_unique<ModelMode>(character);

    case ModeKind::rig:
        return std::make_unique<RigMode>(character);

    case ModeKind::weights:
        return std::make_unique<WeightsMode>(character);

    case ModeKind::animate:
        return std::make_unique<AnimateMode>(character);
    }
    return nullptr;
}

}  // namespace

bool CharacterDocument::is_optional(const xcore::Type& type) const {
    return type.name == "bone" || type.name == "hidden" || type.name == "morphs";
}

CharacterDocument::CharacterDocument(Session& its_session) : SpatialDocument(its_session, {}) {
    objects.add_types<Bone, Morphs, Hidden, Skin, PolygonMesh, Clip>();
    add_character_file_types(objects);
    snapping.move = 0.1F;
    for (std::size_t index = 0; index < modes_.size(); ++index) {
        modes_[index] = make_mode(static_cast<ModeKind>(index), *this);
    }
}

CharacterDocument::~CharacterDocument() = default;

void CharacterDocument::set_mode(ModeKind mode_kind) {
    if (mode_kind != mode_kind_) {
        mode().leave();
        brush = nullptr;
        mode_kind_ = mode_kind;
        mode().enter();
        redraw();
    }
}

NodePose CharacterDocument::pose() {
    NodePose result(objects);
    mode().pose(result);
    result.update();
    return result;
}

std::vector<Object> CharacterDocument::selected_nodes() const {
    std::vector<Object> nodes(selection().begin(), selection().end());
    std::erase_if(nodes, [&](Object object) {
        return objects.find<const xcore::Transform>(object) == nullptr;
    });
    return nodes;
}

void CharacterDocument::choose(std::span<const Object> chosen, SelectMode how) {
    std::vector<Object> result;
    if (how != SelectMode::replace) {
        result.assign(selection().begin(), selection().end());
    }
    for (const Object object : chosen) {
        if (std::erase(result, object) == 0 || how != SelectMode::toggle) {
            result.push_back(object);
        }
    }
    select(result);
}

std::optional<MeshHit> CharacterDocument::raycast(const xcore::Ray& ray) {
    return shown().raycast(ray);
}

xcore::Aabb CharacterDocument::mesh_bounds(Object mesh) {
    return shown().bounds(mesh);
}

void CharacterDocument::start() {
    const Object body = add_node(objects, "Body", {.position = {0.0F, 0.5F, 0.0F}});
    objects.add(body, cube_polygons());
    select(body);
}

void CharacterDocument::load(xcore::ByteView bytes) {
    load_character(*this, bytes);
}

std::vector<OutputFile> CharacterDocument::encode(const std::filesystem::path& path) {
    return encode_character(*this, path);
}

std::vector<std::string> CharacterDocument::losses() {
    return character_losses(*this);
}

void CharacterDocument::before_commit() {
    follow_rest_change(objects, committed_);
    committed_ = NodePose(objects);
    for (const auto& each : modes_) {
        each->before_commit();
    }
}

void CharacterDocument::after_change() {
    committed_ = NodePose(objects);
    for (const auto& each : modes_) {
        each->after_change();
    }
}

xcore::AnyRef CharacterDocument::inner_selection() {
    return mode(ModeKind::model).inner_selection();
}

void CharacterDocument::update(PanelContext& context) {
    for (const auto& each : modes_) {
        each->update(context);
    }
}

void CharacterDocument::draw_toolbar(PanelContext& context) {
    tool_button(session, "mode.model", Icon::cube, "Model");
    tool_button(session, "mode.rig", Icon::bone, "Rig");
    tool_button(session, "mode.weights", Icon::weights, "Weights");
    tool_button(session, "mode.animate", Icon::key, "Animate");
    toolbar_separator();
    if (mode_kind_ != ModeKind::weights) {
        draw_transform_toolbar();
        toolbar_separator();
    }
    mode().draw_toolbar(context);
}

std::string CharacterDocument::hint() {
    const std::string text = mode().hint();
    return text.empty() ? viewport_hint() : text;
}

std::vector<PanelKind> CharacterDocument::panel_kinds() {
    std::vector<PanelKind> kinds{viewport_kind(), outliner_panel(*this),
                                 with_pose_inspector(*this, inspector_panel(*this))};
    for (const auto& each : modes_) {
        for (PanelKind& more : each->panel_kinds()) {
            kinds.push_back(std::move(more));
        }
    }
    return kinds;
}

std::vector<PanelPlace> CharacterDocument::default_layout() {
    return {{"Viewport"},
            {"Outliner", 0, xgfx::Side::right, 0.24F},
            {"Inspector", 1, xgfx::Side::bottom, 0.52F},
            {"Timeline", 0, xgfx::Side::bottom, 0.41F}};
}

xgfx::Scene& CharacterDocument::scene() {
    return shown().scene;
}

xcore::Aabb CharacterDocument::bounds() {
    xcore::Aabb box = scene().bounds();
    if (box.empty() || mode().shows_bones()) {
        for (const BoneShape& bone : bone_shapes(objects, pose())) {
            box.add(bone.head);
            box.add(bone.tip);
        }
    }
    return box;
}

CharacterScene& CharacterDocument::shown() {
    if (!scene_) {
        scene_ = std::make_unique<CharacterScene>(objects);
    }
    // During an edit, components may change again within one revision.
    if (shown_revision_ != picture_revision() || is_editing()) {
        shown_revision_ = picture_revision();
        const NodePose posed = pose();
        const bool places_bones = is_editing() && mode_kind_ != ModeKind::animate &&
                                  bones_have_moved(objects, committed_, NodePose(objects));
        scene_->show(mode(), posed, places_bones ? committed_ : posed);
    }
    return *scene_;
}

}  // namespace xeditor
