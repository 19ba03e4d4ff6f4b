#include "common/stage.hpp"

#include <chrono>
#include <climits>
#include <cstdio>

namespace examples {
namespace {

glm::ivec2 parse_size(const std::string& text) {
    const std::size_t cross = std::min(text.find('x'), text.size());
    const glm::ivec2 size(parse_integer(text.substr(0, cross)).value_or(0),
                          parse_integer(text.substr(std::min(cross + 1, text.size()))).value_or(0));
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > mingl::max_image_size) {
        throw UsageError(xcore::concat("--size needs WxH, each from 1 to ", mingl::max_image_size,
                                       ", not '", text, "'"));
    }
    return size;
}

void print_stats(const mingl::Caps& caps, double milliseconds, const xgfx::RenderStats& stats) {
    const std::string line =
        xcore::concat(R"({"tier": ")", to_string(caps.tier), R"(", "frame_ms": )", milliseconds,
                      R"(, "objects_drawn": )", stats.objects_drawn, R"(, "draw_calls": )",
                      stats.draw_calls, R"(, "triangles": )", stats.triangles, "}");
    std::puts(line.c_str());
}

}  // namespace

StageOptions::StageOptions(Arguments& arguments, std::string title)
    : window{.title = std::move(title)} {
    window.frames = arguments.integer("--frames", 1, INT_MAX).value_or(0);
    window.screenshot = arguments.text("--screenshot").value_or("");
    if (const auto size = arguments.text("--size")) {
        window.size = parse_size(*size);
    }
    if (const auto tier = arguments.text("--tier")) {
        window.device.tier = mingl::parse_tier(*tier);
        if (!window.device.tier) {
            throw UsageError("--tier needs fixed, gl2 or gl3, not '" + *tier + "'");
        }
    }
    window.headless = arguments.flag("--headless");
    print_stats = arguments.flag("--stats");
    static_cast<void>(arguments.flag("--no-lod"));  // The renderer has one level of detail.
}

void show(const StageOptions& options, xgfx::Scene& scene, Orbit orbit, const Step& step) {
    mingl::Window window(options.window);
    xgfx::Renderer renderer(window.device());
    // Nobody can close a window that is not there.
    const bool one_frame =
        window.headless() && options.window.frames == 0 && std::getenv("XENGINE_FRAMES") == nullptr;

    std::chrono::duration<double, std::milli> frame_time{};
    while (const auto frame = window.next_frame()) {
        const auto start = std::chrono::steady_clock::now();
        if (one_frame || window.input().pressed(mingl::Key::escape)) {
            window.close();
        }
        if (step) {
            step(window, *frame);
        }
        scene.update(frame->seconds);
        renderer.draw(scene, orbit.follow(window.input(), frame->size));
        if (options.print_stats) {
            window.device().finish();
            frame_time = std::chrono::steady_clock::now() - start;
        }
    }
    if (options.print_stats) {
        print_stats(window.device().caps(), frame_time.count(), renderer.stats());
    }
}

void add_floor(xgfx::Scene& scene, const xcore::Aabb& bounds, float square, std::uint32_t light,
               std::uint32_t dark) {
    constexpr int side = 64;
    xcore::ByteWriter pixels(std::endian::big);
    for (int index = 0; index < side * side; ++index) {
        const bool is_light = (index % side < side / 2) == (index / side < side / 2);
        pixels.write((is_light ? light : dark) << 8U | 0xFFU);
    }
    const glm::vec2 squares =
        glm::ceil(glm::vec2(bounds.half_size().x, bounds.half_size().z) * 2.0F / square) + 2.0F;
    const xgfx::Material material = scene.add_material(
        {.color_map = {
             .image = {{side, side}, mingl::PixelFormat::srgba8, pixels.bytes()},
             .uv_transform = {{squares.x / 2.0F, 0, 0}, {0, squares.y / 2.0F, 0}, {0, 0, 1}}}});
    const float just_below = bounds.lower.y - 0.005F * square;
    scene.add(xgfx::plane_mesh(squares * square), material,
              {.position = {bounds.center().x, just_below, bounds.center().z}});
}

}  // namespace examples
