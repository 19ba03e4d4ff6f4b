#pragma once

#include "render/plan/view.hpp"

namespace xgfx::detail {

/// Layers as shaders get them: two halves, each of which a float can hold.
[[nodiscard]] inline glm::vec2 layers_as_floats(Layers layers) {
    return {layers & 0xFFFFU, layers >> 16U};
}

/// Cuts the view into cells across, up and in depth, and lists for each the lamps, decals and
/// probes that reach it: clustered shading (Olsson, Billeter and Assarsson, 2012).
class LightGrid {
public:
    static constexpr glm::ivec3 size{24, 12, 16};
    enum class Kind : std::uint8_t { lamp, decal, probe };

    /// Starts anew, with room for so many items.
    void clear(std::size_t most_items);
    /// Adds an item, which the shader knows by `record`. Kinds must come in their order, and a cell
    /// lists its items as they came. `reach` is relative to the eye, and may be infinite.
    void add(Kind kind, const xcore::Sphere& reach, std::span<const glm::vec4> record);
    void build(const View& view);

    /// First one for each cell, with the starts of its three lists and their end; then the records;
    /// and then the lists. Those hold the first texels of records, four to a texel, and a start
    /// counts in such numbers.
    [[nodiscard]] std::span<const glm::vec4> texels() const { return texels_; }
    /// The depth at which the first slice starts, and one over that of all slices together.
    [[nodiscard]] glm::vec2 depth_range() const { return {nearest_, 1.0F / thickness_}; }

private:
    struct Item {
        Kind kind;
        xcore::Sphere reach;  // `build` turns it to the camera's axes.
        std::uint32_t texel;
    };
    /// The cells of one slice that an item reaches.
    struct Block {
        const Item* item;
        glm::ivec2 lower;
        glm::ivec2 upper;
    };

    void fit_slices(const View& view);
    [[nodiscard]] float slice_start(int slice) const;
    void add_block(const View& view, const Item& item, int slice);
    /// Writes the lists of the blocks from the number `end` on, and returns their end.
    [[nodiscard]] std::uint32_t list_slice(int slice, std::uint32_t end);

    float nearest_ = 0.0F;
    float thickness_ = 1.0F;
    xcore::CArray<Item> items_;
    xcore::CArray<Block> blocks_;
    xcore::CArray<glm::uvec4> cells_;  // These two are for the distinct cells of one slice.
    xcore::CArray<glm::vec4> starts_;
    xcore::CArray<glm::vec4> texels_;
};

}  // namespace xgfx::detail
