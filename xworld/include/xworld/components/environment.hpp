#pragma once

#include <xcore/geometry/math.hpp>

#include <optional>
#include <string>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xworld {

struct Sun {
    glm::vec3 direction{0.35F, -0.75F, -0.55F};  ///< The way that its light travels.
    glm::vec3 color{1.0F, 0.96F, 0.9F};
    float intensity = 0.75F;  ///< At 1, white light shows a white surface that faces it as white.
    bool shadows = true;
    /// Shadows reach this many metres from the camera. A shorter reach is sharper.
    std::optional<float> shadow_distance{};
};

/// The light from all round.
struct Ambient {
    glm::vec3 sky{0.32F, 0.35F, 0.42F};     ///< It falls on what faces up.
    glm::vec3 ground{0.16F, 0.14F, 0.12F};  ///< It falls on what faces down.
};

/// What is seen behind everything and in reflections.
struct Sky {
    glm::vec3 zenith{0.14F, 0.3F, 0.66F};
    glm::vec3 horizon{0.6F, 0.7F, 0.82F};
    glm::vec3 ground{0.2F, 0.19F, 0.18F};
    /// The path of an equirectangular picture or a cube map, which takes the place of the colours.
    std::string panorama{};
    float intensity = 1.0F;
    float rotation = 0.0F;  ///< Turns the picture by this many radians about +Y.
    /// Whether it takes the place of the ambient light. By default an equirectangular picture does.
    std::optional<bool> lights_scene{};
    bool visible = true;  ///< Without this it only lights and is mirrored.
};

/// Surfaces go over evenly to `color` between two depths, in metres.
struct Fog {
    glm::vec3 color{0.6F, 0.7F, 0.82F};
    float start = 50.0F;
    float end = 300.0F;
};

enum class ToneCurve { none, neutral, filmic };

/// The commonest of `xgfx::Effects`. Each is off by default.
struct Effects {
    float bloom = 0.0F;              ///< The share of bright light that is scattered. Try 0.3.
    float ambient_occlusion = 0.0F;  ///< How much creases darken. Try 1.
    bool reflections = false;
    bool motion_blur = false;
    bool auto_exposure = false;
    ToneCurve tone_curve = ToneCurve::none;
    glm::vec3 filter{1.0F};  ///< Multiplies the light, which sets the white balance.
    float contrast = 1.0F;
    float saturation = 1.0F;
    bool antialiasing = false;
    bool dithering = false;
};

/// What surrounds a level. Of several, the one with the highest priority counts, and of those the
/// one on the newest object.
struct Environment {
    Sun sun{};
    Ambient ambient{};
    glm::vec4 background{0.09F, 0.13F, 0.2F, 1.0F};  ///< It shows where there is no sky.
    std::optional<Sky> sky{};
    std::optional<Fog> fog{};
    float exposure = 1.0F;  ///< Multiplies the whole picture.
    /// Without these, the scene has the effects that the game gave it.
    std::optional<Effects> effects{};
    int priority = 0;
};

void describe(xcore::FieldTable<Sun>& table);
void describe(xcore::FieldTable<Ambient>& table);
void describe(xcore::FieldTable<Sky>& table);
void describe(xcore::FieldTable<Fog>& table);
void describe(xcore::FieldTable<ToneCurve>& table);
void describe(xcore::FieldTable<Effects>& table);
void describe(xcore::FieldTable<Environment>& table);

}  // namespace xworld
