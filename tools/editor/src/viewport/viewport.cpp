// The panel "Viewport". In each frame it moves the camera, lets the left button edit, and only then
// draws, so that the picture never lags behind the handles.

#include <xgfx/imgui.hpp>

#include <xcore/log.hpp>

#include "core/session.hpp"
#include "viewport/gesture.hpp"
#include "viewport/navigator.hpp"
#include "viewport/overlay_sketch.hpp"
#include "viewport/scene_picture.hpp"
#include "widgets/controls.hpp"

namespace xeditor {
namespace {

class Viewport final : public Panel {
public:
    // The first takes over the document's camera, and each other starts as a copy of it.
    explicit Viewport(SpatialDocument& document)
        : document_(document),
          state_(document.view_state.use_count() == 1
                     ? document.view_state
                     : std::make_shared<ViewState>(*document.view_state)) {}
    Viewport(const Viewport&) = delete;
    Viewport& operator=(const Viewport&) = delete;
    ~Viewport() override {
        try {
            if (picture_.has_been_drawn()) {
                picture_.release(document_.scene());
            }
        } catch (const std::exception& error) {
            xcore::log(xcore::LogLevel::info, error.what());
        }
    }

    void draw(PanelContext& context) override {
        Navigator::add_item(*state_);
        mark("viewport");
        const bool is_hovered = ImGui::IsItemHovered();
        if (is_hovered || document_.view_state.use_count() == 1) {
            document_.view_state = state_;
        }
        if (const auto camera = document_.game_camera()) {
            end_gesture();
            const ViewCamera view(*camera, state_->corner, state_->size, em());
            guarded([&] {
                xgfx::Scene& scene = document_.scene();
                picture_.draw(context, scene, view, {document_.picture_revision()});
            });
            return;
        }
        guarded([&] { frame_first_view(); });
        navigator_.update(context, *state_, gesture_.has_value());

        const ImGuiIO& io = ImGui::GetIO();
        const ViewCamera view = state_->camera();
        mouse_ = ImGui::IsMousePosValid() ? to_glm(io.MousePos) : mouse_;
        const bool is_free = is_hovered && !navigator_.has_mouse();
        const Pointer pointer{view,
                              mouse_,
                              view.ray(mouse_),
                              io.KeyShift,
                              io.KeyCtrl,
                              ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left),
                              short_seconds(context)};
        guarded([&] { edit(context, pointer, is_free); });
        guarded([&] { show(context, view); });
        if (document_.is_editable() && ImGui::BeginDragDropTarget()) {
            guarded([&] { document_.active_hooks().accept_drop(pointer); });
            ImGui::EndDragDropTarget();
        }
        guarded([&] { draw_tools(pointer, is_free); });
        navigator_.draw(*state_);
        draw_context_menu();
    }

private:
    // A fault that comes in every frame is told once.
    void guarded(const std::function<void()>& work) {
        try {
            work();
        } catch (const xcore::Error& error) {
            if (last_error_ != error.what()) {
                last_error_ = error.what();
                xcore::log(xcore::LogLevel::error, last_error_);
            }
            end_gesture();
        }
    }

    void end_gesture() {
        if (gesture_) {
            gesture_->cancel();
            gesture_.reset();
        }
    }

    // Shows all there is, and again as assets arrive, until the user does anything.
    void frame_first_view() {
        const std::uint64_t edits = document_.revision() + document_.selection_revision();
        state_->is_placed |= first_edits_.value_or(edits) != edits;
        if (state_->is_placed || framed_revision_ == document_.picture_revision()) {
            return;
        }
        const xcore::Aabb bounds = document_.bounds();
        const float radius = bounds.empty() ? 0.0F : glm::length(bounds.half_size());
        if (radius > 1.2F * framed_radius_) {
            framed_radius_ = radius;
            state_->glides = false;
            state_->frame(bounds);
            state_->is_placed = false;
        }
        first_edits_ = edits;
        framed_revision_ = document_.picture_revision();
    }

