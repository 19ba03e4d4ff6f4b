#pragma once

#include <xgfx/ui.hpp>

#include <algorithm>
#include <vector>

// A frame's calls only list its widgets. They are laid out and painted at its end, when all are
// known, and the next frame's input is applied to them as the player saw them.

namespace xgfx::detail {

/// A rectangle in pixels.
struct UiArea {
    glm::vec2 lower{0.0F};
    glm::vec2 upper{0.0F};

    [[nodiscard]] glm::vec2 size() const { return glm::max(upper - lower, 0.0F); }
    [[nodiscard]] glm::vec2 center() const { return (lower + upper) / 2.0F; }
    [[nodiscard]] bool empty() const { return upper.x <= lower.x || upper.y <= lower.y; }
    [[nodiscard]] bool contains(glm::vec2 point) const {
        return point.x >= lower.x && point.y >= lower.y && point.x < upper.x && point.y < upper.y;
    }
    [[nodiscard]] UiArea within(const UiArea& other) const {
        return {glm::max(lower, other.lower), glm::min(upper, other.upper)};
    }
    [[nodiscard]] UiArea inset(glm::vec2 margin) const { return {lower + margin, upper - margin}; }
    [[nodiscard]] UiArea moved(glm::vec2 way) const { return {lower + way, upper + way}; }
    [[nodiscard]] mingl::Rect pixels() const { return {glm::round(lower), glm::round(size())}; }
};

/// Is the same for a widget in every frame. None has 0.
using WidgetId = std::uint64_t;

/// What is kept for all widgets of one kind and label in one panel, for as long as any is shown.
struct WidgetMemory {
    std::uint64_t frame = 0;  ///< The last that had one.
    std::uint64_t count = 0;  ///< How many that had.
    float scroll = 0.0F;      ///< In pixels.
};

struct Widget {
    // Those from `button` on can be used.
    // clang-format off
    enum class Kind {
        panel, list, row, column, binder, space, title, label, image, progress_bar,
        button, toggle, slider, choice, text_field, binding,
    };
    // clang-format on
    struct Text {
        std::size_t first = 0;
        std::size_t length = 0;
    };

    Kind kind = Kind::space;
    WidgetId id = 0;
    WidgetMemory* memory = nullptr;
    // Places in the tree, or -1.
    int parent = -1;
    int scroller = -1;  ///< The nearest list or panel round it.
    int panel = -1;
    int end = 0;  ///< The place after its last descendant.

    Text label{};
    Text value{};
    glm::vec2 size{0.0F};  ///< What it asks for, in units. That of a label's text is Y.
    float share = 0.0F;    ///< How full a slider or a bar is.
    int max_length = 0;
    bool enabled = true;
    /// A toggle is on, a button is selected, a binding is a gamepad's, a text field shows the
    /// editor, or a list has something in it that can be used.
    bool on = false;
    bool warns = false;
    bool takes_motion = false;  ///< A binding can become a direction of the mouse.
    bool is_hint = false;       ///< The value is a placeholder.
    glm::vec4 color{1.0F};
    TextAlign align = TextAlign::start;
    mingl::Image image{};
    UiPanel options{};  ///< Those of a panel, without the title.

    // The layout gives these.
    UiArea area{};
    UiArea control{};  ///< The part that the mouse works, or that through which a scroller shows.
    UiArea clip{};
    UiArea bar{};           ///< Where a scroller has its scroll bar.
    float overflow = 0.0F;  ///< How far that can scroll.

    [[nodiscard]] bool scrolls() const { return kind == Kind::panel || kind == Kind::list; }
    [[nodiscard]] bool is_usable() const { return kind >= Kind::button && enabled && id != 0; }
    [[nodiscard]] UiArea visible() const { return area.within(clip); }
    /// Returns the part of the scroll bar that stands for what is in view.
    [[nodiscard]] UiArea thumb() const {
        const float length = bar.size().y;
        const float shown = std::min(
            std::max(length * control.size().y / (control.size().y + overflow), 4 * bar.size().x),
            length / 1.25F);
        const float top = bar.lower.y + (length - shown) * memory->scroll / overflow;
        return {{bar.lower.x, top}, {bar.upper.x, top + shown}};
    }
};

/// A frame's widgets, each before its children.
struct WidgetTree {
    std::vector<Widget> widgets;
    std::string texts;
    int floor = 0;  ///< The place of the last modal panel. What is before it cannot be used.

    [[nodiscard]] int size() const { return static_cast<int>(widgets.size()); }
    [[nodiscard]] Widget& operator[](int place) { return widgets[place]; }
    [[nodiscard]] const Widget& operator[](int place) const { return widgets[place]; }
    [[nodiscard]] std::string_view text(Widget::Text range) const {
        return std::string_view(texts).substr(range.first, range.length);
    }
    Widget::Text store(std::string_view text) {
        texts += text;
        return {texts.size() - text.size(), text.size()};
    }

    /// Returns a widget's place, or -1.
    [[nodiscard]] int find(WidgetId id) const {
        const auto found = std::ranges::find(widgets, id, &Widget::id);
        return id != 0 && found != widgets.end() ? static_cast<int>(found - widgets.begin()) : -1;
    }
    /// A list with only text in it takes the focus itself, so that keys can scroll it.
    [[nodiscard]] bool is_focusable(int place) const {
        if (place < floor) {
            return false;
        }
        const Widget& widget = widgets[place];
        const bool is_text = widget.kind == Widget::Kind::list && !widget.on && widget.enabled &&
                             widget.overflow > 0.0F;
        return (widget.is_usable() || is_text) && widgets[widget.panel].options.takes_focus;
    }
};

/// Turns the theme's units into the pixels of one frame.
struct UiMetrics {
    const UiTheme* theme = nullptr;
    glm::vec2 window{0.0F};
    float scale = 1.0F;

    [[nodiscard]] float pixels(float units) const { return std::round(units * scale); }
    /// Returns the room between a widget's edge and its text.
    [[nodiscard]] float inset() const { return pixels(0.6F * theme->text_size); }
    [[nodiscard]] TextOptions style(float size, Anchor anchor = Anchor::left) const {
        return {.size = std::max(pixels(size), 1.0F), .anchor = anchor, .font = theme->font};
    }
    /// Returns how a label or a title is laid out in that width.
    [[nodiscard]] TextOptions style(const Widget& label, float width) const {
        TextOptions options = style(label.size.y, Anchor::top_left);
        options.wrap_width = std::max(width - 2.0F * inset(), 1.0F);
        options.align = label.align;
        return options;
    }
};

}  // namespace xgfx::detail
