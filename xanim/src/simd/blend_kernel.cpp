#include "simd/blend_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/blend_kernel.cpp"
#include <hwy/foreach_target.h>

#include "simd/tracks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xanim::kernels::HWY_NAMESPACE {

using detail::components_of;
using detail::SkeletonData;

template <Property Kind>
using ValuesOf = Values<components_of(Kind)>;

// The part of a slot that one vector holds.
struct Place {
    std::size_t slot;
    std::size_t lane;
    std::size_t offset;  // In a pose.

    [[nodiscard]] std::size_t in_cover() const { return slot * lanes + lane; }
};

template <std::size_t Components>
HWY_INLINE Values<Components> read_input(BlendInput& input, const Place& place) {
    const ClipData* clip = input.clip;
    if (clip == nullptr || clip->slot_tracks[place.slot] == detail::no_track) {
        return load_values<Components>(input.values + place.offset);
    }
    const Track& track = clip->tracks[clip->slot_tracks[place.slot]];
    if (HWY_UNLIKELY(track.first_time != input.located_for)) {
        input.located_for = track.first_time;
        input.moment = locate(*clip, track, input.time);
    }
    auto values = read_track<Components>(*clip, track, input.moment, place.lane);
    if constexpr (Components == 4) {
        // The length is so near to 1 that one of Newton's steps does for its inverse.
        return scaled(values, hn::NegMulAdd(dot(values, values), all(0.5F), all(1.5F)));
    }
    return values;
}

// A weighted sum. Each rotation is given the sign that brings it nearer to the plain sum of those
// before it. That finds the short arcs, and being blind to the weights it cannot jump with them.
template <std::size_t Components>
struct Sum {
    Values<Components> values;
    Values<Components> guide;
    Float wideness = all(0.0F);  // Above 0 where a rotation was over 120 degrees from the guide.
};

template <std::size_t Components>
HWY_INLINE void note_if_wide(const Sum<Components>& sum, bool& wide) {
    if constexpr (Components == 4) {
        wide |= !hn::AllFalse(Floats(), sum.wideness > all(0.0F));
    }
}

template <std::size_t Components>
HWY_INLINE void add_scaled(const Values<Components>& values, Float factor,
                           Values<Components>& sum) {
    sum = make_values<Components>(
        [&](std::size_t index) HWY_ATTR { return hn::MulAdd(values[index], factor, sum[index]); });
}

template <std::size_t Components>
HWY_INLINE void accumulate(const Values<Components>& values, Float weight, Float cover,
                           Sum<Components>& sum) {
    if constexpr (Components == 4) {
        const Float side = dot(values, sum.guide);
        const Float shortfall = hn::NegMulAdd(side, side, dot(sum.guide, sum.guide) * all(0.25F));
        sum.wideness = hn::Max(sum.wideness, shortfall * cover);
        weight = hn::CopySignToAbs(weight, side);
        add_scaled(values, hn::CopySignToAbs(cover, side), sum.guide);
    }
    add_scaled(values, weight, sum.values);
}

// Gives rotations the signs that their trails have.
struct Carrier {
    std::span<const BlendInput> inputs;
    const float* below_trail;
    std::size_t offset;  // In a trail.

    [[nodiscard]] HWY_INLINE Float side_of(const Values<4>& values, const float* trail) const {
        return dot(values, load_values<4>(trail + offset));
    }

    // For one without a sign: that of the rest of its voice, or else that of all the others.
    [[nodiscard]] HWY_INLINE Float first_side(const Values<4>& values, std::uint64_t voice) const {
        Float of_voice = all(0.0F);
        Float of_all = below_trail != nullptr ? side_of(values, below_trail) : all(0.0F);
        for (const BlendInput& input : inputs) {
            const Float side = side_of(values, input.trail);
            of_all = of_all + side;
            of_voice = input.voice == voice ? of_voice + side : of_voice;
        }
        return hn::IfThenElse(of_voice == all(0.0F), of_all, of_voice);
    }

    HWY_INLINE void add(const Values<4>& values, Float weight, float* trail, std::uint64_t voice,
                        Sum<4>& sum) const {
        const auto counts = weight > all(1e-6F);  // Less may be what rounding left of nothing.
        Float side = side_of(values, trail);
        const auto is_new = hn::And(counts, side == all(0.0F));
        if (HWY_UNLIKELY(!hn::AllFalse(Floats(), is_new))) {
            side = hn::IfThenElse(is_new, first_side(values, voice), side);
        }
        auto kept = scaled(values, hn::IfThenElseZero(counts, hn::CopySignToAbs(all(1.0F), side)));
        store_values(kept, trail + offset);
        add_scaled(kept, weight, sum.values);
        add_scaled(kept, all(1.0F), sum.guide);
    }
};

