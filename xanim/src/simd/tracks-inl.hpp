// Reads a clip's tracks, for the kernels that sample and blend.

#if defined(XANIM_SIMD_TRACKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef XANIM_SIMD_TRACKS_INL
#undef XANIM_SIMD_TRACKS_INL
#else
#define XANIM_SIMD_TRACKS_INL
#endif

#include "clips/clip_data.hpp"
#include "simd/lanes-inl.hpp"
#include "simd/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace xanim::kernels::HWY_NAMESPACE {

using namespace xcore::HWY_NAMESPACE;
using detail::ClipData;
using detail::lanes;
using detail::Moment;
using detail::Track;

/// One property of as many joints as a vector has lanes. Local ones are not `const`, as g++ would
/// then keep them in memory.
template <std::size_t Components>
using Values = std::array<Float, Components>;

/// The values that `component(index)` gives. Written out, so that they stay in registers.
template <std::size_t Components, typename Component>
HWY_INLINE Values<Components> make_values(const Component& component) {
    if constexpr (Components == 4) {
        return {component(0), component(1), component(2), component(3)};
    } else if constexpr (Components == 3) {
        return {component(0), component(1), component(2)};
    } else {
        return {component(0)};
    }
}

HWY_INLINE Float all(float value) {
    return hn::Set(Floats(), value);
}

template <std::size_t Components>
HWY_INLINE Values<Components> load_values(const float* from) {
    return make_values<Components>(
        [&](std::size_t index) HWY_ATTR { return hn::LoadU(Floats(), from + index * lanes); });
}

template <std::size_t Components>
HWY_INLINE void store_values(const Values<Components>& values, float* to) {
    HWY_UNROLL(4)
    for (std::size_t index = 0; index < Components; ++index) {
        hn::StoreU(values[index], Floats(), to + index * lanes);
    }
}

template <std::size_t Components>
HWY_INLINE Values<Components> scaled(const Values<Components>& values, Float factor) {
    return make_values<Components>([&](std::size_t index)
                                       HWY_ATTR { return values[index] * factor; });
}

HWY_INLINE Float dot(const Values<4>& a, const Values<4>& b) {
    return hn::MulAdd(a[0], b[0], a[1] * b[1]) + hn::MulAdd(a[2], b[2], a[3] * b[3]);
}

HWY_INLINE Values<4> normalised(const Values<4>& rotation) {
    return scaled(rotation, all(1.0F) / hn::Sqrt(dot(rotation, rotation)));
}

/// Asks for the matrices of the group that has `pose_offset`, unless they are null. In a crowd they
/// have left the cache. Asked for a group at a time, they come back while the pose is worked out;
/// asked for all at once, they would stall it.
HWY_INLINE void prefetch_matrices(const xcore::Affine* matrices, std::size_t pose_offset) {
    constexpr std::size_t bytes = lanes * sizeof(xcore::Affine);
    if (matrices != nullptr) {
        xcore::prefetch<bytes>(matrices, pose_offset / detail::group_floats * bytes);
    }
}

/// A binary search without branches, since neighbouring characters are at unrelated times.
HWY_INLINE Moment locate(const ClipData& clip, const Track& track, float time) {
    const float* times = &clip.times[track.first_time];
    std::uint32_t frame = 0;
    for (std::uint32_t left = track.frame_count - 1; left > 1; left -= left / 2) {
        frame += times[frame + left / 2] <= time ? left / 2 : 0;
    }
    const float span = times[frame + 1] - times[frame];
    return {frame, span > 0.0F ? (time - times[frame]) / span : 1.0F};
}

HWY_INLINE Float load_keys(const float* keys) {
    return hn::LoadU(Floats(), keys);
}

HWY_INLINE Float load_keys(const std::int16_t* keys) {
    const hn::Rebind<std::int16_t, Floats> shorts;
    const hn::Rebind<std::int32_t, Floats> ints;
    return hn::ConvertTo(Floats(), hn::PromoteTo(ints, hn::LoadU(shorts, keys)));
}

template <std::size_t Components, typename Key>
HWY_INLINE Values<Components> between_frames(const Key* frame, const float* ranges, Float share) {
    return make_values<Components>([&](std::size_t index) HWY_ATTR {
        const Float from = load_keys(frame + index * lanes);
        const Float to = load_keys(frame + (Components + index) * lanes);
        const float* bias = ranges + 2 * index * lanes;
        return hn::MulAdd(hn::MulAdd(to - from, share, from), hn::LoadU(Floats(), bias + lanes),
                          hn::LoadU(Floats(), bias));
    });
}

/// A rotation comes out a little short of unit length.
template <std::size_t Components>
HWY_INLINE Values<Components> read_track(const ClipData& clip, const Track& track, Moment moment,
                                         std::size_t lane) {
    const std::size_t key = track.first_key + moment.frame * Components * lanes + lane;
    const float* ranges = &clip.floats[track.first_range + lane];
    if (HWY_UNLIKELY(track.wide)) {
        return between_frames<Components>(&clip.floats[key], ranges, all(moment.share));
    }
    return between_frames<Components>(&clip.shorts[key], ranges, all(moment.share));
}

}  // namespace xanim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
