// How long a game waits for a character.

#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>

#include <xcore/files/files.hpp>

#include "draw/draw_scene.hpp"
#include "workload.hpp"

#include <cstdlib>
#include <random>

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

// It is read from a file, as the imported one is. No copy of the model stays alive between the
// steps, so its image is never found ready.
Step cooked_loading(const std::filesystem::path& file) {
    using Path = std::filesystem::path;
    const std::shared_ptr<const Path> cooked(
        new Path(std::filesystem::temp_directory_path() /
                 xcore::concat("xengine-knight-", std::random_device()(), ".xmodel")),
        [](const Path* path) {
            std::error_code ignored;
            std::filesystem::remove(*path, ignored);
            delete path;
        });
    xcore::write_file(*cooked, xgfx::cook_model(xgfx::import_model(file)));
    return [cooked] { static_cast<void>(xgfx::load_model(*cooked)); };
}

std::string check_cooked(const std::filesystem::path& file) {
    const xcore::Bytes cooked = xgfx::cook_model(xgfx::import_model(file));
    if (xgfx::cook_model(xgfx::load_model(cooked, "the knight")) != cooked) {
        throw std::runtime_error("the loaded model is not the imported one");
    }
    return xcore::concat(cooked.size(), " bytes give the same model");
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
    return {{.name = "load/cooked",
             .contenders = {{"xengine", [file] { return cooked_loading(file); }},
                            {"import", [read] { return Step(read); }}},
             .check = [file] { return check_cooked(file); }},
            {.name = "load/knight",
             .contenders = {{"import", [read] { return Step(read); }},
                            {"first_frame", [start] { return Step(start); }}},
             .check = [file] { return check(file); },
             .rasterises = true}};
}

}  // namespace bench
