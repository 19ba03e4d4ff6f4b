#include "common/stage.hpp"

#include <xcore/profile.hpp>
#include <xcore/text.hpp>

#include <climits>
#include <cstdio>

namespace examples {
namespace {

glm::ivec2 parse_size(const std::string& text) {
    const std::size_t cross = std::min(text.find('x'), text.size());
    const glm::ivec2 size(
        xcore::parse_int(text.substr(0, cross)).value_or(0),
        xcore::parse_int(text.substr(std::min(cross + 1, text.size()))).value_or(0));
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > mingl::max_image_size) {
        throw UsageError(xcore::concat("--size needs WxH, each from 1 to ", mingl::max_image_size,
                                       ", not '", text, "'"));
    }
    return size;
}

void add_to(xgfx::RenderStats& total, const xgfx::RenderStats& view) {
    total.objects_drawn += view.objects_drawn;
    total.objects_occluded += view.objects_occluded;
    total.draw_calls += view.draw_calls;
    total.triangles += view.triangles;
    total.shadow_draw_calls += view.shadow_draw_calls;
    total.shadow_triangles += view.shadow_triangles;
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
    if (arguments.flag("--show-keys")) {
        show_help = true;
    }
    show_profile = arguments.flag("--profile");
    if (arguments.flag("--no-lod")) {
        renderer.lod_error = 0.0F;
    }
}

Stage::Stage(StageOptions options)
    : options_(std::move(options)),
      window_(options_.window),
      renderer_(window_.device(), options_.renderer),
      overlay_(window_.device()),
      shows_help_(options_.show_help.value_or(!window_.headless())),
      shows_statistics_(options_.show_profile) {
    xcore::set_profiling(shows_statistics_);
    options_.keys.insert(options_.keys.end(), {{"F1", "These keys"}, {"F3", "Statistics"}});
    if (options_.escape_quits) {
        options_.keys.push_back({"Escape", "Quit"});
    }
}

std::optional<mingl::Frame> Stage::next_frame() {
    if (frame_) {
        finish_frame();
    }
    frame_ = window_.next_frame();
    if (!frame_) {
        print_stats();
        return frame_;
    }
    start_ = std::chrono::steady_clock::now();
    stats_ = {};
    camera_.reset();
    other_draw_calls_ = window_.device().stats().draw_calls;
    mean_seconds_ = glm::mix(mean_seconds_, frame_->seconds, frame_->index < 2 ? 1.0F : 0.1F);

    // Nobody can close a window that is not there.
    const bool one_frame = window_.headless() && options_.window.frames == 0 &&
                           std::getenv("XENGINE_FRAMES") == nullptr;
    if (one_frame || (options_.escape_quits && input().pressed(mingl::Key::escape))) {
        window_.close();
    }
    shows_help_ = shows_help_ != input().pressed(mingl::Key::f1);
    if (input().pressed(mingl::Key::f3)) {
        shows_statistics_ = !shows_statistics_;
        xcore::set_profiling(shows_statistics_);
    }
    return frame_;
}

void Stage::draw(const xgfx::Scene& scene, const xgfx::Camera& camera,
                 const xgfx::ViewOptions& view) {
    const std::uint64_t before = window_.device().stats().draw_calls;
    renderer_.draw(scene, camera, view);
    other_draw_calls_ += window_.device().stats().draw_calls - before;
    add_to(stats_, renderer_.stats());
    camera_ = camera;
}

xgfx::TextOptions Stage::text_style(xgfx::Anchor anchor) const {
    return {.size = std::round(16.0F * window_.display_scale()),
            .anchor = anchor,
            .shadow = {0.0F, 0.0F, 0.0F, 0.8F}};
}

void Stage::finish_frame() {
    if (shows_help_) {
        add_help();
    }
    if (shows_statistics_) {
        xgfx::TextOptions style = text_style(xgfx::Anchor::top_right);
        style.size = std::round(style.size * 0.8F);  // A game has some thirty rows.
        const float margin = style.size * 0.75F;
        const float right = static_cast<float>(window_.device().size().x) - margin;
        overlay_.stats(stats_, mean_seconds_, {right, margin}, style);
    }
    overlay_.draw({.camera = camera_});
    overlay_draw_calls_ = window_.device().stats().draw_calls - other_draw_calls_;
    if (options_.print_stats) {
        window_.device().finish();
        frame_time_ = std::chrono::steady_clock::now() - start_;
    }
}

// At the bottom left, which leaves the top to the example.
void Stage::add_help() {
    const xgfx::TextOptions style = text_style();
    xgfx::TextOptions key_style = style;
    key_style.color = mingl::srgb(0xFFD479);
    float keys_width = 0.0F;
    float actions_width = 0.0F;
    float states_width = 0.0F;
    for (const auto& [keys, action, is_on] : options_.keys) {
        keys_width = std::max(keys_width, style.font.measure(keys, style.size).x + style.size);
        actions_width = std::max(actions_width, style.font.measure(action, style.size).x);
        states_width = is_on ? style.font.measure("off", style.size).x + style.size : states_width;
    }

    const float step = std::ceil(style.font.line_height(style.size));
    const float padding = std::round(style.size * 0.6F);
    const float margin = std::round(style.size * 0.75F);
    const glm::vec2 size = glm::vec2(std::ceil(keys_width + actions_width + states_width),
                                     step * static_cast<float>(options_.keys.size())) +
                           2.0F * padding;
    glm::vec2 pen(margin, static_cast<float>(window_.device().size().y) - margin - size.y);
    overlay_.quad(pen, size, {0.004F, 0.005F, 0.008F, 0.85F});
    pen += padding;
    for (const auto& [keys, action, is_on] : options_.keys) {
        overlay_.text(keys, pen, key_style);
        overlay_.text(action, {pen.x + keys_width, pen.y}, style);
        if (is_on) {
            xgfx::TextOptions state_style = text_style(xgfx::Anchor::top_right);
            state_style.color = mingl::srgb(is_on() ? 0x80E890 : 0x9098A0);
            overlay_.text(is_on() ? "on" : "off", {margin + size.x - padding, pen.y}, state_style);
        }
        pen.y += step;
    }
}

void Stage::print_stats() {
    if (!options_.print_stats) {
        return;
    }
    const mingl::Caps& caps = window_.device().caps();
    std::string line = xcore::concat(R"({"tier": ")", to_string(caps.tier), R"(", "api": ")",
                                     to_string(caps.api), '"');
    const auto add = [&line](const char* key, auto value) {
        line += xcore::concat(R"(, ")", key, R"(": )", value);
    };
    add("frame_ms", frame_time_.count());
    add("objects_drawn", stats_.objects_drawn);
    add("draw_calls", stats_.draw_calls);
    add("triangles", stats_.triangles);
    add("shadow_draw_calls", stats_.shadow_draw_calls);
    add("shadow_triangles", stats_.shadow_triangles);
    add("overlay_draw_calls", overlay_draw_calls_);
    std::printf("%s}\n", line.c_str());
}

