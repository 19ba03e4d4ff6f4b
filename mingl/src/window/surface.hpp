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
    /// Leaves this thread without a context of ours.
    static void release_current();
    /// For when other code may have made its own context current.
    static void forget_current();

    virtual void present() = 0;
    /// Handles what has happened since the last call. False if the player has asked to close.
    [[nodiscard]] virtual bool poll() = 0;
    /// Of the back buffer. It changes in `poll` only, so that a frame has one size.
    [[nodiscard]] virtual glm::ivec2 size() const = 0;
    virtual void resize(glm::ivec2 size) = 0;

    [[nodiscard]] virtual float display_scale() const { return 1.0F; }
    [[nodiscard]] virtual void* native_handle() const { return nullptr; }
    [[nodiscard]] virtual unsigned framebuffer() const { return 0; }
    virtual void set_fullscreen(bool /*fullscreen*/) {}
    virtual void set_vsync(bool /*vsync*/) {}
    virtual void set_title(const std::string& /*title*/) {}
    virtual void set_cursor_captured(bool /*captured*/) {}
    virtual void set_cursor_icon(CursorIcon /*shape*/) {}
    /// Sleeps until `poll` has something to handle, or for so long.
    virtual void wait(float /*seconds*/) {}
    /// These two tell what the last `poll` found.
    [[nodiscard]] virtual bool had_events() const { return true; }
    [[nodiscard]] virtual std::span<const std::filesystem::path> dropped_files() const {
        return {};
    }

protected:
    /// Stops being current. Destructors call it.
    void release();

private:
    /// Whether `attach` can put the context back once another has been current.
    [[nodiscard]] virtual bool can_attach() const { return true; }
    virtual void attach() = 0;
    virtual void detach() = 0;
};

/// `input` must outlive the surface. `shared` is null, or a surface of the same kind.
[[nodiscard]] std::unique_ptr<Surface> make_glfw_surface(const WindowOptions& options, Input& input,
                                                         const Surface* shared);
[[nodiscard]] std::unique_ptr<Surface> make_egl_surface(const WindowOptions& options,
                                                        const Surface* shared);

/// A context that the game has made, and presents by itself.
class AdoptedSurface final : public Surface {
public:
    explicit AdoptedSurface(const AdoptOptions& options);
    AdoptedSurface(const AdoptedSurface&) = delete;
    AdoptedSurface& operator=(const AdoptedSurface&) = delete;
    ~AdoptedSurface() override { release(); }

    void set_back_buffer(const BackBuffer& back_buffer);

    void present() override {}
    bool poll() override { return true; }
    [[nodiscard]] glm::ivec2 size() const override { return back_buffer_.size; }
    void resize(glm::ivec2 size) override { set_back_buffer({size, back_buffer_.framebuffer}); }
    [[nodiscard]] unsigned framebuffer() const override { return back_buffer_.framebuffer; }

private:
    [[nodiscard]] bool can_attach() const override { return make_current_ != nullptr; }
    void attach() override;
    void detach() override {}

    BackBuffer back_buffer_;
    std::function<void()> make_current_;
};

/// Throws the error for a machine on which no context can be made.
[[noreturn]] void throw_no_opengl(std::string_view cause);

/// The same for one that has no OpenGL ES.
[[noreturn]] void throw_no_es(std::string_view cause);

/// Whether to ask for a back buffer that encodes sRGB. OpenGL ES cannot switch that off later.
[[nodiscard]] bool wants_srgb_surface(const DeviceOptions& options);

}  // namespace mingl::detail
