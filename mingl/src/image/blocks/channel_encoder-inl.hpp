// Encodes one channel as BC4 or as DXT3's alpha, one block in each lane.
// Highway compiles a kernel's file once for each target, and this header with it.

#if defined(MINGL_CHANNEL_ENCODER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MINGL_CHANNEL_ENCODER_INL
#undef MINGL_CHANNEL_ENCODER_INL
#else
#define MINGL_CHANNEL_ENCODER_INL
#endif

#include "image/blocks/block_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mingl::HWY_NAMESPACE {

using Channel = std::array<Float, block_texels>;

/// A BC4 block has a ramp of seven steps, or one of five and also the extremes 0 and 255.
struct Ramp {
    Float low;
    Float high;
    Float steps;
    Float error;  ///< The sum of squares over the block.
};

HWY_INLINE void keep_better(Ramp& best, const Ramp& other) {
    const Mask better = hn::Lt(other.error, best.error);
    best.low = hn::IfThenElse(better, other.low, best.low);
    best.high = hn::IfThenElse(better, other.high, best.high);
    best.steps = hn::IfThenElse(better, other.steps, best.steps);
    best.error = hn::Min(other.error, best.error);
}

/// What a value is stored as.
struct RampChoice {
    Float step;
    Float miss;
    Mask is_extreme;  ///< 0 or 255 is closer than the step.
};

class RampChooser {
public:
    HWY_INLINE explicit RampChooser(const Ramp& ramp)
        : ramp_(ramp),
          step_length_((ramp.high - ramp.low) / ramp.steps),
          steps_per_unit_(ramp.steps / hn::Max(ramp.high - ramp.low, splat(1.0F))),
          extreme_penalty_(hn::IfThenElseZero(hn::Eq(ramp.steps, splat(7.0F)), splat(256.0F))) {}

    HWY_INLINE RampChoice operator()(Float value) const {
        const Float step =
            hn::Round(clamp((value - ramp_.low) * steps_per_unit_, splat(0.0F), ramp_.steps));
        const Float miss = hn::Abs(hn::Round(hn::MulAdd(step, step_length_, ramp_.low)) - value);
        const Float to_extreme = hn::Min(value, splat(255.0F) - value) + extreme_penalty_;
        return {step, hn::Min(miss, to_extreme), hn::Lt(to_extreme, miss)};
    }

private:
    Ramp ramp_;
    Float step_length_;
    Float steps_per_unit_;
    Float extreme_penalty_;
};

/// The nearest ramp that a block can store, with its error. Its ends differ, as seven steps need.
inline Ramp measure_ramp(const Channel& values, Float low, Float high, Float steps) {
    Ramp ramp{hn::Round(clamp(low, splat(0.0F), splat(254.0F))), high, steps, splat(0.0F)};
    ramp.high = hn::Round(clamp(high, ramp.low + splat(1.0F), splat(255.0F)));
    const RampChooser choose(ramp);
    for (const Float& value : values) {
        const Float miss = choose(value).miss;
        ramp.error = hn::MulAdd(miss, miss, ramp.error);
    }
    return ramp;
}

/// Tries the least-squares line through the values at their present steps.
inline void refine(const Channel& values, Ramp& ramp) {
    const RampChooser choose(ramp);
    Float count = splat(0.0F);
    Float steps = count;
    Float squared_steps = count;
    Float sum = count;
    Float pull = count;
    for (const Float& value : values) {
        const RampChoice choice = choose(value);
        const Float weight = hn::IfThenZeroElse(choice.is_extreme, splat(1.0F));
        const Float step = choice.step * weight;
        count += weight;
        steps += step;
        squared_steps = hn::MulAdd(step, step, squared_steps);
        sum = hn::MulAdd(value, weight, sum);
        pull = hn::MulAdd(value, step, pull);
    }
    const Float slope =
        (count * pull - steps * sum) / hn::Max(count * squared_steps - steps * steps, splat(1.0F));
    const Float low = (sum - slope * steps) / hn::Max(count, splat(1.0F));
    keep_better(ramp, measure_ramp(values, low, hn::MulAdd(slope, ramp.steps, low), ramp.steps));
}

inline Ramp fit_ramp(const Channel& values, Float low, Float high, Float steps, Quality quality) {
    Ramp best = measure_ramp(values, low, high, steps);
    refine(values, best);
    if (quality == Quality::fast) {
        return best;
    }
    // Refining only finds the nearest optimum, so start from ends that are moved in and out.
    constexpr std::array shifts{-1.0F, -0.5F, 0.0F, 0.4F};
    const Float step_length = hn::Max((high - low) / steps, splat(2.0F));
    for (const float low_shift : shifts) {
        for (const float high_shift : shifts) {
            Ramp ramp = measure_ramp(values, hn::MulAdd(splat(low_shift), step_length, low),
                                     hn::NegMulAdd(splat(high_shift), step_length, high), steps);
            refine(values, ramp);
            keep_better(best, ramp);
        }
    }
    const Ramp center = best;
    for (const float low_shift : {-1.0F, 0.0F, 1.0F}) {
        for (const float high_shift : {-1.0F, 0.0F, 1.0F}) {
            keep_better(best, measure_ramp(values, center.low + splat(low_shift),
                                           center.high + splat(high_shift), steps));
        }
    }
    return best;
}

