#include <mingl/rect.hpp>

#include <xcore/error.hpp>

#include "device/device_options.hpp"
#include "window/display_rules.hpp"
#include "window/glfw_input.hpp"
#include "window/pixel_mapping.hpp"
#include "window/surface.hpp"

#include <GLFW/glfw3.h>

#include <span>
#include <thread>

namespace mingl::detail {
namespace {

using WindowPointer = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;
using CursorPointer = std::unique_ptr<GLFWcursor, void (*)(GLFWcursor*)>;

const char* last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "GLFW gives no reason";
}

bool on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // Before 3.4 a build of GLFW has one platform.
    return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

std::span<GLFWmonitor*> all_monitors() {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    return {monitors, static_cast<std::size_t>(count)};
}

// In Hz. Wayland does not tell which monitor a window is on.
int fastest_refresh_rate() {
    int fastest = 0;
    for (GLFWmonitor* monitor : all_monitors()) {
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        fastest = std::max(fastest, mode != nullptr ? mode->refreshRate : 0);
    }
    return fastest > 0 ? fastest : 60;
}

// Of the monitor that has `point`, or else of the main one, which is the first.
Rect work_area_at(glm::ivec2 point) {
    Rect found;
    for (GLFWmonitor* monitor : all_monitors()) {
        Rect area;
        glfwGetMonitorWorkarea(monitor, &area.position.x, &area.position.y, &area.size.x,
                               &area.size.y);
        if (found.size.x == 0 ||
            point == glm::clamp(point, area.position, area.position + area.size - 1)) {
            found = area;
        }
    }
    return found;
}

// Wayland neither tells nor takes a window's position.
void fit_into_work_area(GLFWwindow* window) {
    Rect content;
    WindowBorders borders;
    if (!on_wayland()) {
        glfwGetWindowPos(window, &content.position.x, &content.position.y);
    }
    glfwGetWindowSize(window, &content.size.x, &content.size.y);
    glfwGetWindowFrameSize(window, &borders.top_left.x, &borders.top_left.y,
                           &borders.bottom_right.x, &borders.bottom_right.y);
    const Rect fitted = fit_window(content, borders, work_area_at(content.position));
    if (fitted.size != content.size) {
        glfwSetWindowSize(window, fitted.size.x, fitted.size.y);
    }
    if (fitted.position != content.position && !on_wayland()) {
        glfwSetWindowPos(window, fitted.position.x, fitted.position.y);
    }
}

// Some systems have OpenGL ES only through EGL, and others only through their own interface.
enum class ContextKind { old, core, native_es, egl_es };

// A driver gives its newest version of the kind that is asked for.
GLFWwindow* create_window(const WindowOptions& options, GLFWwindow* shared, ContextKind kind) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_RESIZABLE, options.resizable ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_SRGB_CAPABLE, wants_srgb_surface(options.device) ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SAMPLES, options.samples > 1 ? options.samples : 0);
    if (kind == ContextKind::core) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT,
                       GLFW_TRUE);  // macOS has no other modern context.
    } else if (kind != ContextKind::old) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, kind == ContextKind::egl_es
                                                      ? GLFW_EGL_CONTEXT_API
                                                      : GLFW_NATIVE_CONTEXT_API);
    }
    return glfwCreateWindow(options.size.x, options.size.y, options.title.c_str(), nullptr, shared);
}

// GLFW is shared by the whole process, perhaps with the game, so it is never terminated.
WindowPointer open_window(const WindowOptions& options, const Surface* shared_surface) {
    if (glfwInit() != GLFW_TRUE) {
        xcore::fail(xcore::ErrorCode::graphics, "cannot open a window (", last_glfw_error(),
                    "). To run without a display, set XENGINE_HEADLESS=1");
    }
    auto* shared = static_cast<GLFWwindow*>(
        shared_surface != nullptr ? shared_surface->native_handle() : nullptr);
    const bool es = options.device.api == Api::gles;
    GLFWwindow* window = nullptr;
    if (highest_tier(options.device) == Tier::gl3) {
        window = create_window(options, shared, es ? ContextKind::native_es : ContextKind::core);
    }
    if (window == nullptr) {
        window = create_window(options, shared, es ? ContextKind::egl_es : ContextKind::old);
    }
    if (window == nullptr && es) {
        throw_no_es(last_glfw_error());
    }
    if (window == nullptr) {
        throw_no_opengl(last_glfw_error());
    }
    fit_into_work_area(window);
    return {window, glfwDestroyWindow};
}

class GlfwSurface final : public Surface {
public:
    GlfwSurface(const WindowOptions& options, Input& input, const Surface* shared)
        : window_(open_window(options, shared)),
          input_(window_.get(), input, options.paced_input),
          closes_itself_(options.closes_itself) {
        set_vsync(options.vsync);
        set_fullscreen(options.fullscreen);
        measure();
    }
    GlfwSurface(const GlfwSurface&) = delete;
    GlfwSurface& operator=(const GlfwSurface&) = delete;
    ~GlfwSurface() override { release(); }

    void present() override {
        glfwSwapBuffers(window_.get());
        if (paces_itself_) {
            frame_due_ = next_frame_time(frame_due_, std::chrono::steady_clock::now(),
                                         fastest_refresh_rate());
            std::this_thread::sleep_until(frame_due_);
        }
    }

