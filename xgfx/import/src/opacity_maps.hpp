#pragma once

#include <xgfx/material.hpp>

#include <map>

namespace xgfx::importing {

/// Merges the opacity maps of one model into its colour maps, each pair of images once.
class OpacityMaps {
public:
    /// Makes `opacity` the alpha of the material's colour map, which is white if there was none.
    /// The opacity is the map's alpha, or its red if it has no alpha and is not the colour map
    /// itself. The material becomes a cut-out if the map is on or off but for soft edges, and
    /// otherwise blended; one that is blended or additive already stays so.
    /// Load the map as colour, and do not pass a placeholder. A slot with no image does nothing.
    void apply(const TextureSlot& opacity, MaterialDesc& material);

private:
    struct Merged {
        mingl::Image color;  // The sources are kept so that their addresses stay taken.
        mingl::Image opacity;
        mingl::Image result;
        AlphaMode mode = AlphaMode::cutout;
    };
    std::map<std::pair<const void*, const void*>, Merged> merged_;
};

}  // namespace xgfx::importing
