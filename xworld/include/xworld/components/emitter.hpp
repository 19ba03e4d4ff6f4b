#pragma once

#include <xcore/geometry/math.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xworld {

enum class EmitterPreset { plain, fire, smoke, sparks };
enum class EmitterShape { ball, sphere, box, disc, ring };
enum class Sprite { round, puff };

/// A number of particles that are born at one moment.
struct Burst {
    int count = 30;
    float time = 0.0F;      ///< Seconds after the emitter starts.
    float interval = 0.0F;  ///< Above 0, it is repeated after every so many seconds.
};

/// Multiplies a particle's size at one point of its life, which goes from 0 to 1.
struct SizeKey {
    float at = 0.0F;
    float value = 1.0F;
};

/// Multiplies a particle's colour in the same way.
struct ColorKey {
    float at = 0.0F;
    glm::vec4 value{1.0F};
};

/// Gives off particles. It starts from a preset, and each field that is set replaces the preset's.
/// The fields mean what they do in `xgfx::EmitterDesc`. Each particle draws its own number from
/// between the two of a `glm::vec2`.
struct Emitter {
    EmitterPreset preset = EmitterPreset::plain;
    /// Switching this off ends the rate and the bursts, and switching it on starts them anew.
    bool emitting = true;

    std::optional<float> rate{};
    std::vector<Burst> bursts{};
    std::optional<float> duration{};
    std::optional<bool> prewarm{};

    std::optional<EmitterShape> shape{};
    std::optional<glm::vec3> shape_size{};
    std::optional<glm::vec2> lifetime{};
    std::optional<glm::vec2> speed{};
    std::optional<glm::vec3> direction{};
    std::optional<float> spread{};
    std::optional<glm::vec2> outward_speed{};
    std::optional<float> inherit_velocity{};

    std::optional<glm::vec3> gravity{};
    std::optional<float> drag{};
    std::optional<glm::vec3> wind{};
    std::optional<float> turbulence{};
    std::optional<float> turbulence_size{};

    std::optional<glm::vec2> size{};
    std::optional<std::vector<SizeKey>> size_over_life{};
    std::optional<glm::vec4> color{};  ///< It replaces the preset's `other_color` too.
    std::optional<glm::vec4> other_color{};
    std::optional<std::vector<ColorKey>> color_over_life{};
    std::optional<glm::vec2> angle{};
    std::optional<glm::vec2> spin{};

    std::optional<Sprite> sprite{};
    std::string image{};  ///< The path of a picture that takes the place of `sprite`.
    glm::ivec2 sheet{1};  ///< The image has this many columns and rows of frames.
    std::optional<int> frames{};
    std::optional<float> frames_per_second{};
    bool random_frame = false;  ///< Each particle starts at a frame of its own.
    std::optional<float> stretch{};
    std::optional<float> trail_seconds{};
    std::optional<int> trail_segments{};
    std::optional<float> trail_width{};
    std::optional<bool> flat{};

    std::optional<bool> additive{};
    std::optional<bool> lit{};
    std::optional<float> softness{};
    std::optional<bool> local_space{};
    std::optional<float> sort_offset{};
    std::optional<std::uint32_t> seed{};

    std::uint32_t burst_total = 0;  ///< Counts what `burst` has asked for. Saves leave it out.

    /// Gives off that many particles in the next frame, even while it is not emitting.
    void burst(std::uint32_t count) { burst_total += count; }
};

void describe(xcore::FieldTable<EmitterPreset>& table);
void describe(xcore::FieldTable<EmitterShape>& table);
void describe(xcore::FieldTable<Sprite>& table);
void describe(xcore::FieldTable<Burst>& table);
void describe(xcore::FieldTable<SizeKey>& table);
void describe(xcore::FieldTable<ColorKey>& table);
void describe(xcore::FieldTable<Emitter>& table);

}  // namespace xworld
