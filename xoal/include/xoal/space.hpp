#pragma once

#include <xcore/containers/handle.hpp>
#include <xcore/geometry/aabb.hpp>

#include <functional>
#include <numbers>
#include <optional>

namespace xoal {

/// The player's ears. Like a camera, the listener looks down its own -Z, with Y up.
struct Listener {
    glm::vec3 position{0.0F};
    glm::quat rotation = xcore::no_rotation;
    glm::vec3 velocity{0.0F};  ///< Metres a second. It only shifts pitch.
};

/// Says how a voice that has a position carries through space.
struct Falloff {
    /// Within this many metres the voice has its full volume.
    float min_distance = 1.0F;
    /// Beyond this many metres it is silent. It fades out over the last fifth of the way there.
    float max_distance = 1000.0F;
    /// At 1 the volume halves each time that the distance doubles. At 0 it does not fall.
    float rolloff = 1.0F;
    /// Scales the Doppler effect, which 0 turns off.
    float doppler = 1.0F;
    /// The source's size in metres. To a listener inside this radius it comes from all sides.
    float radius = 0.0F;
};

/// Makes a voice louder in one direction, as a loudspeaker is. Angles are from edge to edge.
struct Cone {
    glm::vec3 direction{0.0F, 0.0F, 1.0F};                 ///< It may have any length but zero.
    float inner_angle = std::numbers::pi_v<float> / 2.0F;  ///< Within it the volume is full.
    float outer_angle = std::numbers::pi_v<float>;
    float outer_volume = 0.25F;  ///< This is the volume outside the outer angle, from 0 to 1.
};

/// Returns how much stands between two points, from 0 for nothing to 1 for a wall.
using OcclusionQuery = std::function<float(const glm::vec3& listener, const glm::vec3& source)>;

/// The echo of a place. While the listener is there, it is added to all voices with a position.
struct Reverb {
    std::optional<xcore::Aabb> bounds{};  ///< Without bounds the reverb is everywhere.
    float decay = 1.5F;                   ///< Seconds in which it falls by 60 dB, from 0.1 to 20.
    float volume = 0.3F;                  ///< From 0 to 1.
    float damping = 0.3F;  ///< From 0 for bare stone to 1 for curtains, which swallow the treble.
    float margin = 2.0F;   ///< The reverb fades out over this many metres outside its bounds.
};

using ReverbZone = xcore::Handle<struct ReverbZoneTag>;

}  // namespace xoal
