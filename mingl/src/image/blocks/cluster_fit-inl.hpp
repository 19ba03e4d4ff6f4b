// The thorough search for a colour line: with the texels sorted along an axis, every way of cutting
// them into runs, one run for each step, is a placement to try.
// Highway compiles a kernel's file once for each target, and this header with it.

#if defined(MINGL_CLUSTER_FIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MINGL_CLUSTER_FIT_INL
#undef MINGL_CLUSTER_FIT_INL
#else
#define MINGL_CLUSTER_FIT_INL
#endif

#include "image/blocks/color_line-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mingl::HWY_NAMESPACE {

/// Entry `n` is the sum of the offsets of all texels but the first `n`.
using TailSums = std::array<Color, block_texels + 1>;

inline void sum_sorted_tails(const ColorBlock& block, const Color& axis, TailSums& tails) {
    std::array<Color, block_texels> sorted = block.offsets;
    std::array<Float, block_texels> keys;
    for (int texel = 0; texel < block_texels; ++texel) {
        keys[texel] = dot(sorted[texel], axis);
        for (int upper = texel; upper > 0; --upper) {
            const int lower = upper - 1;
            const Mask swap = hn::Gt(keys[lower], keys[upper]);
            const Float least_key = hn::Min(keys[lower], keys[upper]);
            const Color least = select(swap, sorted[upper], sorted[lower]);
            keys[upper] = hn::Max(keys[lower], keys[upper]);
            sorted[upper] = select(swap, sorted[lower], sorted[upper]);
            keys[lower] = least_key;
            sorted[lower] = least;
        }
    }
    tails[block_texels] = black();
    for (int texel = block_texels - 1; texel >= 0; --texel) {
        tails[texel] = tails[texel + 1] + sorted[texel];
    }
}

// The arguments are a placement's sums, counted in steps.
template <int Steps>
HWY_INLINE void try_cuts(const ColorBlock& block, int places, int squared_places, const Color& pull,
                         Line& best) {
    // Free endpoints would take |pull|^2 / variance off the spread, and stored ones take less.
    // That rules out most placements for the price of a dot product.
    const int scaled_variance = squared_places * block_texels - places * places;
    const Float variance = splat(static_cast<float>(scaled_variance) / block_texels);
    const Mask promising = hn::And(hn::Gt(dot(pull, pull), (block.spread - best.error) * variance),
                                   hn::Eq(block.count, splat(float{block_texels})));
    if (scaled_variance == 0 || !any(promising)) {
        return;
    }
    const Placement placement{splat(static_cast<float>(places) / Steps),
                              splat(static_cast<float>(squared_places) / (Steps * Steps)),
                              pull * splat(1.0F / Steps)};
    Line line = LineSolver(block, placement).solve();
    line.error = hn::IfThenElse(promising, line.error, best.error);
    keep_better(best, line);
}

/// Improves `best` in the blocks that have no clear texel.
template <int Steps>
void fit_clusters(const ColorBlock& block, const TailSums& tails, Line& best) {
    // Each cut moves the texels past it one step on, which raises their squares by 1, 3 or 5.
    for (int first = 0; first <= block_texels; ++first) {
        for (int second = first; second <= block_texels; ++second) {
            const int places = (block_texels - first) + (block_texels - second);
            const int squares = (block_texels - first) + 3 * (block_texels - second);
            const Color pull = tails[first] + tails[second];
            if constexpr (Steps == 2) {
                try_cuts<Steps>(block, places, squares, pull, best);
            } else {
                for (int third = second; third <= block_texels; ++third) {
                    const int moved = block_texels - third;
                    try_cuts<Steps>(block, places + moved, squares + 5 * moved, pull + tails[third],
                                    best);
                }
            }
        }
    }
}

}  // namespace mingl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
