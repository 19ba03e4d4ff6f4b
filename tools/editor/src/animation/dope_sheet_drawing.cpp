#include "animation/animate_mode.hpp"
#include "animation/dope_sheet.hpp"
#include "character/character_document.hpp"
#include "widgets/controls.hpp"

#include <algorithm>

namespace xeditor {
namespace {

// A smooth key is round, a linear one is a diamond and a step is square.
void draw_key_shape(ImDrawList& list, glm::vec2 at, float radius, xanim::Interpolation shape,
                    ImU32 color) {
    if (shape == xanim::Interpolation::step) {
        list.AddRectFilled(to_imgui(at - radius * 0.75F), to_imgui(at + radius * 0.75F), color);
    } else if (shape == xanim::Interpolation::linear) {
        list.AddNgonFilled(to_imgui(at), radius * 1.1F, color, 4);
    } else {
        list.AddCircleFilled(to_imgui(at), radius * 0.85F, color, 12);
    }
}

// Returns the fewest round frames that are at least that many pixels apart.
int round_step(float pixels_per_frame, float pixels) {
    int step = 1;
    for (std::size_t turn = 0; static_cast<float>(step) * pixels_per_frame < pixels; ++turn) {
        step = turn % 3 == 1 ? step * 5 / 2 : step * 2;
    }
    return step;
}

}  // namespace

void DopeSheet::draw_ruler() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float bottom = top_of(0);
    const float end = std::floor(x_of(mode_.clip()->duration));
    const float pixels_per_frame = std::max(pixels_per_second_ * mode_.time_of(1), 1e-4F);
    const int numbered = round_step(pixels_per_frame, em(3));
    const int step = pixels_per_frame > em(0.4F) ? 1 : numbered;
    const int first = std::max(mode_.frame_at(seconds_at(keys_left_)) / step * step, 0);
    for (int frame = first; frame <= mode_.frame_at(seconds_at(max_.x)); frame += step) {
        const float x = std::floor(x_of(mode_.time_of(frame)));
        const bool has_number = frame % numbered == 0;
        list.AddRectFilled({x, bottom - em(0.25F)}, {x + 1, has_number ? max_.y : bottom},
                           faded(colors::dim_text, has_number ? 0.2F : 0.35F));
        const bool is_under_grip = x > end + em(0.2F) && x < end + em(2.5F);
        if (has_number && x < max_.x - em(0.8F) && !is_under_grip) {
            const std::string number = std::to_string(frame);
            draw_fitted(list, {x - ImGui::CalcTextSize(number.c_str()).x / 2, min_.y}, em(5),
                        number, colors::dim_text);
        }
    }
    for (const int frame : {0, 1}) {
        const float x = x_of(mode_.time_of(frame));
        mark(frame == 0 ? "frame/0" : "frame/1", {x, min_.y}, {x, bottom});
    }

    list.AddRectFilled({keys_left_, bottom}, {x_of(0.0F), max_.y}, rgb(0, 70));
    list.AddRectFilled({end + 1, bottom}, {std::max(max_.x, end), max_.y}, rgb(0, 70));
    const glm::vec2 grip_min(end + em(0.8F), min_.y + em(0.15F));
    const glm::vec2 grip_max(end + em(1.7F), bottom - em(0.15F));
    const bool is_lit =
        drag_ == Drag::end ||
        (is_hovered_ && ImGui::IsMouseHoveringRect(to_imgui(grip_min), to_imgui(grip_max)));
    list.AddRectFilled(to_imgui(grip_min), to_imgui(grip_max),
                       is_lit ? colors::accent : colors::hovered, em(0.2F));
    draw_icon(list, Icon::last, (grip_min + grip_max) / 2.0F, em(0.7F));
    mark("clip end", grip_min, grip_max);
    if (is_lit) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
}

void DopeSheet::draw_name(const SheetRow& row, float top) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool is_chosen = mode_.character.is_selected(row.object);
    if (row.kind == SheetRow::node && is_chosen) {
        list.AddRectFilled({min_.x, top}, {keys_left_, top + row_height_}, colors::accent_fill);
    }
    if (is_chosen || row.kind == SheetRow::summary) {
        list.AddRectFilled({keys_left_, top}, {max_.x, top + row_height_},
                           is_chosen ? faded(colors::accent, 0.1F) : rgb(0xffffff, 10));
    }
    list.AddRectFilled({min_.x, top + row_height_ - 1}, {max_.x, top + row_height_}, rgb(0, 45));
    const glm::vec2 corner(min_.x, top);
    const std::array icons{Icon::key, Icon::flag,
                           unfolded_.contains(row.object) ? Icon::down : Icon::right, Icon::none};
    draw_icon(list, icons.at(row.kind), corner + row_height_ / 2, em(0.8F), colors::dim_text);
    const float left = min_.x + row_height_ + (row.kind == SheetRow::property ? em(0.7F) : 0.0F);
    draw_fitted(list, {left, top + (row_height_ - em()) / 2}, keys_left_ - left - em(0.2F),
                row.label, row.kind == SheetRow::property ? colors::dim_text : colors::text);
    mark("fold/" + row.path, corner, corner + row_height_);
    mark("row/" + row.path, {left, top}, {keys_left_, top + row_height_});
}

