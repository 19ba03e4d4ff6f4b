#include <xcore/input/button.hpp>

#include <xcore/detail/name_index.hpp>
#include <xcore/text.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace xcore {
namespace {

// In the order of the enums. A button's name comes first, and then its other spellings.
constexpr std::string_view key_spellings =
    "A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T,U,V,W,X,Y,Z,"
    "Digit 0|0,Digit 1|1,Digit 2|2,Digit 3|3,Digit 4|4,Digit 5|5,Digit 6|6,Digit 7|7,Digit 8|8,"
    "Digit 9|9,F1,F2,F3,F4,F5,F6,F7,F8,F9,F10,F11,F12,"
    "Keypad 0,Keypad 1,Keypad 2,Keypad 3,Keypad 4,Keypad 5,Keypad 6,Keypad 7,Keypad 8,Keypad 9,"
    "Keypad Decimal|Keypad .,Keypad Divide|Keypad /,Keypad Multiply|Keypad *,"
    "Keypad Subtract|Keypad Minus|Keypad -,Keypad Add|Keypad Plus|Keypad +,Keypad Enter,"
    "Escape|Esc,Enter|Return,Tab,Backspace,Insert|Ins,Delete|Del,Right,Left,Down,Up,"
    "Page Up|PgUp,Page Down|PgDn,Home,End,Caps Lock,Scroll Lock,Num Lock,Print Screen,Pause,"
    "Left Shift|Shift|LShift,Left Ctrl|Ctrl|LCtrl,Left Alt|Alt|LAlt,Left Super|Super|Win|Cmd,"
    "Right Shift|RShift,Right Ctrl|RCtrl,Right Alt|RAlt|AltGr,Right Super,Menu,"
    "Space|Space Bar,Apostrophe|',Comma,Minus|-,Period|.,Slash|/,Semicolon|;,Equals|Equal|=,"
    "Left Bracket|[,Backslash|\\,Right Bracket|],Grave|Backtick|Tilde|`";
constexpr std::string_view mouse_spellings =
    "Left Mouse|Mouse Left|Mouse 1|LMB,Right Mouse|Mouse Right|Mouse 2|RMB,"
    "Middle Mouse|Mouse Middle|Mouse 3|MMB,Mouse Back|Mouse 4,Mouse Forward|Mouse 5";
constexpr std::string_view wheel_spellings = "Wheel Left,Wheel Right,Wheel Down,Wheel Up";
constexpr std::string_view motion_spellings =
    "Mouse Move Left,Mouse Move Right,Mouse Move Up|Mouse Up,Mouse Move Down|Mouse Down";
constexpr std::string_view gamepad_spellings =
    "Pad A,Pad B,Pad X,Pad Y,Left Bumper|LB,Right Bumper|RB,Pad Back|Pad Select,Pad Start|Start,"
    "Pad Guide,Left Stick Press|Left Stick|L3,Right Stick Press|Right Stick|R3,"
    "D-pad Up|Pad Up,D-pad Right|Pad Right,D-pad Down|Pad Down,D-pad Left|Pad Left";
constexpr std::string_view tilt_spellings =
    "Left Stick Left,Left Stick Right,Left Stick Up,Left Stick Down,"
    "Right Stick Left,Right Stick Right,Right Stick Up,Right Stick Down,"
    "Left Trigger|LT,Right Trigger|RT";

// Returns what all ways to type a name have in common.
std::string plain_spelling(std::string_view name) {
    std::string plain = to_lower(name);
    const auto replace = [&plain](std::string_view from, std::string_view to) {
        for (std::size_t at = plain.find(from); at != std::string::npos;
             at = plain.find(from, at + to.size())) {
            plain.replace(at, from.size(), to);
        }
    };
    for (const std::string_view blank : {" ", "\t", "\xC2\xA0", "_"}) {
        replace(blank, "");
    }
    const bool is_minus = plain.ends_with('-');
    for (const std::string_view filler : {"-", "arrow", "button"}) {
        replace(filler, "");
    }
    replace("control", "ctrl");
    replace("gamepad", "pad");
    replace("numpad", "keypad");
    replace("mousewheel", "wheel");
    replace("click", "mouse");
    return is_minus ? plain + '-' : plain;
}

std::string_view take_until(char separator, std::string_view& text) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

struct ButtonNames {
    ButtonNames() {
        add<Key>(key_spellings);
        add<MouseButton>(mouse_spellings);
        add<Wheel>(wheel_spellings);
        add<MouseMotion>(motion_spellings);
        add<GamepadButton>(gamepad_spellings);
        add<Tilt>(tilt_spellings);
    }

    template <typename Enum>
    void add(std::string_view list) {
        for (int number = 0; !list.empty(); ++number) {
            const Button button(static_cast<Enum>(number));
            std::string_view spellings = take_until(',', list);
            buttons.push_back(button);
            names.push_back(spellings.substr(0, spellings.find('|')));
            index.push_back(names.back());
            while (!spellings.empty()) {
                by_spelling.emplace(plain_spelling(take_until('|', spellings)), button);
            }
        }
    }

    std::vector<Button> buttons;
    std::vector<std::string_view> names;
    detail::NameIndex index;
    std::map<std::string, Button> by_spelling;
};

const ButtonNames& button_names() {
    static const ButtonNames names;
    return names;
}

}  // namespace

std::string_view to_string(Button button) {
    const ButtonNames& all = button_names();
    return all.names.at(std::ranges::find(all.buttons, button.on_gamepad(0)) - all.buttons.begin());
}

Button parse_button(std::string_view name) {
    constexpr std::size_t longest_name = 60;
    const ButtonNames& all = button_names();
    if (name.size() <= longest_name) {
        if (const auto found = all.by_spelling.find(plain_spelling(name));
            found != all.by_spelling.end()) {
            return found->second;
        }
    }
    return all.buttons[all.index.at(name.substr(0, longest_name), "key or button")];
}

}  // namespace xcore
