#include "clips/clip_data.hpp"
#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/sample_kernel.cpp"
#include <hwy/foreach_target.h>

#include "simd/tracks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xanim::kernels::HWY_NAMESPACE {

void sample_tracks(const ClipData& clip, float time, float* pose, const xcore::Affine* matrices) {
    std::uint32_t located_for = UINT32_MAX;
    Moment moment;
    for (const Track& track : clip.tracks) {
        if (track.first_time != located_for) {
            located_for = track.first_time;
            moment = locate(clip, track, time);
        }
        for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(Floats())) {
            float* values = pose + track.pose_offset + lane;
            if (track.components == 4) {
                prefetch_matrices(matrices, track.pose_offset);
                store_values(normalised(read_track<4>(clip, track, moment, lane)), values);
            } else if (track.components == 3) {
                store_values(read_track<3>(clip, track, moment, lane), values);
            } else {
                store_values(read_track<1>(clip, track, moment, lane), values);
            }
        }
    }
}

}  // namespace xanim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xanim::kernels {

HWY_EXPORT(sample_tracks);

void sample_tracks(const detail::ClipData& clip, float time, float* pose,
                   const xcore::Affine* matrices) {
    HWY_DYNAMIC_DISPATCH(sample_tracks)(clip, time, pose, matrices);
}

}  // namespace xanim::kernels
#endif
