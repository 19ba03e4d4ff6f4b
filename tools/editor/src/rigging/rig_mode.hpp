#pragma once

#include "character/character_document.hpp"
#include "rigging/bone_edits.hpp"

#include <map>

namespace xeditor {

/// Places bones. The meshes stay where they are.
class RigMode final : public Mode {
public:
    using Mode::Mode;
    [[nodiscard]] static RigMode& of(CharacterDocument& character) {
        return static_cast<RigMode&>(character.mode(ModeKind::rig));
    }

    [[nodiscard]] std::vector<Object> selected_bones() const;
    /// Selects bones, and says which part of them the handles move until the selection changes.
    void select_bones(std::span<const Object> bones, BonePart part);
    /// Adds a bone, with its image if `is_symmetric`, and selects its tip.
    Object grow(std::string_view name, const glm::vec3& head, const glm::vec3& tip, Object parent);
    void set_drawing(bool is_on);
    [[nodiscard]] bool is_drawing() const { return is_drawing_; }

    void leave() override { set_drawing(false); }
    void draw_toolbar(PanelContext& context) override;
    [[nodiscard]] std::string hint() override;
    void perform(Command command) override;
    void before_commit() override;
    void after_change() override;
    [[nodiscard]] bool can_transform(TransformKind kind) override;
    [[nodiscard]] Pivot pivot() override;
    [[nodiscard]] TransformFunction start_transform(TransformKind kind) override;
    [[nodiscard]] Stroke start_stroke(const Pointer& pointer) override;
    [[nodiscard]] std::vector<std::string> context_menu() override;
    void draw_overlay(Sketch& sketch, const Pointer* pointer) override;

    /// Whether what is done to a bone, or painted for it, is done to the other side too.
    bool is_symmetric = true;

private:
    struct End {
        Object bone{};
        BonePart part = BonePart::tip;
        glm::vec3 position{0.0F};
    };

    [[nodiscard]] BonePart held_part() const;
    [[nodiscard]] std::optional<End> end_at(const Pointer& pointer) const;
    /// Returns where the next drawn bone begins, if that is known.
    [[nodiscard]] std::optional<End> chain_end() const;
    [[nodiscard]] glm::vec3 point_inside(const Pointer& pointer) const;
    [[nodiscard]] Stroke start_drawing(const Pointer& pointer);

    bool is_drawing_ = false;
    std::optional<glm::vec3> first_point_;
    BonePart part_ = BonePart::whole;
    std::uint64_t part_revision_ = 0;      // Of the selection that `part_` is for.
    std::map<Object, std::string> names_;  // Of the bones, as of the last step.
};

/// Adds the actions rig.* and weights.*.
void add_rigging(Session& session);

}  // namespace xeditor
