#include "viewport/navigator.hpp"

#include <mingl/window.hpp>

#include "viewport/overlay_sketch.hpp"
#include "widgets/marks.hpp"

#include <algorithm>

namespace xeditor {
namespace {

// The axis widget, which has a disc for each end of each axis. Sizes are in heights of the font.
struct AxisWidget {
    static constexpr float radius = 2.7F;
    static constexpr float disc = 0.56F;

    explicit AxisWidget(const ViewState& state)
        : view(state.camera()),
          center(view.corner() + glm::vec2(static_cast<float>(view.size().x) - em(3.7F), em(3.3F))),
          label(center + glm::vec2(0.0F, em(radius + 0.9F))) {
        std::ranges::transform(axis_views, ends.begin(), [](const AxisView& end) { return &end; });
        std::ranges::sort(ends, {}, [this](const AxisView* end) {
            return -view.forward()[end->axis] * end->side;
        });
    }

    [[nodiscard]] bool fits() const {
        return static_cast<float>(std::min(view.size().x, view.size().y)) > em(10.0F);
    }
    [[nodiscard]] bool is_on_axes(glm::vec2 pixel) const {
        return glm::distance(pixel, center) < em(radius);
    }
    [[nodiscard]] bool is_on_label(glm::vec2 pixel) const {
        return std::abs(pixel.x - label.x) < em(3.2F) && std::abs(pixel.y - label.y) < em(0.7F);
    }
    [[nodiscard]] glm::vec2 place(const AxisView& end) const {
        const glm::vec2 way(view.right()[end.axis], -view.up()[end.axis]);
        return center + way * end.side * em(radius - disc - 0.1F);
    }
    [[nodiscard]] const AxisView* end_at(glm::vec2 pixel) const {
        const AxisView* nearest = nullptr;
        for (const AxisView* end : ends) {
            nearest = glm::distance(pixel, place(*end)) < em(disc + 0.1F) ? end : nearest;
        }
        return nearest;
    }

    void draw_end(const AxisView& end, bool is_hovered) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImU32 color = rgb(view_color::axes[static_cast<std::size_t>(end.axis)]);
        const glm::vec2 at = place(end);
        if (end.side > 0.0F) {
            list.AddLine(to_imgui(center - 0.5F), to_imgui(at - 0.5F), color, em(0.13F));
            list.AddCircleFilled(to_imgui(at), em(disc), color, 20);
            const char* letter = std::array{"X", "Y", "Z"}[static_cast<std::size_t>(end.axis)];
            const glm::vec2 half = to_glm(ImGui::CalcTextSize(letter)) / 2.0F;
            list.AddText(to_imgui(glm::round(at - half)), colors::backdrop, letter);
        } else {
            list.AddCircleFilled(to_imgui(at), em(0.42F), faded(color, 0.35F), 20);
            list.AddCircle(to_imgui(at), em(0.42F), faded(color, 0.8F), 20, em(0.08F));
        }
        if (is_hovered) {
            list.AddCircle(to_imgui(at), em(disc + 0.05F), IM_COL32_WHITE, 20, em(0.1F));
        }
        mark(std::string("axes/") + end.label, at - 1.0F, at + 1.0F);
    }

    ViewCamera view;
    glm::vec2 center;
    glm::vec2 label;
    std::array<const AxisView*, 6> ends{};  // From back to front.
};

void click_axis_widget(ViewState& state, glm::vec2 pixel) {
    const AxisWidget widget(state);
    if (widget.is_on_label(pixel)) {
        state.toggle_projection();
    } else if (const AxisView* end = widget.end_at(pixel)) {
        // The end that faces the camera hides its opposite, and so leads there.
        const bool turns_round = end == state.axis_view() && state.orbit.is_orthographic;
        const auto index = static_cast<std::size_t>(end - axis_views.data());
        state.look_along(axis_views[turns_round ? index ^ 1U : index]);
    }
}

}  // namespace

