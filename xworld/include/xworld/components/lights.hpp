#pragma once

// The components that light other things, or lie on them.

#include <xcore/geometry/math.hpp>

#include <optional>
#include <string>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xworld {

enum class LightKind { point, spot, directional };

/// Shines from the object. A spot light and a directional light shine down its -Z.
struct Light {
    LightKind kind = LightKind::point;
    glm::vec3 color{1.0F};
    /// At 1 it shows a facing white surface 1 m away as white. It falls with the distance squared.
    float intensity = 1.0F;
    float range = 10.0F;       ///< It has faded out after this many metres. A short range is cheap.
    float inner_angle = 0.4F;  ///< A spot light starts to fade this many radians from its axis.
    float outer_angle = 0.6F;  ///< It ends here, which is at most a right angle.
    bool shadows = false;
    /// The intensity wavers by up to this share of itself. A torch has about 0.3.
    float flicker = 0.0F;
    float flicker_rate = 8.0F;  ///< It wavers about this many times a second.
    bool enabled = true;
};

/// Projects a picture, such as a stain, down the object's -Y onto what is in a box round it.
struct Decal {
    std::string image{};  ///< Its path. Without one, the decal is a rectangle of its colour.
    std::string normal_map{};
    glm::vec3 size{1.0F, 0.5F, 1.0F};  ///< The box, in metres. Y is how deep it reaches.
    glm::vec4 color{1.0F};             ///< Multiplies the image. Its alpha is the opacity.
    glm::vec3 emissive{0.0F};
    std::optional<float> roughness{};  ///< By default the surface keeps its own.
    /// It fades out on surfaces that are turned this many radians from the object's Y.
    float max_angle = 1.4F;
    bool visible = true;
};

/// Lights what is in a room with a picture of that room, in place of the sky and the ambient light.
struct Probe {
    glm::vec3 size{10.0F};  ///< The room from wall to wall, in metres. The object is its centre.
    glm::vec3 eye{0.0F};    ///< Where the picture is taken, relative to the object.
    float fade = 0.5F;      ///< Its light fades out over this many metres outside the room.
    bool diffuse = true;    ///< Without this it is seen only in reflections.
};

void describe(xcore::FieldTable<LightKind>& table);
void describe(xcore::FieldTable<Light>& table);
void describe(xcore::FieldTable<Decal>& table);
void describe(xcore::FieldTable<Probe>& table);

}  // namespace xworld