    bool poll() override {
        if (size_.x > 0) {
            glfwPollEvents();
        } else {
            glfwWaitEventsTimeout(1.0 / 30.0);  // No vsync paces a minimised window.
        }
        had_events_ = input_.has_events();
        input_.deliver();
        // Asking takes a round trip to the display server. It is still done now and then, in case
        // the game has put its own callbacks on the native window.
        if (input_.take_reshaped() || size_.x == 0 || --polls_to_measure_ <= 0) {
            measure();
        }
        const bool stays = glfwWindowShouldClose(window_.get()) == GLFW_FALSE;
        if (!closes_itself_) {
            glfwSetWindowShouldClose(window_.get(), GLFW_FALSE);
        }
        return stays;
    }

    // GLFW also wakes for what concerns nobody, such as the display's answer to a swap.
    void wait(float seconds) override {
        const double end = glfwGetTime() + static_cast<double>(seconds);
        while (!input_.has_events() && glfwWindowShouldClose(window_.get()) == GLFW_FALSE) {
            const double left = end - glfwGetTime();
            if (left <= 0.0) {
                return;
            }
            glfwWaitEventsTimeout(left);
        }
    }

    [[nodiscard]] bool had_events() const override { return had_events_; }
    [[nodiscard]] std::span<const std::filesystem::path> dropped_files() const override {
        return input_.dropped_files();
    }

    [[nodiscard]] glm::ivec2 size() const override { return size_; }

    void resize(glm::ivec2 size) override {
        polls_to_measure_ = 0;
        if (size.x == 0) {
            glfwIconifyWindow(window_.get());
            return;
        }
        if (minimised()) {
            glfwRestoreWindow(window_.get());
        }
        const glm::ivec2 units(glm::round(glm::vec2(size) * display_scale() / pixels_per_unit()));
        glfwSetWindowSize(window_.get(), units.x, units.y);
    }

    [[nodiscard]] float display_scale() const override {
        float scale = 1.0F;
        glfwGetWindowContentScale(window_.get(), &scale, nullptr);
        return scale;
    }

    [[nodiscard]] void* native_handle() const override { return window_.get(); }

    void set_fullscreen(bool fullscreen) override {
        polls_to_measure_ = 0;
        GLFWwindow* window = window_.get();
        GLFWmonitor* monitor = glfwGetPrimaryMonitor();
        if (monitor == nullptr || fullscreen == (glfwGetWindowMonitor(window) != nullptr)) {
            return;
        }
        if (!fullscreen) {
            glfwSetWindowMonitor(window, nullptr, windowed_.position.x, windowed_.position.y,
                                 windowed_.size.x, windowed_.size.y, GLFW_DONT_CARE);
        } else if (const GLFWvidmode* mode = glfwGetVideoMode(monitor)) {
            glfwGetWindowPos(window, &windowed_.position.x, &windowed_.position.y);
            glfwGetWindowSize(window, &windowed_.size.x, &windowed_.size.y);
            glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height,
                                 mode->refreshRate);
        }
    }

    // On Wayland a swap with vsync waits for as long as the window cannot be seen, and nothing says
    // when that is. Its pictures do not tear, so keeping to the display's rate does as well.
    void set_vsync(bool vsync) override {
        make_current();
        paces_itself_ = vsync && on_wayland();
        glfwSwapInterval(vsync && !paces_itself_ ? 1 : 0);
    }

    void set_title(const std::string& title) override {
        glfwSetWindowTitle(window_.get(), title.c_str());
    }
    void set_cursor_captured(bool captured) override { input_.set_cursor_captured(captured); }

    // Our shapes are in GLFW's order. One that the system lacks is null, and so the arrow.
    void set_cursor_icon(CursorIcon shape) override {
        if (std::exchange(cursor_icon_, shape) != shape) {
            CursorPointer cursor(
                glfwCreateStandardCursor(GLFW_ARROW_CURSOR + static_cast<int>(shape)),
                glfwDestroyCursor);
            glfwSetCursor(window_.get(), cursor.get());
            cursor_ = std::move(cursor);
        }
    }

private:
    [[nodiscard]] bool minimised() const {
        return glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_TRUE;
    }

    [[nodiscard]] glm::vec2 pixels_per_unit() const {
        glm::ivec2 window_size(0);
        glm::ivec2 buffer_size(0);
        glfwGetWindowSize(window_.get(), &window_size.x, &window_size.y);
        glfwGetFramebufferSize(window_.get(), &buffer_size.x, &buffer_size.y);
        return to_pixels({1.0, 1.0}, window_size, buffer_size);
    }

    void measure() {
        polls_to_measure_ = 60;
        glfwGetFramebufferSize(window_.get(), &size_.x, &size_.y);
        if (size_.x <= 0 || size_.y <= 0 || minimised()) {
            size_ = {0, 0};
        }
    }

    void attach() override { glfwMakeContextCurrent(window_.get()); }
    void detach() override { glfwMakeContextCurrent(nullptr); }

    WindowPointer window_;
    GlfwInput input_;
    bool closes_itself_;
    bool had_events_ = true;
    CursorIcon cursor_icon_ = CursorIcon::arrow;
    CursorPointer cursor_{nullptr, glfwDestroyCursor};
    glm::ivec2 size_{0};
    int polls_to_measure_ = 0;
    bool paces_itself_ = false;
    std::chrono::steady_clock::time_point frame_due_;
    Rect windowed_;  // Where it goes back to from fullscreen.
};

}  // namespace

std::unique_ptr<Surface> make_glfw_surface(const WindowOptions& options, Input& input,
                                           const Surface* shared) {
    // GLFW makes the new context current while it sets it up.
    Surface::release_current();
    return std::make_unique<GlfwSurface>(options, input, shared);
}

}  // namespace mingl::detail
