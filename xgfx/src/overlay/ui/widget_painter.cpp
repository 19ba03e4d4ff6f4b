#include "overlay/ui/widget_painter.hpp"

#include "overlay/anchor.hpp"

namespace xgfx::detail {
namespace {

constexpr float smallest_share_of_text = 0.7F;

glm::vec4 with_alpha(const glm::vec4& color, float share) {
    return {glm::vec3(color), color.a * share};
}

class WidgetPainter {
public:
    WidgetPainter(const WidgetTree& tree, const UiInteraction& interaction,
                  const UiMetrics& metrics, TextLayout& scratch, Overlay& overlay)
        : tree_(tree),
          interaction_(interaction),
          metrics_(metrics),
          theme_(*metrics.theme),
          layout_(scratch),
          overlay_(overlay) {}

    void paint(const Widget& widget) {
        if (widget.visible().empty()) {
            return;
        }
        clip_ = widget.clip;
        overlay_.set_clip(clip_.pixels());
        is_enabled_ = widget.enabled;
        is_lit_ = widget.id != 0 &&
                  (widget.id == interaction_.focus.id() ||
                   (widget.id == interaction_.hovered && !tree_[widget.panel].options.takes_focus));
        switch (widget.kind) {
        case Widget::Kind::panel:
            return panel(widget);
        case Widget::Kind::list:
            skin(theme_.field, widget.area, is_lit_ ? theme_.accent : theme_.field.edge);
            return scroll_bar(widget);
        case Widget::Kind::binder:
            return binder(widget);
        case Widget::Kind::title:
        case Widget::Kind::label:
            return label(widget);
        case Widget::Kind::image:
            return overlay_.image(widget.image, widget.control.lower, widget.control.size(),
                                  {.tint = with_alpha(widget.color, is_enabled_ ? 1.0F : 0.3F)});
        case Widget::Kind::progress_bar:
        case Widget::Kind::slider:
            return slider(widget);
        case Widget::Kind::button:
        case Widget::Kind::binding:
            return button(widget);
        case Widget::Kind::toggle:
            return toggle(widget);
        case Widget::Kind::choice:
            return choice(widget);
        case Widget::Kind::text_field:
            return text_field(widget);
        default:
            return;
        }
    }

private:
    // Where it knows the colour behind, it mixes with that, since blending differs between tiers.
    [[nodiscard]] glm::vec4 shade(const glm::vec4& color) const {
        if (is_enabled_ || theme_.panel.image) {
            return with_alpha(color, is_enabled_ ? 1.0F : 0.4F);
        }
        return {glm::mix(glm::vec3(theme_.panel.color), glm::vec3(color), 0.2F), color.a};
    }
    [[nodiscard]] float hairline() const { return std::max(metrics_.pixels(1), 1.0F); }

    void box(const UiArea& area, const glm::vec4& color, float radius) {
        overlay_.box(area.lower, area.size(), {.color = shade(color), .radius = radius});
    }
    void pill(const UiArea& area, const glm::vec4& color) {
        box(area, color, area.size().x + area.size().y);
    }

    void skin(const UiSkin& look, const UiArea& area, const glm::vec4& edge) {
        if (look.image) {
            overlay_.image(look.image, area.lower, area.size(),
                           {.tint = shade(look.color),
                            .slices = look.slices,
                            .slice_scale = look.slice_scale * metrics_.scale});
            if (edge == look.edge) {
                return;
            }
        }
        overlay_.box(area.lower, area.size(),
                     {.color = look.image ? with_alpha(edge, 0.0F) : shade(look.color),
                      .radius = look.radius * metrics_.scale,
                      .edge = shade(edge),
                      .edge_width = edge.a > 0.0F ? hairline() : 0.0F});
    }

    // Blending in linear light thins dark letters on a light ground, so those get a second coat.
    void put(const TextLayout& layout, glm::vec2 position, const glm::vec4& color) {
        overlay_.text(layout, position, shade(color));
        if (std::max({color.r, color.g, color.b}) < 0.2F && is_enabled_) {
            overlay_.text(layout, position, with_alpha(color, 0.7F));
        }
    }

