#pragma once

// The SIMD loops. Their callers have checked every length and index.

#include <xanim/skin.hpp>

namespace xanim::detail {
struct Attachment;
struct ClipData;
}  // namespace xanim::detail

namespace xanim::kernels {

/// Overwrites what the clip's tracks move. `time` is within the clip. It prefetches the
/// `matrices` that will be made of the pose, unless that is null.
void sample_tracks(const detail::ClipData& clip, float time, float* pose,
                   const xcore::Affine* matrices);

void model_matrices(const float* pose, std::span<const detail::Attachment> attachments,
                    std::span<xcore::Affine> matrices);

void palette(std::span<const Bone> skin, const xcore::Affine* model_matrices,
             xcore::Affine* result);

std::size_t highest_bone(std::span<const Influence> influences);

void skin(std::span<const xcore::Affine> palette, std::span<const Influence> influences,
          const ConstVertices& source, const Vertices& result);

/// `joints` and `boxes` are as in `SkinBounds`.
xcore::Aabb bounds(std::span<const std::uint32_t> joints, const float* boxes,
                   const xcore::Affine* model_matrices, float margin);

}  // namespace xanim::kernels