    std::optional<Handles> handles(const ViewCamera& view) {
        ViewportHooks& hooks = document_.active_hooks();
        const std::optional<TransformKind> kind = transform_of(document_.tool);
        if (!kind || !document_.is_editable() || !hooks.can_transform(*kind)) {
            pivot_owner_ = nullptr;
            return std::nullopt;
        }
        if (pivot_owner_ != &hooks || pivot_revision_ != document_.picture_revision()) {
            pivot_ = hooks.pivot();
            pivot_owner_ = &hooks;
            pivot_revision_ = document_.picture_revision();
        }
        const bool is_local = document_.has_local_axes || kind == TransformKind::scale;
        const Pivot pivot{pivot_.position, is_local ? pivot_.rotation : xcore::no_rotation};
        if (!xcore::is_valid({pivot.position, pivot.rotation}) || !view.pixel_of(pivot.position)) {
            return std::nullopt;
        }
        return Handles(view, *kind, pivot);
    }

    void edit(PanelContext& context, const Pointer& pointer, bool is_free) {
        if (gesture_ && gesture_->was_interrupted()) {
            gesture_.reset();
        }
        if (is_free && !gesture_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            const std::optional<Handles> shown = handles(pointer.view);
            last_error_.clear();
            state_->is_placed = true;
            gesture_.emplace(document_, pointer, shown ? &*shown : nullptr);
        }
        if (!gesture_) {
            return;
        }
        context.takes_keys = true;
        if (context.gui.pressed(mingl::Key::escape) ||
            ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            end_gesture();
            return;
        }
        const bool is_released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
        context.wants_next_frame |= is_released || gesture_->is_stroke();
        gesture_->update(pointer, is_released);
        if (is_released) {
            gesture_.reset();
        }
    }

    void show(PanelContext& context, const ViewCamera& view) {
        xgfx::Scene& scene = document_.scene();
        const bool has_grid = document_.shows_grid && document_.is_editable() && !document_.brush;
        picture_.draw(context, scene, view,
                      {document_.picture_revision(),
                       has_grid ? std::optional(state_->orbit.focus) : std::nullopt,
                       [this](Sketch& sketch) { document_.active_hooks().draw_in_scene(sketch); }});
    }

    void draw_tools(const Pointer& pointer, bool is_free) {
        const bool is_dragged = gesture_ && gesture_->has_handle();
        const std::optional<Handles> shown = is_dragged ? std::nullopt : handles(pointer.view);
        const Handle hovered = shown && is_free && !gesture_ ? shown->pick(mouse_) : Handle::none;
        const bool is_clear = hovered == Handle::none || hovered == Handle::center;
        const bool points = gesture_ ? gesture_->is_stroke() : is_free && is_clear;
        OverlaySketch sketch(pointer.view);
        document_.active_hooks().draw_overlay(sketch, points ? &pointer : nullptr);
        if (shown) {
            draw_handles(*shown, hovered);
        }
        if (gesture_) {
            gesture_->draw(mouse_);
        }
    }

    void draw_context_menu() {
        if (navigator_.was_right_click()) {
            menu_ = document_.active_hooks().context_menu();
            if (!menu_.empty()) {
                ImGui::OpenPopup("context");
            }
        }
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em(0.5F), em(0.4F)));
        if (ImGui::BeginPopup("context")) {
            for (const std::string& action : menu_) {
                if (action.empty()) {
                    ImGui::Separator();
                } else {
                    action_menu_item(document_.session, action);
                }
            }
            ImGui::EndPopup();
        }
        ImGui::PopStyleVar();
    }

    SpatialDocument& document_;
    std::shared_ptr<ViewState> state_;
    ScenePicture picture_;
    Navigator navigator_;
    std::optional<Gesture> gesture_;
    glm::vec2 mouse_{0.0F};
    Pivot pivot_;
    const ViewportHooks* pivot_owner_ = nullptr;
    std::uint64_t pivot_revision_ = 0;
    std::optional<std::uint64_t> first_edits_;
    std::optional<std::uint64_t> framed_revision_;
    float framed_radius_ = 0.0F;
    std::vector<std::string> menu_;
    std::string last_error_;
};

}  // namespace

PanelKind SpatialDocument::viewport_kind() {
    return {"Viewport", [this] { return std::make_unique<Viewport>(*this); }, true};
}

}  // namespace xeditor
