#include "editor/window/pad.hpp"

using test::PadWindow;

TEST_CASE("Shortcuts are read in any spelling, and written in one") {
    for (const auto& [typed, written] :
         std::vector<std::pair<std::string, std::string>>{{"shift + control + s", "Ctrl+Shift+S"},
                                                          {"Cmd+1", "Ctrl+1"},
                                                          {"alt+[", "Alt+["},
                                                          {"Ctrl+=", "Ctrl+="},
                                                          {"`", "`"},
                                                          {"f12", "F12"},
                                                          {"del", "Delete"},
                                                          {"", ""},
                                                          {"Ctrl+", ""},
                                                          {"Hyper+A", ""},
                                                          {"Left Shift", ""},
                                                          {"LMB", ""}}) {
        const auto shortcut = xeditor::parse_shortcut(typed);
        CHECK((shortcut ? to_string(*shortcut) : "") == written);
    }
}

TEST_CASE(
    "Each action that a user can choose has a menu entry, and a shortcut that can be pressed") {
    xeditor::Editor editor;
    std::string faulty;
    for (const xeditor::Action& action : editor.session().actions()) {
        if ((action.asks != xeditor::Asks::never && action.menu.empty()) ||
            (!action.shortcut.empty() && !xeditor::parse_shortcut(action.shortcut))) {
            faulty += action.name + " ";
        }
    }
    CHECK(faulty == std::string());
    CHECK_FALSE(editor.is_enabled("window.palette"));
}

TEST_CASE_METHOD(PadWindow,
                 "An action runs from its menu, its shortcut, the palette and its dialog") {
    menu("Pad/More", "pad.mark");
    press("K");
    press("Shift+K");
    press("Ctrl+P");
    type("it MARK");
    press("Enter");
    CHECK(text() == "xxx");

    menu("Pad", "pad.append");
    press("Delete");
    press("Enter");
    CHECK(has("dialog error"));
    fill("text", "%s##");
    CHECK(text() == "xxx%s##");
    CHECK(workspace().dialog() == nullptr);

    press("Ctrl+Z");
    press("Ctrl+Z");
    press("Ctrl+Y");
    CHECK(text() == "xxx");
    press("Ctrl+H");
    click("history/1");
    CHECK(text() == "x");
    click("history/4");
    CHECK(text() == "xxx%s##");
}

TEST_CASE_METHOD(PadWindow, "Menus and the palette keep the keys, and Escape closes them") {
    click("menu/Pad");
    press("K");
    press("Escape");
    CHECK_FALSE(has("pad.append"));
    press("Ctrl+P");
    type("edit.undo");
    press("K");
    press("Enter");  // There is nothing to undo, so the palette stays.
    CHECK(has("action/edit.undo"));
    press("Escape");
    press("K");
    CHECK(text() == "x");
}

TEST_CASE_METHOD(PadWindow, "A drag is one step, and so is the typing in a field") {
    click("text");
    type("a");
    press("K");
    type("b");
    drag("box", at("box") + 20.0F);
    press("K");
    std::string labels;
    for (const xeditor::Step& step : document().history().steps()) {
        labels += step.label + ", ";
    }
    CHECK(labels == "Type, Drag, Mark it, ");
    press("Ctrl+Z");
    press("Ctrl+Z");
    CHECK(text() == "ab");
}

TEST_CASE("A changed shortcut wins over another's, lasts, and can be put back") {
    const test::TempFolder user;
    {
        PadWindow first(user.path());
        first.press("F1");
        first.type("mark it");
        first.click("action/pad.mark");
        first.press("Ctrl+H");
        CHECK(first.has("shortcut notice"));
        first.click("Close");
    }
    PadWindow second(user.path());
    second.press("K");
    second.press("Ctrl+H");
    CHECK(second.text() == "x");
    CHECK_FALSE(second.has("panel/History"));
    second.perform("window.set_shortcut", xcore::Value::Map{{"action", "pad.mark"}});
    second.press("K");
    CHECK(second.text() == "xx");
    CHECK_ERROR(second.perform("window.set_shortcut",
                               xcore::Value::Map{{"action", "pad.mark"}, {"keys", "Ctrl+Banana"}}),
                invalid_argument, "not a shortcut");
}

TEST_CASE_METHOD(PadWindow, "A panel that throws gives one message, and the rest goes on") {
    allows_errors = true;
    document<test::Pad>().is_faulty = true;
    press("K");
    CHECK(text() == "x");
    CHECK((has("toast") && has("panel/Margin")));
    CHECK(take_messages() == "the page is 100% broken\n");
}