HWY_INLINE std::size_t trail_offset(const Place& place) {
    return place.offset / detail::group_floats * trail_group_floats + place.lane;
}

// Rotations can cancel out, and then come to no turn.
template <std::size_t Components>
HWY_INLINE Values<Components> finished(Values<Components> values) {
    if constexpr (Components == 4) {
        values[3] = values[3] + all(1e-15F);
        return normalised(values);
    }
    return values;
}

HWY_INLINE Values<4> product(const Values<4>& a, const Values<4>& b) {
    return {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
            a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
            a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
            a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

template <Property Kind>
HWY_INLINE ValuesOf<Kind> subtracted(const ValuesOf<Kind>& values, const ValuesOf<Kind>& base) {
    if constexpr (Kind == Property::rotation) {
        return product({hn::Neg(base[0]), hn::Neg(base[1]), hn::Neg(base[2]), base[3]}, values);
    } else {
        return make_values<components_of(Kind)>([&](std::size_t index) HWY_ATTR {
            if constexpr (Kind == Property::scale) {
                const auto is_flat = hn::Abs(base[index]) < all(1e-12F);
                return hn::IfThenElse(is_flat, all(1.0F), values[index] / base[index]);
            }
            return values[index] - base[index];
        });
    }
}

template <Property Kind>
HWY_INLINE ValuesOf<Kind> added(const ValuesOf<Kind>& base, const ValuesOf<Kind>& change) {
    if constexpr (Kind == Property::rotation) {
        return product(base, change);
    } else {
        return make_values<components_of(Kind)>([&](std::size_t index) HWY_ATTR {
            return Kind == Property::scale ? base[index] * change[index]
                                           : base[index] + change[index];
        });
    }
}

HWY_INLINE Float cover_at(const float* cover, const Place& place) {
    return cover != nullptr ? hn::LoadU(Floats(), cover + place.in_cover()) : all(1.0F);
}

struct CoveredBlend {
    const BlendJob& job;
    bool& wide;

    template <std::size_t Components>
    HWY_INLINE void add(const Values<Components>& values, Float weight, Float cover, float* trail,
                        std::uint64_t voice, const Place& place, Sum<Components>& sum) const {
        if constexpr (Components == 4) {
            if (trail != nullptr) {
                const Carrier carrier{job.inputs, job.below_trail, trail_offset(place)};
                carrier.add(values, weight, trail, voice, sum);
                return;
            }
        }
        accumulate(values, weight, cover, sum);
    }

    template <Property Kind>
    HWY_INLINE void run(const Place& place) const {
        constexpr std::size_t components = components_of(Kind);
        auto zeros = make_values<components>([](std::size_t) HWY_ATTR { return all(0.0F); });
        Sum<components> sum{zeros, zeros};
        Float total = all(0.0F);
        for (BlendInput& input : job.inputs) {
            const Float cover = cover_at(job.mask, place) * cover_at(input.cover, place);
            if (hn::AllTrue(Floats(), cover == all(0.0F))) {
                continue;
            }
            auto values = read_input<components>(input, place);
            if (input.reference != nullptr) {
                values = subtracted<Kind>(values,
                                          load_values<components>(input.reference + place.offset));
            }
            add(values, cover * all(input.weight), cover, input.trail, input.voice, place, sum);
            total = hn::MulAdd(cover, all(input.weight), total);
        }
        if (job.totals != nullptr) {
            hn::StoreU(total, Floats(), job.totals + place.in_cover());
            store_values(scaled(sum.values, all(1.0F) / hn::Max(total, all(1e-30F))),
                         job.result + place.offset);
        } else {
            store_values(over_below<Kind>(sum, total, place), job.result + place.offset);
        }
    }

    template <Property Kind>
    [[nodiscard]] HWY_INLINE ValuesOf<Kind> over_below(Sum<components_of(Kind)> sum, Float total,
                                                       const Place& place) const {
        constexpr std::size_t components = components_of(Kind);
        auto below = load_values<components>(job.below + place.offset);
        const auto untouched = total == all(0.0F);
        if (hn::AllTrue(Floats(), untouched)) {
            return below;
        }
        const float* filler = job.additive ? job.skeleton->identity.data() : job.below;
        add(load_values<components>(filler + place.offset), hn::Max(all(1.0F) - total, all(0.0F)),
            all(1.0F), job.below_trail, 0, place, sum);
        note_if_wide(sum, wide);
        auto mean = scaled(sum.values, all(1.0F) / hn::Max(total, all(1.0F)));
        mean = finished(job.additive ? added<Kind>(below, mean) : mean);
        return make_values<components>([&](std::size_t index) HWY_ATTR {
            return hn::IfThenElse(untouched, below[index], mean[index]);
        });
    }
};

struct WholeBlend {
    std::span<BlendInput> inputs;
    float* result;
    const xcore::Affine* matrices;
    bool& wide;

    template <Property Kind>
    HWY_INLINE void run(const Place& place) const {
        constexpr std::size_t components = components_of(Kind);
        if constexpr (Kind == Property::position) {
            constexpr std::size_t group_bytes = detail::group_floats * sizeof(float);
            xcore::prefetch<group_bytes>(result + place.offset, 2 * group_bytes);
        } else if constexpr (Kind == Property::rotation) {
            prefetch_matrices(matrices, place.offset);
        }
        auto first = read_input<components>(inputs.front(), place);
        Sum<components> sum{scaled(first, all(inputs.front().weight)), first};
        for (BlendInput& input : inputs.subspan(1)) {
            accumulate(read_input<components>(input, place), all(input.weight), all(1.0F), sum);
        }
        note_if_wide(sum, wide);
        store_values(finished(sum.values), result + place.offset);
    }
};

// `WholeBlend` for inputs with trails.
struct CarriedBlend {
    WholeBlend whole;

    template <Property Kind>
    HWY_INLINE void run(const Place& place) const {
        if constexpr (Kind == Property::rotation) {
            prefetch_matrices(whole.matrices, place.offset);
            const Carrier carrier{whole.inputs, nullptr, trail_offset(place)};
            auto zeros = make_values<4>([](std::size_t) HWY_ATTR { return all(0.0F); });
            Sum<4> sum{zeros, zeros};
            for (BlendInput& input : whole.inputs) {
                carrier.add(read_input<4>(input, place), all(input.weight), input.trail,
                            input.voice, sum);
            }
            store_values(finished(sum.values), whole.result + place.offset);
        } else {
            whole.run<Kind>(place);
        }
    }
};

template <Property Kind, typename Blend>
HWY_INLINE void run_slots(const Blend& blend, std::size_t first_slot, std::size_t end_slot,
                          std::size_t offset) {
    constexpr std::size_t stride = Kind == Property::morph_weight ? lanes : detail::group_floats;
    for (std::size_t slot = first_slot; slot < end_slot; ++slot, offset += stride) {
        for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(Floats())) {
            blend.template run<Kind>({slot, lane, offset + lane});
        }
    }
}

template <typename Blend>
HWY_INLINE void run_all_slots(const Blend& blend, const SkeletonData& skeleton) {
    const std::size_t groups = skeleton.groups();
    run_slots<Property::position>(blend, 0, groups, 0);
    run_slots<Property::rotation>(blend, groups, 2 * groups, detail::rotation_offset);
    run_slots<Property::scale>(blend, 2 * groups, 3 * groups, detail::scale_offset);
    run_slots<Property::morph_weight>(blend, 3 * groups, skeleton.slots(),
                                      groups * detail::group_floats);
}

HWY_FLATTEN bool blend(const BlendJob& job) {
    bool wide = false;
    run_all_slots(CoveredBlend{job, wide}, *job.skeleton);
    return wide;
}

HWY_FLATTEN bool blend_whole(const SkeletonData& skeleton, std::span<BlendInput> inputs,
                             float* result, const xcore::Affine* matrices) {
    bool wide = false;
    run_all_slots(WholeBlend{inputs, result, matrices, wide}, skeleton);
    return wide;
}

HWY_FLATTEN bool blend_carried(const SkeletonData& skeleton, std::span<BlendInput> inputs,
                               float* result, const xcore::Affine* matrices) {
    bool wide = false;
    run_all_slots(CarriedBlend{{inputs, result, matrices, wide}}, skeleton);
    return wide;
}

}  // namespace xanim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xanim::kernels {

HWY_EXPORT(blend);
HWY_EXPORT(blend_whole);
HWY_EXPORT(blend_carried);

bool blend(const BlendJob& job) {
    return HWY_DYNAMIC_DISPATCH(blend)(job);
}

bool blend_whole(const detail::SkeletonData& skeleton, std::span<BlendInput> inputs, float* result,
                 const xcore::Affine* matrices) {
    return inputs.front().trail != nullptr
               ? HWY_DYNAMIC_DISPATCH(blend_carried)(skeleton, inputs, result, matrices)
               : HWY_DYNAMIC_DISPATCH(blend_whole)(skeleton, inputs, result, matrices);
}

}  // namespace xanim::kernels
#endif
