#pragma once

// Works out one map of a material from others, texel by texel.

#include <xgfx/material.hpp>

#include <functional>

namespace xgfx::detail {

/// Where the texels of a new map lie: on the UVs of `slot`, at `size`.
struct MapLayout {
    /// Takes the UVs of the first slot that has an image, and the size of the largest image on
    /// those UVs. If none has an image, there is one texel.
    explicit MapLayout(std::initializer_list<const TextureSlot*> slots);

    TextureSlot slot;
    glm::ivec2 size{1};
};

/// A slot's linear values at the texels of a layout. A slot without an image is white, and one that
/// lies on other UVs is its mean everywhere.
class MapTexels {
public:
    MapTexels(const TextureSlot& slot, const MapLayout& layout, bool is_color);

    [[nodiscard]] glm::vec4 operator[](std::size_t texel) const;

private:
    mingl::Image image_;
    xcore::ByteView bytes_;
    std::array<float, 256> curve_{};
};

/// A map whose texels have the linear values that `value_at` gives, clamped to 0 to 1.
[[nodiscard]] TextureSlot bake_map(const MapLayout& layout, bool is_color,
                                   const std::function<glm::vec4(std::size_t)>& value_at);

}  // namespace xgfx::detail
