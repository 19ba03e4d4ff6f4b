#include <xgfx/ui.hpp>

#include <xcore/error.hpp>

#include "overlay/ui/ui_state.hpp"

#include <array>
#include <charconv>

namespace xgfx {

using namespace detail;

namespace {

constexpr int most_binder_slots = 8;
constexpr int longest_text_field = 65536;

Widget::Text store_number(WidgetTree& tree, double number, int decimals, std::string_view unit) {
    std::array<char, 64> digits{};
    const auto result = std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0,
                                      std::chars_format::fixed, decimals);
    Widget::Text text = tree.store({digits.data(), result.ptr});
    text.length += tree.store(unit).length;
    return text;
}

// Returns how many decimals a step has, up to 4.
int decimals_of(double step) {
    int decimals = 0;
    for (; decimals < 4 && std::abs(step - std::round(step)) > 1e-3 * step; ++decimals) {
        step *= 10.0;
    }
    return decimals;
}

struct SliderRange {
    double lowest;
    double highest;
    double key_step;
    double mouse_step;

    // A value between two steps goes to the nearer one that way.
    [[nodiscard]] double after(const UiOrder& order, double value) const {
        double count = 0.0;
        if (order.share) {
            count = std::round(*order.share * (highest - lowest) / mouse_step) * mouse_step;
            count = *order.share == 1.0F ? highest - lowest : count;
        } else if (order.steps != 0) {
            const double steps = (std::clamp(value, lowest, highest) - lowest) / key_step;
            count = key_step *
                    (order.steps > 0 ? std::floor(steps + 1e-3) + 1 : std::ceil(steps - 1e-3) - 1);
        } else {
            return value;
        }
        // A step such as 0.1 is not exact, so sums that should be 0 are not quite.
        const double moved = std::clamp(lowest + count, lowest, highest);
        return std::abs(moved) < 1e-4 * mouse_step ? std::clamp(0.0, lowest, highest) : moved;
    }

    [[nodiscard]] float share_of(double value) const {
        return static_cast<float>(std::clamp((value - lowest) / (highest - lowest), 0.0, 1.0));
    }
};

template <typename Item>
bool add_choice(UiState& state, std::string_view label, int& index, std::span<const Item> items) {
    const int count = static_cast<int>(items.size());
    if (index < 0 || index >= count) {
        xcore::reject("the choice '", label, "' has ", count, " items, so its index cannot be ",
                      index);
    }
    Widget& widget = state.add(Widget::Kind::choice, label);
    const UiOrder order = state.order_for(widget);
    const int old = index;
    index = (index + count + order.steps + (order.accept ? 1 : 0)) % count;
    widget.value = state.tree.store(items[index]);
    return state.report(index != old);
}

// Returns the place among an action's buttons of one of a kind, or their number if there is none.
std::size_t place_of_binding(const xcore::Action& action, bool on_gamepad, int slot) {
    std::size_t place = 0;
    for (const xcore::Button button : action.buttons) {
        if (button.gamepad().has_value() == on_gamepad && slot-- == 0) {
            break;
        }
        ++place;
    }
    return place;
}

bool rebind(xcore::Keymap& keymap, const xcore::Action& action, std::size_t place,
            const UiOrder& order) {
    if (!order.button && !order.clear) {
        return false;
    }
    const std::vector<xcore::Button> old = action.buttons;
    std::vector<xcore::Button> buttons = old;
    const auto at = buttons.begin() + static_cast<std::ptrdiff_t>(place);
    const auto gap = at != buttons.end() ? buttons.erase(at) : at;
    if (order.button) {
        buttons.insert(gap, *order.button);
    }
    keymap.bind(action.name, std::move(buttons));
    return action.buttons != old;
}

// The font may lack the letters of the player's keyboard.
std::string_view legible_name(UiState& state, xcore::Button button) {
    const std::string_view name = state.input->name_of(button);
    if (static_cast<unsigned char>(name[0]) < 0x80) {
        return name;
    }
    state.scratch.set(name, {.font = state.theme.font});
    return std::ranges::count(state.scratch.glyphs(), 0U, &TextGlyph::index) > 0 ? to_string(button)
                                                                                 : name;
}

}  // namespace

