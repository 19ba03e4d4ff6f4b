// Widths go down the tree and heights come back up: a column gives each child its whole width, and
// a row divides it. All lengths are whole pixels, so edges stay sharp.

#include "overlay/ui/layout.hpp"

#include "overlay/anchor.hpp"

namespace xgfx::detail {
namespace {

constexpr float share_of_label = 0.4F;
constexpr float share_of_binder_label = 0.28F;
constexpr float fewest_rows_in_list = 2.5F;

void move_widget(Widget& widget, glm::vec2 way) {
    for (UiArea* area : {&widget.area, &widget.control, &widget.bar}) {
        *area = area->moved(way);
    }
}

class Arranger {
public:
    Arranger(WidgetTree& tree, const UiMetrics& metrics)
        : tree_(tree),
          metrics_(metrics),
          gap_(metrics.pixels(metrics.theme->gap)),
          row_height_(metrics.pixels(metrics.theme->row_height)) {}

    void panel(int place) {
        Widget& panel = tree_[place];
        const glm::vec2 window = metrics_.window;
        const float margin =
            std::min(metrics_.pixels(16), std::floor(std::min(window.x, window.y) / 40));
        const glm::vec2 room = window - 2.0F * margin;
        const float width = std::min(metrics_.pixels(panel.options.width), room.x);
        const float padding = panel.options.background
                                  ? std::min(metrics_.pixels(metrics_.theme->padding),
                                             std::round(std::min(width, window.y) / 10))
                                  : 0.0F;
        const auto fill = [&] {
            return column(place, glm::vec2(padding), width - 2.0F * padding) + 2.0F * padding;
        };
        // Its lists give way before it starts to scroll itself.
        squeeze_ = 0.0F;
        float height = fill();
        if (height > room.y) {
            squeeze_ = height - room.y;
            height = fill();
        }
        const glm::vec2 size(width, std::min(height, room.y));
        panel.area = {{}, size};
        panel.control = panel.area.inset({0.0F, std::round(padding / 4)});
        set_overflow(panel, height - size.y, std::max(padding, metrics_.pixels(8)));

        const glm::vec2 corner = margin + share_of(panel.options.anchor) * (room - size) +
                                 panel.options.offset * metrics_.scale;
        const bool fits = corner == glm::clamp(corner, glm::vec2(0.0F), window - size);
        move(place,
             glm::round(fits ? corner
                             : glm::clamp(corner, glm::vec2(margin), window - margin - size)));
    }

private:
    void move(int place, glm::vec2 way) {
        for (int each = place; each < tree_[place].end; ++each) {
            move_widget(tree_[each], way);
        }
    }

    // The bar is in the middle of a gutter at the right.
    void set_overflow(Widget& scroller, float overflow, float gutter) const {
        const float half = std::max(metrics_.pixels(2.5F), 1.0F);
        const float middle = scroller.area.upper.x - std::round(gutter / 2);
        scroller.overflow = std::max(overflow, 0.0F);
        scroller.bar =
            UiArea{{middle, scroller.area.lower.y}, {middle, scroller.area.upper.y}}.inset(
                {-half, std::round(0.6F * gutter)});
    }

    float column(int place, glm::vec2 corner, float width) {
        float height = 0.0F;
        for (int child = place + 1; child < tree_[place].end; child = tree_[child].end) {
            height += child > place + 1 ? gap_ : 0.0F;
            height += arrange(child, corner + glm::vec2(0.0F, height), std::max(width, 0.0F));
        }
        return height;
    }

    float row(int place, glm::vec2 corner, float width) {
        float fixed = 0.0F;
        float flexible = 0.0F;
        float room = width + gap_;
        for (int child = place + 1; child < tree_[place].end; child = tree_[child].end) {
            fixed += metrics_.pixels(tree_[child].size.x);
            flexible += tree_[child].size.x == 0.0F ? 1.0F : 0.0F;
            room = std::max(room - gap_, 0.0F);
        }
        const float kept = std::max(room - flexible * row_height_, 0.0F);
        const float shrink = fixed > kept ? kept / fixed : 1.0F;
        float left = corner.x;
        float height = 0.0F;
        for (int child = place + 1; child < tree_[place].end; child = tree_[child].end) {
            const float wanted = tree_[child].size.x;
            const float right = left + (wanted == 0.0F ? (room - fixed * shrink) / flexible
                                                       : metrics_.pixels(wanted) * shrink);
            height = std::max(height, arrange(child, {std::round(left), corner.y},
                                              std::round(right) - std::round(left)));
            left = right + gap_;
        }
        for (int child = place + 1; child < tree_[place].end; child = tree_[child].end) {
            if (tree_[child].kind != Widget::Kind::column) {
                move(child, {0.0F, std::round((height - tree_[child].area.size().y) / 2)});
            }
        }
        return height;
    }

    float list(int place, glm::vec2 corner, float width) {
        Widget& list = tree_[place];
        const float wanted = metrics_.pixels(list.size.y);
        const float height = std::max(
            wanted - squeeze_, std::min(wanted, std::round(fewest_rows_in_list * row_height_)));
        const float gutter = metrics_.pixels(18);
        float content = column(place, corner + gap_, width - gap_ - gutter);
        if (content + 2.0F * gap_ <= height) {
            content = column(place, corner + gap_, width - 2.0F * gap_);
        }
        list.area = {corner, corner + glm::vec2(width, height)};
        set_overflow(list, content + 2.0F * gap_ - height, gutter);
        return height;
    }

