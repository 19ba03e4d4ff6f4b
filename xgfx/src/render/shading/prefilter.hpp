#pragma once

#include "render/gpu/gpu_textures.hpp"
#include "render/shading/fullscreen_shader.hpp"

namespace xgfx::detail {

/// A part of an atlas that holds the light from all round one point: an octahedral map for each
/// of seven roughnesses from 0 to 1. It is one and a half times `size` wide.
struct EnvironmentSlot {
    glm::ivec2 corner{0};
    int size = 0;  ///< Of the sharpest map.
};

/// The directions in which U and V grow on a face of a cube map, and that of its middle.
[[nodiscard]] glm::mat3 cube_face_axes(int face);

/// Turns cube maps into slots. OpenGL ES 3.0 has no arrays of cube maps, and with slots the sky and
/// any number of probes take one sampler.
class Prefilter {
public:
    Prefilter(mingl::Device& device, GpuTextures& textures);

    /// Makes a cube of the size that a slot needs, for `fill` or a probe to draw the faces of.
    [[nodiscard]] const mingl::RenderTarget& cube_for(const EnvironmentSlot& slot);
    /// Fills that cube from an image. Without one, its red, green and blue are the shares of the
    /// gradient's zenith, horizon and ground, so that those colours can change at no cost.
    void fill(const mingl::RenderTarget& cube, const mingl::Image& image);
    void store(const mingl::RenderTarget& cube, const mingl::RenderTarget& atlas,
               const EnvironmentSlot& slot);

private:
    void draw_level(const mingl::RenderTarget& cube, int level, const mingl::Sampled& source,
                    float source_level);

    mingl::Device* device_;
    GpuTextures* textures_;
    std::map<int, mingl::RenderTarget> cubes_;  // By size.
    mingl::Image no_cube_;
    FullscreenShader resample_;
    FullscreenShader convolve_;
};

}  // namespace xgfx::detail
