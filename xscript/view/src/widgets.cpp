// The table `ui`. A group's widgets come from a function, so no script can leave a group open.

#include <xcore/error.hpp>
#include <xscript/controls.hpp>
#include <xworld/world.hpp>

#include "canvas_state.hpp"

namespace xscript::detail {
namespace {

constexpr int deepest_group = 32;

struct PanelOptions : xgfx::UiPanel {
    std::string text{};
    CanvasAnchor side = static_cast<CanvasAnchor>(xgfx::Anchor::center);
};

struct GroupOptions : xgfx::UiGroup {};
struct ButtonOptions : xgfx::UiButton {};

struct LabelOptions : xgfx::UiLabel {
    CanvasAlign side = static_cast<CanvasAlign>(xgfx::TextAlign::start);
};

struct SliderOptions : xgfx::UiSlider {};

struct TextFieldOptions : xgfx::UiTextField {
    std::string text{};
};

struct ThemeOptions {
    std::optional<glm::vec4> accent{};
    std::optional<float> scale{};
    std::string font{};
};

void describe(xcore::FieldTable<PanelOptions>& table) {
    table.name("panel_options")
        .field("title", &PanelOptions::text)
        .field("anchor", &PanelOptions::side)
        .field("offset", &PanelOptions::offset, {.min = -canvas_extent, .max = canvas_extent})
        .field("width", &PanelOptions::width, length_field)
        .field("background", &PanelOptions::background)
        .field("modal", &PanelOptions::modal)
        .field("takes_focus", &PanelOptions::takes_focus);
}

void describe(xcore::FieldTable<GroupOptions>& table) {
    table.name("group_options")
        .field("width", &GroupOptions::width, length_field)
        .field("enabled", &GroupOptions::enabled);
}

void describe(xcore::FieldTable<ButtonOptions>& table) {
    table.name("button_options")
        .field("enabled", &ButtonOptions::enabled)
        .field("selected", &ButtonOptions::selected);
}

void describe(xcore::FieldTable<LabelOptions>& table) {
    table.name("label_options")
        .field("size", &LabelOptions::size, text_size_field)
        .field("color", &LabelOptions::color, color_field)
        .field("align", &LabelOptions::side);
}

void describe(xcore::FieldTable<SliderOptions>& table) {
    table.name("slider_options")
        .field("lowest", &SliderOptions::lowest, {.min = -1e9, .max = 1e9})
        .field("highest", &SliderOptions::highest, {.min = -1e9, .max = 1e9})
        .field("step", &SliderOptions::step, {.min = 0, .max = 1e9});
}

void describe(xcore::FieldTable<TextFieldOptions>& table) {
    table.name("text_field_options")
        .field("placeholder", &TextFieldOptions::text)
        .field("max_length", &TextFieldOptions::max_length, {.min = 1, .max = 4096});
}

void describe(xcore::FieldTable<ThemeOptions>& table) {
    table.name("theme_options")
        .field("accent", &ThemeOptions::accent, color_field)
        .field("scale", &ThemeOptions::scale, {.min = 0.1, .max = 10})
        .field("font", &ThemeOptions::font);
}

// Returns the body for a group. A fault in it is reported, and the group keeps the widgets that
// came before that.
auto body_of(CanvasState& canvas, const Function& body) {
    if (canvas.depth >= deepest_group) {
        xcore::reject("groups of widgets can lie ", deepest_group, " deep");
    }
    return [&canvas, &body] {
        const std::unique_ptr<int, void (*)(int*)> inside(&++canvas.depth,
                                                          [](int* depth) { --*depth; });
        body();
    };
}

void expose_groups(CanvasState& canvas) {
    using Group = const std::optional<GroupOptions>&;
    canvas.scripts.expose("ui.panel",
                          [&](PanelOptions options, const Function& body) {
                              const float width =
                                  std::min(options.width * canvas.scale, canvas.window.x);
                              canvas.spend(options.text.size(), width * canvas.window.y);
                              if (options.modal && canvas.scripts.caller().is_mod) {
                                  xcore::reject("a mod's panel cannot be modal");
                              }
                              options.title = options.text;
                              options.anchor = static_cast<xgfx::Anchor>(options.side);
                              canvas.ui.panel(options, body_of(canvas, body));
                          },
                          {"options, body", "Shows a panel with the widgets that `body` adds."});
    canvas.scripts.expose("ui.row",
                          [&](const Function& body, Group options) {
                              canvas.spend();
                              canvas.ui.row(options.value_or(GroupOptions()),
                                            body_of(canvas, body));
                          },
                          {"body, options", "Puts widgets side by side."});
    canvas.scripts.expose("ui.column",
                          [&](const Function& body, Group options) {
                              canvas.spend();
                              canvas.ui.column(options.value_or(GroupOptions()),
                                               body_of(canvas, body));
                          },
                          {"body, options", "Puts widgets one below the other."});
    canvas.scripts.expose("ui.list",
                          [&](float height, const Function& body) {
                              canvas.spend();
                              canvas.ui.list({height}, body_of(canvas, body));
                          },
                          {"height, body", "Adds a column that scrolls within that height."});
    canvas.scripts.expose("ui.space",
                          [&](std::optional<float> length) {
                              canvas.spend();
                              canvas.ui.space(length.value_or(12.0F));
                          },
                          {"length", "Leaves room."});
}

void expose_displays(CanvasState& canvas) {
    canvas.scripts.expose("ui.label",
                          [&](std::string_view text, const std::optional<LabelOptions>& options) {
                              canvas.spend(text.size());
                              LabelOptions label = options.value_or(LabelOptions());
                              label.align = static_cast<xgfx::TextAlign>(label.side);
                              canvas.ui.label(text, label);
                          },
                          {"text, options", "Adds text, which is wrapped."});
    canvas.scripts.expose("ui.image",
                          [&](std::string_view path, float width, float height) {
                              canvas.spend(path.size());
                              if (const mingl::Image* image = canvas.image(path)) {
                                  canvas.ui.image(*image, {width, height});
                              } else {
                                  canvas.ui.column({.width = width},
                                                   [&] { canvas.ui.space(height); });
                              }
                          },
                          {"path, width, height", "Adds a picture."});
    canvas.scripts.expose("ui.progress_bar",
                          [&](std::string_view label, float share) {
                              canvas.spend(label.size());
                              canvas.ui.progress_bar(label, share);
                          },
                          {"label, share", "Adds a bar that is filled from 0 to 1."});
}

void expose_editors(CanvasState& canvas) {
    using Label = std::string_view;
    canvas.scripts.expose(
        "ui.toggle",
        [&](Label label, bool value) {
            canvas.spend(label.size());
            const bool changed = canvas.ui.toggle(label, value);
            return std::tuple(value, changed);
        },
        {"label, value", "Adds a switch. Returns its value, and whether that has changed."});
    canvas.scripts.expose(
        "ui.slider",
        [&](Label label, double value, const std::optional<SliderOptions>& options) {
            canvas.spend(label.size());
            auto shown = static_cast<float>(std::clamp(value, -1e9, 1e9));
            const bool changed = canvas.ui.slider(label, shown, options.value_or(SliderOptions()));
            return std::tuple(changed ? double{shown} : value, changed);
        },
        {"label, value, options",
         "Adds a slider. Returns its value, and whether that has changed."});
    canvas.scripts.expose("ui.choice",
                          [&](Label label, int index, const std::vector<std::string>& items) {
                              if (index < 1 || index > std::ssize(items)) {
                                  xcore::reject("the choice has ", items.size(),
                                                " items, and none is number ", index);
                              }
                              canvas.spend(label.size() + items.size() + items[--index].size());
                              const bool changed = canvas.ui.choice(label, index, items);
                              canvas.spend(changed ? items[index].size() : 0);
                              return std::tuple(index + 1, changed);
                          },
                          {"label, index, items",
                           "Picks one of the texts. Returns its number, and whether it is new."});
    canvas.scripts.expose(
        "ui.text_field",
        [&](Label label, std::string text, const std::optional<TextFieldOptions>& options) {
            TextFieldOptions field = options.value_or(TextFieldOptions());
            field.placeholder = field.text;
            canvas.spend(label.size() + text.size() + field.text.size());
            const bool entered = canvas.ui.text_field(label, text, field).entered;
            return std::tuple(std::move(text), entered);
        },
        {"label, text, options", "Edits a line. Returns it, and whether Enter has finished it."});
    canvas.scripts.expose(
        "ui.key_binders",
        [&](const std::optional<std::vector<std::string>>& names) {
            canvas.spend();
            if (!names) {
                return canvas.ui.key_binders(canvas.controls.actions());
            }
            bool changed = false;
            for (const std::string& name : *names) {
                changed |= canvas.ui.key_binder(canvas.controls.actions(), name);
            }
            return changed;
        },
        {"actions", "Lets the player rebind these actions, or all. Tells whether they did.",
         false});
}

void change_theme(CanvasState& canvas, const ThemeOptions& options) {
    xgfx::UiTheme theme = canvas.ui.theme();
    if (const auto& accent = options.accent) {
        theme.accent = theme.focused_button.color = theme.focused_row.edge = *accent;
        theme.focused_button.edge = glm::mix(*accent, glm::vec4(1.0F), 0.3F);
    }
    theme.scale = options.scale.value_or(theme.scale);
    if (!options.font.empty()) {
        theme.font = canvas.scripts.world().assets.load<xgfx::Font>(options.font, "font").require();
    }
    canvas.ui.set_theme(theme);
}

}  // namespace

void expose_widgets(CanvasState& canvas) {
    expose_groups(canvas);
    expose_displays(canvas);
    expose_editors(canvas);
    canvas.scripts.expose(
        "ui.button",
        [&](std::string_view label, const std::optional<ButtonOptions>& options) {
            canvas.spend(label.size());
            return canvas.ui.button(label, options.value_or(ButtonOptions()));
        },
        {"label, options", "Adds a button, and returns true when it is pressed."});
    canvas.scripts.expose(
        "ui.back",
        [&] {
            canvas.spend();
            return canvas.ui.back();
        },
        {"", "Tells whether the player has pressed Escape, B or the mouse's back button."});
    canvas.scripts.expose("ui.focus_next",
                          [&] {
                              canvas.spend();
                              canvas.ui.focus_next();
                          },
                          {"", "Gives the focus to the next widget.", false});
    canvas.scripts.expose(
        "ui.feedback",
        [&] {
            constexpr std::array names{"none", "moved", "accepted", "changed", "back"};
            return names.at(static_cast<std::size_t>(canvas.ui.feedback()));
        },
        {"", R"(Returns "none", "moved", "accepted", "changed" or "back", for a sound.)"});
    canvas.scripts.expose("ui.theme",
                          [&](const ThemeOptions& options) { change_theme(canvas, options); },
                          {"options", "Changes the accent colour, the size or the font.", false});
}

}  // namespace xscript::detail
