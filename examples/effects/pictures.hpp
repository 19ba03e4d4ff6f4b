#pragma once

// The courtyard's pictures.

#include <mingl/image.hpp>

namespace effects {

/// The maps of a kind of stone. Both repeat.
struct StoneMaps {
    mingl::Image color;
    mingl::Image normals;
};

/// Returns stones that are laid in rows, with `count` of them across and down.
[[nodiscard]] StoneMaps masonry_maps(glm::ivec2 count);
/// Returns one rough stone without joints.
[[nodiscard]] StoneMaps rock_maps();
/// Returns a roughness map of ground that is wetter in some places than in others.
[[nodiscard]] mingl::Image wetness_picture();
/// Returns a panorama of the sky just after sunset, which is brightest down -Z.
[[nodiscard]] mingl::Image dusk_panorama();
[[nodiscard]] mingl::Image banner_picture();

// These are white, and have their shape in their alpha.

[[nodiscard]] mingl::Image leaves_picture();
[[nodiscard]] mingl::Image lattice_picture();
[[nodiscard]] mingl::Image stain_picture();
[[nodiscard]] mingl::Image dial_picture();
[[nodiscard]] mingl::Image flame_picture();

}  // namespace effects