void DopeSheet::draw_marks(const SheetRow& row, float top) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const SheetMark* hovered =
        is_hovered_ && drag_ == Drag::none ? mark_at(to_glm(ImGui::GetIO().MousePos)) : nullptr;
    const float y = std::floor(top + row_height_ / 2);
    const float radius = em(row.kind == SheetRow::property ? 0.28F : 0.34F);
    float last_x = keys_left_ - em();
    for (const SheetMark& each : row.marks) {
        // Keys that would only cover each other are left out.
        const float x = std::floor(x_of(to_seconds(each.tick))) + 0.5F;
        if (x < last_x + (each.is_selected ? 0.5F : 3.0F) || x > max_.x + em()) {
            continue;
        }
        last_x = x;
        const ImU32 plain = &each == hovered ? rgb(0xffffff) : rgb(0xb4bbc7);
        const ImU32 color = each.is_selected ? colors::selection : plain;
        if (row.kind == SheetRow::events) {
            list.AddTriangleFilled({x - radius, y - radius}, {x + radius, y - radius},
                                   {x, y + radius}, each.is_selected ? color : colors::success);
            continue;
        }
        draw_key_shape(list, {x, y}, radius + 1.2F, row.interpolation, colors::backdrop);
        draw_key_shape(list, {x, y}, radius, row.interpolation, color);
    }
    if (row.kind == SheetRow::events) {
        draw_event_names(y);
    }
}

void DopeSheet::draw_event_names(float y) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<xanim::Event>& events = mode_.clip()->events;
    for (std::size_t index = 0; index < events.size(); ++index) {
        // Events at one time share a label.
        std::string names = events[index].name;
        const float left = x_of(events[index].time) + em(0.5F);
        for (; index + 1 < events.size() && events[index + 1].time == events[index].time; ++index) {
            names += ", " + events[index + 1].name;
        }
        const float right = index + 1 < events.size() ? x_of(events[index + 1].time) : max_.x;
        if (right - left > em(1.5F)) {
            draw_fitted(list, {left, y - em(0.5F)}, right - left - em(0.5F), names,
                        colors::success);
        }
    }
}

void DopeSheet::draw_playhead() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float x = std::floor(x_of(mode_.time()));
    const std::string number = std::to_string(mode_.frame_at(mode_.time()));
    const float width = ImGui::CalcTextSize(number.c_str()).x;
    const float half = std::max(width / 2 + em(0.2F), em(0.6F));
    list.AddRectFilled({x, min_.y}, {x + 1.5F, max_.y}, colors::accent);
    list.AddRectFilled({x - half, min_.y}, {x + half + 1, top_of(0) - em(0.1F)}, colors::accent,
                       em(0.2F));
    draw_fitted(list, {x - width / 2 + 1, min_.y + em(0.05F)}, em(5), number, rgb(0xffffff));
}

void DopeSheet::draw_sheet() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({keys_left_, min_.y}, to_imgui(max_), colors::canvas);
    list.AddRectFilled(to_imgui(min_), {max_.x, top_of(0)}, colors::header);
    const auto draw_rows = [&](float left, void (DopeSheet::*part)(const SheetRow&, float) const) {
        for (std::size_t index = 0; index < rows_.size() && top_of(index) < max_.y; ++index) {
            const float top = index < pinned_rows ? min_.y : list_top();
            if (top_of(index) + row_height_ > top) {
                list.PushClipRect({left, top}, to_imgui(max_), true);
                (this->*part)(rows_[index], top_of(index));
                list.PopClipRect();
            }
        }
    };
    draw_rows(min_.x, &DopeSheet::draw_name);
    draw_fitted(list, {min_.x + em(0.4F), min_.y + (row_height_ - em()) / 2},
                keys_left_ - min_.x - em(),
                xcore::concat(std::round(mode_.clip()->duration * 100) / 100, " s at ",
                              mode_.frame_rate, " fps"),
                colors::dim_text);

    list.PushClipRect({keys_left_, min_.y}, to_imgui(max_), true);
    draw_ruler();
    draw_playhead();
    draw_rows(keys_left_, &DopeSheet::draw_marks);
    if (drag_ == Drag::box && has_moved_) {
        const ImVec2 lower = to_imgui(glm::min(pressed_at_, to_glm(ImGui::GetIO().MousePos)));
        const ImVec2 upper = to_imgui(glm::max(pressed_at_, to_glm(ImGui::GetIO().MousePos)));
        list.AddRectFilled(lower, upper, faded(colors::accent, 0.15F));
        list.AddRect(lower, upper, colors::accent);
    }
    if (const float height = max_.y - list_top(); max_scroll() > 0 && height > em()) {
        const float thumb = std::max(height * height / (height + max_scroll()), em(0.8F));
        const float top = list_top() + (height - thumb) * scroll_ / max_scroll();
        list.AddRectFilled({max_.x - em(0.5F), top}, {max_.x - em(0.1F), top + thumb},
                           drag_ == Drag::scrollbar ? colors::dim_text : colors::hovered, em(0.2F));
    }
    list.PopClipRect();
}

}  // namespace xeditor
