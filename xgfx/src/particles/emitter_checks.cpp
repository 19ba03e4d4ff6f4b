#include "particles/emitter_checks.hpp"

#include <xcore/error.hpp>

#include <algorithm>
#include <numbers>

namespace xgfx::detail {
namespace {

// Between these, no product or quotient of settings overflows.
constexpr float tiny_setting = 1e-3F;
constexpr float huge_setting = 1e6F;

void require(std::string_view name, float value, float lowest = -huge_setting,
             float highest = huge_setting) {
    if (!(value >= lowest && value <= highest)) {
        xcore::reject("the emitter's `", name, "` has ", value, ", but must be from ", lowest,
                      " to ", highest);
    }
}

void require(std::string_view name, int value, int lowest, int highest) {
    require(name, static_cast<float>(value), static_cast<float>(lowest),
            static_cast<float>(highest));
}

template <glm::length_t Length>
void require(std::string_view name, const glm::vec<Length, float>& vector,
             float lowest = -huge_setting) {
    for (glm::length_t index = 0; index < Length; ++index) {
        require(name, vector[index], lowest);
    }
}

void require(std::string_view name, const RandomRange& range, float lowest = -huge_setting) {
    require(name, range.low, lowest);
    require(name, range.high, range.low);
}

template <typename Value>
void require(std::string_view name, const LifeCurve<Value>& curve) {
    float last = 0.0F;
    for (const auto& [at, value] : curve) {
        if (!(at >= last && at <= 1.0F)) {
            xcore::reject("the emitter's `", name, "` has a key at ", at,
                          ", but its keys must rise from 0 to 1");
        }
        require(name, value, 0.0F);
        last = at;
    }
}

void check_births(const EmitterDesc& emitter) {
    require("rate", emitter.rate, 0.0F);
    for (const Burst& burst : emitter.bursts) {
        require("bursts.count", burst.count, 1, INT32_MAX);
        require("bursts.time", burst.time, 0.0F);
        if (burst.interval != 0.0F) {
            require("bursts.interval", burst.interval, tiny_setting);
        }
    }
    require("duration", emitter.duration.value_or(1.0F), tiny_setting);
    require("shape_size", emitter.shape_size, 0.0F);
    require("lifetime", emitter.lifetime, tiny_setting);
}

void check_motion(const EmitterDesc& emitter) {
    require("speed", emitter.speed);
    require("direction", emitter.direction);
    if (!xcore::is_finite(glm::normalize(emitter.direction))) {
        xcore::reject("the emitter's `direction` has no length");
    }
    // With room for those who write pi as 3.142.
    require("spread", emitter.spread, 0.0F, std::numbers::pi_v<float> + 1e-3F);
    require("outward_speed", emitter.outward_speed);
    require("inherit_velocity", emitter.inherit_velocity);
    require("gravity", emitter.gravity);
    require("drag", emitter.drag, 0.0F);
    require("wind", emitter.wind);
    require("turbulence", emitter.turbulence, 0.0F);
    require("turbulence_size", emitter.turbulence_size, tiny_setting);
}

void check_look(const EmitterDesc& emitter) {
    require("size", emitter.size, 0.0F);
    require("size_over_life", emitter.size_over_life);
    require("color", emitter.color, 0.0F);
    require("other_color", emitter.other_color.value_or(emitter.color), 0.0F);
    require("color_over_life", emitter.color_over_life);
    require("angle", emitter.angle);
    require("spin", emitter.spin);
    if (emitter.image.is_cube()) {
        xcore::reject("the emitter's `image` is a cube map");
    }
    const SpriteSheet& sheet = emitter.sheet;
    const glm::ivec2 pixels =
        emitter.image ? emitter.image.size() : glm::ivec2(mingl::max_image_size);
    require("sheet.columns", sheet.columns, 1, pixels.x);
    require("sheet.rows", sheet.rows, 1, pixels.y);
    require("sheet.frames", sheet.frames.value_or(1), 1, sheet.columns * sheet.rows);
    require("sheet.frames_per_second", sheet.frames_per_second.value_or(0.0F), 0.0F);
    require("stretch", emitter.stretch, 0.0F);
    require("trail.seconds", emitter.trail.seconds, 0.0F);
    require("trail.segments", emitter.trail.segments, 1, 64);
    require("trail.width", emitter.trail.width, 0.0F);
    require("softness", emitter.softness, 0.0F);
    require("sort_offset", emitter.sort_offset);
}

}  // namespace

void check(const EmitterDesc& emitter) {
    check_births(emitter);
    check_motion(emitter);
    check_look(emitter);
    if (const double most = most_alive(emitter);
        most > static_cast<double>(particle_limit(emitter))) {
        xcore::fail(xcore::ErrorCode::too_large, "the emitter's `rate` and `bursts` could keep ",
                    static_cast<std::uint64_t>(std::min(most, 1e18)),
                    " particles alive, but it has room for ", particle_limit(emitter));
    }
}

double most_alive(const EmitterDesc& emitter) {
    const double seconds = std::min(emitter.lifetime.high, emitter.duration.value_or(huge_setting));
    double most = std::ceil(emitter.rate * seconds);
    for (const Burst& burst : emitter.bursts) {
        most += burst.count * (burst.interval > 0.0F ? std::ceil(seconds / burst.interval) : 1.0);
    }
    return most;
}

}  // namespace xgfx::detail
