#pragma once

// The effects that work from the depth, the surfaces and the motion in a picture.
// docs/screen_space.md describes them.

#include <mingl/image.hpp>

namespace xgfx {

/// Darkens the ambient light in creases and where things meet. The light of the sun and of lamps
/// stays as it is.
struct AmbientOcclusion {
    /// Things that are farther from a surface than this many metres do not darken it.
    float radius = 1.0F;
    /// At 1 a surface loses the share of its surroundings that is hidden, and above 1 it loses
    /// more. The range is from 0 to 8.
    float strength = 1.0F;
};

/// Lets glossy surfaces mirror the solid things that are in the picture. Where a reflection is not
/// in the picture, a surface mirrors what it would without this effect.
struct Reflections {
    /// A reflection fades out as the thing that it shows gets this many metres from the mirror.
    float max_distance = 40.0F;
    /// The picture shows only the fronts of things, so each is taken to be this many metres deep.
    float thickness = 0.3F;
    /// Reflections fade out as a surface gets this rough. It is above 0 and at most 1.
    float max_roughness = 0.7F;
};

/// One view mirrors at most this many billboards, which are those that look largest from its
/// camera. A scene can have any number.
inline constexpr std::size_t max_reflection_billboards = 8;

/// A rectangle that is not drawn, but that glossy surfaces mirror even when it is off the screen.
/// It is centred on its node and faces the node's +Z, with the top of its image towards +Y.
struct ReflectionBillboardDesc {
    /// The width and the height are in metres, before the node's scale.
    glm::vec2 size{1.0F};
    /// This linear colour multiplies the image and may be far above 1. Its alpha is the opacity.
    glm::vec4 color{1.0F};
    /// Without an image, the billboard is a rectangle of its colour.
    mingl::Image image{};
    /// If this is set, surfaces behind the billboard mirror it too.
    bool double_sided = false;
};

/// Smears what moves across the picture, as a camera does while its shutter is open. Time is what
/// `Scene::update` is given.
struct MotionBlur {
    /// The shutter is open for this many seconds, from 0 to 1. A streak is as long as the way that
    /// a thing goes in that time, whatever the frame rate.
    float shutter = 1.0F / 60.0F;
    /// No streak is longer than this share of the picture's height. It is above 0 and at most 1.
    float max_length = 0.15F;
};

}  // namespace xgfx
