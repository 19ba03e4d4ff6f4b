#include "overlay/ui/ui_state.hpp"

namespace xgfx::detail {
namespace {

void add_row_of_keys(Ui& ui, TextEditor& editor, std::string_view keys) {
    ui.row([&] {
        while (!keys.empty()) {
            const std::string_view key = keys.substr(0, first_character_length(keys));
            keys.remove_prefix(key.size());
            if (ui.button(key)) {
                editor.insert(key);
            }
        }
    });
}

void add_command_keys(Ui& ui, UiTyping& typing) {
    const UiWords& words = ui.theme().words;
    ui.row([&] {
        typing.shifted = typing.shifted != ui.button(words.shift, {.selected = typing.shifted});
        if (ui.button(words.space)) {
            typing.editor.insert(" ");
        }
        if (ui.button(words.erase)) {
            typing.editor.erase(-1);
        }
        typing.is_done |= ui.button(words.done);
    });
}

}  // namespace

void add_screen_keyboard(Ui& ui, UiState& state, int field) {
    UiTyping& typing = state.interaction.typing;
    const UiWords& words = state.theme.words;
    const Widget::Text label = state.tree[field].label;
    ui.panel({.anchor = Anchor::bottom, .width = 620.0F, .modal = true}, [&] {
        // The keyboard may hide the field, so it has a copy that cannot be used.
        Widget& copy = state.add(Widget::Kind::text_field);
        copy.id = 0;
        copy.label = label;
        copy.on = true;
        for (std::string_view rest = typing.shifted ? words.shifted_keys : words.keys;
             !rest.empty();) {
            const std::size_t length = std::min(rest.find('\n'), rest.size());
            add_row_of_keys(ui, typing.editor, rest.substr(0, length));
            rest.remove_prefix(std::min(length + 1, rest.size()));
        }
        add_command_keys(ui, typing);
    });
}

}  // namespace xgfx::detail
