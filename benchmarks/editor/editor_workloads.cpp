// What selecting and dragging add to a frame of the editor's window, in a level of 10,000 objects.
// The mouse does the work. Each figure is a median, less that of a frame that only draws again.

#include "workload.hpp"

#include <mingl/window.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/components/lights.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>

#include "level/level_document.hpp"
#include "widgets/marks.hpp"
#include "window/workspace.hpp"

#include <algorithm>
#include <ctime>

namespace bench {
namespace {

constexpr int level_side = 100;
constexpr int editor_rounds = 15;

class BusyEditor {
public:
    BusyEditor() {
        xeditor::keep_marks(true);
        editor_.add_action({.name = "bench.fill", .run = fill});
        editor_.perform("file.new_level");
        editor_.perform("bench.fill");
        for (int count = 0; count < 10; ++count) {
            frame();
        }
    }
    ~BusyEditor() { xeditor::keep_marks(false); }

    [[nodiscard]] xeditor::LevelDocument& level() {
        return dynamic_cast<xeditor::LevelDocument&>(*editor_.session().document());
    }

    /// Returns the CPU's seconds for a frame in which the scene is drawn again.
    double frame() {
        level().redraw();
        const std::clock_t start = std::clock();
        if (const auto next = window_.next_frame()) {
            workspace_.run_frame(*next);
        }
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }

    /// Drags the mouse, and notes a frame on the way and the slower of the two that end it.
    void drag(glm::vec2 from, glm::vec2 by, std::vector<double>& moves, std::vector<double>& ends) {
        mingl::Input& input = window_.input();
        input.send_cursor(from);
        frame();
        input.send_button(mingl::MouseButton::left, true);
        frame();
        input.send_cursor(from + by / 2.0F);
        frame();
        input.send_cursor(from + by);
        moves.push_back(frame());
        input.send_button(mingl::MouseButton::left, false);
        const double release = frame();
        ends.push_back(std::max(release, frame()));
    }

private:
    // One in a hundred is a light, which is shown as an icon.
    static void fill(xeditor::Editor& editor) {
        xgame::Objects& objects = editor.world().objects;
        for (int index = 0; index < level_side * level_side; ++index) {
            const glm::ivec2 cell(index % level_side - level_side / 2,
                                  index / level_side - level_side / 2);
            const xworld::Name name{xcore::concat("crate ", index)};
            const xcore::Transform place{glm::vec3(cell.x, 0.5F, cell.y)};
            if (index % 101 == 0) {
                objects.spawn(name, place, xworld::Light{.range = 2.0F});
            } else {
                objects.spawn(name, place, xworld::Primitive{.size = glm::vec3(0.9F)},
                              xworld::Collider{});
            }
        }
    }

    mingl::Window window_{{.size = {1280, 720}, .headless = true}};
    xeditor::Editor editor_;
    xeditor::Workspace workspace_{
        editor_.session(), window_, {.keeps_settings = false, .uses_system_fonts = false}};
};

Figures measure_editing() {
    BusyEditor editor;
    xeditor::LevelDocument& level = editor.level();
    std::map<std::string, std::vector<double>> times;
    std::vector<double> unused;
    const auto drag_handle = [&](const char* name, float sign, const char* end = "release") {
        const std::size_t steps = level.history().position();
        const glm::vec2 handle =
            xeditor::find_mark("handle.x").value_or(xeditor::MarkedPlace()).center();
        editor.drag(handle, {sign * 20.0F, 0.0F}, times[name], times[end]);
        if (level.history().position() != steps + 1) {
            xcore::reject("the handle has not moved anything");
        }
    };
    for (int round = 0; round < editor_rounds; ++round) {
        const float sign = round % 2 == 0 ? 1.0F : -1.0F;
        const glm::vec2 middle = level.view_camera().center();
        level.select(xgame::Object());
        times["frame"].push_back(editor.frame());
        editor.drag(middle + sign * 20.0F, {}, unused, times["click"]);
        drag_handle("drag", sign);
        level.select(xgame::Object());
        editor.drag(middle - glm::vec2(30, 15), {60, 30}, unused, times["box"]);
        if (level.selection().size() < 100) {
            xcore::reject("the box has selected only ", level.selection().size(), " objects");
        }
        drag_handle("drag_many", sign);
    }
    for (int round = 0; round < editor_rounds; ++round) {
        level.select(xgame::Object());
        editor.frame();
        level.session.request("select.all");
        const double first = editor.frame();
        times["select_all"].push_back(std::max(first, editor.frame()));
        drag_handle("drag_all", round % 2 == 0 ? 1.0F : -1.0F, "release_all");
    }
    Figures figures;
    for (auto& [name, samples] : times) {
        std::ranges::sort(samples);
        figures[name] = samples[samples.size() / 2];
    }
    const double plain = figures["frame"];
    for (auto& [name, seconds] : figures) {
        seconds = name == "frame" ? seconds : std::max(seconds - plain, 0.0);
    }
    return figures;
}

}  // namespace

std::vector<Workload> editor_workloads() {
    return {{.name = "editor/drag", .measure = measure_editing}};
}

}  // namespace bench
