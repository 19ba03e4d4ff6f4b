#pragma once

#include <xgfx/xgfx.hpp>

namespace examples {

/// Rows of cube spheres under a sky: copper and paint from smooth to rough, then the other kinds.
[[nodiscard]] xgfx::Scene make_gallery();

/// A field of spheres in the dark, with 256 lamps that drift between them.
class Night {
public:
    Night();
    void update(float seconds);

    xgfx::Scene scene;

private:
    std::vector<xgfx::Node> lamps_;
    float time_ = 0.0F;
};

/// A character who walks round behind walls.
class Courtyard {
public:
    Courtyard();
    /// With `fade`, the walls give way. Otherwise the character shows through them.
    void update(float seconds, const xgfx::Camera& camera, bool fade);

    xgfx::Scene scene;

private:
    xgfx::Node hero_;
    xgfx::OccluderFader fader_{{.layers = 2}};
    bool fades_ = true;
    float angle_ = 3.3F;
};

}  // namespace examples
