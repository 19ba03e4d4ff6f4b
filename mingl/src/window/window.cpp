#include <mingl/image_files.hpp>
#include <mingl/window.hpp>

#include <xcore/detail/input_access.hpp>
#include <xcore/error.hpp>
#include <xcore/log.hpp>
#include <xcore/profile.hpp>
#include <xcore/text.hpp>

#include "device/device_options.hpp"
#include "device/device_state.hpp"
#include "environment.hpp"
#include "image/pixel_layout.hpp"
#include "window/surface.hpp"

#include <chrono>
#include <utility>

namespace mingl {
namespace {

using Clock = std::chrono::steady_clock;

WindowOptions with_environment(WindowOptions options) {
    options.headless |= detail::environment_switch("XENGINE_HEADLESS");
    if (options.screenshot.empty()) {
        options.screenshot = detail::environment_text("XENGINE_SCREENSHOT");
    }
    if (options.frames == 0) {
        options.frames = detail::environment_number("XENGINE_FRAMES").value_or(0);
    }
    options.device = detail::with_environment(options.device);
    return options;
}

std::unique_ptr<detail::Surface> make_surface(const WindowOptions& options, Input& input,
                                              const detail::Surface* shared) {
    check_image_size(options.size, max_image_size, "the window");
    if (options.samples < 1) {
        xcore::reject("a window cannot have ", options.samples, " samples");
    }
    if (options.device.api == Api::gles) {
        detail::require_tier_of_es(options.device);
    }
    return options.headless ? detail::make_egl_surface(options, shared)
                            : detail::make_glfw_surface(options, input, shared);
}

}  // namespace

class Window::Loop {
public:
    Loop(WindowOptions wanted, const Loop* shared)
        : options(std::move(wanted)),
          surface(
              make_surface(options, input, shared != nullptr ? shared->surface.get() : nullptr)),
          device(detail::Access::make_device(*surface, options.device,
                                             shared != nullptr ? &shared->device : nullptr)) {}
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
        detail::Access::state(device).end_frame();
        if (frames_ > 0) {
            const xcore::ProfileScope scope("Present");
            surface->present();
        }
        xcore::end_profile_frame();
        if (rest_seconds > 0.0F) {
            surface->wait(std::exchange(rest_seconds, 0.0F));
        }
        bool close_requested = false;
        xcore::detail::InputAccess::next_frame(input, [&] { close_requested = !surface->poll(); });
        closing = close_requested && options.closes_itself;
        // What was presented cannot be read back, so a screenshot needs one more frame.
        if (closing && options.screenshot.empty()) {
            return std::nullopt;
        }
        surface->make_current();
        const float seconds = measure_seconds();
        return Frame{.seconds = seconds,
                     .index = frames_++,
                     .size = surface->size(),
                     .display_scale = surface->display_scale(),
                     .close_requested = close_requested,
                     .has_events = close_requested || surface->had_events()};
    }

    WindowOptions options;
    Input input;
    std::unique_ptr<detail::Surface> surface;
    Device device;
    bool closing = false;
    float rest_seconds = 0.0F;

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

    std::uint64_t& frames_ = detail::Access::state(device).stats.frames;
    Clock::time_point frame_start_;
};

Window::Window(const WindowOptions& options) {
    WindowOptions wanted = with_environment(options);
    const Loop* shared = options.share_with != nullptr ? options.share_with->loop_.get() : nullptr;
    if (shared != nullptr) {
        wanted.headless = shared->options.headless;
        wanted.device = shared->options.device;
    }
    loop_ = std::make_unique<Loop>(std::move(wanted), shared);
}

Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

std::optional<Frame> Window::next_frame() {
    return loop_->next_frame();
}

void Window::close() {
    loop_->closing = true;
}

void Window::rest(float seconds) {
    if (!std::isfinite(seconds) || seconds < 0.0F) {
        xcore::reject("a window cannot rest for ", seconds, " seconds");
    }
    loop_->rest_seconds = seconds;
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

void Window::set_fullscreen(bool fullscreen) {
    loop_->surface->set_fullscreen(fullscreen);
}

void Window::set_vsync(bool vsync) {
    loop_->surface->set_vsync(vsync);
}

void* Window::native_handle() const {
    return loop_->surface->native_handle();
}

void Window::set_cursor_captured(bool captured) {
    loop_->surface->set_cursor_captured(captured);
    xcore::detail::InputAccess::set_cursor_captured(loop_->input, captured);
}

void Window::set_cursor_icon(CursorIcon shape) {
    if (shape < CursorIcon::arrow || shape > CursorIcon::up_down) {
        xcore::reject("there is no cursor shape ", static_cast<int>(shape));
    }
    loop_->surface->set_cursor_icon(shape);
}

std::span<const std::filesystem::path> Window::dropped_files() const {
    return loop_->surface->dropped_files();
}

}  // namespace mingl