    // Text that is too long shrinks, and is then cut off at its end.
    void text(std::string_view words, const UiArea& area, Anchor anchor, const glm::vec4& color,
              float size) {
        if (words.empty() || area.empty()) {
            return;
        }
        const float room = area.size().x;
        TextOptions style = metrics_.style(size, anchor);
        layout_.set(words, style);
        if (layout_.size().x > room) {
            style.size = std::max(std::floor(style.size * room / layout_.size().x),
                                  std::ceil(style.size * smallest_share_of_text));
            layout_.set(words, style);
        }
        const float middle = area.center().y;
        if (layout_.size().x <= room + 0.5F) {
            const bool is_too_tall = layout_.lines().size() > 1;
            overlay_.set_clip((is_too_tall ? area.within(clip_) : clip_).pixels());
            put(layout_, {area.lower.x + share_of(anchor).x * room, middle}, color);
            overlay_.set_clip(clip_.pixels());
            return;
        }
        const bool reversed = layout_.lines()[0].right_to_left;
        const float dots = style.font.measure("...", style.size).x;
        const float left = reversed ? area.upper.x - layout_.size().x : area.lower.x;
        UiArea shown = area;
        (reversed ? shown.lower.x : shown.upper.x) = left + whole_glyphs(room - dots, reversed);
        overlay_.set_clip(shown.within(clip_).pixels());
        put(layout_, {left - layout_.top_left().x, middle}, color);
        overlay_.set_clip(area.within(clip_).pixels());
        style.anchor = reversed ? Anchor::right : Anchor::left;
        style.color = shade(color);
        overlay_.text("...", {reversed ? shown.lower.x : shown.upper.x, middle}, style);
        overlay_.set_clip(clip_.pixels());
    }

    // Returns where the last glyph that fits ends, from the left of the laid-out text.
    [[nodiscard]] float whole_glyphs(float room, bool reversed) const {
        float pen = 0.0F;
        for (const TextGlyph& glyph : layout_.glyphs()) {
            if (reversed ? layout_.size().x - pen <= room : pen + glyph.advance > room) {
                break;
            }
            pen += glyph.advance;
        }
        return pen;
    }

    void panel(const Widget& widget) {
        if (widget.options.modal) {
            overlay_.quad({}, metrics_.window, theme_.backdrop);
        }
        if (widget.options.background && !theme_.panel.image) {
            const UiArea under = widget.area.moved({0.0F, metrics_.pixels(8)});
            overlay_.box(under.lower, under.size(),
                         {.color = theme_.shadow,
                          .radius = metrics_.pixels(theme_.panel.radius + 8),
                          .blur = metrics_.pixels(40)});
        }
        if (widget.options.background) {
            skin(theme_.panel, widget.area, theme_.panel.edge);
        }
        scroll_bar(widget);
    }

    void scroll_bar(const Widget& widget) {
        if (widget.overflow > 0.0F) {
            pill(widget.thumb(),
                 is_lit_ || widget.id == interaction_.pressed ? theme_.accent : theme_.track);
        }
    }

    void label(const Widget& widget) {
        const UiArea& area = widget.area;
        TextOptions style = metrics_.style(widget, area.size().x);
        style.shadow.a = tree_[widget.panel].options.background ? 0.0F : 0.8F;
        layout_.set(tree_.text(widget.label), style);
        put(layout_, area.lower + glm::vec2(metrics_.inset(), 0.0F), widget.color);
        if (widget.kind == Widget::Kind::title) {
            const glm::vec2 corner(std::round(area.center().x) - metrics_.pixels(24),
                                   area.upper.y - metrics_.pixels(13));
            pill({corner, corner + glm::vec2(2 * metrics_.pixels(24), 2 * hairline())},
                 theme_.track);
        }
    }

