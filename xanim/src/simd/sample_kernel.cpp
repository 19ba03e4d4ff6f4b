#include "clips/clip_data.hpp"
#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/sample_kernel.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xanim::kernels::HWY_NAMESPACE {

using namespace xcore::HWY_NAMESPACE;
using detail::ClipData;
using detail::lanes;
using detail::Track;

struct Moment {
    std::size_t frame = 0;
    float share = 0.0F;  // Of the way to the next frame.
};

// A binary search without branches, since neighbouring characters are at unrelated times.
HWY_INLINE Moment locate(const float* times, std::size_t count, float time) {
    std::size_t frame = 0;
    for (std::size_t candidates = count - 1; candidates > 1; candidates -= candidates / 2) {
        frame += times[frame + candidates / 2] <= time ? candidates / 2 : 0;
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
HWY_INLINE void blend_frames(const Key* keys, const float* ranges, Moment moment, float* pose) {
    const Floats tag;
    const Float share = hn::Set(tag, moment.share);
    const Key* frame = keys + moment.frame * Components * lanes;
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
        const auto component = [&](std::size_t index) HWY_ATTR {
            const Float from = load_keys(frame + index * lanes + lane);
            const Float to = load_keys(frame + (Components + index) * lanes + lane);
            const float* bias = ranges + 2 * index * lanes + lane;
            return hn::MulAdd(hn::MulAdd(to - from, share, from), hn::LoadU(tag, bias + lanes),
                              hn::LoadU(tag, bias));
        };
        const auto store = [&](std::size_t index, Float value)
                               HWY_ATTR { hn::StoreU(value, tag, pose + index * lanes + lane); };
        if constexpr (Components == 4) {
            const Quaternion rotation{component(0), component(1), component(2), component(3)};
            const Float factor = hn::Set(tag, 1.0F) / hn::Sqrt(dot(rotation, rotation));
            store(0, rotation.x * factor);
            store(1, rotation.y * factor);
            store(2, rotation.z * factor);
            store(3, rotation.w * factor);
        } else if constexpr (Components == 3) {
            store(0, component(0));
            store(1, component(1));
            store(2, component(2));
        } else {
            store(0, component(0));
        }
    }
}

template <typename Key>
HWY_INLINE void sample_track(const Track& track, const Key* keys, const float* floats,
                             Moment moment, float* pose) {
    keys += track.first_key;
    floats += track.first_range;
    pose += track.pose_offset;
    if (track.components == 4) {
        blend_frames<4>(keys, floats, moment, pose);
    } else if (track.components == 3) {
        blend_frames<3>(keys, floats, moment, pose);
    } else {
        blend_frames<1>(keys, floats, moment, pose);
    }
}

void sample_tracks(const ClipData& clip, float time, float* pose) {
    const float* floats = clip.floats.data();
    const std::int16_t* shorts = clip.shorts.data();
    std::uint32_t located_for = UINT32_MAX;
    Moment moment;
    for (const Track& track : clip.tracks) {
        if (track.first_time != located_for) {
            located_for = track.first_time;
            moment = locate(&clip.times[track.first_time], track.frame_count, time);
        }
        if (track.wide) {
            sample_track(track, floats, floats, moment, pose);
        } else {
            sample_track(track, shorts, floats, moment, pose);
        }
    }
}

}  // namespace xanim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xanim::kernels {

HWY_EXPORT(sample_tracks);

void sample_tracks(const detail::ClipData& clip, float time, float* pose) {
    HWY_DYNAMIC_DISPATCH(sample_tracks)(clip, time, pose);
}

}  // namespace xanim::kernels
#endif
