// A DXT colour block is a line between two endpoints, with each texel on one of its steps. This is
// the arithmetic of fitting such lines, one block in each lane.
// Highway compiles a kernel's file once for each target, and this header with it.

#if defined(MINGL_COLOR_LINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MINGL_COLOR_LINE_INL
#undef MINGL_COLOR_LINE_INL
#else
#define MINGL_COLOR_LINE_INL
#endif

#include "image/blocks/block_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mingl::HWY_NAMESPACE {

/// Keeps a divisor from 0 where the dividend is 0 too.
constexpr float tiny = 1e-4F;

/// Channels run from 0 to 255.
struct Color {
    Float r;
    Float g;
    Float b;
};

HWY_INLINE Color operator+(const Color& a, const Color& b) {
    return {a.r + b.r, a.g + b.g, a.b + b.b};
}

HWY_INLINE Color operator-(const Color& a, const Color& b) {
    return {a.r - b.r, a.g - b.g, a.b - b.b};
}

HWY_INLINE Color operator*(const Color& color, Float factor) {
    return {color.r * factor, color.g * factor, color.b * factor};
}

HWY_INLINE Color mul_add(const Color& color, Float factor, const Color& sum) {
    return {hn::MulAdd(color.r, factor, sum.r), hn::MulAdd(color.g, factor, sum.g),
            hn::MulAdd(color.b, factor, sum.b)};
}

HWY_INLINE Float dot(const Color& a, const Color& b) {
    return hn::MulAdd(a.r, b.r, hn::MulAdd(a.g, b.g, a.b * b.b));
}

HWY_INLINE Color select(Mask mask, const Color& yes, const Color& no) {
    return {hn::IfThenElse(mask, yes.r, no.r), hn::IfThenElse(mask, yes.g, no.g),
            hn::IfThenElse(mask, yes.b, no.b)};
}

HWY_INLINE Color black() {
    return {splat(0.0F), splat(0.0F), splat(0.0F)};
}

struct ColorBlock {
    std::array<Color, block_texels> offsets;  ///< From the mean. 0 for a clear texel.
    std::array<Float, block_texels> weights;  ///< 1, or 0 for a clear texel.
    Color mean;
    Float count;   ///< Of the texels that are not clear, and at least 1.
    Float spread;  ///< The sum of the squared offsets.
};

/// All that the error of any line needs to know about where the texels sit on it. A texel's place
/// runs from 0 at the start to 1 at the end.
struct Placement {
    Float places;          ///< Their sum.
    Float squared_places;  ///< The sum of their squares.
    Color pull;            ///< The sum of place times offset.
};

/// Endpoints that a block can store, as the values that they decode to.
struct Line {
    Color start;
    Color end;
    Float error;  ///< The sum of squares over the block.
};

HWY_INLINE void keep_better(Line& best, const Line& other) {
    const Mask better = hn::Lt(other.error, best.error);
    best.start = select(better, other.start, best.start);
    best.end = select(better, other.end, best.end);
    best.error = hn::Min(other.error, best.error);
}

/// Finds the step of a line that is nearest to a texel.
class StepFinder {
public:
    HWY_INLINE StepFinder(const Color& mean, const Color& start, const Color& end, Float steps)
        : steps_(steps) {
        const Color along = end - start;
        gradient_ = along * (steps / hn::Max(dot(along, along), splat(tiny)));
        at_mean_ = dot(mean - start, gradient_);
    }

    HWY_INLINE Float operator()(const Color& offset) const {
        return hn::Round(clamp(dot(offset, gradient_) + at_mean_, splat(0.0F), steps_));
    }

private:
    Color gradient_;
    Float at_mean_;
    Float steps_;
};

