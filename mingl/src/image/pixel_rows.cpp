#include "image/pixel_rows.hpp"

#include <mingl/color.hpp>

#include <xcore/half.hpp>

#include "image/pixel_layout.hpp"

#include <cstring>
#include <limits>

namespace mingl {
namespace {

using xcore::Half;

// Ties go to the even neighbour, so that a chain of averages does not drift upwards.
int to_steps(float value, float steps) {
    constexpr float no_fraction = 1 << 23;  // From here on floats are whole numbers.
    const float clamped = value > 0.0F ? std::min(value, 1.0F) : 0.0F;
    return static_cast<int>(clamped * steps + no_fraction - no_fraction);
}

template <typename Channel>
float to_value(Channel channel) {
    if constexpr (std::is_same_v<Channel, Half>) {
        return xcore::to_float(channel);
    } else if constexpr (std::is_integral_v<Channel>) {
        return static_cast<float>(channel) / std::numeric_limits<Channel>::max();
    } else {
        return channel;
    }
}

template <typename Channel>
Channel to_channel(float value) {
    if constexpr (std::is_same_v<Channel, Half>) {
        return xcore::to_half(value);
    } else if constexpr (std::is_integral_v<Channel>) {
        return static_cast<Channel>(to_steps(value, std::numeric_limits<Channel>::max()));
    } else {
        return value;
    }
}

// Calls `work` with a value of the type that the format's channels have.
template <typename Work>
void with_channel_type(PixelFormat format, const Work& work) {
    const int bytes = layout_of(format).channel_bytes;
    if (format == PixelFormat::rgba16f) {
        work(Half());
    } else if (bytes == sizeof(float)) {
        work(0.0F);
    } else if (bytes == sizeof(std::uint16_t)) {
        work(std::uint16_t{0});
    } else {
        work(std::uint8_t{0});
    }
}

struct SrgbTables {
    // A fifth of an sRGB step where the curve is steepest.
    static constexpr int light_steps = 16384;

    std::array<float, 256> to_light{};
    std::array<std::byte, light_steps + 1> from_light{};

    SrgbTables() {
        for (std::size_t code = 0; code < to_light.size(); ++code) {
            to_light[code] = srgb_to_linear(static_cast<float>(code) / 255.0F);
        }
        for (std::size_t step = 0; step < from_light.size(); ++step) {
            const float encoded = linear_to_srgb(static_cast<float>(step) / light_steps);
            from_light[step] = std::byte{to_channel<std::uint8_t>(encoded)};
        }
    }
};

const SrgbTables& srgb_tables() {
    static const SrgbTables tables;
    return tables;
}

}  // namespace

void read_pixels(PixelFormat format, const std::byte* stored, std::span<glm::vec4> values) {
    const int channels = layout_of(format).channels;
    with_channel_type(format, [=](auto channel) {
        const std::byte* next = stored;
        for (glm::vec4& value : values) {
            value = {0, 0, 0, 1};
            float* parts = &value.x;
            for (int index = 0; index < channels; ++index, next += sizeof(channel)) {
                std::memcpy(&channel, next, sizeof(channel));
                parts[index] = to_value(channel);
            }
        }
    });
}

void write_pixels(PixelFormat format, std::span<const glm::vec4> values, std::byte* stored) {
    const int channels = layout_of(format).channels;
    with_channel_type(format, [=]<typename Channel>(Channel channel) {
        std::byte* next = stored;
        for (const glm::vec4& value : values) {
            const float* parts = &value.x;
            for (int index = 0; index < channels; ++index, next += sizeof(channel)) {
                channel = to_channel<Channel>(parts[index]);
                std::memcpy(next, &channel, sizeof(channel));
            }
        }
    });
}

void read_light(PixelFormat format, const std::byte* stored, std::span<glm::vec4> values) {
    if (!is_srgb(format)) {
        read_pixels(format, stored, values);
        return;
    }
    const auto& to_light = srgb_tables().to_light;
    for (glm::vec4& value : values) {
        const auto code = [stored](int index) { return static_cast<std::uint8_t>(stored[index]); };
        value = {to_light[code(0)], to_light[code(1)], to_light[code(2)], to_value(code(3))};
        stored += 4;
    }
}

void write_light(PixelFormat format, std::span<const glm::vec4> values, std::byte* stored) {
    if (!is_srgb(format)) {
        write_pixels(format, values, stored);
        return;
    }
    const auto& from_light = srgb_tables().from_light;
    for (const glm::vec4& value : values) {
        for (const float light : {value.r, value.g, value.b}) {
            *stored++ = from_light[to_steps(light, SrgbTables::light_steps)];
        }
        *stored++ = std::byte{to_channel<std::uint8_t>(value.a)};
    }
}

}  // namespace mingl
