#pragma once

#include "overlay/fonts/font_table.hpp"

namespace xgfx::detail {

/// The pair adjustments of a font: those of the 'kern' feature in its GPOS table, or else those of
/// its older 'kern' table. Either table may be empty.
class Kerning {
public:
    Kerning() = default;
    /// Throws if a table is damaged, so that `between` never does.
    Kerning(const FontTable& gpos, const FontTable& kern);

    /// What to add to the advance of `left`, in the font's units.
    [[nodiscard]] float between(std::uint32_t left, std::uint32_t right) const;

private:
    void add_lookup(const FontTable& lookup);

    std::vector<std::vector<FontTable>>
        lookups_;  // Of each, the first subtable that matches counts.
    FontTable old_pairs_;
    std::size_t checks_left_ = 1'000'000;  // Offsets may all point at one large table.
};

}  // namespace xgfx::detail
