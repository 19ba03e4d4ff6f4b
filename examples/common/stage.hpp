#pragma once

#include <xgfx/xgfx.hpp>

#include "common/arguments.hpp"
#include "common/orbit.hpp"

#include <chrono>
#include <functional>

namespace examples {

/// A line of the help that F1 shows, such as {"Space", "Pause"}.
struct KeyHelp {
    std::string keys;
    std::string action;
    std::function<bool()> is_on{};  ///< For a switch, whose state is then shown too.
};

/// The flags that all examples that draw have in common.
struct StageOptions {
    StageOptions(Arguments& arguments, std::string title);

    mingl::WindowOptions window;
    xgfx::RendererOptions renderer{};
    std::vector<KeyHelp> keys{};
    bool print_stats = false;
    bool show_profile = false;        ///< At the start.
    std::optional<bool> show_help{};  ///< At the start. By default, unless headless.
    bool escape_quits = true;
};

/// A window with a renderer, an overlay, the help on F1 and the statistics on F3:
///
///     Stage stage(options);
///     while (const auto frame = stage.next_frame()) {
///         scene.update(frame->seconds);
///         stage.draw(scene, camera);
///         stage.overlay().text("Score: 10", {20, 20});
///     }
class Stage {
public:
    explicit Stage(StageOptions options);

    /// Draws the overlay over the frame before, and starts another. Empty at the end.
    [[nodiscard]] std::optional<mingl::Frame> next_frame();

    /// Draws a view and counts it in the statistics. Lines in the world go into the frame's last
    /// view, which must then fill the window; for others, call `overlay().draw` after each.
    void draw(const xgfx::Scene& scene, const xgfx::Camera& camera,
              const xgfx::ViewOptions& view = {});

    [[nodiscard]] mingl::Window& window() { return window_; }
    [[nodiscard]] const mingl::Input& input() { return window_.input(); }
    [[nodiscard]] xgfx::Renderer& renderer() { return renderer_; }
    [[nodiscard]] xgfx::Overlay& overlay() { return overlay_; }
    /// False if headless, so that screenshots are clean. Captions can follow it.
    [[nodiscard]] bool shows_help() const { return shows_help_; }
    /// Light with a shadow, at a size that suits the display.
    [[nodiscard]] xgfx::TextOptions text_style(xgfx::Anchor anchor = xgfx::Anchor::top_left) const;

private:
    void finish_frame();
    void add_help();
    void print_stats();

    StageOptions options_;
    mingl::Window window_;
    xgfx::Renderer renderer_;
    xgfx::Overlay overlay_;
    bool shows_help_;
    bool shows_statistics_;
    std::optional<mingl::Frame> frame_;
    std::optional<xgfx::Camera> camera_;
    xgfx::RenderStats stats_;
    std::uint64_t other_draw_calls_ = 0;  // The device's count, less the overlay's in this frame.
    std::uint64_t overlay_draw_calls_ = 0;
    std::chrono::steady_clock::time_point start_;
    std::chrono::duration<double, std::milli> frame_time_{};
    float mean_seconds_ = 0.0F;
};

/// What an example does in each frame, before the scene is updated and drawn.
using Step = std::function<void(mingl::Window& window, const mingl::Frame& frame)>;
/// What it adds to the overlay afterwards.
using Annotate = std::function<void(Stage& stage)>;

/// Shows the scene on a stage, with a camera that the mouse moves, until the window closes.
void show(StageOptions options, xgfx::Scene& scene, Orbit orbit, const Step& step = {},
          const Annotate& annotate = {});

/// Two by two squares of two sRGB colours.
[[nodiscard]] mingl::Image chequer(std::uint32_t light, std::uint32_t dark);

/// Lays a chequered floor under `bounds`, with squares of about `square` metres.
void add_floor(xgfx::Scene& scene, const xcore::Aabb& bounds, float square, std::uint32_t light,
               std::uint32_t dark);

}  // namespace examples
