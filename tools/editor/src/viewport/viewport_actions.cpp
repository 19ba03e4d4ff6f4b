#include <xcore/fields/fields.hpp>

#include "core/session.hpp"
#include "viewport/spatial_document.hpp"
#include "viewport/view_math.hpp"
#include "viewport/view_state.hpp"

namespace xeditor {
namespace viewport_actions {
namespace {

using xcore::FieldHint;
using Spatial = SpatialDocument;

constexpr double farthest_place = 100'000.0;
constexpr double full_turn = 2.0 * half_circle;

struct Move {
    glm::vec3 by{0.0F};
    bool local = false;
};

void describe(xcore::FieldTable<Move>& table) {
    table.field("by", &Move::by, {.min = -10'000, .max = 10'000}).field("local", &Move::local);
}

struct Rotate {
    glm::vec3 axis{0.0F, 1.0F, 0.0F};
    float angle = half_circle / 2.0F;
    bool local = false;
};

void describe(xcore::FieldTable<Rotate>& table) {
    table.field("axis", &Rotate::axis, {.min = -1, .max = 1})
        .field("angle", &Rotate::angle, {-full_turn, full_turn, FieldHint::angle})
        .field("local", &Rotate::local);
}

struct Scale {
    glm::vec3 by{1.0F};
};

void describe(xcore::FieldTable<Scale>& table) {
    table.field("by", &Scale::by, {-100, 100, FieldHint::scale});
}

struct Steps : Snapping {};

void describe(xcore::FieldTable<Steps>& table) {
    table.field("move", &Snapping::move, {.min = 0.0001, .max = 100})
        .field("angle", &Snapping::angle, {0.001, half_circle, FieldHint::angle})
        .field("scale", &Snapping::scale, {.min = 0.001, .max = 10});
}

struct View : Orbit {};

void describe(xcore::FieldTable<View>& table) {
    table.field("focus", &Orbit::focus, {.min = -farthest_place, .max = farthest_place})
        .field("yaw", &Orbit::yaw, {-full_turn, full_turn, FieldHint::angle})
        .field("pitch", &Orbit::pitch, {-full_turn / 4, full_turn / 4, FieldHint::angle})
        .field("distance", &Orbit::distance, {.min = 0.01, .max = 50'000})
        .field("orthographic", &Orbit::is_orthographic);
}

Spatial& spatial(Document* document) {
    return static_cast<Spatial&>(*document);
}

template <TransformKind Kind>
bool can(Spatial& document) {
    return document.is_editable() && document.active_hooks().can_transform(Kind);
}

void apply(Spatial& document, const TransformDelta& delta) {
    if (const TransformFunction transform = document.active_hooks().start_transform(delta.kind)) {
        transform(delta);
    }
}

void move(Spatial& document, const Move& given) {
    const Pivot pivot = document.active_hooks().pivot();
    apply(document,
          {TransformKind::move, pivot, given.local ? pivot.rotation * given.by : given.by});
}

void rotate(Spatial& document, const Rotate& given) {
    if (glm::length(given.axis) < 1e-6F) {
        xcore::reject("the axis to rotate about has no length");
    }
    const Pivot pivot = document.active_hooks().pivot();
    const glm::vec3 axis = glm::normalize(given.local ? pivot.rotation * given.axis : given.axis);
    apply(document, {.kind = TransformKind::rotate,
                     .pivot = pivot,
                     .rotation = glm::angleAxis(given.angle, axis)});
}

void scale(Spatial& document, const Scale& given) {
    apply(document, {.kind = TransformKind::scale,
                     .pivot = document.active_hooks().pivot(),
                     .scale = given.by});
}

void snap_to_grid(Spatial& document) {
    const Pivot pivot = document.active_hooks().pivot();
    TransformDelta delta{TransformKind::move, pivot};
    for (int axis = 0; axis < 3; ++axis) {
        const float place = pivot.position[axis];
        delta.move[axis] = round_to_step(place, document.snapping.move) - place;
    }
    apply(document, delta);
}

void set_steps(Spatial& document, const Steps& given) {
    document.snapping = {document.snapping.is_on, given.move, given.angle, given.scale};
}

void set_view(Spatial& document, const View& given) {
    document.view_state->glide_to(given);
    document.view_state->returns_to_perspective = false;
}

void frame_selection(Spatial& document) {
    const xcore::Aabb bounds = document.active_hooks().selection_bounds();
    document.view_state->frame(bounds.empty() ? document.bounds() : bounds);
}

using Command = std::function<void(Spatial& document)>;

Action& add(Session& session, ActionInfo info, Command run) {
    return add_action<Spatial>(session, std::move(info), nullptr, std::move(run));
}

void add_tools(Session& session) {
    const auto add_tool = [&session](Tool tool, ActionInfo info) {
        add(session, std::move(info), [tool](Spatial& document) {
            document.tool = tool;
            document.brush = nullptr;
        }).checked = [tool](Document* front) {
            return spatial(front).tool == tool && !spatial(front).brush;
        };
    };
    add_tool(Tool::select, {"tool.select", "Select tool", "Tools", "Q",
                            "Selects by clicking and dragging, with no handles in the way."});
    add_tool(Tool::move, {"tool.move", "Move tool", "Tools", "W",
                          "Shows the handles that move the selection."});
    add_tool(Tool::rotate, {"tool.rotate", "Rotate tool", "Tools", "E",
                            "Shows the handles that rotate the selection."});
    add_tool(Tool::scale, {"tool.scale", "Scale tool", "Tools", "R",
                           "Shows the handles that scale the selection."});
    add(session,
        {.name = "tool.local_axes",
         .label = "Local axes",
         .menu = "Tools",
         .shortcut = "X",
         .summary = "Moves and rotates along the selection's own axes, rather than the world's.",
         .starts_group = true},
        [](Spatial& document) { document.has_local_axes = !document.has_local_axes; })
        .checked = [](Document* front) { return spatial(front).has_local_axes; };
    add(session,
        {"snap.toggle", "Snapping", "Tools", "Y",
         "Makes the handles move in steps. Ctrl inverts this during a drag."},
        [](Spatial& document) { document.snapping.is_on = !document.snapping.is_on; })
        .checked = [](Document* front) { return spatial(front).snapping.is_on; };
    add_action<Spatial, Steps>(
        session,
        {"snap.steps", "Snapping steps", "Tools", "",
         "Sets the steps in which the handles move, rotate and scale.", Asks::parameters},
        nullptr, set_steps)
        .suggest = [](Document* front, xcore::AnyRef steps) {
        *static_cast<Steps*>(steps.data) = {spatial(front).snapping};
    };
}

void add_transforms(Session& session) {
    const std::string menu = "Edit/Transform";
    add_action<Spatial, Move>(session,
                              {"transform.move", "Move", menu, "",
                               "Moves the selection by so many metres.", Asks::parameters},
                              can<TransformKind::move>, move);
    add_action<Spatial, Rotate>(session,
                                {"transform.rotate", "Rotate", menu, "",
                                 "Rotates the selection about its handles.", Asks::parameters},
                                can<TransformKind::rotate>, rotate);
    add_action<Spatial, Scale>(session,
                               {"transform.scale", "Scale", menu, "",
                                "Scales the selection along its own axes.", Asks::parameters},
                               can<TransformKind::scale>, scale);
    add_action<Spatial>(session,
                        {"snap.to_grid", "Snap to grid", menu, "",
                         "Moves the selection so that its handles are on a whole snapping step."},
                        can<TransformKind::move>, snap_to_grid);
}

void add_views(Session& session) {
    add(session,
        {"view.frame", "Frame selection", "View", "F",
         "Centres the view on the selection, and fits it in."},
        frame_selection);
    add(session, {"view.frame_all", "Frame all", "View", "Shift+F", "Fits everything in the view."},
        [](Spatial& document) { document.view_state->frame(document.bounds()); });
    for (const AxisView& view : axis_views) {
        add(session,
            {view.action, xcore::concat(view.label, " view"), "View/Look from", view.shortcut,
             xcore::concat("Looks from ", view.side > 0 ? "+" : "-",
                           std::array{"X", "Y", "Z"}[static_cast<std::size_t>(view.axis)],
                           ", without perspective.")},
            [&view](Spatial& document) { document.view_state->look_along(view); });
    }
    add(session,
        {"view.orthographic", "Orthographic", "View", "Alt+5",
         "Switches between a perspective and an orthographic view."},
        [](Spatial& document) { document.view_state->toggle_projection(); })
        .checked = [](Document* front) { return spatial(front).view_state->orbit.is_orthographic; };
    add(session, {"view.grid", "Grid", "View", "", "Shows the grid on the ground."},
        [](Spatial& document) { document.shows_grid = !document.shows_grid; })
        .checked = [](Document* front) { return spatial(front).shows_grid; };
    add_action<Spatial, View>(
        session,
        {"view.set", "Place the camera", "View", "",
         "Sets the point that the view turns about, its angles and its distance.",
         Asks::parameters},
        nullptr, set_view)
        .suggest = [](Document* front, xcore::AnyRef view) {
        *static_cast<View*>(view.data) = {spatial(front).view_state->orbit};
    };
}

}  // namespace
}  // namespace viewport_actions

void add_viewport_actions(Session& session) {
    viewport_actions::add_transforms(session);
    viewport_actions::add_views(session);
    viewport_actions::add_tools(session);
}

}  // namespace xeditor
