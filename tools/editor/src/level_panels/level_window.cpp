// A level in a window: its panels and toolbar, and what the mouse does in its viewports.

#include <mingl/window.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/log.hpp>
#include <xgfx/panels.hpp>
#include <xworld/view.hpp>

#include "level/level_actions.hpp"
#include "level/play.hpp"
#include "level_panels/asset_browser.hpp"
#include "level_panels/level_markers.hpp"
#include "widgets/controls.hpp"
#include "widgets/object_panels.hpp"

namespace xeditor {
namespace {

void select_by_mode(LevelDocument& level, std::vector<Object> chosen, SelectMode mode) {
    std::vector<Object> result;
    if (mode != SelectMode::replace) {
        result.assign(level.selection().begin(), level.selection().end());
        std::vector<Object> sorted = chosen;
        std::ranges::sort(sorted);
        std::erase_if(result,
                      [&](Object object) { return std::ranges::binary_search(sorted, object); });
    }
    if (mode == SelectMode::toggle) {
        std::erase_if(chosen, [&](Object object) { return level.is_selected(object); });
    }
    result.insert(result.end(), chosen.begin(), chosen.end());
    level.select(result);
}

}  // namespace

LevelMarkers& LevelDocument::markers() {
    if (!markers_) {
        markers_ = std::make_unique<LevelMarkers>(*this);
    }
    return *markers_;
}

void LevelDocument::update(PanelContext& context) {
    if (play) {
        try {
            play->update(context);
            context.wants_next_frame = true;
        } catch (const std::exception& error) {
            play.reset();
            xcore::log(xcore::LogLevel::error, xcore::concat("play has stopped: ", error.what()));
        }
        if (play && context.window.input().pressed(mingl::Key::escape)) {
            session.request("play.stop");
        }
        redraw();
        return;
    }
    follow_first_save();
    if (!is_editing()) {
        is_dragged_ = false;
        follow_prefabs();
    }
    for (const auto& extension : extensions) {
        extension->update(context);
    }
    const ImGuiIO& io = ImGui::GetIO();
    const bool is_user_busy =
        to_glm(io.MouseDelta) != glm::vec2(0.0F) || ImGui::IsAnyMouseDown() || io.WantTextInput;
    const float seconds = markers().update(context.seconds, is_user_busy);
    xworld::View& shown = view_ ? *view_ : view();
    const bool was_waiting = shown.waiting() > 0;
    shown.update({seconds, 1.0F});
    const bool has_arrivals = !world.assets.changed_since(asset_cursor_).empty();
    if (seconds > 0.0F || was_waiting || shown.waiting() > 0 || has_arrivals) {
        redraw();
        context.wants_next_frame = true;
    }
}

void LevelDocument::draw_toolbar(PanelContext& context) {
    draw_transform_toolbar();
    toolbar_separator();
    tool_button(session, "object.drop", Icon::drop);
    toolbar_separator();
    tool_button(session, "show.icons", Icon::light);
    tool_button(session, "show.particles", Icon::particles);
    tool_button(session, "show.colliders", Icon::collider);
    tool_button(session, "show.navigation", Icon::navigation);
    toolbar_separator();
    if (play) {
        action_button(session, "play.stop",
                      {.icon = Icon::stop, .label = "Stop", .is_primary = true});
        ImGui::SameLine();
        tool_button(session, "play.pause", Icon::pause);
        tool_button(session, "play.step", Icon::last);
        return;
    }
    tool_button(session, "play.start", Icon::play, "Play");
    for (const auto& extension : extensions) {
        extension->draw_toolbar(context);
    }
}

std::string LevelDocument::hint() {
    if (play) {
        return play->player() ? "W, A, S and D walk, Space jumps, and a right drag turns the "
                                "camera. Escape stops."
                              : "Playing. With Add > Player, you could walk about. Escape stops.";
    }
    for (const auto& extension : extensions) {
        if (std::string own = extension->hint(); !own.empty()) {
            return own;
        }
    }
    return viewport_hint();
}

std::vector<PanelKind> LevelDocument::panel_kinds() {
    return {viewport_kind(), outliner_panel(*this, {.menu = context_menu()}),
            inspector_panel(*this), asset_browser_panel(*this)};
}

std::vector<PanelPlace> LevelDocument::default_layout() {
    using enum xgfx::Side;
    return {{"Viewport"},
            {"Outliner", 0, left, 0.18F},
            {"Inspector", 0, right, 0.3F},
            {"Assets", 1, bottom, 0.42F}};
}

// A click takes a whole prefab, and each further click takes what is one step deeper in it.
void LevelDocument::click(const Pointer& pointer) {
    if (play) {
        return;
    }
    Object hit = markers().icon_at(pointer.view, pointer.pixel);
    if (!hit) {
        hit = surface(pointer.ray).value_or(Surface()).object;
    }
    const bool goes_deeper = pointer.mode() == SelectMode::replace && selection().size() == 1;
    Object chosen = hit;
    while (instance_of(chosen) &&
           !(goes_deeper && (is_selected(chosen) || is_selected(instance_of(chosen))))) {
        chosen = instance_of(chosen);
    }
    select_by_mode(*this, {chosen}, pointer.mode());
}

// An object counts if its middle is in the box, unless it is far larger, as the ground is.
void LevelDocument::select_box(const SelectionBox& box) {
    if (play) {
        return;
    }
    xworld::View& shown = view();
    const float reach = glm::distance(box.lower, box.upper);
    std::vector<Object> chosen;
    for (const auto& [type, is_centred] : {std::pair("primitive", true), {"model", false}}) {
        for (const Object object : objects.owners_of(objects.type(type))) {
            const xgfx::Node node = shown.node(object);
            if (is_centred && !box.contains(shown.scene().world_matrix(node).position())) {
                continue;
            }
            const xcore::Aabb drawn = shown.scene().bounds(node);
            if (!drawn.empty() && box.contains(drawn.center()) &&
                glm::length(drawn.half_size()) < reach * box.view.pixel_size(drawn.center())) {
                chosen.push_back(owner_of(object));
            }
        }
    }
    for (const LevelMarkers::Marker& icon : markers().icons_in(box.view)) {
        if (box.contains(icon.position)) {
            chosen.push_back(owner_of(icon.object));
        }
    }
    select_by_mode(*this, std::move(chosen), box.mode);
}

std::vector<std::string> LevelDocument::context_menu() {
    return {"edit.rename",
            "edit.duplicate",
            "edit.delete",
            "",
            "object.drop",
            "object.group",
            "object.unparent",
            "",
            "prefab.make",
            "prefab.open",
            "",
            "view.frame"};
}

void LevelDocument::accept_drop(const Pointer& pointer) {
    const ImGuiPayload* payload =
        play ? nullptr
             : ImGui::AcceptDragDropPayload(asset_payload, ImGuiDragDropFlags_AcceptPeekOnly);
    if (payload == nullptr) {
        return;
    }
    const glm::vec3 position = place_at(pointer.view, pointer.pixel);
    markers().drop_point = position;
    if (payload->IsDelivery()) {
        const Object onto = surface(pointer.ray).value_or(Surface()).object;
        const std::string path(static_cast<const char*>(payload->Data),
                               static_cast<std::size_t>(payload->DataSize));
        session.request("add.asset", xcore::Value::Map{
                                         {"path", path},
                                         {"position", xcore::to_value(position)},
                                         {"onto", onto ? result_of(*this, onto) : xcore::Value()}});
    }
}

void LevelDocument::draw_in_scene(Sketch& sketch) {
    if (!play) {
        markers().draw_in_scene(sketch);
    }
}

void LevelDocument::draw_overlay(Sketch& sketch, const Pointer* pointer) {
    if (play) {
        return;
    }
    markers().draw_icons(sketch.view, pointer);
    if (const auto point = std::exchange(markers().drop_point, std::nullopt)) {
        const float radius = 1.5F * sketch.view.font_size() * sketch.view.pixel_size(*point);
        sketch.circle(*point, {0, 1, 0}, radius, {view_color::active, 1.0F, 2.0F});
        sketch.point(*point, {view_color::active, 1.0F, 5.0F});
    }
}

void add_level_preview_actions(Session& session) {
    struct Switch {
        ActionInfo info;
        bool LevelPreviews::* flag;
    };
    const std::array<Switch, 4> switches{{
        {{"show.icons", "Icons", "View", "", "Shows lights, sounds and empty objects as icons."},
         &LevelPreviews::icons},
        {{"show.particles", "Particles", "View", "",
          "Runs the particles while an emitter is selected."},
         &LevelPreviews::particles},
        {{"show.colliders", "Colliders", "View", "C",
          "Shows colliders, triggers and characters as wires."},
         &LevelPreviews::colliders},
        {{"show.navigation", "Navigation mesh", "View", "N", "Shows where agents can walk."},
         &LevelPreviews::navigation},
    }};
    for (const Switch& one : switches) {
        const auto flag = one.flag;
        Action& action =
            add_action<LevelDocument>(session, one.info, is_stopped, [flag](LevelDocument& level) {
                level.previews.*flag = !(level.previews.*flag);
                level.redraw();
            });
        action.checked = [flag](Document* level) {
            return dynamic_cast<LevelDocument&>(*level).previews.*flag;
        };
        action.starts_group = flag == &LevelPreviews::icons;
    }
}

}  // namespace xeditor
