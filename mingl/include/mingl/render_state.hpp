#pragma once

namespace mingl {

/// A pixel is drawn if its depth compares like this with the depth that is there.
enum class DepthTest { off, less, less_equal, equal, greater_equal, greater };

enum class Blend {
    off,
    alpha,          ///< Over what is there, by straight alpha.
    premultiplied,  ///< The same for colour that is multiplied by its alpha already.
    additive,       ///< Adds colour times alpha.
    multiply,
    multiply_doubled,  ///< Multiplies by twice the colour, so that a half changes nothing.
    sum,               ///< Adds all four channels as they are.
};

/// The faces that are not drawn.
enum class Cull { none, back, front };

struct RenderState {
    DepthTest depth_test = DepthTest::less_equal;
    bool depth_write = true;
    Blend blend = Blend::off;
    Cull cull = Cull::back;
    bool clockwise = false;  ///< Front faces wind clockwise, as mirrored ones do.
    bool color_write = true;
    /// Pushes depth back by what it changes over this many pixels of the surface. Negative pulls.
    float depth_bias = 0.0F;
    /// Of all draws with this since depth was cleared, only the first to reach a pixel shows there.
    /// It needs a stencil buffer, which a `Window` has, and a target with colour and depth.
    bool once_per_pixel = false;

    friend bool operator==(const RenderState&, const RenderState&) = default;
};

}  // namespace mingl
