// Distance, cones and Doppler follow the OpenAL 1.1 specification, sections 3.4 and 3.5. They are
// worked out here because virtual voices need them too: to be ranked, and to keep their place.

#include "mixing/voice_state.hpp"

#include <algorithm>
#include <cmath>

namespace xoal::detail {
namespace {

constexpr float speed_of_sound = 343.3F;
// What a wall lets through: a share of the whole, and the hertz below which it is not muffled.
constexpr float occluded_volume = 0.4F;
constexpr float occluded_cutoff = 880.0F;
// A source within the head has no side, so one that passes through does not jump from ear to ear.
constexpr float head_radius = 0.1F;

float distance_law(const Falloff& falloff, float distance) {
    const float beyond = std::max(distance - falloff.min_distance, 0.0F);
    return falloff.min_distance / (falloff.min_distance + falloff.rolloff * beyond);
}

float cone_gain(const Cone& cone, const glm::vec3& to_listener) {
    const float angle =
        2.0F * std::acos(std::clamp(glm::dot(cone.direction, to_listener), -1.0F, 1.0F));
    if (angle <= cone.inner_angle || angle >= cone.outer_angle) {
        return angle <= cone.inner_angle ? 1.0F : cone.outer_volume;
    }
    return glm::mix(1.0F, cone.outer_volume,
                    (angle - cone.inner_angle) / (cone.outer_angle - cone.inner_angle));
}

// The speeds are along the line from the listener to the source.
float doppler_factor(float listener_speed, float source_speed) {
    constexpr float fastest = speed_of_sound / 2.0F;
    return (speed_of_sound + std::clamp(listener_speed, -fastest, fastest)) /
           (speed_of_sound + std::clamp(source_speed, -fastest, fastest));
}

}  // namespace

void VoiceState::hear(const Listener& listener, float bus_gain, float seconds) {
    float factor = volume.advance(seconds) * random_volume * bus_gain;
    pitch_factor = pitch.advance(seconds) * random_pitch;
    // On a quarter of a sine, a voice that fades in and one that fades out keep their total power.
    if (const float share = envelope.advance(seconds); share < 1.0F) {
        factor *= std::sin(share * std::numbers::pi_v<float> / 2.0F);
    }
    if (!is_placed) {
        gain = source_gain = factor;
        return;
    }
    const glm::vec3 offset = position - listener.position;
    const float distance = std::max(glm::length(offset), 1e-6F);
    const float to_silence = falloff.max_distance - distance;
    if (to_silence <= 0.0F) {
        gain = 0.0F;
        return;
    }
    if (const float edge = 0.2F * (falloff.max_distance - falloff.min_distance);
        to_silence < edge) {
        factor *= to_silence / edge;
    }
    if (cone && distance > head_radius) {
        factor *= cone_gain(*cone, -offset / distance);
    }
    factor *= 1.0F - (1.0F - occluded_volume) * occlusion.advance(seconds);
    source_gain = factor;
    gain = factor * distance_law(falloff, distance);

    const glm::vec2 speeds(glm::dot(listener.velocity, offset), glm::dot(velocity, offset));
    if (speeds != glm::vec2(0.0F)) {
        const float scale = falloff.doppler / distance;
        pitch_factor *= doppler_factor(speeds.x * scale, speeds.y * scale);
    }
}

SourceParameters VoiceState::parameters() const {
    SourceParameters result{.gain = source_gain, .pitch = pitch_factor, .is_placed = is_placed};
    if (is_placed) {
        result.position = position;
        result.min_distance = falloff.min_distance;
        result.rolloff = falloff.rolloff;
        result.radius = std::max(falloff.radius, head_radius);
    } else {
        result.rolloff = 0.0F;
        // From 60 degrees on, a stereo pair plays a source on one side alone.
        const float angle = pan * std::numbers::pi_v<float> / 3.0F;
        result.position = {std::sin(angle), 0.0F, -std::cos(angle)};
    }
    return result;
}

float VoiceState::clarity() const {
    if (occlusion.target() == 0.0F) {
        return 1.0F;
    }
    const float angle = 2.0F * std::numbers::pi_v<float> * occluded_cutoff / (rate * pitch_factor);
    return std::pow(1.0F - std::exp(-angle), occlusion.target());
}

int VoiceState::channels() const {
    return is_placed || pan != 0.0F ? 1 : reader.sound().channels();
}

}  // namespace xoal::detail
