// A particle's place is a function of its age, so it cannot depend on the frame rate, and a trail
// needs no history. With linear drag k and acceleration a, dv/dt = a - k v has the solution
//
//     p = p0 + v0 t phi1(k t) + a t^2 phi2(k t),
//
// where phi1(x) = (1 - e^-x) / x and phi2(x) = (1 - phi1(x)) / x, as in exponential integrators.
// Turbulence displaces that by two octaves of the Arnold-Beltrami-Childress flow, whose whirls are
// made of sines. Neighbours are displaced alike, and so move as if in one body of air.

#include "particles/path_kernel.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/path_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace xgfx::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t most_lanes = 8;
using Floats = hn::CappedTag<float, most_lanes>;
using Float = hn::Vec<Floats>;

// One `glm::vec4` a lane.
struct Vector {
    Float x;
    Float y;
    Float z;
    Float w;
};

HWY_INLINE Float all(float value) {
    return hn::Set(Floats(), value);
}

// Gives a record for each lane. Lanes past the end repeat the last record, from `padded`.
template <typename Record>
HWY_INLINE const Record* lanes_of(std::span<const Record> records, std::size_t first,
                                  std::array<Record, most_lanes>& padded) {
    if (HWY_LIKELY(first + hn::Lanes(Floats()) <= records.size())) {
        return &records[first];
    }
    padded.fill(records.back());
    std::ranges::copy(records.subspan(first), padded.begin());
    return padded.data();
}

HWY_INLINE Float load(std::span<const float> records, std::size_t first) {
    std::array<float, most_lanes> padded;
    return hn::LoadU(Floats(), lanes_of(records, first, padded));
}

HWY_INLINE Vector load(std::span<const glm::vec4> records, std::size_t first) {
    std::array<glm::vec4, most_lanes> padded;
    Vector vector{all(0.0F), all(0.0F), all(0.0F), all(0.0F)};
    hn::LoadInterleaved4(Floats(), &lanes_of(records, first, padded)->x, vector.x, vector.y,
                         vector.z, vector.w);
    return vector;
}

HWY_INLINE void store(const Vector& vector, std::span<glm::vec4> records, std::size_t first) {
    std::array<glm::vec4, most_lanes> padded;
    const bool fits = first + hn::Lanes(Floats()) <= records.size();
    hn::StoreInterleaved4(vector.x, vector.y, vector.z, vector.w, Floats(),
                          fits ? &records[first].x : &padded.front().x);
    if (HWY_UNLIKELY(!fits)) {
        std::copy_n(padded.begin(), records.size() - first, &records[first]);
    }
}

HWY_INLINE Vector add_scaled(const Vector& sum, const Vector& added, Float factor) {
    return {hn::MulAdd(added.x, factor, sum.x), hn::MulAdd(added.y, factor, sum.y),
            hn::MulAdd(added.z, factor, sum.z), sum.w};
}

// Near 0 the quotient would cancel, so there it is the Taylor series.
HWY_INLINE Float phi2(Float x) {
    Float series = all(-1.0F / 5040.0F);
    for (const float term : {1.0F / 720.0F, -1.0F / 120.0F, 1.0F / 24.0F, -1.0F / 6.0F, 0.5F}) {
        series = hn::MulAdd(series, x, all(term));
    }
    const Float large = hn::Max(x, all(0.5F));
    const Float decay = hn::Exp(Floats(), hn::Neg(hn::Min(large, all(80.0F))));
    return hn::IfThenElse(x < large, series, (all(1.0F) - (all(1.0F) - decay) / large) / large);
}

// Two parabolas that stand in for a sine with a period of 1.
HWY_INLINE Float wave(Float turns) {
    const Float part = turns - hn::Round(turns);
    return part * hn::NegMulAdd(hn::Abs(part), all(16.0F), all(8.0F));
}

HWY_INLINE Vector flow(const Vector& at) {
    const Float quarter = all(0.25F);
    return {wave(at.z) + wave(at.y + quarter), wave(at.x) + wave(at.z + quarter),
            wave(at.y) + wave(at.x + quarter), at.w};
}

// Its mean length is about 2. The phase's factors are whole sixteenths, for `eddy_period`.
HWY_INLINE Vector whirls(const Vector& place, Float phase) {
    const Vector at = add_scaled(place, {all(1.0F), all(-0.8125F), all(1.1875F), phase}, phase);
    const Vector coarse = flow(at);
    const Vector finer{at.y + at.y, at.z + at.z, at.x + at.x, at.w};
    return add_scaled(coarse, flow(add_scaled(finer, coarse, all(0.1F))), all(0.5F));
}

HWY_INLINE float lowest(Float values) {
    return hn::GetLane(hn::MinOfLanes(Floats(), values));
}

xcore::Aabb trace(const ParticlePaths& paths, const ParticleForces& forces, PathLag lag,
                  glm::vec4* points) {
    const Float zero = all(0.0F);
    const Vector origin{zero, zero, zero, zero};
    const Vector acceleration{all(forces.acceleration.x), all(forces.acceleration.y),
                              all(forces.acceleration.z), zero};
    Vector lower{all(FLT_MAX), all(FLT_MAX), all(FLT_MAX), zero};
    Vector negated_upper = lower;
    for (std::size_t first = 0; first < paths.starts.size(); first += hn::Lanes(Floats())) {
        const Vector start = load(paths.starts, first);
        const Vector velocity = load(paths.velocities, first);
        const Float now = load(paths.ages, first);
        const Float age = now - hn::Min(now, all(lag.seconds)) * all(lag.share);
        const Float dragged = age * all(forces.drag);
        const Float second = phi2(dragged);
        Vector way = add_scaled(origin, velocity, age * hn::NegMulAdd(dragged, second, all(1.0F)));
        way = add_scaled(way, acceleration, age * age * second);

        if (forces.turbulence > 0.0F) {
            // The eddies drift along at half the particle's pace. They carry it at their full speed
            // at first, and in the end by about half their size.
            const Vector eddy = load(paths.eddies, first);
            const Vector place = add_scaled(eddy, way, all(0.5F) / hn::Max(eddy.w, all(1e-6F)));
            const Float turns = age * all(forces.eddy_rate());
            const Float reach = eddy.w * age * all(0.5F * forces.turbulence) /
                                hn::MulAdd(turns, all(2.0F), all(1.0F));
            way = add_scaled(way,
                             whirls(add_scaled(origin, place, all(1.0F / forces.turbulence_size)),
                                    hn::MulAdd(turns, all(0.4F), velocity.w)),
                             reach);
        }
        const Vector point{start.x + way.x, start.y + way.y, start.z + way.z, zero};
        store(point, {points, paths.starts.size()}, first);
        lower = {hn::Min(lower.x, point.x), hn::Min(lower.y, point.y), hn::Min(lower.z, point.z),
                 zero};
        negated_upper = {hn::Min(negated_upper.x, hn::Neg(point.x)),
                         hn::Min(negated_upper.y, hn::Neg(point.y)),
                         hn::Min(negated_upper.z, hn::Neg(point.z)), zero};
    }
    return {{lowest(lower.x), lowest(lower.y), lowest(lower.z)},
            {-lowest(negated_upper.x), -lowest(negated_upper.y), -lowest(negated_upper.z)}};
}

}  // namespace xgfx::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xgfx::detail {

HWY_EXPORT(trace);

xcore::Aabb trace_paths(const ParticlePaths& paths, const ParticleForces& forces, PathLag lag,
                        glm::vec4* points) {
    return HWY_DYNAMIC_DISPATCH(trace)(paths, forces, lag, points);
}

}  // namespace xgfx::detail
#endif
