#include <mingl/image_files.hpp>
#include <mingl/window.hpp>

#include <xcore/error.hpp>
#include <xcore/log.hpp>
#include <xcore/text.hpp>

#include "device/access.hpp"
#include "image/pixel_layout.hpp"
#include "window/surface.hpp"

#include <charconv>
#include <chrono>
#include <cstdlib>
#include <utility>

namespace mingl {
namespace {

using Clock = std::chrono::steady_clock;

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool environment_switch(const char* name) {
    const std::string value = xcore::to_lower(environment(name));
    return !value.empty() && value != "0" && value != "false" && value != "no" && value != "off";
}

[[noreturn]] void reject_variable(const char* name, const char* expected) {
    xcore::reject(name, " is '", environment(name), "', but must be ", expected);
}

WindowOptions with_environment(WindowOptions options) {
    options.headless |= environment_switch("XENGINE_HEADLESS");
    options.device.validate |= environment_switch("XENGINE_VALIDATE");
    if (options.screenshot.empty()) {
        options.screenshot = environment("XENGINE_SCREENSHOT");
    }
    if (const std::string_view text = environment("XENGINE_FRAMES");
        options.frames == 0 && !text.empty()) {
        const auto [end, failure] =
            std::from_chars(text.data(), text.data() + text.size(), options.frames);
        if (failure != std::errc() || end != text.data() + text.size()) {
            reject_variable("XENGINE_FRAMES", "a whole number");
        }
    }
    if (const std::string_view text = environment("XENGINE_TIER");
        !options.device.tier && !text.empty()) {
        options.device.tier = parse_tier(text);
        if (!options.device.tier) {
            reject_variable("XENGINE_TIER", "fixed, gl2 or gl3");
        }
    }
    return options;
}

std::unique_ptr<detail::Surface> make_surface(const WindowOptions& options, Input& input) {
    check_image_size(options.size, max_image_size, "the window");
    return options.headless ? detail::make_egl_surface(options)
                            : detail::make_glfw_surface(options, input);
}

}  // namespace

class Window::Loop {
public:
    explicit Loop(WindowOptions wanted)
        : options(std::move(wanted)),
          surface(make_surface(options, input)),
          device(detail::Access::make_device(*surface, options.device)) {}
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;

    // A game that leaves its loop by itself still gets its screenshot.
    ~Loop() {
        try {
            if (std::uncaught_exceptions() == 0) {
                save_screenshot();
            }
        } catch (const std::exception& error) {
            xcore::log(xcore::LogLevel::error, error.what());
        }
    }

    std::optional<Frame> next_frame() {
        if (closing || (options.frames != 0 && frames_ == options.frames)) {
            save_screenshot();
            return std::nullopt;
        }
        if (frames_ > 0) {
            surface->make_current();
            surface->present();
        }
        input.begin_frame();
        closing = !surface->poll();
        // What was presented cannot be read back, so a screenshot needs one more frame.
        if (closing && options.screenshot.empty()) {
            return std::nullopt;
        }
        surface->make_current();
        const float seconds = measure_seconds();
        return Frame{.seconds = seconds, .index = frames_++, .size = surface->size()};
    }

    WindowOptions options;
    Input input;
    std::unique_ptr<detail::Surface> surface;
    Device device;
    bool closing = false;

private:
    float measure_seconds() {
        if (options.headless) {
            return 1.0F / 60.0F;
        }
        const Clock::time_point before = std::exchange(frame_start_, Clock::now());
        return frames_ == 0 ? 0.0F : std::chrono::duration<float>(frame_start_ - before).count();
    }

    void save_screenshot() {
        if (frames_ > 0 && !options.screenshot.empty()) {
            const std::filesystem::path path = std::exchange(options.screenshot, {});
            save_png(device.read_pixels(), path);
        }
    }

    std::uint64_t frames_ = 0;
    Clock::time_point frame_start_;
};

Window::Window(const WindowOptions& options)
    : loop_(std::make_unique<Loop>(with_environment(options))) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

std::optional<Frame> Window::next_frame() {
    return loop_->next_frame();
}

void Window::close() {
    loop_->closing = true;
}

Device& Window::device() {
    return loop_->device;
}

Input& Window::input() {
    return loop_->input;
}

bool Window::headless() const {
    return loop_->options.headless;
}

float Window::display_scale() const {
    return loop_->surface->display_scale();
}

void Window::resize(glm::ivec2 size) {
    if (size != glm::ivec2(0)) {
        check_image_size(size, max_image_size, "the window");
    }
    loop_->surface->resize(size);
}

void Window::set_title(const std::string& title) {
    loop_->surface->set_title(title);
}

void Window::set_cursor_captured(bool captured) {
    loop_->surface->set_cursor_captured(captured);
}

}  // namespace mingl
