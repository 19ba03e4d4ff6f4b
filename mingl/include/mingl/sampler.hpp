#pragma once

namespace mingl {

enum class Filter { nearest, linear };
enum class Wrap { repeat, clamp, mirror };

/// How a draw reads a texture.
struct Sampler {
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    bool mipmaps = true;  ///< Blend between the smaller levels, if the texture has them.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    float anisotropy = 1.0F;  ///< Lowered to what the device can do.
    /// For a depth texture and a `sampler2DShadow`: gives 1 where the third coordinate is no deeper
    /// than the texel, and else 0. It is those answers that are filtered.
    bool compare_depth = false;

    friend bool operator==(const Sampler&, const Sampler&) = default;
};

}  // namespace mingl
