#pragma once

#include "render/plan/view.hpp"

namespace xgfx::detail {

/// Cuts the view into cells across, up and in depth, and lists for each the lights that reach it.
class LightGrid {
public:
    static constexpr glm::ivec3 size{24, 12, 16};

    void build(const View& view);

    /// First (start, count) for each cell, then three for each light, and then the lists. Those
    /// hold the first texels of lights, four to a texel, and a start counts in such numbers.
    [[nodiscard]] std::span<const glm::vec4> texels() const { return texels_; }
    /// The depth at which the first slice starts, and one over that of all slices together.
    [[nodiscard]] glm::vec2 depth_range() const { return {nearest_, 1.0F / thickness_}; }

private:
    /// The cells of one slice that a light reaches.
    struct Block {
        std::uint32_t light;
        int slice;
        glm::ivec2 lower;
        glm::ivec2 upper;
    };

    void fit_slices(const View& view);
    [[nodiscard]] float slice_start(int slice) const;
    void add_blocks(const View& view, std::uint32_t light);
    template <typename Visit>
    void for_each_entry(const Visit& visit);

    float nearest_ = 0.0F;
    float thickness_ = 1.0F;
    xcore::CArray<Block> blocks_;
    xcore::CArray<glm::uvec2> cells_;
    xcore::CArray<glm::vec4> texels_;
};

}  // namespace xgfx::detail
