#pragma once

#include <mingl/window.hpp>

namespace mingl::detail {

/// A GL context with a back buffer: a real window or a headless one.
class Surface {
public:
    Surface() = default;
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    virtual ~Surface() = default;

    /// Sends this thread's GL calls here. Cheap if they go here already.
    void make_current();
    /// Leaves this thread without a context.
    static void release_current();

    virtual void present() = 0;
    /// Handles what has happened since the last call. False if the player has asked to close.
    [[nodiscard]] virtual bool poll() = 0;
    /// Of the back buffer. It changes in `poll` only, so that a frame has one size.
    [[nodiscard]] virtual glm::ivec2 size() const = 0;
    virtual void resize(glm::ivec2 size) = 0;

    [[nodiscard]] virtual float display_scale() const { return 1.0F; }
    virtual void set_title(const std::string& /*title*/) {}
    virtual void set_cursor_captured(bool /*captured*/) {}

protected:
    /// Stops being current. Destructors call it.
    void release();

private:
    virtual void attach() = 0;
    virtual void detach() = 0;
};

/// `input` must outlive the surface.
[[nodiscard]] std::unique_ptr<Surface> make_glfw_surface(const WindowOptions& options,
                                                         Input& input);
[[nodiscard]] std::unique_ptr<Surface> make_egl_surface(const WindowOptions& options);

/// Throws the error for a machine on which no context can be made.
[[noreturn]] void throw_no_opengl(std::string_view cause);

}  // namespace mingl::detail
