#include <xgfx/ui.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "overlay/ui/layout.hpp"
#include "overlay/ui/ui_state.hpp"
#include "overlay/ui/widget_painter.hpp"

#include <array>
#include <utility>

namespace xgfx {

using namespace detail;

namespace {

constexpr float units_in_window = 720.0F;
// In a smaller window the widgets stay legible, and their panels scroll.
constexpr float smallest_ui_scale = 0.6F;
constexpr float longest_length = 1e6F;

// FNV-1a, by whole values.
WidgetId mix_into(WidgetId id, std::uint64_t value) {
    const WidgetId mixed = (id ^ value) * 0x100000001B3U;
    return mixed ^ (mixed >> 29U);
}

void check_theme(const UiTheme& theme) {
    if (!(theme.scale >= 0.1F && theme.scale <= 10.0F)) {
        xcore::reject("a theme's scale must be from 0.1 to 10, not ", theme.scale);
    }
    checked_length("a theme's text size", theme.text_size);
    checked_length("a theme's title size", theme.title_size);
    checked_length("a theme's row height", theme.row_height);
    checked_length("a theme's gap", theme.gap);
    checked_length("a theme's padding", theme.padding);
    bool is_finite = std::ranges::all_of(std::array{theme.accent, theme.dim_text, theme.warning,
                                                    theme.shadow, theme.backdrop, theme.track},
                                         xcore::is_finite<4>);
    for (const UiSkin* skin :
         {&theme.panel, &theme.button, &theme.focused_button, &theme.focused_row, &theme.field}) {
        is_finite &= xcore::is_finite(skin->color) && xcore::is_finite(skin->text) &&
                     xcore::is_finite(skin->edge);
        checked_length("a skin's radius", skin->radius);
        checked_length("a skin's slice scale", skin->slice_scale);
        for (int side = 0; side < 4; ++side) {
            checked_length("a skin's slice", skin->slices[side]);
        }
        if (skin->image && skin->image.is_cube()) {
            xcore::reject("a skin's image cannot be a cube map");
        }
    }
    if (!is_finite) {
        xcore::reject("a theme has a colour that is not finite");
    }
}

void add_group(UiState& state, Widget::Kind kind, const UiGroup& options, UiBody body) {
    checked_length("a group's width", options.width);
    state.add(kind, {}, options.enabled).size.x = options.width;
    state.fill(body);
}

void lay_out_editor(UiState& state) {
    TextEditor& editor = state.interaction.typing.editor;
    for (const Widget& widget : state.tree.widgets) {
        if (widget.kind == Widget::Kind::text_field && widget.on) {
            editor.lay_out(state.metrics.style(state.theme.text_size));
            editor.follow_caret(widget.control.size().x - 2.0F * state.metrics.inset());
        }
    }
}

}  // namespace

float detail::checked_length(const char* what, float length) {
    if (!(length >= 0.0F && length <= longest_length)) {
        xcore::reject(what, " must be from 0 to a million, not ", length);
    }
    return length;
}

void UiState::require_frame() const {
    if (input == nullptr) {
        xcore::reject("widgets must come between Ui::begin and Ui::end");
    }
}

// A widget is known by its panel, its kind, its label and how many alike came before it.
Widget& UiState::add(Widget::Kind kind, std::string_view label, bool enabled) {
    require_frame();
    if ((open < 0) != (kind == Widget::Kind::panel)) {
        xcore::reject(open < 0 ? "a widget must be inside a panel"
                               : "a panel cannot be inside another");
    }
    const int place = tree.size();
    Widget widget{
        .kind = kind, .parent = open, .panel = place, .end = place + 1, .label = tree.store(label)};
    if (open >= 0) {
        widget.scroller = tree[open].scrolls() ? open : tree[open].scroller;
        widget.panel = tree[open].panel;
        widget.enabled = tree[open].enabled && enabled;
    }
    if (kind >= Widget::Kind::button || widget.scrolls()) {
        WidgetId id = mix_into(open < 0 ? panel_salt : tree[widget.panel].id,
                               static_cast<std::uint64_t>(kind) + 1);
        for (const char byte : label) {
            id = mix_into(id, static_cast<unsigned char>(byte));
        }
        WidgetMemory& alike = memories[id];
        alike.count = std::exchange(alike.frame, frame) == frame ? alike.count + 1 : 1;
        widget.id = mix_into(id, alike.count << 8U) | 1U;
    }
    if (widget.scrolls()) {
        widget.memory = &memories[widget.id];
        widget.memory->frame = frame;
    }
    if (kind >= Widget::Kind::button && widget.enabled) {
        for (int list = widget.scroller; list >= 0; list = tree[list].scroller) {
            tree[list].on = true;
        }
        if (std::exchange(wants_focus, false)) {
            interaction.focus.set(widget.id, true);
        }
    }
    return tree.widgets.emplace_back(std::move(widget));
}

void UiState::fill(UiBody body) {
    const int group = tree.size() - 1;
    const auto close = [&] {
        tree[group].end = tree.size();
        open = tree[group].parent;
    };
    open = group;
    try {
        body();
    } catch (...) {
        close();
        throw;
    }
    close();
}

UiOrder UiState::order_for(const Widget& widget) const {
    return widget.enabled && widget.id == interaction.order.target ? interaction.order : UiOrder();
}

bool UiState::report(bool changed) {
    feedback = changed ? UiFeedback::changed : feedback;
    return changed;
}

Ui::Ui(const UiTheme& theme) : state_(std::make_unique<UiState>()) {
    set_theme(theme);
}
Ui::Ui(Ui&&) noexcept = default;
Ui& Ui::operator=(Ui&&) noexcept = default;
Ui::~Ui() = default;

const UiTheme& Ui::theme() const {
    return state_->theme;
}

void Ui::set_theme(const UiTheme& theme) {
    check_theme(theme);
    state_->theme = theme;
}

void Ui::begin(mingl::Input& input, const mingl::Frame& frame) {
    checked_length("a frame's seconds", frame.seconds);
    checked_length("a frame's display scale", frame.display_scale);
    checked_length("a frame's size", static_cast<float>(std::min(frame.size.x, frame.size.y)));
    UiState& state = *state_;
    if (state.open >= 0) {
        xcore::reject("Ui::begin cannot be called inside a panel");
    }
    state.tree.widgets.clear();
    state.tree.texts.clear();
    state.tree.floor = 0;
    ++state.frame;
    state.input = &input;
    state.wants_back = state.wants_focus = false;

    const glm::vec2 window(frame.size);
    const float scale = state.theme.scale * std::max(std::min(window.x, window.y) / units_in_window,
                                                     smallest_ui_scale * frame.display_scale);
    const WidgetId focused = state.interaction.focus.id();
    const bool is_resized = window != state.metrics.window || scale != state.metrics.scale;
    state.metrics = {&state.theme, window, scale};
    state.interaction.read(input, state.shown, state.metrics, frame.seconds);
    state.feedback = state.interaction.focus.id() != focused ? UiFeedback::moved : UiFeedback::none;
    if (is_resized) {
        state.interaction.focus.set(state.interaction.focus.id(), true);
    }
}

void Ui::end() {
    const xcore::ProfileScope scope("Widget layout");
    UiState& state = *state_;
    state.require_frame();
    if (state.open >= 0) {
        xcore::reject("Ui::end cannot be called inside a panel");
    }
    WidgetTree& tree = state.tree;
    UiInteraction& interaction = state.interaction;
    const int field = tree.find(interaction.typing.field);
    if (field < tree.floor || !tree[field].enabled) {
        interaction.typing.stop();
        interaction.typing.editor.take_change();
    } else if (interaction.typing.on_screen) {
        add_screen_keyboard(*this, state, field);
    }
    interaction.forget_missing(tree);

    arrange_widgets(tree, state.metrics);
    interaction.focus.settle(tree, state.shown);
    if (const int place = tree.find(interaction.focus.id());
        interaction.focus.take_reveal() && place >= 0) {
        reveal_widget(tree, place, state.metrics);
    }
    scroll_widgets(tree, state.metrics);
    if (interaction.has_scrolled) {
        interaction.focus.follow_scrolling(tree);
    }
    lay_out_editor(state);

    interaction.claim(*std::exchange(state.input, nullptr), tree, state.wants_back);
    std::swap(state.tree, state.shown);
    state.tree.widgets.reserve(state.shown.widgets.capacity());
    state.tree.texts.reserve(state.shown.texts.capacity());
    std::erase_if(state.memories,
                  [&](const auto& entry) { return entry.second.frame != state.frame; });
}

void Ui::end(Overlay& overlay) {
    end();
    const xcore::ProfileScope scope("Widget painting");
    paint_widgets(state_->shown, state_->interaction, state_->metrics, state_->scratch, overlay);
}

void Ui::panel(const UiPanel& options, UiBody body) {
    checked_length("a panel's width", options.width);
    if (!xcore::is_finite(options.offset)) {
        xcore::reject("a panel's offset is not finite");
    }
    UiState& state = *state_;
    // Panels without a title are told apart by where and how wide they are.
    state.panel_salt = options.title.empty()
                           ? mix_into(static_cast<WidgetId>(options.anchor) << 32U,
                                      static_cast<std::uint64_t>(options.width))
                           : 0;
    Widget& panel = state.add(Widget::Kind::panel, options.title);
    panel.options = options;
    panel.options.title = {};
    state.tree.floor = options.modal ? panel.panel : state.tree.floor;
    state.fill([&] {
        if (!options.title.empty()) {
            label(options.title, {state.theme.title_size, state.theme.accent, TextAlign::center});
            state.tree.widgets.back().kind = Widget::Kind::title;
        }
        body();
    });
}

void Ui::row(const UiGroup& options, UiBody body) {
    add_group(*state_, Widget::Kind::row, options, body);
}

void Ui::column(const UiGroup& options, UiBody body) {
    add_group(*state_, Widget::Kind::column, options, body);
}

void Ui::list(const UiList& options, UiBody body) {
    checked_length("a list's height", options.height);
    state_->add(Widget::Kind::list).size.y = options.height;
    state_->fill(body);
}

bool Ui::back() {
    UiState& state = *state_;
    state.require_frame();
    state.wants_back = true;
    if (state.open >= 0 &&
        state.shown.find(state.tree[state.tree[state.open].panel].id) < state.shown.floor) {
        return false;
    }
    state.feedback = state.interaction.order.back ? UiFeedback::back : state.feedback;
    return std::exchange(state.interaction.order.back, false);
}

void Ui::focus_next() {
    state_->require_frame();
    state_->wants_focus = true;
}

UiFeedback Ui::feedback() const {
    return state_->feedback;
}

std::string_view Ui::focused() const {
    const WidgetTree& shown = state_->shown;
    const int place = shown.find(state_->interaction.focus.id());
    return place >= 0 ? shown.text(shown[place].label) : std::string_view();
}

std::optional<mingl::Rect> Ui::rect_of(std::string_view label, int skip) const {
    const WidgetTree& shown = state_->shown;
    for (const Widget& widget : shown.widgets) {
        const bool is_part =
            widget.kind == Widget::Kind::title || widget.kind == Widget::Kind::binder;
        if (!is_part && !label.empty() && shown.text(widget.label) == label && skip-- == 0) {
            const UiArea area =
                (widget.scrolls() ? widget.area : widget.control).within(widget.clip);
            return area.empty() ? std::nullopt : std::optional(area.pixels());
        }
    }
    return std::nullopt;
}

}  // namespace xgfx
