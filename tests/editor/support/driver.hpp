#pragma once

// Works the editor's window as a user does, without a display:
//
//     test::Driver driver;
//     driver.perform("file.new_level");
//     driver.menu("Add", "add.empty");
//     driver.drag("handle.x", driver.at("handle.x") + glm::vec2(80, 0));
//     driver.press("Ctrl+Z");
//
// Each call runs the frames that it needs, and these draw nothing. widgets/marks.hpp lists the
// names of the controls. The window adds "menu/File", "tab/TITLE", "close/TITLE", "panel/KIND" (its
// contents), "title/KIND", "maximise/KIND" and "panel menu/KIND". A dialog has "OK" and "Cancel".

#include <mingl/image.hpp>
#include <mingl/input.hpp>

#include "core/session.hpp"
#include "widgets/marks.hpp"

namespace xeditor {
class Workspace;
}

namespace test {

/// A pixel, or the name of a mark, which stands for its middle.
struct Place {
    Place(glm::vec2 its_pixel) : pixel(its_pixel) {}
    Place(const char* name) : mark(name) {}
    Place(std::string name) : mark(std::move(name)) {}

    glm::vec2 pixel{0.0F};
    std::string mark{};
};

struct Click {
    mingl::MouseButton button = mingl::MouseButton::left;
    std::string keys{};  ///< What is held meanwhile, as "Shift" or "Ctrl+Alt".
};

class Driver {
public:
    /// Unless the options name a user's folder, it gets a temporary one.
    explicit Driver(xeditor::EditorOptions options = {}, glm::ivec2 size = {1280, 720});
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver();

    [[nodiscard]] xeditor::Editor& editor();
    [[nodiscard]] xeditor::Session& session();
    [[nodiscard]] xeditor::Workspace& workspace();
    [[nodiscard]] mingl::Input& input();
    /// Returns the document in front, which must be of that class.
    template <typename Doc = xeditor::Document>
    [[nodiscard]] Doc& document() {
        return dynamic_cast<Doc&>(front());
    }
    /// Returns the first panel of that kind. Throws if none is shown.
    [[nodiscard]] xeditor::Panel& panel(std::string_view kind);

    /// Runs frames of 1/60 s. Throws if the window shows an error, unless `allows_errors`.
    void frames(int count = 1, bool is_shown = false);
    /// Performs an action as a script does, and lets the window catch up.
    xcore::Value perform(std::string_view action, const xcore::Value& arguments = {});

    [[nodiscard]] static bool has(std::string_view mark);
    /// These two throw if nothing on the screen has the name, and list the names that there are.
    [[nodiscard]] static xeditor::MarkedPlace area(std::string_view mark);
    [[nodiscard]] static glm::vec2 at(const Place& place);

    void move(const Place& place);
    /// Two calls never make a double click.
    void click(const Place& place, const Click& how = {});
    void double_click(const Place& place);
    /// Goes there in four steps. `to` is looked up before the drag starts.
    void drag(const Place& from, const Place& to, const Click& how = {});
    /// These two, with `move`, make a drag that something else happens in.
    void mouse_down(mingl::MouseButton button = mingl::MouseButton::left);
    void mouse_up(mingl::MouseButton button = mingl::MouseButton::left);
    /// Positive is away from the user.
    void wheel(float notches);
    /// Opens a menu such as "Add" or "Add/Light", and clicks the action's entry.
    void menu(std::string_view path, const std::string& action);

    /// Presses and releases keys, such as "Ctrl+Z", "Escape" or "1". They type no text.
    void press(std::string_view keys);
    void hold(std::string_view keys);
    void release(std::string_view keys);
    void type(std::string_view text);
    /// Double-clicks a field, types over all that it holds, and presses Enter.
    void fill(const Place& field, std::string_view text);

    /// These two draw a frame.
    [[nodiscard]] mingl::Image picture();
    void screenshot(const std::filesystem::path& png);
    /// Returns the errors and warnings that have been shown since the last call, one on each line.
    [[nodiscard]] std::string take_messages();

    bool allows_errors = false;

private:
    struct Parts;

    [[nodiscard]] xeditor::Document& front();
    void send_keys(std::string_view keys, bool down);

    std::unique_ptr<Parts> parts_;
};

}  // namespace test
