#pragma once

#include <mingl/program.hpp>

#include "scene/appearances.hpp"

#include <map>

namespace xgfx::detail {

/// The variants of the surface shaders, each compiled when it is first needed.
class SurfacePrograms {
public:
    explicit SurfacePrograms(mingl::Device& device) : device_(&device) {}

    [[nodiscard]] const mingl::Program& get(const Appearance& appearance, const Tile& tile,
                                            const MaterialDesc& material);

private:
    /// Where a map gets its UVs.
    enum class MapSource : std::uint8_t { no_map, uv0, uv1, origin };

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
    [[nodiscard]] std::vector<std::string> defines_for(const Variant& variant) const;

    mingl::Device* device_;
    std::map<Variant, mingl::Program> programs_;
};

}  // namespace xgfx::detail
