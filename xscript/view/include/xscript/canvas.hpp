#pragma once

#include <xgfx/ui.hpp>

namespace xworld {
class Quests;
}

namespace xscript {

class Controls;
class ScriptCamera;
class Scripts;

namespace detail {
struct CanvasState;
}

/// What one mod may draw. Going past one of these is an error in its script.
struct DrawingLimits {
    int calls = 2'000;        ///< Shapes, texts and widgets in a frame.
    int text_bytes = 20'000;  ///< In a frame.
    float screens = 16.0F;    ///< The area that it covers in a frame, in whole windows.
    int assets = 64;          ///< Different images and fonts in a frame.
};

/// Lets scripts draw over the picture, through the tables `draw` and `ui`. Lengths are in the units
/// of `xgfx::Ui`, of which the window's shorter side has 720. Make it before the scripts run, and
/// keep it for as long as they do. The controls and the camera must outlive it.
class Canvas {
public:
    Canvas(Scripts& scripts, Controls& controls, ScriptCamera& camera,
           const DrawingLimits& limits = {});
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    /// Starts a frame, and `Ui::begin`. Scripts can draw until `end`, except in ticks. Without an
    /// overlay, as in a test, widgets work and nothing is drawn. Both must last until `end`.
    void begin(xcore::Input& input, const mingl::Frame& frame, xgfx::Overlay* overlay = nullptr);
    /// Runs the scripts' `draw` handlers, and adds the widgets to the overlay, which the game then
    /// draws. Call it once the camera is in place.
    void end();

    /// Gives the widgets that scripts use. The game may add its own between `begin` and `end`.
    [[nodiscard]] xgfx::Ui& ui();

    /// Lets scripts show the ready widgets for these quests, which must outlive this.
    void expose_quests(xworld::Quests& quests);

private:
    std::unique_ptr<detail::CanvasState> state_;
};

}  // namespace xscript
