#pragma once

#include "animation/sheet_rows.hpp"
#include "core/panel.hpp"

namespace xeditor {

/// The ruler and the rows of keys, with all that the mouse does to them.
///
/// For tests it marks each row's name as "row/PATH" and its arrow as "fold/PATH", the places of
/// frames 0 and 1 in the ruler as "frame/0" and "frame/1", and the clip's end as "clip end".
class DopeSheet {
public:
    explicit DopeSheet(AnimateMode& mode) : mode_(mode) {}

    /// Fills the rest of the current window. The mode must have a clip.
    void draw(PanelContext& context);
    /// Makes the view show the whole clip, and follow its length, until the user zooms or pans.
    void fit() { fits_ = true; }

private:
    enum class Drag { none, scrub, end, keys, box, scrollbar, pan };
    static constexpr std::size_t pinned_rows = 2;

    // dope_sheet.cpp
    void lay_out();
    void refresh_rows();
    [[nodiscard]] float x_of(float seconds) const;
    [[nodiscard]] float seconds_at(float x) const;
    [[nodiscard]] float top_of(std::size_t row) const;
    [[nodiscard]] float list_top() const;
    [[nodiscard]] float max_scroll() const;
    [[nodiscard]] const SheetRow* row_at(float y) const;
    [[nodiscard]] const SheetMark* mark_at(glm::vec2 pixel) const;
    void steer_view();
    void press(bool is_double);
    void press_name(const SheetRow& row);
    void press_mark(const SheetRow& row, const SheetMark& pressed);
    void double_click(const SheetRow& row, const SheetMark* pressed);
    void follow_drag();
    void drag_keys();
    void drag_box();
    void cancel_drag();
    void offer_menu();

    // dope_sheet_drawing.cpp
    void draw_sheet() const;
    void draw_ruler() const;
    void draw_name(const SheetRow& row, float top) const;
    void draw_marks(const SheetRow& row, float top) const;
    void draw_event_names(float y) const;
    void draw_playhead() const;

    AnimateMode& mode_;
    std::vector<SheetRow> rows_;
    std::set<xgame::Object> unfolded_;
    std::uint64_t rows_revision_ = 0;
    xgame::Object seen_clip_{};
    xgame::Object seen_node_{};

    glm::vec2 min_{0.0F};
    glm::vec2 max_{0.0F};
    float keys_left_ = 0.0F;  // Where the names end.
    float row_height_ = 1.0F;
    float scroll_ = 0.0F;
    float first_second_ = 0.0F;
    float pixels_per_second_ = 1.0F;
    bool fits_ = true;
    bool is_hovered_ = false;

    Drag drag_ = Drag::none;
    glm::vec2 pressed_at_{0.0F};
    float pressed_second_ = 0.0F;
    bool has_moved_ = false;
    Clip clip_before_{};
    KeySet keys_before_;
    KeySet pressed_keys_;
    std::pair<KeyTick, bool> applied_{};  // How far the keys have gone, and whether as copies.
};

}  // namespace xeditor
