#pragma once

// What a document shows of itself in a window.

#include <functional>
#include <memory>
#include <string>

namespace mingl {
class Window;
}
namespace xgfx {
class ImGuiLayer;
class Renderer;
enum class Side;
}  // namespace xgfx

namespace xeditor {

/// What one frame of the window lends to the documents and their panels.
struct PanelContext {
    mingl::Window& window;
    xgfx::Renderer& renderer;
    xgfx::ImGuiLayer& gui;
    float seconds = 0.0F;  ///< Since the frame before.
    /// If this is false, nobody sees the frame, as in most of a test. It takes input as ever, but
    /// no scene is rendered.
    bool is_shown = true;
    /// Set this while something moves or loads. Otherwise the window rests until the next input.
    bool wants_next_frame = false;
    /// Set this while the panel takes the keys, as a flying camera does. Shortcuts are then off.
    bool takes_keys = false;
};

/// The contents of one panel. A document may show several of a kind, and outlives them.
class Panel {
public:
    virtual ~Panel() = default;
    /// Fills the current ImGui window, which is the panel below its title bar.
    virtual void draw(PanelContext& context) = 0;
};

struct PanelKind {
    std::string name;  ///< It is shown in the title bar, and kept in the settings.
    std::function<std::unique_ptr<Panel>()> make;
    bool is_canvas = false;  ///< Its window has no padding and does not scroll.
};

/// One panel of a layout. The first fills the window, and each other splits an earlier one.
struct PanelPlace {
    std::string kind;
    std::size_t beside = 0;
    xgfx::Side side{};
    float share = 0.5F;
};

}  // namespace xeditor