HWY_INLINE Words pack_ramp(const Channel& values, const Ramp& ramp) {
    // The high end comes first in a ramp of seven steps, and the low end in one of five.
    const Mask falling = hn::Eq(ramp.steps, splat(7.0F));
    const RampChooser choose(ramp);
    std::array halves{splat(0), splat(0)};
    for (int texel = block_texels - 1; texel >= 0; --texel) {
        const RampChoice choice = choose(values[texel]);
        const Float step = hn::IfThenElse(falling, ramp.steps - choice.step, choice.step);
        const Float extreme =
            hn::IfThenElse(hn::Lt(values[texel], splat(128.0F)), splat(6.0F), splat(7.0F));
        Float index = step + hn::Min(step, splat(1.0F));
        index = hn::IfThenElse(hn::Eq(step, ramp.steps), splat(1.0F), index);
        index = hn::IfThenElse(choice.is_extreme, extreme, index);
        Int& half = halves[texel / 8];
        half = hn::Or(hn::ShiftLeft<3>(half), hn::NearestInt(index));
    }
    const Int first = hn::NearestInt(hn::IfThenElse(falling, ramp.high, ramp.low));
    const Int second = hn::NearestInt(hn::IfThenElse(falling, ramp.low, ramp.high));
    return {hn::Or(hn::Or(first, hn::ShiftLeft<8>(second)), hn::ShiftLeft<16>(halves[0])),
            hn::Or(hn::ShiftRight<16>(halves[0]), hn::ShiftLeft<8>(halves[1]))};
}

/// Encodes the byte of each texel that starts at bit `shift`.
inline Words encode_channel(const Texels& texels, int shift, Quality quality) {
    Channel values;
    Float low = splat(255.0F);
    Float high = splat(0.0F);
    Float inner_low = low;
    Float inner_high = high;
    for (int texel = 0; texel < block_texels; ++texel) {
        const Float value = to_float(bit_field<0, 8>(hn::ShiftRightSame(texels[texel], shift)));
        const Mask inner = hn::And(hn::Gt(value, splat(0.0F)), hn::Lt(value, splat(255.0F)));
        values[texel] = value;
        low = hn::Min(low, value);
        high = hn::Max(high, value);
        inner_low = hn::Min(inner_low, hn::IfThenElse(inner, value, splat(255.0F)));
        inner_high = hn::Max(inner_high, hn::IfThenElseZero(inner, value));
    }
    Ramp best = fit_ramp(values, low, high, splat(7.0F), quality);

    // Clear has to stay clear and solid solid, even where that costs a little elsewhere.
    const Mask has_black = hn::Eq(low, splat(0.0F));
    const Mask has_white = hn::Eq(high, splat(255.0F));
    const Mask loses_extreme = hn::Or(hn::And(has_black, hn::Ne(best.low, low)),
                                      hn::And(has_white, hn::Ne(best.high, high)));
    if (any(loses_extreme)) {
        const Ramp pinned = measure_ramp(values, hn::IfThenElse(has_black, low, best.low),
                                         hn::IfThenElse(has_white, high, best.high), best.steps);
        best.error = hn::IfThenElse(loses_extreme, pinned.error + splat(1.0F), best.error);
        keep_better(best, pinned);
    }
    const Float worth_beating = quality == Quality::best
                                    ? best.error
                                    : hn::IfThenElseZero(hn::Or(has_black, has_white), best.error);
    const Mask may_gain = hn::Gt(worth_beating, splat(0.0F));
    if (any(may_gain)) {
        Ramp shorter = fit_ramp(values, inner_low, inner_high, splat(5.0F), quality);
        shorter.error = hn::IfThenElse(may_gain, shorter.error, best.error);
        keep_better(best, shorter);
    }
    return pack_ramp(values, best);
}

inline Words encode_explicit_alpha(const Texels& texels) {
    Words words{splat(0), splat(0)};
    for (int texel = block_texels - 1; texel >= 0; --texel) {
        const Float alpha = to_float(bit_field<24, 8>(texels[texel]));
        Int& word = texel < block_texels / 2 ? words.low : words.high;
        word = hn::Or(hn::ShiftLeft<4>(word), hn::NearestInt(alpha * splat(15.0F / 255.0F)));
    }
    return words;
}

}  // namespace mingl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
