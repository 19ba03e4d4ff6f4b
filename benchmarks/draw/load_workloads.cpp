// How long a game waits for a character.

#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>

#include "draw/draw_scene.hpp"
#include "workload.hpp"

#include <cstdlib>

namespace bench {
namespace {

// The README's program with all its defaults, from nothing to a finished frame and back.
xgfx::RenderStats show(const std::filesystem::path& file) {
    mingl::Window window({.size = picture_size, .headless = true});
    xgfx::Renderer renderer(window.device());
    xgfx::Scene scene;
    const xgfx::Model knight = xgfx::import_model(file);
    scene.animux(scene.add(knight)).play("Running_A");
    if (const auto frame = window.next_frame()) {
        scene.update(frame->seconds);
        renderer.draw(scene, xgfx::Camera::framing(knight.bounds()));
    }
    window.device().finish();
    return renderer.stats();
}

std::string check(const std::filesystem::path& file) {
    const std::size_t triangles = show(file).triangles;
    if (triangles == 0) {
        throw std::runtime_error("the first frame is empty");
    }
    return xcore::concat(triangles, " triangles in the first frame");
}

}  // namespace

std::vector<Workload> load_workloads() {
    const char* stated = std::getenv("XENGINE_TEST_ASSETS");
    const auto file = std::filesystem::path(stated != nullptr ? stated : "../shared/assets") /
                      "models/Knight.glb";
    if (!exists(file)) {
        return {};
    }
    const Step read = [file] { static_cast<void>(xgfx::import_model(file)); };
    const Step start = [file] { show(file); };
    return {{.name = "load/knight",
             .contenders = {{"import", [read] { return Step(read); }},
                            {"first_frame", [start] { return Step(start); }}},
             .check = [file] { return check(file); },
             .rasterises = true}};
}

}  // namespace bench
