#pragma once

#include <mingl/device.hpp>
#include <mingl/input.hpp>

#include <filesystem>
#include <optional>
#include <span>

namespace mingl {

class Window;

/// The environment variables named here fill in what the game leaves at its default.
struct WindowOptions {
    std::string title = "xengine";
    /// In pixels at a display scale of 1. A window that would not fit on its monitor, with its
    /// title bar, opens smaller and in the same shape.
    glm::ivec2 size{1280, 720};
    bool resizable = true;
    bool vsync = true;
    bool headless = false;               ///< No window, and 1/60 s a frame. `XENGINE_HEADLESS=1`.
    std::uint64_t frames = 0;            ///< Close after this many; 0 is never. `XENGINE_FRAMES`.
    std::filesystem::path screenshot{};  ///< Save the last frame as this PNG. `XENGINE_SCREENSHOT`.
    DeviceOptions device{};
    bool fullscreen = false;  ///< Cover the main monitor, at its present resolution.
    /// Each can then use the other's buffers, meshes, textures and programs, for as long as either
    /// is open. The new window takes over its `headless` and `device`. Not owned.
    Window* share_with = nullptr;
    int samples = 1;  ///< More than 1 smooths edges (MSAA), with as many as the driver can give.
    /// If this is false, the close button only sets `Frame::close_requested`, so that the game can
    /// ask first and then call `close`.
    bool closes_itself = true;
    /// Ends a frame's input after each click and each stroke of a key, and keeps the rest for later
    /// frames. A tool then sees them in order, each with its cursor and modifiers, however slow it
    /// is.
    bool paced_input = false;
};

enum class CursorIcon { arrow, text, crosshair, hand, left_right, up_down };

struct Frame {
    float seconds = 0.0F;          ///< Since the frame before.
    std::uint64_t index = 0;       ///< From 0.
    glm::ivec2 size{0};            ///< Of the back buffer, in pixels. Zero while minimised.
    float display_scale = 1.0F;    ///< As `Window::display_scale` gives it.
    bool close_requested = false;  ///< See `WindowOptions::closes_itself`.
    /// Something has happened to the window or its keys or mouse. Without a display, it always has.
    bool has_events = true;
};

/// A window, or a picture in memory that stands in for one, with its device and its input.
/// Windows on a display are for the main thread.
class Window {
public:
    /// Throws an `Error` that says what to install or set if there is no display or no OpenGL.
    explicit Window(const WindowOptions& options = {});
    Window(Window&&) noexcept;
    Window& operator=(Window&&) noexcept;
    ~Window();

    /// Shows what was drawn, gathers input and starts a frame. Empty once the window has closed.
    [[nodiscard]] std::optional<Frame> next_frame();

    /// Makes this frame the last.
    void close();
    /// Makes the next `next_frame` show the picture and then sleep until something happens to the
    /// window, for at most `seconds`. A tool calls it while nothing moves. Gamepads do not wake it.
    void rest(float seconds);

    /// These stay valid for the window's life, even if it is moved.
    [[nodiscard]] Device& device();
    [[nodiscard]] Input& input();

    [[nodiscard]] bool headless() const;
    /// How much larger than at 96 dots an inch text should be drawn.
    [[nodiscard]] float display_scale() const;

    /// Asks for a size, as in `WindowOptions`, which a later frame will have. Zero minimises.
    void resize(glm::ivec2 size);
    void set_title(const std::string& title);
    void set_fullscreen(bool fullscreen);
    void set_vsync(bool vsync);
    /// A captured cursor is hidden and cannot leave, as mouse look needs.
    void set_cursor_captured(bool captured);
    void set_cursor_icon(CursorIcon shape);
    /// Returns the files that were dragged onto the window since the frame before.
    [[nodiscard]] std::span<const std::filesystem::path> dropped_files() const;

    /// The `GLFWwindow*`, as Dear ImGui wants it, or null if headless. Its user pointer is taken.
    [[nodiscard]] void* native_handle() const;

private:
    class Loop;
    std::unique_ptr<Loop> loop_;
};

}  // namespace mingl
