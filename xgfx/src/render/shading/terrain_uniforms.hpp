#pragma once

#include <xgfx/terrain.hpp>

#include "render/gpu/gpu_textures.hpp"

namespace xgfx::detail {

/// The uniforms of terrain.vert.glsl and its tessellation shaders that all tiles share.
class TerrainUniforms {
public:
    explicit TerrainUniforms(GpuTextures& textures) : textures_(&textures) {}

    /// Takes the camera's own view, so that shadows are subdivided as the picture is.
    void begin_view(const View& view);
    /// Appends those of a terrain that is drawn `displaced` or not. They are valid until the next
    /// call.
    void add(const View& view, const TerrainData& terrain, bool displaced,
             std::vector<mingl::Uniform>& uniforms);

private:
    GpuTextures* textures_;
    float vertices_per_metre_ = 0.0F;  // At a distance of 1.
    std::array<glm::vec4, max_terrain_layers> layers_{};
};

}  // namespace xgfx::detail
