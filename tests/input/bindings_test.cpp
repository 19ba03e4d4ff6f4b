#include <xcore/files/files.hpp>
#include <xgame/settings.hpp>

#include "support/catch.hpp"

using namespace xcore;

namespace {

struct StoredKeys {
    [[nodiscard]] std::vector<xgame::Setting> settings() {
        return {{"camera", camera}, {"key", keymap}};
    }
    void load(std::string_view text) {
        xgame::load_settings(folder.write("s.txt", text), settings());
    }
    std::string save() {
        xgame::save_settings(folder.path() / "s.txt", settings());
        return std::string(text_of(read_file(folder.path() / "s.txt")));
    }
    [[nodiscard]] bool has(const char* action, const std::vector<Button>& buttons) const {
        return keymap.action(action).buttons == buttons;
    }

    int camera = 0;
    Keymap keymap{{{"forward", {Key::i, Key::up, Tilt::left_stick_up}},
                   {"back"},
                   {"left"},
                   {"right", {Key::l}},
                   {"jump", {Key::j, GamepadButton::a}},
                   {"crouch"},
                   {"map"}}};
    test::TempFolder folder;
    test::LogCapture log;
};

std::string stored_text(const char* name) {
    return std::string(text_of(read_file(std::filesystem::path("tests/stored") / name)));
}

template <typename Enum>
void check_names_up_to(Enum last) {
    for (int number = 0; number <= static_cast<int>(last); ++number) {
        const Button button(static_cast<Enum>(number));
        CAPTURE(number);
        CHECK((parse_button(to_string(button)) == button));
    }
}

}  // namespace

TEST_CASE("Every button has a name of its own, and is read as people type it") {
    check_names_up_to(Key::grave);
    check_names_up_to(MouseButton::forward);
    check_names_up_to(Wheel::up);
    check_names_up_to(MouseMotion::down);
    check_names_up_to(GamepadButton::left);
    check_names_up_to(Tilt::right_trigger);
    const std::vector<std::pair<const char*, Button>> typed{
        {"z", Key::z},
        {"9", Key::digit9},
        {"f12", Key::f12},
        {"numpad 0", Key::keypad0},
        {"Keypad -", Key::keypad_subtract},
        {"ESC", Key::escape},
        {"Up Arrow", Key::up},
        {"page-down", Key::page_down},
        {"left_control", Key::left_control},
        {"RightShift", Key::right_shift},
        {"spacebar", Key::space},
        {"-", Key::minus},
        {"`", Key::grave},
        {"Right click", MouseButton::right},
        {"left mouse button", MouseButton::left},
        {"Mouse wheel up", Wheel::up},
        {"Gamepad\tB", GamepadButton::b},
        {"DPAD LEFT", GamepadButton::left},
        {"rt", Tilt::right_trigger},
        {"Right  stick\u00A0down", Tilt::right_stick_down}};
    for (const auto& entry : typed) {
        CAPTURE(entry.first);
        CHECK((parse_button(entry.first) == entry.second));
    }
    CHECK_ERROR(parse_button("Spase"), not_found, "nearest names are 'Space'");
    CHECK_ERROR(parse_button(""), not_found, "''");
}

TEST_CASE_METHOD(StoredKeys, "The first version's bindings open, and are written as they were") {
    const std::string sample = stored_text("written_bindings_1/settings.txt");
    load(sample);
    CHECK(has("forward", {Key::w, Key::up, Tilt::left_stick_up}));
    CHECK(has("back", {Key::keypad2, Wheel::down, GamepadButton::down}));
    CHECK((has("left", {Key::comma}) && has("right", {}) && has("map", {Key::digit1})));
    CHECK(has("jump", {Key::space, MouseButton::right, GamepadButton::a}));
    CHECK(has("crouch", {Key::left_control, Tilt::left_trigger}));
    folder.write("s.txt", "");
    CHECK(save() == sample);
    CHECK(log.text().empty());
}

TEST_CASE_METHOD(StoredKeys, "Keys that a game stored as numbers open, and are saved as names") {
    load(stored_text("written_1/key_numbers.txt"));
    const auto is_whole = [&] {
        return has("forward", {Key::w, Tilt::left_stick_up}) && has("back", {Key::s}) &&
               has("left", {Key::a}) && has("right", {Key::d}) &&
               has("jump", {Key::space, GamepadButton::a}) && has("crouch", {Key::left_control}) &&
               has("map", {Key::digit1}) && camera == 1;
    };
    CHECK(is_whole());
    const std::string saved = save();
    CHECK_THAT(saved,
               CONTAINS_TEXT("key.forward = W, Left Stick Up\nkey.back = S\nkey.left = A\n"));
    keymap.reset();
    load(saved);
    CHECK(is_whole());
    CHECK(log.text().empty());
}

TEST_CASE_METHOD(StoredKeys,
                 "A lone digit is its key among names, and a key's number among numbers") {
    load("key.map = 1\nkey.jump = Space");
    CHECK(has("map", {Key::digit1}));
    load("key.map = 1\nkey.jump = Space\nkey.back = 18");
    CHECK((has("map", {Key::b}) && log.text().empty()));
    load("key.map = 3");
    CHECK(has("map", {Key::d}));
    CHECK_THAT(log.text(), CONTAINS_TEXT("line 1: key.map: 3 is read as the number of the key D"));
}

TEST_CASE_METHOD(StoredKeys, "An unknown key is reported with its line, and nothing else is lost") {
    const std::string typed =
        "# Mine\r\nKEY.Jump = spcae ,  pad b  # Hop\r\nkey.right = F13\r\n"
        "key.back = \"s,,DOWN\"\r\nkey.left = \xE9\r\nkey.crouch =\r\ncamera = 2\r\n";
    load(typed + "key.forward = 999\r\n");
    CHECK_THAT(log.text(),
               CONTAINS_TEXT("s.txt', line 2: key.jump: there is no key or button called 'spcae'"));
    CHECK_THAT(log.text(),
               CONTAINS_TEXT("line 3: key.right: there is no key or button called 'F13'"));
    CHECK_THAT(log.text(),
               CONTAINS_TEXT("line 8: key.forward: there is no key or button called '999'"));
    CHECK((has("jump", {GamepadButton::b}) && has("right", {Key::l}) &&
           has("back", {Key::s, Key::down})));
    CHECK((has("forward", {Key::i, Key::up, Tilt::left_stick_up}) && camera == 2));
    CHECK(save().starts_with(typed));

    keymap.bind("right", {Key::d});
    CHECK_THAT(save(), CONTAINS_TEXT("key.right = D, F13\r\n"));
    CHECK_ERROR(load("key.right = X\ncamera = near"), bad_data, "line 2");
    CHECK(has("right", {Key::d}));
}

TEST_CASE_METHOD(StoredKeys,
                 "A number that is no key's is an unknown name, and changes no other line") {
    load("key.map = 1\nkey.jump = Space\nkey.right = 999\n");
    CHECK(has("map", {Key::digit1}));
    CHECK(save().starts_with("key.map = Digit 1\nkey.jump = Space\nkey.right = 999\n"));
}
