#pragma once

#include <xgfx/font.hpp>

#include <mingl/color.hpp>
#include <mingl/image.hpp>

#include <string>

namespace xgfx {

/// The look of one kind of surface: a rounded box, or an image that is stretched over it.
struct UiSkin {
    glm::vec4 color{1.0F};  ///< Fills the box, or tints the image.
    glm::vec4 text{1.0F};   ///< The colour of what is written on it.
    glm::vec4 edge{0.0F};   ///< The colour of the box's outline.
    float radius = 8.0F;
    mingl::Image image{};
    /// The image's left, top, right and bottom border in texels, which is not stretched
    /// (nine-slice).
    glm::vec4 slices{0.0F};
    float slice_scale = 1.0F;  ///< The units that a texel of that border covers.
};

/// The words that the widgets show of their own accord, for a game to translate.
struct UiWords {
    std::string press_key = "Press a key";
    std::string press_button = "Press a button";
    std::string also_bound_to = "Also bound to ";  ///< The other action's label follows.
    /// The keyboard on the screen, with which a gamepad types. Each line is a row of keys.
    std::string keys = "1234567890\nqwertyuiop\nasdfghjkl'\nzxcvbnm,.-";
    std::string shifted_keys = "!?#@&%+=()\nQWERTYUIOP\nASDFGHJKL\"\nZXCVBNM/:_";
    std::string shift = "Shift";
    std::string space = "Space";
    std::string erase = "Erase";
    std::string done = "Done";
};

/// How widgets look. Lengths are in units, of which the window's shorter side has 720.
struct UiTheme {
    Font font{};
    float scale = 1.0F;  ///< Makes everything larger or smaller.
    float text_size = 20.0F;
    float title_size = 32.0F;
    float row_height = 42.0F;
    float gap = 6.0F;       ///< Between two widgets.
    float padding = 24.0F;  ///< Between a panel's edge and its widgets.

    glm::vec4 accent = mingl::srgb(0xF5BE58);    ///< Titles, and what is on, filled or chosen.
    glm::vec4 dim_text = mingl::srgb(0x939EB6);  ///< Values and hints.
    glm::vec4 warning = mingl::srgb(0xFF8878);
    glm::vec4 shadow{0.0F, 0.0F, 0.0F, 0.55F};          ///< Under a panel that has no image.
    glm::vec4 backdrop = mingl::srgb(0x05070C, 0.65F);  ///< Covers all that is below a modal panel.

    UiSkin panel{mingl::srgb(0x171C29), mingl::srgb(0xE9EDF5), mingl::srgb(0x39435C), 16.0F};
    UiSkin button{mingl::srgb(0x2A3349), mingl::srgb(0xE9EDF5), mingl::srgb(0x39445F)};
    UiSkin focused_button{mingl::srgb(0xF5BE58), mingl::srgb(0x1C1608), mingl::srgb(0xFFDD9A)};
    /// Lies behind a toggle, a slider or the like while it has the focus.
    UiSkin focused_row{mingl::srgb(0x272F44), mingl::srgb(0xFFFFFF), mingl::srgb(0xF5BE58)};
    /// What is sunk into a panel: a text field, a choice and a list.
    UiSkin field{mingl::srgb(0x0D111A), mingl::srgb(0xE9EDF5), mingl::srgb(0x2F384E), 7.0F};
    /// The empty part of a slider, a toggle and a progress bar, and a scroll bar.
    glm::vec4 track = mingl::srgb(0x434E6B);

    UiWords words{};
};

}  // namespace xgfx