void show(StageOptions options, xgfx::Scene& scene, Orbit orbit, const Step& step,
          const Annotate& annotate) {
    options.keys.insert(options.keys.end(), {{"Left drag", "Orbit"}, {"Wheel", "Zoom"}});
    Stage stage(std::move(options));
    while (const auto frame = stage.next_frame()) {
        if (step) {
            step(stage.window(), *frame);
        }
        scene.update(frame->seconds);
        stage.draw(scene, orbit.follow(stage.input(), frame->size));
        if (annotate) {
            annotate(stage);
        }
    }
}

mingl::Image chequer(std::uint32_t light, std::uint32_t dark) {
    constexpr int side = 64;
    xcore::ByteWriter pixels(std::endian::big);
    for (int index = 0; index < side * side; ++index) {
        const bool is_light = (index % side < side / 2) == (index / side < side / 2);
        pixels.write((is_light ? light : dark) << 8U | 0xFFU);
    }
    return {{side, side}, mingl::PixelFormat::srgba8, pixels.bytes()};
}

void add_floor(xgfx::Scene& scene, const xcore::Aabb& bounds, float square, std::uint32_t light,
               std::uint32_t dark) {
    const glm::vec2 squares =
        glm::ceil(glm::vec2(bounds.half_size().x, bounds.half_size().z) * 2.0F / square) + 2.0F;
    const xgfx::Material material = scene.add_material(
        {.color_map = {
             .image = chequer(light, dark),
             .uv_transform = {{squares.x / 2.0F, 0, 0}, {0, squares.y / 2.0F, 0}, {0, 0, 1}}}});
    const float just_below = bounds.lower.y - 0.005F * square;
    scene.add(xgfx::plane_mesh(squares * square), material,
              {.position = {bounds.center().x, just_below, bounds.center().z}});
}

}  // namespace examples
