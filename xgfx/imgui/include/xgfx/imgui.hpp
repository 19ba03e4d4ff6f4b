#pragma once

// Dear ImGui in a window, for debug windows and tools. Link `xengine::imgui`.

#include <xgfx/font.hpp>

#include <mingl/texture.hpp>
#include <mingl/window.hpp>

#include <imgui.h>

#include <memory>
#include <span>

namespace xgfx {

struct ImGuiOptions {
    /// Any character of it or of its fallbacks shows, up to U+FFFF. ImGui's own fonts are not used.
    Font font{};
    float font_size = 16.0F;  ///< The height of a line, in pixels at a display scale of 1.
    /// Hides the clicks and the wheel that ImGui takes from the game's `Input`. A tool whose views
    /// are ImGui's windows switches this off. Keys are always hidden while a field is typed in.
    bool claims_mouse = true;
};

/// Owns an ImGui context, feeds it the window's input and draws it, on any tier:
///
///     gui.begin_frame(*frame);
///     ImGui::SliderFloat("Speed", &speed, 0, 10);
///     gui.draw();
///
/// ImGui's positions are the back buffer's pixels, and its colours are sRGB.
class ImGuiLayer {
public:
    /// The window must stay where it is for as long as the layer lives. The new context becomes
    /// the current one. Throws if the font's size is not from 4 to 128.
    explicit ImGuiLayer(mingl::Window& window, const ImGuiOptions& options = {});
    ImGuiLayer(ImGuiLayer&&) noexcept;
    ImGuiLayer& operator=(ImGuiLayer&&) noexcept;
    ~ImGuiLayer();

    /// Makes the context current, hands it the input and starts its frame. A frame that was begun
    /// and not drawn is dropped.
    void begin_frame(const mingl::Frame& frame);
    /// Ends the frame without showing it. Nothing happens if it has ended.
    void end_frame();
    /// Ends the frame and draws it over the back buffer. Call it after all other drawing.
    void draw();

    /// Returns what `ImGui::Image` takes. The texture must stay where it is until `draw`.
    [[nodiscard]] static ImTextureID texture_id(const mingl::Texture& texture);
    /// Does the same for an image, whose GPU copy is kept until a frame is drawn without it. Call
    /// it in each frame. Throws for an empty image or a cube.
    [[nodiscard]] ImTextureID texture_id(const mingl::Image& image);

    /// Returns the keys that went down in this frame, even while a field is typed in. Unlike in
    /// `Input`, letters follow the keyboard's layout, as shortcuts do.
    [[nodiscard]] std::span<const mingl::Key> pressed_keys() const;
    /// Tells whether the key is among those or, with `repeat`, is held and repeats now.
    [[nodiscard]] bool pressed(mingl::Key key, bool repeat = false) const;
    /// Tells whether more frames are needed without more input, as while a key is held.
    [[nodiscard]] bool is_busy() const;

    /// Changes `ImGuiOptions::font_size` from the next frame on, and the style's sizes with it.
    void set_font_size(float size);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xgfx
