#pragma once

// The uniforms of a material, and their declarations. Both come from the material table.

#include "render/gpu/gpu_textures.hpp"
#include "render/shading/surface_variant.hpp"

namespace xgfx::detail {

/// GLSL for both shaders of the variant, which declares the material's numbers and maps.
[[nodiscard]] std::string material_declarations(const SurfaceVariant& variant);

class MaterialUniforms {
public:
    MaterialUniforms();

    /// Appends those of the surface. They are valid until the next call.
    void add(const View& view, const Surface& surface, const SurfaceVariant& variant,
             GpuTextures& textures, std::vector<mingl::Uniform>& uniforms);

private:
    std::array<std::string, material_maps.size()> map_names_;
    std::array<std::string, material_maps.size()> transform_names_;
    std::array<std::string, max_surface_maps> function_map_names_;
    std::array<glm::vec4, max_surface_parameters> parameters_{};
};

}  // namespace xgfx::detail