void Ui::space(float length) {
    checked_length("a space's length", length);
    Widget& widget = state_->add(Widget::Kind::space);
    widget.size[state_->tree[widget.parent].kind == Widget::Kind::row ? 0 : 1] = length;
}

void Ui::label(std::string_view text, const UiLabel& options) {
    const float size = checked_length("a label's size", options.size.value_or(theme().text_size));
    const glm::vec4 color = options.color.value_or(theme().panel.text);
    if (!xcore::is_finite(color)) {
        xcore::reject("a label's colour is not finite");
    }
    Widget& widget = state_->add(Widget::Kind::label, text);
    widget.size.y = size;
    widget.color = color;
    widget.align = options.align;
}

void Ui::image(const mingl::Image& image, glm::vec2 size, const glm::vec4& tint) {
    if (!image || image.is_cube()) {
        xcore::reject("a widget cannot show an image that is empty or a cube map");
    }
    if (checked_length("an image's width", size.x) == 0.0F ||
        checked_length("an image's height", size.y) == 0.0F || !xcore::is_finite(tint)) {
        xcore::reject("an image needs a size above 0 and a finite tint");
    }
    Widget& widget = state_->add(Widget::Kind::image);
    widget.image = image;
    widget.size = size;
    widget.color = tint;
}

void Ui::progress_bar(std::string_view label, float share) {
    if (!std::isfinite(share)) {
        xcore::reject("the share of the progress bar '", label, "' is not finite");
    }
    Widget& widget = state_->add(Widget::Kind::progress_bar, label);
    widget.share = std::clamp(share, 0.0F, 1.0F);
    widget.value = store_number(state_->tree, std::floor(100.0 * widget.share + 1e-3), 0, "%");
}

bool Ui::button(std::string_view label, const UiButton& options) {
    Widget& widget = state_->add(Widget::Kind::button, label, options.enabled);
    widget.on = options.selected;
    const bool is_pressed = state_->order_for(widget).accept;
    state_->feedback = is_pressed ? UiFeedback::accepted : state_->feedback;
    return is_pressed;
}

bool Ui::toggle(std::string_view label, bool& value) {
    Widget& widget = state_->add(Widget::Kind::toggle, label);
    const bool flips = state_->order_for(widget).accept;
    widget.on = value = value != flips;
    return state_->report(flips);
}

bool Ui::slider(std::string_view label, float& value, const UiSlider& options) {
    if (!xcore::is_finite(glm::vec4(value, options.lowest, options.highest, options.step)) ||
        options.lowest >= options.highest || options.step < 0.0F) {
        xcore::reject("the slider '", label, "' cannot have the value ", value, " in a range from ",
                      options.lowest, " to ", options.highest, " with steps of ", options.step);
    }
    const double length = double{options.highest} - options.lowest;
    const SliderRange range{options.lowest, options.highest,
                            options.step > 0.0F ? options.step : length / 20,
                            options.step > 0.0F ? options.step : length / 100};
    Widget& widget = state_->add(Widget::Kind::slider, label);
    const float old = value;
    value = static_cast<float>(range.after(state_->order_for(widget), value));
    widget.share = range.share_of(value);
    if (!options.text.empty()) {
        widget.value = state_->tree.store(options.text);
    } else if (options.lowest == 0.0F && options.highest == 1.0F) {
        widget.value = store_number(state_->tree, 100.0 * value, 0, "%");
    } else {
        const int decimals =
            options.step > 0.0F
                ? decimals_of(options.step)
                : std::clamp(2 - static_cast<int>(std::floor(std::log10(2 * length))), 0, 4);
        widget.value = store_number(state_->tree, value, decimals, {});
    }
    return state_->report(value != old);
}

bool Ui::slider(std::string_view label, int& value, int lowest, int highest) {
    if (lowest >= highest) {
        xcore::reject("the slider '", label, "' cannot have a range from ", lowest, " to ",
                      highest);
    }
    const double length = static_cast<double>(highest) - lowest;
    const SliderRange range{static_cast<double>(lowest), static_cast<double>(highest),
                            std::ceil(length / 100), 1.0};
    Widget& widget = state_->add(Widget::Kind::slider, label);
    const int old = value;
    value = static_cast<int>(range.after(state_->order_for(widget), value));
    widget.share = range.share_of(value);
    widget.value = store_number(state_->tree, value, 0, {});
    return state_->report(value != old);
}