    void button(const Widget& widget) {
        const bool captures = widget.id == interaction_.capturing;
        const UiSkin& look =
            captures ? theme_.field : (is_lit_ ? theme_.focused_button : theme_.button);
        const bool is_pushed =
            widget.id == interaction_.pressed && widget.id == interaction_.hovered;
        const UiArea area = widget.area.inset(glm::vec2(is_pushed ? 2.0F * hairline() : 0.0F));
        const bool is_binding = widget.kind == Widget::Kind::binding;
        const bool is_marked = captures || (is_binding ? widget.warns : widget.on);
        const glm::vec4 mark = widget.warns && !captures ? theme_.warning : theme_.accent;
        skin(look, area, is_marked ? mark : look.edge);

        const UiArea inner = area.inset({std::min(metrics_.inset() / 2, area.size().x / 8), 0.0F});
        glm::vec4 ink = is_marked && (captures || !is_lit_) ? mark : look.text;
        std::string_view words = tree_.text(is_binding ? widget.value : widget.label);
        if (captures) {
            words = widget.on ? theme_.words.press_button : theme_.words.press_key;
            const glm::vec2 corner(inner.lower.x, inner.upper.y - 4.0F * hairline());
            pill({corner, corner + glm::vec2(inner.size().x * interaction_.capture_left(),
                                             2.0F * hairline())},
                 mark);
        } else if (is_binding && words.empty()) {
            words = "-";
            ink = is_lit_ ? ink : theme_.dim_text;
        }
        text(words, inner, Anchor::center, ink, (is_binding ? 0.85F : 1.0F) * theme_.text_size);
    }

    void binder(const Widget& widget) {
        const int place = static_cast<int>(&widget - tree_.widgets.data());
        UiArea area = widget.area;
        area.upper.x = place + 1 < widget.end ? tree_[place + 1].area.lower.x : area.upper.x;
        area = area.inset({metrics_.inset(), 0.0F});
        if (widget.warns) {
            UiArea note = area;
            note.lower.y = area.upper.y = glm::mix(area.lower.y, area.upper.y, 0.6F);
            text(tree_.text(widget.value), note, Anchor::left, theme_.warning,
                 0.65F * theme_.text_size);
        }
        text(tree_.text(widget.label), area, Anchor::left, theme_.panel.text, theme_.text_size);
    }

    // Paints what a toggle, a slider and the like have in common.
    void row(const Widget& widget) {
        if (is_lit_) {
            skin(theme_.focused_row, widget.area, theme_.focused_row.edge);
        }
        const UiArea area{widget.area.lower, {widget.control.lower.x, widget.area.upper.y}};
        text(tree_.text(widget.label), area.inset({metrics_.inset(), 0.0F}), Anchor::left,
             (is_lit_ ? theme_.focused_row : theme_.panel).text, theme_.text_size);
    }

    void toggle(const Widget& widget) {
        row(widget);
        const UiArea& track = widget.control;
        pill(track, widget.on ? theme_.accent : theme_.track);
        const glm::vec2 corner(widget.on ? track.upper.x - track.size().y : track.lower.x,
                               track.lower.y);
        pill(UiArea{corner, corner + track.size().y}.inset(glm::vec2(3.0F * hairline())),
             widget.on ? theme_.focused_button.text : theme_.button.text);
    }

