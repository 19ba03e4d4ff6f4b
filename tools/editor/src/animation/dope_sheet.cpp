#include "animation/dope_sheet.hpp"

#include <xgfx/imgui.hpp>

#include "animation/animate_mode.hpp"
#include "character/character_document.hpp"
#include "core/session.hpp"
#include "widgets/controls.hpp"

#include <algorithm>

namespace xeditor {

float DopeSheet::x_of(float seconds) const {
    return keys_left_ + (seconds - first_second_) * pixels_per_second_;
}

float DopeSheet::seconds_at(float x) const {
    return first_second_ + (x - keys_left_) / pixels_per_second_;
}

// The ruler is as high as a row, and the first rows stay below it while the others scroll.
float DopeSheet::top_of(std::size_t row) const {
    return min_.y + static_cast<float>(row + 1) * row_height_ -
           (row < pinned_rows ? 0.0F : std::floor(scroll_));
}

float DopeSheet::list_top() const {
    return min_.y + (pinned_rows + 1) * row_height_;
}

float DopeSheet::max_scroll() const {
    const float shown = std::floor((max_.y - min_.y) / row_height_);
    return std::max(static_cast<float>(rows_.size() + 1) - shown, 0.0F) * row_height_;
}

const SheetRow* DopeSheet::row_at(float y) const {
    const float place = (y - min_.y + (y < list_top() ? 0.0F : scroll_)) / row_height_ - 1.0F;
    const bool is_row = place >= 0.0F && place < static_cast<float>(rows_.size());
    return is_row ? &rows_[static_cast<std::size_t>(place)] : nullptr;
}

const SheetMark* DopeSheet::mark_at(glm::vec2 pixel) const {
    const SheetRow* row = row_at(pixel.y);
    if (row == nullptr || row->marks.empty() || pixel.x < keys_left_) {
        return nullptr;
    }
    const auto distance = [&](const SheetMark& each) {
        return std::abs(x_of(to_seconds(each.tick)) - pixel.x);
    };
    const SheetMark& nearest = *std::ranges::min_element(row->marks, {}, distance);
    return distance(nearest) <= em(0.45F) ? &nearest : nullptr;
}

void DopeSheet::refresh_rows() {
    if (std::exchange(rows_revision_, mode_.sheet_revision()) != mode_.sheet_revision()) {
        rows_ = sheet_rows(mode_, unfolded_);
    }
    const Object active = mode_.character.active();
    if (std::exchange(seen_node_, active) != active && active) {
        const auto row = std::ranges::find(rows_, seen_node_, &SheetRow::object);
        if (row != rows_.end()) {
            const float top = top_of(static_cast<std::size_t>(row - rows_.begin()));
            scroll_ += std::min(std::max(top + row_height_ - max_.y, 0.0F), top - list_top());
            scroll_ = std::ceil(scroll_ / row_height_ - 0.05F) * row_height_;
        }
    }
    scroll_ = std::clamp(scroll_, 0.0F, max_scroll());
}

void DopeSheet::lay_out() {
    min_ = glm::floor(to_glm(ImGui::GetCursorScreenPos()));
    max_ = min_ + glm::max(to_glm(ImGui::GetContentRegionAvail()), glm::vec2(em(4), em(2)));
    keys_left_ = std::floor(min_.x + std::min(em(10), (max_.x - min_.x) * 0.35F));
    row_height_ = std::floor(em(1.3F));
    fits_ = std::exchange(seen_clip_, mode_.clip_object()) != mode_.clip_object() || fits_;
    if (fits_ && drag_ == Drag::none) {
        const float length = std::max({mode_.clip()->duration, mode_.time(), 0.2F});
        pixels_per_second_ = std::max(max_.x - keys_left_ - em(4), em()) / length;
        first_second_ = -em() / pixels_per_second_;
    }
}

void DopeSheet::steer_view() {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 wheel = is_hovered_ ? glm::vec2(io.MouseWheelH, io.MouseWheel) : glm::vec2(0);
    glm::vec2 pan = drag_ == Drag::pan ? to_glm(io.MouseDelta) : glm::vec2(wheel.x * em(3), 0);
    if (io.MousePos.x < keys_left_ || io.KeyShift) {
        pan.y += wheel.y * 3 * row_height_;
    } else if (wheel.y != 0) {
        const float under_mouse = seconds_at(io.MousePos.x);
        pixels_per_second_ =
            std::clamp(pixels_per_second_ * std::pow(1.2F, wheel.y), 0.1F, em(600));
        first_second_ += under_mouse - seconds_at(io.MousePos.x);
        fits_ = false;
    }
    fits_ = fits_ && pan.x == 0;
    scroll_ -= pan.y;
    first_second_ = std::clamp(first_second_ - pan.x / pixels_per_second_,
                               -em(4) / pixels_per_second_, max_clip_seconds);
}

void DopeSheet::press_name(const SheetRow& row) {
    if (row.kind == SheetRow::node && pressed_at_.x < min_.x + row_height_) {
        if (unfolded_.erase(row.object) == 0) {
            unfolded_.insert(row.object);
        }
        rows_revision_ = 0;
        return;
    }
    const ImGuiIO& io = ImGui::GetIO();
    if (row.kind == SheetRow::node) {
        const SelectMode plain = io.KeyShift ? SelectMode::add : SelectMode::replace;
        mode_.character.choose({&row.object, 1}, io.KeyCtrl ? SelectMode::toggle : plain);
        return;
    }
    KeySet chosen = io.KeyShift || io.KeyCtrl ? mode_.selected_keys() : KeySet();
    std::ranges::copy_if(mode_.keys(), std::inserter(chosen, chosen.end()),
                         [&](const KeyId& key) { return row.has(key); });
    mode_.select_keys(std::move(chosen));
}

// A press on keys that are selected keeps the others too, so that all can be dragged.
void DopeSheet::press_mark(const SheetRow& row, const SheetMark& pressed) {
    const ImGuiIO& io = ImGui::GetIO();
    pressed_keys_.clear();
    std::ranges::copy_if(
        mode_.keys(), std::inserter(pressed_keys_, pressed_keys_.end()),
        [&](const KeyId& key) { return key.tick == pressed.tick && row.has(key); });
    const bool were_selected = std::ranges::includes(mode_.selected_keys(), pressed_keys_);
    keys_before_ = were_selected || io.KeyShift || io.KeyCtrl ? mode_.selected_keys() : KeySet();
    keys_before_.insert(pressed_keys_.begin(), pressed_keys_.end());
    if (io.KeyCtrl && were_selected) {
        std::erase_if(keys_before_, [&](const KeyId& key) { return pressed_keys_.contains(key); });
    } else {
        drag_ = Drag::keys;
    }
    mode_.select_keys(keys_before_);
    clip_before_ = *mode_.clip();
    pressed_second_ = seconds_at(pressed_at_.x);
    applied_ = {};
}

void DopeSheet::double_click(const SheetRow& row, const SheetMark* pressed) {
    mode_.seek(pressed != nullptr ? to_seconds(pressed->tick) : mode_.snapped(pressed_second_));
    if (row.kind == SheetRow::events) {
        mode_.character.session.request(pressed != nullptr ? "event.rename" : "event.add");
    } else if (pressed == nullptr) {
        std::vector properties{xanim::Property::position, xanim::Property::rotation,
                               xanim::Property::scale, xanim::Property::morph_weight};
        std::erase_if(properties, [&](xanim::Property one) {
            return row.kind == SheetRow::property && one != row.channel;
        });
        mode_.character.edit("Set key");
        mode_.set_keys(std::vector(row.object ? 1 : 0, row.object), properties);
    }
}

void DopeSheet::press(bool is_double) {
    pressed_at_ = to_glm(ImGui::GetIO().MousePos);
    pressed_second_ = seconds_at(pressed_at_.x);
    has_moved_ = false;
    keys_before_ = mode_.selected_keys();
    const SheetRow* row = row_at(pressed_at_.y);
    const SheetMark* pressed = mark_at(pressed_at_);
    if (pressed_at_.x < keys_left_) {
        if (row != nullptr) {
            press_name(*row);
        }
    } else if (pressed_at_.y < top_of(0)) {
        const float past_end = pressed_at_.x - x_of(mode_.clip()->duration);
        drag_ = past_end > em(0.7F) && past_end < em(1.8F) ? Drag::end : Drag::scrub;
        pressed_second_ -= mode_.clip()->duration;
    } else if (pressed_at_.x > max_.x - em(0.7F) && max_scroll() > 0) {
        drag_ = Drag::scrollbar;
    } else if (is_double && row != nullptr) {
        double_click(*row, pressed);
    } else if (row != nullptr && pressed != nullptr) {
        press_mark(*row, *pressed);
    } else {
        drag_ = Drag::box;
    }
}

void DopeSheet::drag_keys() {
    const ImGuiIO& io = ImGui::GetIO();
    const float free = seconds_at(io.MousePos.x) - pressed_second_;
    const auto [first, last] = tick_range(keys_before_);
    const KeyTick by = std::max(std::min(to_tick(io.KeyCtrl ? free : mode_.snapped(free)),
                                         to_tick(max_clip_seconds) - last),
                                -first);
    const std::pair wanted(by, io.KeyAlt && by != 0);
    if (!has_moved_ || wanted == applied_ || last - first > to_tick(max_clip_seconds)) {
        return;
    }
    applied_ = wanted;
    mode_.character.edit(io.KeyAlt ? "Copy keys" : "Move keys");
    mode_.edit_clip() = clip_before_;
    mode_.select_keys(keys_before_);
    if (by != 0) {
        mode_.retime_keys(1.0F, to_seconds(by), io.KeyAlt);
    }
}

void DopeSheet::drag_box() {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 lower = glm::min(pressed_at_, to_glm(io.MousePos));
    const glm::vec2 upper = glm::max(pressed_at_, to_glm(io.MousePos));
    const KeyTick first = to_tick(seconds_at(lower.x));
    const KeyTick last = to_tick(seconds_at(upper.x));
    KeySet boxed;
    for (std::size_t index = 0; has_moved_ && index < rows_.size(); ++index) {
        const float middle = top_of(index) + row_height_ / 2;
        const bool is_covered = index >= pinned_rows && middle < list_top();
        if (is_covered || middle + em(0.3F) < lower.y || middle - em(0.3F) > upper.y) {
            continue;
        }
        for (const KeyId& key : mode_.keys()) {
            if (key.tick >= first && key.tick <= last && rows_[index].has(key)) {
                boxed.insert(key);
            }
        }
    }
    KeySet chosen = io.KeyShift || io.KeyCtrl ? keys_before_ : KeySet();
    for (const KeyId& key : boxed) {
        if (!io.KeyCtrl || chosen.erase(key) == 0) {
            chosen.insert(key);
        }
    }
    mode_.select_keys(std::move(chosen));
}

void DopeSheet::follow_drag() {
    const ImGuiIO& io = ImGui::GetIO();
    has_moved_ = has_moved_ || glm::distance(to_glm(io.MousePos), pressed_at_) > em(0.25F);
    const float seconds = seconds_at(std::clamp(io.MousePos.x, keys_left_, max_.x));
    if (drag_ == Drag::scrub) {
        mode_.seek(io.KeyCtrl ? seconds : mode_.snapped(seconds));
    } else if (drag_ == Drag::end && has_moved_) {
        const float end = std::min(seconds_at(io.MousePos.x) - pressed_second_, max_clip_seconds);
        mode_.character.edit("Clip length");
        Clip& clip = mode_.edit_clip();
        clip.duration = std::max({mode_.snapped(end), last_time(clip), mode_.time_of(1)});
    } else if (drag_ == Drag::scrollbar) {
        const float share = (io.MousePos.y - list_top()) / std::max(max_.y - list_top(), 1.0F);
        scroll_ = share * (max_scroll() + max_.y - list_top()) - (max_.y - list_top()) / 2;
    } else if (drag_ == Drag::keys) {
        drag_keys();
    } else if (drag_ == Drag::box) {
        drag_box();
    }
}

void DopeSheet::cancel_drag() {
    if (mode_.character.is_editing()) {
        mode_.character.cancel();
    }
    if (drag_ == Drag::keys || drag_ == Drag::box) {
        mode_.select_keys(keys_before_);
    }
    drag_ = Drag::none;
}

void DopeSheet::offer_menu() {
    if (is_hovered_ && drag_ == Drag::none && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        pressed_at_ = to_glm(ImGui::GetIO().MousePos);
        if (const SheetMark* pressed = mark_at(pressed_at_)) {
            press_mark(*row_at(pressed_at_.y), *pressed);
            drag_ = Drag::none;
        }
        ImGui::OpenPopup("keys");
    }
    if (!ImGui::BeginPopup("keys")) {
        return;
    }
    for (const std::string_view action :
         {"edit.copy", "edit.paste", "keys.paste_mirrored", "edit.delete", "", "keys.smooth",
          "keys.linear", "keys.step", "", "keys.mirror", "keys.reverse", "keys.stretch",
          "clip.close_loop", "", "event.add", "event.rename"}) {
        if (action.empty()) {
            ImGui::Separator();
        } else {
            action_menu_item(mode_.character.session, action);
        }
    }
    ImGui::EndPopup();
}

void DopeSheet::draw(PanelContext& context) {
    lay_out();
    refresh_rows();
    ImGui::InvisibleButton("##sheet", to_imgui(max_ - min_),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    is_hovered_ = ImGui::IsItemHovered();
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated() && io.MouseDown[ImGuiMouseButton_Middle]) {
        drag_ = Drag::pan;
    } else if (ImGui::IsItemActivated()) {
        press(ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left));
    }
    steer_view();
    if (drag_ != Drag::none) {
        context.takes_keys = true;
        follow_drag();
    }
    if (drag_ != Drag::none && context.gui.pressed(mingl::Key::escape)) {
        cancel_drag();
    } else if (!ImGui::IsItemActive()) {
        if (drag_ == Drag::keys && !has_moved_ && !io.KeyShift && !io.KeyCtrl) {
            mode_.select_keys(pressed_keys_);
        }
        drag_ = Drag::none;
    }
    offer_menu();
    refresh_rows();
    draw_sheet();
}

}  // namespace xeditor
