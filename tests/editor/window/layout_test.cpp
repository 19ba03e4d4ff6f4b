#include <mingl/window.hpp>

#include "editor/window/pad.hpp"

using test::PadWindow;

namespace {

constexpr const char* stored_settings = "tests/stored/written_editor_settings_1/settings.json";

}  // namespace

TEST_CASE("Panels resize, split, change, maximise, collapse and close, and the layout lasts") {
    const test::TempFolder user;
    glm::vec2 page{};
    glm::vec2 log{};
    {
        PadWindow first(user.path());
        const glm::vec2 before = first.size_of("Page");
        const glm::vec2 divider(first.area("panel/Page").max.x + 2, 300);
        first.drag(divider, divider - glm::vec2(200, 0));
        page = first.size_of("Page");
        CHECK(page == before - glm::vec2(200, 0));

        first.click("panel menu/Margin");
        first.click("panel.split_down");
        first.click("title/Margin", {.button = mingl::MouseButton::right});
        first.click("show/Log");
        log = first.size_of("Log");
        CHECK_NEAR(log, first.size_of("Margin"), 1.0F);

        first.double_click("title/Log");
        CHECK((first.size_of("Log").x > 1250 && !first.has("panel/Page")));
        first.press("Ctrl+Space");
        first.perform("panel.collapse", xcore::Value::Map{{"panel", "Margin"}});
        CHECK((first.size_of("Log").y > 1.9F * log.y && !first.has("panel/Margin")));
    }
    PadWindow second(user.path());
    CHECK(second.size_of("Page") == page);
    second.click("title/Margin");
    CHECK(second.size_of("Log") == log);
    second.perform("panel.close", xcore::Value::Map{{"panel", "Page"}});
    CHECK(second.size_of("Log").x > 1250);
    second.menu("View", "panel.reset_layout");
    CHECK(second.size_of("Page") == page + glm::vec2(200, 0));
    CHECK(second.workspace().settings.layouts.empty());
    CHECK_ERROR(second.perform("panel.open", xcore::Value::Map{{"kind", "Margn"}}), not_found,
                "Margin");
}

TEST_CASE("The editor's settings of version 1 open") {
    test::TempFolder user;
    user.write("settings.json", xcore::read_file(stored_settings));
    PadWindow window(user.path());
    CHECK(window.take_messages().empty());
    CHECK(ImGui::GetFontSize() == 18.0F);
    CHECK(window.size_of("Page").x == Approx(3 * window.size_of("History").x).margin(3));
    CHECK((window.has("title/Log") && !window.has("panel/Log")));
    CHECK(window.workspace().settings.recent_files ==
          std::vector<std::string>{"/home/zoë/village.json"});
    for (const char* keys : {"K", "K", "Alt+[", "Ctrl+Z", "Ctrl+W"}) {
        window.press(keys);
    }
    CHECK((window.text() == "x" && window.workspace().dialog() == nullptr));
}

TEST_CASE("Two editors keep the settings that the other has changed") {
    test::TempFolder folder;
    const auto path =
        folder.write("settings.json", R"({"shortcuts": [{"action": "old", "keys": "O"}]})");
    xeditor::SettingsFile first(path);
    xeditor::SettingsFile second(path);
    first.text_size = 20;
    first.shortcuts = {{"edit.undo", "Alt+Z"}};
    first.save();
    second.note_recent("cellar.json");
    second.shortcuts.push_back({"edit.redo", "Alt+Y"});
    second.save();

    const xeditor::SettingsFile both(path);
    CHECK((both.text_size == 20 && both.recent_files == std::vector<std::string>{"cellar.json"}));
    REQUIRE(both.shortcuts.size() == 2);
    CHECK((both.shortcuts[0].keys == "Alt+Z" && both.shortcuts[1].keys == "Alt+Y"));
}

TEST_CASE("Settings that are damaged or too new give a warning, and are not written over") {
    for (const std::string text : {"{", "[]", R"({"version": 2})", R"({"text_size": 0})"}) {
        test::TempFolder user;
        const std::filesystem::path file = user.write("settings.json", text);
        const test::LogCapture log;
        xeditor::SettingsFile settings(file);
        CHECK(settings.text_size == 16);
        settings.note_recent("level.json");
        settings.save();
        CHECK_THAT(log.text(), CONTAINS_TEXT("settings.json"));
        CHECK(xcore::text_of(xcore::read_file(file)) == text);
    }
}

TEST_CASE_METHOD(PadWindow, "A stored layout that does not suit gives way to the default one") {
    using Places = std::vector<xeditor::Settings::Place>;
    for (const Places& places :
         {Places{{"Gone"}}, Places{{"Log"}, {"Log", 1}}, Places(33, {"Log"})}) {
        workspace().settings.layouts = {{"pad", places}};
        perform("file.new_pad");
        CHECK((has("panel/Margin") && !has("panel/Log")));
    }
}

TEST_CASE("A tiny window with the largest text shows each kind of document and dialog") {
    PadWindow window({}, {90, 60});
    window.workspace().settings.text_size = xeditor::Settings::largest_text;
    for (const xeditor::DocumentKind& kind : window.session().kinds()) {
        window.perform("file.new_" + kind.name);
    }
    for (const char* keys : {"Ctrl+P", "F1", "Ctrl+O"}) {
        window.press(keys);
        CHECK(window.workspace().dialog() != nullptr);
        window.press("Escape");
    }
}

TEST_CASE_METHOD(PadWindow, "The window rests once nothing happens, and asks when it is closed") {
    mingl::Frame frame{.seconds = 0.5F, .size = {1280, 720}, .has_events = false};
    press("K");
    CHECK(workspace().seconds_to_rest() == 0.0F);
    for (int index = 0; index < 4; ++index) {
        workspace().run_frame(frame, false);
    }
    CHECK(workspace().seconds_to_rest() >= 1.0F);
    frame.close_requested = true;
    workspace().run_frame(frame, false);
    CHECK(workspace().seconds_to_rest() == 0.0F);
    CHECK((workspace().dialog() != nullptr && !session().is_quitting));
}