/// Puts each texel on its nearest step.
HWY_INLINE Placement place_texels(const ColorBlock& block, const Color& start, const Color& end,
                                  Float steps) {
    const StepFinder nearest_step(block.mean, start, end, steps);
    Placement sums{splat(0.0F), splat(0.0F), black()};
    for (int texel = 0; texel < block_texels; ++texel) {
        const Float step = nearest_step(block.offsets[texel]) * block.weights[texel];
        sums.places += step;
        sums.squared_places = hn::MulAdd(step, step, sums.squared_places);
        sums.pull = mul_add(block.offsets[texel], step, sums.pull);
    }
    const Float unit = splat(1.0F) / steps;
    return {sums.places * unit, sums.squared_places * unit * unit, sums.pull * unit};
}

/// The least-squares problem of the endpoints, for texels that keep their places.
class LineSolver {
public:
    HWY_INLINE LineSolver(const ColorBlock& block, const Placement& placement)
        : block_(block), placement_(placement) {
        const Float mean_place = placement.places / block.count;
        const Float variance =
            hn::NegMulAdd(mean_place, placement.places, placement.squared_places);
        length_per_pull_ =
            hn::IfThenElseZero(hn::Gt(variance, splat(0.01F)), splat(1.0F) / variance);
        start_per_pull_ = hn::Neg(mean_place) * length_per_pull_;
        per_squared_place_ = splat(1.0F) / hn::Max(placement.squared_places, splat(tiny));
    }

    /// The best endpoints if any colour could be stored.
    HWY_INLINE void solve_freely(Color& start, Color& end) const {
        start = mul_add(placement_.pull, start_per_pull_, block_.mean);
        end = mul_add(placement_.pull, length_per_pull_, start);
    }

    HWY_INLINE Line solve() const {
        Line line;
        const Color& mean = block_.mean;
        const Color& pull = placement_.pull;
        line.error = block_.spread;
        line.error += solve_channel<5>(mean.r, pull.r, line.start.r, line.end.r);
        line.error += solve_channel<6>(mean.g, pull.g, line.start.g, line.end.g);
        line.error += solve_channel<5>(mean.b, pull.b, line.start.b, line.end.b);
        return line;
    }

private:
    // Tries the codes on both sides of the free start, each with the end that suits it best.
    // Returns what the channel adds to the spread to give the error.
    template <int Bits>
    HWY_INLINE Float solve_channel(Float mean, Float pull, Float& best_start,
                                   Float& best_end) const {
        constexpr float highest = (1 << Bits) - 1;
        const Float to_code = splat(highest / 255.0F);
        const Float free_code = hn::MulAdd(pull, start_per_pull_, mean) * to_code;
        const Float below = hn::Floor(clamp(free_code, splat(0.0F), splat(highest - 1)));
        const auto complete = [&](Float start, Float& end) HWY_ATTR {
            const Float offset = start - mean;
            const Float need = hn::NegMulAdd(offset, placement_.places, pull);
            const Float code = hn::MulAdd(need, per_squared_place_, start) * to_code;
            end = expand<Bits>(hn::Round(clamp(code, splat(0.0F), splat(highest))));
            const Float length = end - start;
            return hn::MulAdd(length, hn::MulSub(length, placement_.squared_places, need + need),
                              offset * offset * block_.count);
        };
        const Float lower = expand<Bits>(below);
        const Float upper = expand<Bits>(below + splat(1.0F));
        Float lower_end;
        Float upper_end;
        const Float lower_error = complete(lower, lower_end);
        const Float upper_error = complete(upper, upper_end);
        const Mask take_upper = hn::Lt(upper_error, lower_error);
        best_start = hn::IfThenElse(take_upper, upper, lower);
        best_end = hn::IfThenElse(take_upper, upper_end, lower_end);
        return hn::Min(lower_error, upper_error);
    }

    const ColorBlock& block_;
    Placement placement_;
    Float length_per_pull_;
    Float start_per_pull_;
    Float per_squared_place_;
};

/// Lets the texels move to their nearest steps, and the endpoints follow.
inline void refine(const ColorBlock& block, Float steps, Line& line) {
    keep_better(line, LineSolver(block, place_texels(block, line.start, line.end, steps)).solve());
}

}  // namespace mingl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
