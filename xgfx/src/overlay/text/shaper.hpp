#pragma once

#include "overlay/fonts/typeface.hpp"

namespace xgfx::detail {

/// Turns characters into glyphs with HarfBuzz. It keeps its buffer, and so stops allocating.
class Shaper {
public:
    /// They last until the shaper's next call, and are in order from left to right.
    struct Glyphs {
        std::span<const hb_glyph_info_t> infos;
        std::span<const hb_glyph_position_t> positions;
    };

    /// Shapes `count` characters of `text` from `first`. Those round them decide how they join.
    [[nodiscard]] Glyphs shape(const Typeface& typeface, std::span<const std::uint32_t> text,
                               std::size_t first, std::size_t count,
                               const hb_segment_properties_t& properties);

    /// Chooses the first typeface that can show all of a cluster, or else the first that has its
    /// base character. The built-in typeface comes last.
    [[nodiscard]] const Typeface& choose(Typefaces typefaces,
                                         std::span<const std::uint32_t> cluster);

private:
    [[nodiscard]] bool can_show(const Typeface& typeface, std::span<const std::uint32_t> cluster);

    Owned<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
};

}  // namespace xgfx::detail
