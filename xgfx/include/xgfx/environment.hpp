#pragma once

#include <mingl/image.hpp>

#include <optional>

namespace xgfx {

struct Sun {
    glm::vec3 direction{0.35F, -0.75F, -0.55F};  ///< The way that its light travels.
    glm::vec3 color{1.0F, 0.96F, 0.9F};
    float intensity = 0.75F;  ///< At 1, white light shows a white surface that faces it as white.
    bool shadows = true;
    /// Metres from the camera that shadows reach; a shorter reach is sharper. By default 1,500
    /// times the near plane. An orthographic camera has shadows on all that it sees, but for
    /// small things that are far above or below the rest.
    std::optional<float> shadow_distance{};
};

/// Light from all round, which goes over from one colour to the other as a surface turns.
struct Ambient {
    glm::vec3 sky{0.32F, 0.35F, 0.42F};     ///< On what faces up.
    glm::vec3 ground{0.16F, 0.14F, 0.12F};  ///< On what faces down.
};

/// What is seen behind everything and in reflections, and may light the scene.
struct Sky {
    glm::vec3 zenith{0.14F, 0.3F, 0.66F};
    glm::vec3 horizon{0.6F, 0.7F, 0.82F};
    glm::vec3 ground{0.2F, 0.19F, 0.18F};
    /// Takes the place of the colours. Its +Z face is what a camera sees down -Z, as in sky boxes.
    mingl::Image cube_map{};
    /// An equirectangular picture, such as an HDR or EXR file, which takes the place of both. Its
    /// middle is seen down +X, as in Blender and three.js.
    mingl::Image panorama{};
    float intensity = 1.0F;  ///< Multiplies its colours.
    float rotation = 0.0F;   ///< Turns its image by this many radians about +Y.
    /// Whether it lights the scene in place of `Environment::ambient`. By default a panorama does,
    /// and a cube map or the gradient does not.
    std::optional<bool> lights_scene{};
    bool visible = true;  ///< If not, it only lights and is mirrored, and the background shows.
};

/// Surfaces go over evenly to `color` between two depths, in metres.
struct Fog {
    glm::vec3 color{0.6F, 0.7F, 0.82F};
    float start = 50.0F;
    float end = 300.0F;
};

/// What surrounds a scene. Colours are linear.
struct Environment {
    Sun sun{};
    Ambient ambient{};
    glm::vec4 background{0.09F, 0.13F, 0.2F, 1.0F};
    std::optional<Sky> sky{};  ///< Without one, metals reflect the ambient light.
    std::optional<Fog> fog{};
    float exposure = 1.0F;    ///< Multiplies the whole picture.
    bool tone_curve = false;  ///< Rolls what is brighter than 0.6 off towards white.
};

}  // namespace xgfx
