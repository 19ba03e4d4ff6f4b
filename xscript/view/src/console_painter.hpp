#pragma once

#include <xgfx/overlay.hpp>

#include <mingl/window.hpp>

#include "overlay/ui/text_editor.hpp"
#include "transcript.hpp"

namespace xscript::detail {

/// Draws a console.
class ConsolePainter {
public:
    explicit ConsolePainter(xgfx::Font font) : style_{.font = std::move(font)} {}

    void begin(xgfx::Overlay& overlay, const mingl::Frame& frame);
    /// Draws the panel, with its newest `hidden` lines scrolled out of sight.
    void panel(const Transcript& transcript, std::size_t hidden, xgfx::detail::TextEditor& editor,
               bool shows_caret);
    /// Draws a box at the top of the window.
    void banner(std::string_view title, std::string_view text, std::string_view hint);

private:
    void history(const Transcript& transcript, std::size_t hidden, float bottom);
    void prompt(xgfx::detail::TextEditor& editor, bool shows_caret, float top, float height);

    xgfx::Overlay* overlay_ = nullptr;
    glm::vec2 window_{0.0F};
    float margin_ = 0.0F;
    xgfx::TextOptions style_;
    xgfx::TextLayout layout_;
};

}  // namespace xscript::detail