    void slider(const Widget& widget) {
        row(widget);
        const bool has_knob = widget.kind == Widget::Kind::slider;
        const UiArea& control = widget.control;
        const float half = std::max(metrics_.pixels(has_knob ? 3.0F : 6.0F), 1.0F);
        const float middle = std::round(control.center().y);
        const float x = control.lower.x + widget.share * control.size().x;
        const UiArea track{{control.lower.x, middle - half}, {control.upper.x, middle + half}};
        pill(track, theme_.track);
        overlay_.set_clip(clip_.within({widget.area.lower, {x, widget.area.upper.y}}).pixels());
        pill(track, theme_.accent);
        overlay_.set_clip(clip_.pixels());
        if (has_knob) {
            const glm::vec2 radius(metrics_.pixels(is_lit_ ? 10.0F : 8.0F));
            pill(UiArea{{x, middle}, {x, middle}}.inset(-radius),
                 is_lit_ ? theme_.focused_row.text : theme_.panel.text);
        }
        const UiArea value{{control.upper.x, control.lower.y}, widget.area.upper};
        text(tree_.text(widget.value), value.inset({metrics_.inset(), 0.0F}), Anchor::right,
             is_lit_ ? theme_.focused_row.text : theme_.dim_text, 0.9F * theme_.text_size);
    }

    void choice(const Widget& widget) {
        row(widget);
        const UiArea& control = widget.control;
        skin(theme_.field, control, theme_.field.edge);
        const float arm = 5.0F * metrics_.scale;
        const float width = 2.0F * metrics_.scale;
        const glm::vec4 color = shade(is_lit_ ? theme_.accent : theme_.dim_text);
        for (const float way : {-1.0F, 1.0F}) {
            const glm::vec2 tip =
                control.center() + glm::vec2(way * (control.size().x / 2 - metrics_.inset()), 0.0F);
            for (const float side : {-1.0F, 1.0F}) {
                const glm::vec2 along(-way, side);
                overlay_.line(tip - 0.35F * width * along, tip + arm * along, color, width);
            }
        }
        text(tree_.text(widget.value), control.inset({metrics_.inset() + 2.0F * arm, 0.0F}),
             Anchor::center, theme_.field.text, theme_.text_size);
    }

    void text_field(const Widget& widget) {
        row(widget);
        skin(theme_.field, widget.control,
             widget.on && !is_lit_ ? theme_.accent : theme_.field.edge);
        const UiArea inner = widget.control.inset({metrics_.inset(), 0.0F});
        const TextEditor& editor = interaction_.typing.editor;
        overlay_.set_clip(inner.inset({-2.0F * hairline(), 0.0F}).within(clip_).pixels());
        if (!widget.on || widget.is_hint) {
            layout_.set(tree_.text(widget.value), metrics_.style(theme_.text_size));
            put(layout_, {inner.lower.x, inner.center().y},
                widget.is_hint ? theme_.dim_text : theme_.field.text);
        }
        if (!widget.on) {
            return;
        }
        const float left = inner.lower.x - editor.scroll();
        const UiArea line = inner.inset({0.0F, std::round(inner.size().y / 7)});
        for (const TextEditor::Grapheme& grapheme : editor.selection()) {
            const float from = std::round(std::min(grapheme.start, grapheme.end));
            const float to = std::round(std::max(grapheme.start, grapheme.end));
            overlay_.quad({left + from, line.lower.y}, {to - from, line.size().y}, theme_.track);
        }
        put(editor.layout(), {left, inner.center().y}, theme_.field.text);
        if (interaction_.shows_caret()) {
            overlay_.quad({std::round(left + editor.caret_x()) - hairline(), line.lower.y},
                          {2.0F * hairline(), line.size().y}, theme_.accent);
        }
    }

    const WidgetTree& tree_;
    const UiInteraction& interaction_;
    const UiMetrics& metrics_;
    const UiTheme& theme_;
    TextLayout& layout_;
    Overlay& overlay_;
    // These are of the widget that is being painted.
    UiArea clip_;
    bool is_enabled_ = true;
    bool is_lit_ = false;
};

}  // namespace

void paint_widgets(const WidgetTree& tree, const UiInteraction& interaction,
                   const UiMetrics& metrics, TextLayout& scratch, Overlay& overlay) {
    WidgetPainter painter(tree, interaction, metrics, scratch, overlay);
    for (const Widget& widget : tree.widgets) {
        painter.paint(widget);
    }
    overlay.set_clip(std::nullopt);
}

}  // namespace xgfx::detail