bool Ui::choice(std::string_view label, int& index, std::initializer_list<std::string_view> items) {
    return add_choice(*state_, label, index, std::span(items.begin(), items.size()));
}

bool Ui::choice(std::string_view label, int& index, std::span<const std::string> items) {
    return add_choice(*state_, label, index, items);
}

UiTextEdit Ui::text_field(std::string_view label, std::string& text, const UiTextField& options) {
    if (options.max_length < 1 || options.max_length > longest_text_field) {
        xcore::reject("the text field '", label, "' needs a max_length from 1 to ",
                      longest_text_field, ", not ", options.max_length);
    }
    UiState& state = *state_;
    UiTyping& typing = state.interaction.typing;
    const bool takes_focus = state.wants_focus;
    Widget& widget = state.add(Widget::Kind::text_field, label);
    if (takes_focus && widget.enabled && !(typing.is_on && typing.field == widget.id)) {
        typing.start(widget.id, text, options.max_length);
    }
    UiTextEdit edit{.entered = state.order_for(widget).accept};
    if (typing.field == widget.id && widget.enabled) {
        if (typing.editor.take_change()) {
            edit.changed = text != typing.editor.text();
            typing.known = text = typing.editor.text();
        } else if (typing.is_on && text != typing.known) {
            typing.start(widget.id, text, options.max_length);
        }
        widget.on = typing.is_on && !typing.on_screen;
    }
    widget.is_hint = text.empty();
    widget.value = state.tree.store(text.empty() ? options.placeholder : text);
    widget.max_length = options.max_length;
    state.report(edit.changed);
    state.feedback = edit.entered ? UiFeedback::accepted : state.feedback;
    return edit;
}

bool Ui::key_binder(xcore::Keymap& keymap, std::string_view action, const UiKeyBinder& options) {
    for (const int slots : {options.keys, options.gamepad_buttons}) {
        if (slots < 0 || slots > most_binder_slots) {
            xcore::reject("a key binder shows 0 to ", most_binder_slots, " buttons of a kind, not ",
                          slots);
        }
    }
    UiState& state = *state_;
    const xcore::Action& bound = keymap.action(action);
    // Only a game that has bound the mouse's motion to an action will read it there.
    const bool takes_motion =
        std::ranges::any_of(keymap.default_buttons(action),
                            [](xcore::Button button) { return button.mouse_motion().has_value(); });
    const int binder = state.tree.size();
    bool changed = false;
    state.add(Widget::Kind::binder, bound.label);
    state.fill([&] {
        for (int cell = 0; cell < options.keys + options.gamepad_buttons; ++cell) {
            Widget& widget = state.add(Widget::Kind::binding, bound.label);
            widget.on = cell >= options.keys;
            widget.takes_motion = takes_motion && !widget.on;
            const int slot = widget.on ? cell - options.keys : cell;
            changed |= rebind(keymap, bound, place_of_binding(bound, widget.on, slot),
                              state.order_for(widget));
            if (const std::size_t place = place_of_binding(bound, widget.on, slot);
                place < bound.buttons.size()) {
                widget.value = state.tree.store(legible_name(state, bound.buttons[place]));
                widget.warns = keymap.conflict(action, bound.buttons[place]) != nullptr;
            }
        }
    });
    for (const xcore::Button button : bound.buttons) {
        Widget& widget = state.tree[binder];
        if (const xcore::Action* other = keymap.conflict(action, button);
            other != nullptr && !widget.warns) {
            widget.warns = true;
            widget.value = state.tree.store(state.theme.words.also_bound_to);
            widget.value.length += state.tree.store(other->label).length;
        }
    }
    return state.report(changed);
}

bool Ui::key_binders(xcore::Keymap& keymap, const UiKeyBinder& options) {
    bool changed = false;
    for (const xcore::Action& action : keymap.actions()) {
        changed |= key_binder(keymap, action.name, options);
    }
    return changed;
}

}  // namespace xgfx
