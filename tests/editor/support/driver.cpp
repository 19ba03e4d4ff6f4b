#include "editor/support/driver.hpp"

#include <mingl/image_files.hpp>
#include <mingl/window.hpp>

#include "support/support.hpp"
#include "window/workspace.hpp"

#include <imgui.h>

namespace test {
namespace {

xeditor::EditorOptions with_user_folder(xeditor::EditorOptions options, const TempFolder& folder) {
    if (options.user_folder.empty()) {
        options.user_folder = folder.path();
    }
    return options;
}

mingl::Key key_of(std::string_view name) {
    if (name == "Ctrl" || name == "Shift" || name == "Alt") {
        return name == "Ctrl" ? mingl::Key::left_control
                              : (name == "Alt" ? mingl::Key::left_alt : mingl::Key::left_shift);
    }
    if (const auto shortcut = xeditor::parse_shortcut(name)) {
        return shortcut->key;
    }
    xcore::reject("there is no key '", name, "'");
}

}  // namespace

struct Driver::Parts {
    Parts(xeditor::EditorOptions options, glm::ivec2 size)
        : window({.size = size, .headless = true}),
          editor(with_user_folder(std::move(options), folder)),
          workspace(editor.session(), window, {.uses_system_fonts = false}) {}

    TempFolder folder;
    mingl::Window window;
    xeditor::Editor editor;
    xeditor::Workspace workspace;
};

Driver::Driver(xeditor::EditorOptions options, glm::ivec2 size)
    : parts_(std::make_unique<Parts>(std::move(options), size)) {
    xeditor::keep_marks(true);
    frames(2);
}

Driver::~Driver() {
    xeditor::keep_marks(false);
}

xeditor::Editor& Driver::editor() {
    return parts_->editor;
}

xeditor::Session& Driver::session() {
    return parts_->editor.session();
}

xeditor::Workspace& Driver::workspace() {
    return parts_->workspace;
}

mingl::Input& Driver::input() {
    return parts_->window.input();
}

xeditor::Document& Driver::front() {
    if (session().document() == nullptr) {
        xcore::reject("no document is open");
    }
    return *session().document();
}

xeditor::Panel& Driver::panel(std::string_view kind) {
    const auto* slot = session().document() != nullptr ? workspace().layout().find(kind) : nullptr;
    if (slot == nullptr || !slot->panel) {
        xcore::reject("no panel shows '", kind, "'");
    }
    return *slot->panel;
}

void Driver::frames(int count, bool is_shown) {
    for (int index = 0; index < count; ++index) {
        if (const auto frame = parts_->window.next_frame()) {
            workspace().run_frame(*frame, is_shown);
        }
        if (!allows_errors && workspace().messages.count(xcore::LogLevel::error) > 0) {
            xcore::reject("the window shows: ", take_messages());
        }
    }
}

xcore::Value Driver::perform(std::string_view action, const xcore::Value& arguments) {
    xcore::Value result = session().perform(action, arguments);
    frames(3);
    return result;
}

bool Driver::has(std::string_view mark) {
    return xeditor::find_mark(mark).has_value();
}

xeditor::MarkedPlace Driver::area(std::string_view mark) {
    if (const auto found = xeditor::find_mark(mark)) {
        return *found;
    }
    xcore::reject("nothing is marked '", mark, "'; there are ", xeditor::list_marks());
}

glm::vec2 Driver::at(const Place& place) {
    return place.mark.empty() ? place.pixel : area(place.mark).center();
}

void Driver::move(const Place& place) {
    input().send_cursor(at(place));
    frames();
}

void Driver::mouse_down(mingl::MouseButton button) {
    ImGui::GetIO().MouseClickedTime[static_cast<int>(button)] = -1e9;
    input().send_button(button, true);
    frames();
}

void Driver::mouse_up(mingl::MouseButton button) {
    input().send_button(button, false);
    frames(3);
}

void Driver::click(const Place& place, const Click& how) {
    send_keys(how.keys, true);
    move(place);
    frames();
    mouse_down(how.button);
    mouse_up(how.button);
    release(how.keys);
}

void Driver::double_click(const Place& place) {
    click(place);
    input().send_button(mingl::MouseButton::left, true);
    frames();
    mouse_up();
}

void Driver::drag(const Place& from, const Place& to, const Click& how) {
    const glm::vec2 start = at(from);
    const glm::vec2 end = at(to);
    send_keys(how.keys, true);
    move(start);
    frames();
    mouse_down(how.button);
    for (const float part : {0.25F, 0.5F, 0.75F, 1.0F}) {
        move(glm::mix(start, end, part));
    }
    frames();
    mouse_up(how.button);
    release(how.keys);
}

void Driver::wheel(float notches) {
    input().send_wheel({0.0F, notches});
    frames(2);
}

void Driver::menu(std::string_view path, const std::string& action) {
    for (std::size_t end = 0; end != std::string_view::npos;) {
        end = path.find('/', end + 1);
        click(xcore::concat("menu/", path.substr(0, end)));
    }
    click(action);
}

void Driver::send_keys(std::string_view keys, bool down) {
    while (!keys.empty()) {
        const std::string_view name = keys.substr(0, keys.find('+'));
        input().send_button(key_of(name), down);
        keys.remove_prefix(std::min(name.size() + 1, keys.size()));
    }
}

void Driver::hold(std::string_view keys) {
    send_keys(keys, true);
    frames();
}

void Driver::release(std::string_view keys) {
    send_keys(keys, false);
    frames(keys.empty() ? 0 : 3);
}

void Driver::press(std::string_view keys) {
    hold(keys);
    release(keys);
}

void Driver::type(std::string_view text) {
    input().send_text(text);
    frames(2);
}

void Driver::fill(const Place& field, std::string_view text) {
    double_click(field);
    press("Ctrl+A");
    if (text.empty()) {
        press("Delete");
    }
    type(text);
    press("Enter");
}

mingl::Image Driver::picture() {
    frames(1, true);
    return parts_->window.device().read_pixels();
}

void Driver::screenshot(const std::filesystem::path& png) {
    frames(1, true);
    mingl::save_png(picture(), png);
}

std::string Driver::take_messages() {
    xeditor::Messages& messages = workspace().messages;
    messages.update(0.0F);
    std::string text;
    for (const auto& message : messages.all()) {
        text += message.level != xcore::LogLevel::info ? message.text + "\n" : "";
    }
    messages.clear();
    return text;
}

}  // namespace test
