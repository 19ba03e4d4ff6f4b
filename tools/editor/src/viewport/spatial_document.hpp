#pragma once

#include "core/document.hpp"
#include "viewport/viewport_hooks.hpp"

namespace xgfx {
class Scene;
}

namespace xeditor {

struct ViewState;

enum class Tool { select, move, rotate, scale };

/// The steps in which handles move. Ctrl inverts `is_on` during a drag.
struct Snapping {
    bool is_on = false;
    float move = 0.5F;  ///< Metres.
    float angle = glm::radians(15.0F);
    float scale = 0.1F;
};

/// A document that is edited in viewports. It gets the actions view.*, tool.*, snap.* and
/// transform.*. Override the hooks here, or return those of the present mode from `hooks`.
class SpatialDocument : public Document, public ViewportHooks {
public:
    SpatialDocument(Session& its_session, const xworld::WorldOptions& options);
    ~SpatialDocument() override;

    // What a kind of document supplies.

    /// Returns the scene, brought up to date with the components, since a drag may have changed
    /// those earlier in the frame. It is asked in each frame, so it must be quick if nothing has
    /// changed. It may be another scene than the last time, as during play.
    [[nodiscard]] virtual xgfx::Scene& scene() = 0;
    [[nodiscard]] virtual ViewportHooks& hooks() { return *this; }
    /// Returns the box that "view.frame_all" shows, and the first view. By default the scene's.
    [[nodiscard]] virtual xcore::Aabb bounds();
    /// While this returns a camera, viewports show the scene through it, and take no input.
    [[nodiscard]] virtual std::optional<xgfx::Camera> game_camera() { return {}; }

    // What it gets.

    /// A viewport renders again only after its camera, `revision` or `selection_revision` has
    /// changed, or this has been called. Call it when the picture or the pivot changes in another
    /// way: an asset has arrived, a clip plays, or a panel has changed the inner selection.
    void redraw() { ++redraws_; }
    /// Returns a number that grows with each of those changes but the camera's.
    [[nodiscard]] std::uint64_t picture_revision() const {
        return revision() + selection_revision() + redraws_;
    }

    /// Returns the kind of panel called "Viewport", for `panel_kinds`.
    [[nodiscard]] PanelKind viewport_kind();
    /// Draws the buttons of the four tools, the axes and snapping, on the toolbar's row.
    void draw_transform_toolbar();
    /// Returns a sentence on what the mouse does in a viewport now, for `hint`.
    [[nodiscard]] std::string viewport_hint();

    /// Returns the camera of the viewport that the mouse was in last. Without a window it is a
    /// default one. Tests use it to find the pixel of a point.
    [[nodiscard]] ViewCamera view_camera() const;
    /// Returns the point that this camera turns about, which is a good place for a new object.
    [[nodiscard]] glm::vec3 view_focus() const;
    /// Returns the hooks that viewports use, which are the brush's if there is one.
    [[nodiscard]] ViewportHooks& active_hooks() { return brush ? *brush : hooks(); }

    Tool tool = Tool::move;
    bool has_local_axes = false;  ///< For moving and rotating. Scaling always uses local axes.
    Snapping snapping{};
    bool shows_grid = true;
    /// A tool that has the viewports instead of `hooks`, until one of the four is chosen.
    std::shared_ptr<ViewportHooks> brush{};
    /// The camera of the viewport that the mouse was in last. It is never null.
    std::shared_ptr<ViewState> view_state;

private:
    std::uint64_t redraws_ = 0;
};

/// Adds the actions view.*, tool.*, snap.* and transform.*:
///
///     transform.move {by = [x, y, z], local = false}
///     transform.rotate {axis = [0, 1, 0], angle = radians or {degrees = 90}, local = false}
///     transform.scale {by = [x, y, z] or one number}
///
/// For tests, a viewport marks its picture as "viewport", and a pixel of each handle as "handle.x",
/// "handle.y", "handle.z", "handle.xy", "handle.yz", "handle.zx" and "handle.center".
void add_viewport_actions(Session& session);

}  // namespace xeditor
