// Encodes the colours of DXT1, DXT3 and DXT5, one block in each lane.
// Highway compiles a kernel's file once for each target, and this header with it.

#if defined(MINGL_COLOR_ENCODER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MINGL_COLOR_ENCODER_INL
#undef MINGL_COLOR_ENCODER_INL
#else
#define MINGL_COLOR_ENCODER_INL
#endif

#include "image/blocks/cluster_fit-inl.hpp"
#include "image/blocks/flat_colors.hpp"

HWY_BEFORE_NAMESPACE();
namespace mingl::HWY_NAMESPACE {

HWY_INLINE void gather_colors(const Texels& texels, bool cutout, ColorBlock& block) {
    Color sum = black();
    Float count = splat(0.0F);
    // Alpha of a half or more sets the sign of a texel's word.
    const Int always_solid = splat(cutout ? 0 : -1);
    for (int texel = 0; texel < block_texels; ++texel) {
        const Int word = texels[texel];
        const Color color{to_float(bit_field<0, 8>(word)), to_float(bit_field<8, 8>(word)),
                          to_float(bit_field<16, 8>(word))};
        const Float weight = to_float(bit_field<31, 1>(hn::Or(word, always_solid)));
        block.offsets[texel] = color;
        block.weights[texel] = weight;
        sum = mul_add(color, weight, sum);
        count += weight;
    }
    block.count = hn::Max(count, splat(1.0F));
    block.mean = sum * (splat(1.0F) / block.count);
}

/// Turns the colours into offsets, and returns the unit direction in which they vary most.
HWY_INLINE Color center_colors(ColorBlock& block) {
    // The rows of the covariance matrix.
    Color red = black();
    Color green = black();
    Color blue = black();
    for (int texel = 0; texel < block_texels; ++texel) {
        const Color offset = (block.offsets[texel] - block.mean) * block.weights[texel];
        block.offsets[texel] = offset;
        red = mul_add(offset, offset.r, red);
        green.g = hn::MulAdd(offset.g, offset.g, green.g);
        green.b = hn::MulAdd(offset.g, offset.b, green.b);
        blue.b = hn::MulAdd(offset.b, offset.b, blue.b);
    }
    green.r = red.g;
    blue.r = red.b;
    blue.g = green.b;
    block.spread = red.r + green.g + blue.b;

    // Power iteration. The row of the liveliest channel is never at right angles to the answer
    // when the colours lie on a line.
    Color axis = select(hn::Gt(red.r, green.g), red, green);
    axis = select(hn::Gt(blue.b, hn::Max(red.r, green.g)), blue, axis);
    const Float scale = splat(1.0F) / hn::Max(block.spread, splat(tiny));
    for (int round = 0; round < 3; ++round) {
        axis = Color{dot(red, axis), dot(green, axis), dot(blue, axis)} * scale;
    }
    return axis * (splat(1.0F) / hn::Sqrt(hn::Max(dot(axis, axis), splat(tiny * tiny))));
}

/// Tries the line that best hits the mean colour, which wins in flat blocks.
template <int Steps>
void try_flat(const ColorBlock& block, Line& best) {
    if (!any(hn::Gt(best.error, block.spread))) {
        return;
    }
    const auto look_up = [](int bits, Float mean, Float& start, Float& end) HWY_ATTR {
        const FlatEndpoints& table = flat_endpoints(bits, Steps);
        const Int value = hn::NearestInt(mean);
        start = hn::GatherIndex(Floats(), table.start.data(), value);
        end = hn::GatherIndex(Floats(), table.end.data(), value);
    };
    Line line;
    look_up(5, block.mean.r, line.start.r, line.end.r);
    look_up(6, block.mean.g, line.start.g, line.end.g);
    look_up(5, block.mean.b, line.start.b, line.end.b);
    const Color miss = mul_add(line.end - line.start, splat(1.0F / Steps), line.start) - block.mean;
    line.error = hn::MulAdd(dot(miss, miss), block.count, block.spread);
    keep_better(best, line);
}

/// Starts from the texels' extent along `axis`, and alternates placing and solving.
template <int Steps>
Line fit_quickly(const ColorBlock& block, const Color& axis) {
    Float lowest = splat(0.0F);
    Float highest = splat(0.0F);
    for (const Color& offset : block.offsets) {
        const Float along = dot(offset, axis);
        lowest = hn::Min(lowest, along);
        highest = hn::Max(highest, along);
    }
    const Float steps = splat(float{Steps});
    Color start = mul_add(axis, lowest, block.mean);
    Color end = mul_add(axis, highest, block.mean);
    LineSolver(block, place_texels(block, start, end, steps)).solve_freely(start, end);
    Line line = LineSolver(block, place_texels(block, start, end, steps)).solve();
    try_flat<Steps>(block, line);
    return line;
}

template <int Steps>
Line fit_line(const ColorBlock& block, const Color& axis, Quality quality) {
    Line line = fit_quickly<Steps>(block, axis);
    if (quality == Quality::fast) {
        return line;
    }
    const Float steps = splat(float{Steps});
    refine(block, steps, line);
    TailSums tails;
    sum_sorted_tails(block, axis, tails);
    fit_clusters<Steps>(block, tails, line);
    refine(block, steps, line);
    return line;
}

HWY_INLINE Int to_565(const Color& color) {
    return hn::Or(hn::ShiftLeft<11>(bit_field<3, 5>(hn::NearestInt(color.r))),
                  hn::Or(hn::ShiftLeft<5>(bit_field<2, 6>(hn::NearestInt(color.g))),
                         bit_field<3, 5>(hn::NearestInt(color.b))));
}

HWY_INLINE Words pack_colors(const ColorBlock& block, const Line& line, Mask three_colors) {
    // The order of the endpoints tells a decoder how many colours there are. Equal ones mean three,
    // but then every texel is on the first.
    const Int start = to_565(line.start);
    const Int end = to_565(line.end);
    const Mask swap = hn::Xor(hn::RebindMask(Floats(), hn::Lt(start, end)), three_colors);
    const Float steps = hn::IfThenElse(three_colors, splat(2.0F), splat(3.0F));
    const StepFinder nearest_step(block.mean, select(swap, line.end, line.start),
                                  select(swap, line.start, line.end), steps);
    Int indices = splat(0);
    for (int texel = block_texels - 1; texel >= 0; --texel) {
        // The endpoints have the indices 0 and 1, and the steps between them follow.
        const Float step = nearest_step(block.offsets[texel]);
        Float index = step + hn::Min(step, splat(1.0F));
        index = hn::IfThenElse(hn::Eq(step, steps), splat(1.0F), index);
        index = hn::IfThenElse(hn::Eq(block.weights[texel], splat(0.0F)), splat(3.0F), index);
        indices = hn::Or(hn::ShiftLeft<2>(indices), hn::NearestInt(index));
    }
    return {hn::Or(select(swap, end, start), hn::ShiftLeft<16>(select(swap, start, end))), indices};
}

/// An opaque texel never gets the index that means clear black, so `dxt1` is valid as `dxt1a`.
inline Words encode_colors(const Texels& texels, PixelFormat format, Quality quality) {
    ColorBlock block;
    gather_colors(texels, format == PixelFormat::dxt1a, block);
    const Color axis = center_colors(block);
    const Mask has_clear = hn::Lt(block.count, splat(float{block_texels}));
    Line line = fit_line<3>(block, axis, quality);

    Mask three_colors = has_clear;
    const bool may_choose =
        quality == Quality::best && (format == PixelFormat::dxt1 || format == PixelFormat::dxt1a);
    if (may_choose || any(has_clear)) {
        const Line shorter = fit_line<2>(block, axis, quality);
        if (may_choose) {
            three_colors = hn::Or(has_clear, hn::Lt(shorter.error, line.error));
        }
        line.start = select(three_colors, shorter.start, line.start);
        line.end = select(three_colors, shorter.end, line.end);
    }
    return pack_colors(block, line, three_colors);
}

}  // namespace mingl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
