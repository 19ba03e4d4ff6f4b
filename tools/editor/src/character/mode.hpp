#pragma once

#include "character/node_pose.hpp"
#include "core/panel.hpp"
#include "viewport/viewport_hooks.hpp"

#include <xcore/fields/any.hpp>

namespace xeditor {

class CharacterDocument;

enum class ModeKind { model, rig, weights, animate };

/// The actions whose meaning depends on the mode: edit.delete, edit.duplicate, edit.copy,
/// edit.paste, select.all, select.none and select.invert. A mode must not add those itself.
enum class Command { remove, duplicate, copy, paste, select_all, select_none, select_invert };

/// One way of editing a character. A document has one of each kind for as long as it lives, and the
/// present one gets the viewports. This base class selects nodes, draws the bones and the selected
/// meshes' boxes, and moves nodes at rest. A mode overrides what it does otherwise.
class Mode : public ViewportHooks {
public:
    /// The document has no objects yet.
    explicit Mode(CharacterDocument& its_character) : character(its_character) {}

    // These are called for the present mode.

    virtual void enter() {}
    virtual void leave() {}
    /// Draws its buttons, which follow those of the modes and of the four tools on the same row.
    virtual void draw_toolbar(PanelContext& /*context*/) {}
    /// Returns the status bar's sentence. If it is empty, the viewport's shows.
    [[nodiscard]] virtual std::string hint() { return {}; }
    /// By default they work on the selected objects, and copy and paste are disabled.
    [[nodiscard]] virtual bool can(Command command);
    virtual void perform(Command command);

    /// Changes `local` and `morph_weights` of the rest pose to those that should show. Call
    /// `CharacterDocument::redraw` when the answer changes though no component has.
    virtual void pose(NodePose& /*pose*/) {}
    /// If this is false, each mesh shows as it is stored, at `mesh_matrix` and with no morphs.
    [[nodiscard]] virtual bool deforms_meshes() const { return true; }
    /// If this is false, bones are neither drawn nor picked.
    [[nodiscard]] virtual bool shows_bones() const { return true; }
    /// Returns a linear colour for each joint, to show the weights instead of the materials.
    [[nodiscard]] virtual std::vector<glm::vec4> joint_colors(const Skin& /*skin*/) { return {}; }

    // These are called for all modes, present or not.

    virtual void update(PanelContext& /*context*/) {}
    virtual void before_commit() {}
    virtual void after_change() {}
    /// The default layout has a place for a panel called "Timeline".
    [[nodiscard]] virtual std::vector<PanelKind> panel_kinds() { return {}; }
    /// Is `Document::inner_selection`. Only the Model mode is asked.
    [[nodiscard]] virtual xcore::AnyRef inner_selection() { return {}; }

    /// This and `pivot` follow the pose that shows.
    [[nodiscard]] xcore::Aabb selection_bounds() override;
    [[nodiscard]] bool can_transform(TransformKind kind) override;
    [[nodiscard]] Pivot pivot() override;
    [[nodiscard]] TransformFunction start_transform(TransformKind kind) override;
    /// Selects the bone under the mouse, or else the mesh.
    void click(const Pointer& pointer) override;
    /// Selects the bones in the box, or the meshes if no bones show.
    void select_box(const SelectionBox& box) override;
    void draw_in_scene(Sketch& sketch) override;
    /// Lights up and names the bone under the mouse.
    void draw_overlay(Sketch& sketch, const Pointer* pointer) override;

    CharacterDocument& character;
};

}  // namespace xeditor
