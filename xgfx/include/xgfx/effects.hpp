#pragma once

#include <xgfx/screen_space.hpp>

#include <mingl/image.hpp>

#include <optional>
#include <string>
#include <vector>

namespace xgfx {

/// Scatters some of the brightest light over its surroundings, so that lamps and fire glow. It
/// moves light and adds none. Brightness is measured after exposure, and white is 1.
struct Bloom {
    float strength = 0.3F;   ///< The share of the bright light that is scattered, from 0 to 1.
    float radius = 0.3F;     ///< How far the glow reaches, in picture heights, from 0.01 to 1.
    float threshold = 0.8F;  ///< Only the light above this counts as bright.
    /// No pixel has more bright light than this, so a glint or the sun cannot flood the picture.
    float limit = 30.0F;
};

/// Multiplies the picture by a gain that follows its brightness, as an eye adapts. Each camera
/// adapts by itself, on the clock of `Scene::update`, and is already adapted in its first frame.
struct AutoExposure {
    float target = 0.18F;  ///< The mean luminance that the picture is brought to.
    float min_gain = 1.0F / 64.0F;
    float max_gain = 8.0F;
    /// The time in which the gain goes 63% of its way, counted in stops. At 0 it jumps.
    float brighten_seconds = 1.5F;
    float darken_seconds = 0.5F;
};

/// Blurs what is nearer or farther than the focus, as a thin lens does.
struct DepthOfField {
    float focus_distance = 5.0F;  ///< Metres along the way that the camera looks.
    /// The diameter of the lens's opening in metres, which is its focal length over its f-number.
    float aperture = 0.05F;
    /// The largest diameter of a blur circle, in picture heights, from 0 to 0.25.
    float max_blur = 0.03F;
};

/// How light that may be far brighter than white is fitted to the screen.
enum class ToneCurve {
    neutral,  ///< Khronos PBR Neutral keeps a material's colours, and rolls highlights off.
    filmic,   ///< The ACES curve has more contrast, and bleaches bright colours as film does.
};

/// Changes the picture's colours, in the order of these members. The defaults change nothing.
struct ColorGrading {
    glm::vec3 filter{1.0F};   ///< Multiplies the light, which sets the white balance.
    float contrast = 1.0F;    ///< Multiplies each channel's distance from middle grey, in stops.
    float saturation = 1.0F;  ///< At 0 the picture is grey.

    /// What black becomes. From here on, the tone curve and the sRGB curve have been applied.
    glm::vec3 lift{0.0F};
    glm::vec3 gamma{1.0F};  ///< Above 1 it brightens what is between black and white.
    glm::vec3 gain{1.0F};   ///< What white becomes.
    /// A table of colours, as a row of N squares of N x N pixels. In each square red rises to the
    /// right and green downwards, and blue rises from square to square.
    mingl::Image lookup_table{};
};

/// GLSL that a game runs for each pixel, after bloom and before the tone curve. docs/effects.md
/// lists its inputs.
struct FullscreenPass {
    static constexpr std::size_t max_parameters = 16;

    std::string source{};                 ///< Defines `vec4 shade_pixel(Pixel pixel)`.
    std::vector<glm::vec4> parameters{};  ///< `u_parameters[0]` and on.
    mingl::Image image{};                 ///< `u_image`, which repeats.
    std::string name{};                   ///< What error messages call the pass.
};

/// What is done to a picture besides lighting it. Each effect is off by default, and then costs
/// nothing. They need the `gl3` tier and float targets; other devices draw without them.
struct Effects {
    std::optional<AmbientOcclusion> ambient_occlusion{};
    std::optional<Reflections> reflections{};
    std::optional<MotionBlur> motion_blur{};
    std::optional<AutoExposure> auto_exposure{};
    std::optional<DepthOfField> depth_of_field{};
    std::optional<Bloom> bloom{};
    std::vector<FullscreenPass> passes{};  ///< Each gets the picture that the one before it made.
    /// If this is set, a view that has effects ignores `Environment::tone_curve`.
    std::optional<ToneCurve> tone_curve{};
    std::optional<ColorGrading> color_grading{};
    bool antialiasing = false;  ///< Smooths the finished picture's edges, those of cut-outs too.
    bool dithering = false;     ///< Hides the bands that 8 bits leave in smooth gradients.

    /// Returns effects that suit most scenes, and need to know nothing of them: ambient occlusion,
    /// bloom, the filmic curve, antialiasing and dithering.
    [[nodiscard]] static Effects cinematic();
};

}  // namespace xgfx
