#pragma once

#include "render/draw_path.hpp"
#include "render/gpu_assets.hpp"

#include <map>

namespace xgfx::detail {

/// What the two tiers with shaders share: the variants of the surface program, each compiled when
/// it is first needed, and the uniforms of a view and of a material.
class SurfaceShading {
public:
    /// `instance_source` says where a vertex finds its instance. `define` is for all variants.
    SurfaceShading(mingl::Device& device, mingl::ShaderSource instance_source, std::string define);

    void drop_expired() { textures_.drop_expired(); }

    /// Starts `uniforms` anew. What is added before the first surface stays for the whole view.
    void begin_view(const View& view);
    /// Drops the last surface's uniforms, adds this one's and gives its program.
    [[nodiscard]] const mingl::Program& begin_surface(const Surface& surface, bool morph_in_shader);

    std::vector<mingl::Uniform> uniforms;

private:
    /// Where a map gets its UVs.
    enum class MapSource : std::uint8_t { uv0, uv1, origin, no_map };

    struct Variant {
        bool skinned;
        bool morphed;
        bool vertex_color;
        bool lit;
        AlphaMode alpha_mode;
        MapSource color_map;
        MapSource emissive_map;

        friend auto operator<=>(const Variant&, const Variant&) = default;
    };

    [[nodiscard]] static MapSource source_of(const TextureSlot& slot, const Tile& tile);
    [[nodiscard]] const mingl::Program& program_for(const Variant& variant);
    [[nodiscard]] std::vector<std::string> defines_for(const Variant& variant) const;

    mingl::Device* device_;
    mingl::ShaderSource instance_source_;
    std::string define_;
    std::map<Variant, mingl::Program> programs_;
    MaterialTextures textures_;
    std::optional<std::size_t> view_uniforms_;
};

}  // namespace xgfx::detail