    [[nodiscard]] float cell_rim() const { return std::round(row_height_ / 20); }

    float binder(int place, glm::vec2 corner, float width) {
        const float label = std::round(share_of_binder_label * width);
        row(place, corner + glm::vec2(label, cell_rim()), width - label);
        return row_height_;
    }

    float height_of(int place, glm::vec2 corner, float width) {
        const Widget& widget = tree_[place];
        switch (widget.kind) {
        case Widget::Kind::list:
            return list(place, corner, width);
        case Widget::Kind::row:
            return row(place, corner, width);
        case Widget::Kind::column:
            return column(place, corner, width);
        case Widget::Kind::binder:
            return binder(place, corner, width);
        case Widget::Kind::space:
            return metrics_.pixels(widget.size.y);
        case Widget::Kind::title:
        case Widget::Kind::label:
            return std::ceil(
                       measure_text(tree_.text(widget.label), metrics_.style(widget, width)).y) +
                   (widget.kind == Widget::Kind::title ? metrics_.pixels(18) : 0.0F);
        case Widget::Kind::image:
            return std::round(widget.size.y * std::min(metrics_.scale, width / widget.size.x));
        case Widget::Kind::binding:
            return row_height_ - 2.0F * cell_rim();
        default:
            return row_height_;
        }
    }

    [[nodiscard]] UiArea control_of(const Widget& widget) const {
        const UiArea& area = widget.area;
        const float inset = metrics_.inset();
        const float rim = std::round(row_height_ / 9);
        const bool has_label = widget.label.length > 0;
        const float left =
            area.lower.x + (has_label ? std::round(share_of_label * area.size().x) : 0);
        switch (widget.kind) {
        case Widget::Kind::list:
            return area.inset(glm::vec2(std::max(metrics_.pixels(1), 1.0F)));
        case Widget::Kind::image:
            return area.inset(
                {std::round(std::max(area.size().x - metrics_.pixels(widget.size.x), 0.0F) / 2),
                 0});
        case Widget::Kind::toggle:
            return UiArea{{area.upper.x - inset - std::round(1.1F * row_height_), area.lower.y},
                          {area.upper.x - inset, area.upper.y}}
                .inset({0.0F, 2.0F * rim});
        case Widget::Kind::slider:
        case Widget::Kind::progress_bar:
            return {{left + inset, area.lower.y},
                    {area.upper.x - inset - metrics_.pixels(3.3F * metrics_.theme->text_size),
                     area.upper.y}};
        case Widget::Kind::choice:
        case Widget::Kind::text_field:
            return UiArea{{left, area.lower.y}, area.upper}.inset(glm::vec2(rim));
        default:
            return area;
        }
    }

    float arrange(int place, glm::vec2 corner, float width) {
        const float height = height_of(place, corner, width);
        Widget& widget = tree_[place];
        widget.area = {corner, corner + glm::vec2(width, height)};
        widget.control = control_of(widget);
        return height;
    }

    WidgetTree& tree_;
    const UiMetrics& metrics_;
    float gap_;
    float row_height_;
    float squeeze_ = 0.0F;  // What each list of the panel gives up.
};

bool has_focusable(const WidgetTree& tree, int first, int end) {
    while (first < end && !tree.is_focusable(first)) {
        ++first;
    }
    return first < end;
}

}  // namespace

void arrange_widgets(WidgetTree& tree, const UiMetrics& metrics) {
    Arranger arranger(tree, metrics);
    for (int place = 0; place < tree.size(); place = tree[place].end) {
        arranger.panel(place);
    }
}

void reveal_widget(WidgetTree& tree, int place, const UiMetrics& metrics) {
    UiArea target = tree[place].area;
    for (int around = tree[place].scroller; around >= 0; around = tree[around].scroller) {
        const Widget& scroller = tree[around];
        const UiArea& view = scroller.control;
        float& scroll = scroller.memory->scroll;
        // The first widget brings the title along, and any other a glimpse of its neighbour.
        if (!has_focusable(tree, around + 1, place)) {
            scroll = 0.0F;
        } else if (!has_focusable(tree, tree[place].end, scroller.end)) {
            scroll = scroller.overflow;
        }
        const float margin = std::clamp(std::floor((view.size().y - target.size().y) / 2), 0.0F,
                                        metrics.pixels(metrics.theme->row_height / 2));
        scroll = std::max(scroll, target.upper.y + margin - view.upper.y);
        scroll = std::min(scroll, target.lower.y - margin - view.lower.y);
        scroll = std::clamp(scroll, 0.0F, scroller.overflow);
        target = target.moved({0.0F, -scroll});
    }
}

void scroll_widgets(WidgetTree& tree, const UiMetrics& metrics) {
    for (int place = 0; place < tree.size(); ++place) {
        Widget& widget = tree[place];
        widget.clip = widget.scroller < 0
                          ? UiArea{{}, metrics.window}
                          : tree[widget.scroller].control.within(tree[widget.scroller].clip);
        if (widget.scrolls()) {
            float& scroll = widget.memory->scroll;
            scroll = std::clamp(scroll, 0.0F, widget.overflow);
            for (int inside = place + 1; inside < widget.end; ++inside) {
                move_widget(tree[inside], {0.0F, -std::round(scroll)});
            }
        }
    }
}

}  // namespace xgfx::detail
