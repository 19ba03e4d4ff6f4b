#pragma once

#include "character/character_document.hpp"
#include "rigging/weight_stroke.hpp"

namespace xeditor {

/// Paints the weights of the selected bone, and shows all weights in a colour for each bone.
class WeightsMode final : public Mode {
public:
    using Mode::Mode;
    [[nodiscard]] static WeightsMode& of(CharacterDocument& character) {
        return static_cast<WeightsMode&>(character.mode(ModeKind::weights));
    }

    /// Returns whether there is a bound mesh, and a selected bone unless the brush needs none.
    [[nodiscard]] bool can_paint(WeightBrush with) const;
    [[nodiscard]] WeightStroke start_painting(WeightBrush with);

    void draw_toolbar(PanelContext& context) override;
    [[nodiscard]] std::string hint() override;
    [[nodiscard]] bool can(Command command) override;
    [[nodiscard]] std::vector<glm::vec4> joint_colors(const Skin& skin) override;
    [[nodiscard]] bool can_transform(TransformKind /*kind*/) override { return false; }
    [[nodiscard]] Stroke start_stroke(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    void draw_in_scene(Sketch& sketch) override;
    void draw_overlay(Sketch& sketch, const Pointer* pointer) override;

    WeightBrush brush = WeightBrush::add;
    float size = 2.5F;  ///< The radius on the screen, in heights of the font.
    float strength = 0.5F;

private:
    /// Returns the point of the surface under the mouse, or else the nearest vertex in the ring.
    [[nodiscard]] std::optional<glm::vec3> brush_point(const Pointer& pointer);
    [[nodiscard]] const std::vector<glm::vec3>& vertices();

    std::vector<glm::vec3> vertices_;  // Of the bound meshes, in the model.
    std::optional<std::uint64_t> vertices_revision_;
};

}  // namespace xeditor
