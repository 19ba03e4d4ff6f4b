#include <mingl/rect.hpp>

#include <xcore/error.hpp>

#include "device/device_options.hpp"
#include "window/glfw_input.hpp"
#include "window/pixel_mapping.hpp"
#include "window/surface.hpp"

#include <GLFW/glfw3.h>

namespace mingl::detail {
namespace {

using WindowPointer = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

const char* last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "GLFW gives no reason";
}

// A driver gives its newest version of the kind that is asked for.
GLFWwindow* create_window(const WindowOptions& options, GLFWwindow* shared, bool core) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_RESIZABLE, options.resizable ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_SRGB_CAPABLE, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, options.samples > 1 ? options.samples : 0);
    if (core) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT,
                       GLFW_TRUE);  // macOS has no other modern context.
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
    GLFWwindow* window =
        highest_tier(options.device) == Tier::gl3 ? create_window(options, shared, true) : nullptr;
    if (window == nullptr) {
        window = create_window(options, shared, false);
    }
    if (window == nullptr) {
        throw_no_opengl(last_glfw_error());
    }
    return {window, glfwDestroyWindow};
}

class GlfwSurface final : public Surface {
public:
    GlfwSurface(const WindowOptions& options, Input& input, const Surface* shared)
        : window_(open_window(options, shared)), input_(window_.get(), input) {
        set_vsync(options.vsync);
        set_fullscreen(options.fullscreen);
        measure();
    }
    GlfwSurface(const GlfwSurface&) = delete;
    GlfwSurface& operator=(const GlfwSurface&) = delete;
    ~GlfwSurface() override { release(); }

    void present() override { glfwSwapBuffers(window_.get()); }

    bool poll() override {
        if (size_.x > 0) {
            glfwPollEvents();
        } else {
            glfwWaitEventsTimeout(1.0 / 30.0);  // No vsync paces a minimised window.
        }
        input_.deliver();
        // Asking takes a round trip to the display server. It is still done now and then, in case
        // the game has put its own callbacks on the native window.
        if (input_.take_reshaped() || size_.x == 0 || --polls_to_measure_ <= 0) {
            measure();
        }
        return glfwWindowShouldClose(window_.get()) == GLFW_FALSE;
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

    void set_vsync(bool vsync) override {
        make_current();
        glfwSwapInterval(vsync ? 1 : 0);
    }

    void set_title(const std::string& title) override {
        glfwSetWindowTitle(window_.get(), title.c_str());
    }
    void set_cursor_captured(bool captured) override { input_.set_cursor_captured(captured); }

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
    glm::ivec2 size_{0};
    int polls_to_measure_ = 0;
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