void Navigator::add_item(ViewState& state) {
    state.corner = glm::floor(to_glm(ImGui::GetCursorScreenPos()));
    state.size = glm::max(glm::ivec2(to_glm(ImGui::GetContentRegionAvail())), 1);
    state.font_size = em();
    ImGui::InvisibleButton("view", to_imgui(state.size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
}

void Navigator::update(PanelContext& context, ViewState& state, bool is_locked) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 mouse = to_glm(io.MousePos);
    const bool is_free = ImGui::IsItemHovered() && !is_locked && motion_ == Motion::none;
    const AxisWidget widget(state);
    is_over_widget_ =
        is_free && widget.fits() && (widget.is_on_axes(mouse) || widget.is_on_label(mouse));
    was_right_click_ = false;
    state.glides = !context.window.headless();
    if (is_free) {
        begin(state);
    }
    if (motion_ != Motion::none) {
        move(context, state);
    }
    // A glide that begins after a rest would otherwise be half over in its first frame.
    context.wants_next_frame |= state.advance(std::min(context.seconds, 0.05F));
}

void Navigator::begin(ViewState& state) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool is_left = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    button_ = is_left ? ImGuiMouseButton_Left : ImGuiMouseButton_Middle;
    last_pixel_ = to_glm(io.MousePos);
    has_moved_ = false;
    if (is_left && is_over_widget_) {
        motion_ = Motion::widget;
    } else if (is_left ? io.KeyAlt : ImGui::IsMouseClicked(button_)) {
        motion_ = io.KeyShift ? Motion::pan : Motion::orbit;
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        motion_ = Motion::look;
        button_ = ImGuiMouseButton_Right;
    } else if (io.MouseWheel != 0.0F) {
        state.zoom(std::pow(0.85F, std::clamp(io.MouseWheel, -20.0F, 20.0F)), last_pixel_);
    }
}

void Navigator::move(PanelContext& context, ViewState& state) {
    const glm::vec2 mouse = ImGui::IsMousePosValid() ? to_glm(ImGui::GetMousePos()) : last_pixel_;
    const glm::vec2 pulled = mouse - last_pixel_;
    if (glm::length(pulled) > (has_moved_ ? 0.0F : em(0.2F))) {
        has_moved_ = true;
        last_pixel_ = mouse;
        if (motion_ == Motion::pan) {
            state.pan(pulled);
        } else {
            const bool looks = motion_ == Motion::look;
            state.turn(pulled / em(looks ? 17.0F : 9.0F), looks);
        }
    }
    if (motion_ == Motion::look) {
        fly(context, state);
    }
    if (!ImGui::IsMouseDown(button_)) {
        was_right_click_ = motion_ == Motion::look && !has_moved_;
        if (motion_ == Motion::widget && !has_moved_) {
            click_axis_widget(state, mouse);
        }
        motion_ = Motion::none;
    }
}

void Navigator::fly(PanelContext& context, ViewState& state) {
    using enum mingl::Key;
    const ImGuiIO& io = ImGui::GetIO();
    const auto between = [&input = context.window.input()](mingl::Key less, mingl::Key more) {
        return static_cast<float>(input.is_down(more)) - static_cast<float>(input.is_down(less));
    };
    const glm::vec3 way(between(a, d), between(q, e), between(s, w));
    context.takes_keys = true;
    speed_ = std::clamp(speed_ * std::pow(1.25F, io.MouseWheel), 0.02F, 50.0F);
    has_moved_ |= io.MouseWheel != 0.0F;
    if (way != glm::vec3(0.0F)) {
        state.fly(glm::normalize(way) * short_seconds(context) * speed_ *
                  (io.KeyShift ? 3.0F : 1.0F));
        has_moved_ = true;
        context.wants_next_frame = true;
    }
}

void Navigator::draw(const ViewState& state) const {
    const AxisWidget widget(state);
    if (!widget.fits()) {
        return;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 mouse = to_glm(ImGui::GetMousePos());
    const bool is_lit = motion_ == Motion::widget || (is_over_widget_ && widget.is_on_axes(mouse));
    list.AddCircleFilled(to_imgui(widget.center), em(AxisWidget::radius),
                         faded(colors::backdrop, is_lit ? 0.6F : 0.25F), 48);
    const AxisView* hovered = is_over_widget_ ? widget.end_at(mouse) : nullptr;
    for (const AxisView* end : widget.ends) {
        widget.draw_end(*end, end == hovered);
    }
    const char* name = "Perspective";
    if (state.orbit.is_orthographic) {
        name = state.axis_view() != nullptr ? state.axis_view()->label : "Orthographic";
    }
    const glm::vec2 half = to_glm(ImGui::CalcTextSize(name)) / 2.0F;
    const glm::vec2 plate = half + glm::vec2(em(0.5F), em(0.15F));
    const bool is_on_label = is_over_widget_ && widget.is_on_label(mouse);
    list.AddRectFilled(to_imgui(widget.label - plate), to_imgui(widget.label + plate),
                       is_on_label ? colors::hovered : faded(colors::backdrop, 0.5F), em(0.65F));
    list.AddText(to_imgui(glm::round(widget.label - half)), colors::text, name);
    mark("axes/projection", widget.label - plate, widget.label + plate);
}

}  // namespace xeditor
