#include "animation/pose_inspector.hpp"

#include "animation/animate_mode.hpp"
#include "animation/posing.hpp"
#include "character/character_document.hpp"
#include "mesh/polygon_mesh.hpp"
#include "widgets/controls.hpp"
#include "widgets/fields.hpp"
#include "widgets/object_panels.hpp"

namespace xeditor {
namespace {

bool edit_morph_weights(const xgame::Objects& objects, PosedNode& node) {
    node.morph_weights.resize(morph_count(objects, node.object));
    if (node.morph_weights.empty() || !section("Morph weights", Icon::smooth)) {
        return false;
    }
    bool is_changed = false;
    for (std::size_t morph = 0; morph < node.morph_weights.size(); ++morph) {
        const std::string& name = objects.get<PolygonMesh>(node.object).morph_names[morph];
        ImGui::PushID(static_cast<int>(morph));
        property_label(name.empty() ? xcore::concat("Morph ", morph) : name);
        is_changed |= ImGui::SliderFloat("##weight", &node.morph_weights[morph], 0, 1, "%.2f",
                                         ImGuiSliderFlags_AlwaysClamp);
        mark(xcore::concat("pose.morphs.", morph));
        ImGui::PopID();
    }
    return is_changed;
}

class PoseInspector final : public Panel {
public:
    PoseInspector(CharacterDocument& character, std::unique_ptr<Panel> plain)
        : character_(character), plain_(std::move(plain)) {}

    void draw(PanelContext& context) override {
        NodePose wanted =
            character_.mode_kind() == ModeKind::animate ? character_.pose() : NodePose();
        PosedNode* node = wanted.find(character_.active());
        if (node == nullptr) {
            plain_->draw(context);
            return;
        }
        AnimateMode& mode = AnimateMode::of(character_);
        icon_item(icon_of(character_, node->object), colors::accent);
        ImGui::SameLine();
        show_text(label_of(character_, node->object));
        ImGui::PushID(static_cast<int>(character_.objects.id_of(node->object)));
        ImGui::BeginDisabled(mode.is_previewing());
        bool is_changed = false;
        if (character_.objects.find<const Skin>(node->object) != nullptr) {
            show_wrapped("This mesh follows its bones. Click one of those to pose it.",
                         colors::dim_text);
        } else if (section("Pose at the playhead", Icon::key)) {
            is_changed = edit_fields(node->local, {.mark_prefix = "pose."}).has_value();
        }
        is_changed |= edit_morph_weights(character_.objects, *node);
        ImGui::EndDisabled();
        ImGui::PopID();
        if (is_changed && xcore::is_valid(node->local)) {
            character_.edit("Pose");
            mode.set_pose(wanted);
        }
    }

private:
    CharacterDocument& character_;
    std::unique_ptr<Panel> plain_;
};

}  // namespace

PanelKind with_pose_inspector(CharacterDocument& character, PanelKind inspector) {
    inspector.make = [&character, make_plain = inspector.make] {
        return std::make_unique<PoseInspector>(character, make_plain());
    };
    return inspector;
}

}  // namespace xeditor
