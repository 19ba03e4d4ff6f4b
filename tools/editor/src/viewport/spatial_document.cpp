#include "viewport/spatial_document.hpp"

#include <xgfx/scene.hpp>

#include "viewport/handles.hpp"
#include "viewport/view_state.hpp"
#include "widgets/controls.hpp"

namespace xeditor {

SpatialDocument::SpatialDocument(Session& its_session, const xworld::WorldOptions& options)
    : Document(its_session, options), view_state(std::make_shared<ViewState>()) {}

SpatialDocument::~SpatialDocument() = default;

xcore::Aabb SpatialDocument::bounds() {
    return scene().bounds();
}

ViewCamera SpatialDocument::view_camera() const {
    return view_state->camera();
}

glm::vec3 SpatialDocument::view_focus() const {
    return view_state->orbit.focus;
}

void SpatialDocument::draw_transform_toolbar() {
    tool_button(session, "tool.select", Icon::select);
    tool_button(session, "tool.move", Icon::move);
    tool_button(session, "tool.rotate", Icon::rotate);
    tool_button(session, "tool.scale", Icon::scale);
    toolbar_separator();
    tool_button(session, "tool.local_axes", has_local_axes ? Icon::local : Icon::globe);
    tool_button(session, "snap.toggle", Icon::snap);
    tool_button(session, "snap.steps", Icon::settings);
}

std::string SpatialDocument::viewport_hint() {
    const std::optional<TransformKind> transform = transform_of(tool);
    if (!transform || !active_hooks().can_transform(*transform)) {
        return "Click or drag to select. Middle or Alt drag orbits, and pans with Shift. Right "
               "drag "
               "looks, and WASD then flies.";
    }
    const std::array what{"Drag an arrow or a square to move.", "Drag a ring to rotate.",
                          "Drag an arm to scale along it, or the centre to scale evenly."};
    return xcore::concat(what[static_cast<std::size_t>(*transform)],
                         snapping.is_on ? " Ctrl stops snapping" : " Ctrl snaps",
                         ", and Escape cancels.");
}

}  // namespace xeditor
