#include "poses/pose_layout.hpp"
#include "simd/kernels.hpp"
#include "simd/prefetch.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/matrix_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xanim::kernels::HWY_NAMESPACE {

using detail::lanes;
using xcore::Affine;

// Writes the local matrices of a group's eight joints.
HWY_INLINE void local_matrices(const float* group, Affine* matrices) {
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(Floats())) {
        const auto value = [&](std::size_t index) HWY_ATTR {
            return hn::LoadU(Floats(), group + index * lanes + lane);
        };
        store_affines({{value(0), value(1), value(2)},
                       {value(3), value(4), value(5), value(6)},
                       {value(7), value(8), value(9)}},
                      reinterpret_cast<float*>(matrices + lane));
    }
}

HWY_FLATTEN void model_matrices(const float* pose, std::span<const detail::Attachment> attachments,
                                std::span<Affine> matrices) {
    const std::size_t whole = matrices.size() / lanes * lanes;
    for (std::size_t first = 0; first < whole; first += lanes) {
        local_matrices(pose + detail::joint_offset(first), &matrices[first]);
    }
    if (whole != matrices.size()) {
        std::array<Affine, lanes> padded;
        local_matrices(pose + detail::joint_offset(whole), padded.data());
        std::copy_n(padded.begin(), matrices.size() - whole, &matrices[whole]);
    }
    for (const auto& [joint, parent] : attachments) {
        multiply(matrices[parent], matrices[joint], matrices[joint]);
    }
}

// The palettes of a crowd follow each other in memory, so the prefetch reaches into the next.
void palette(std::span<const Bone> skin, const Affine* model_matrices, Affine* result) {
    for (const Bone& bone : skin) {
        xcore::prefetch<sizeof(Affine)>(result, 32 * sizeof(Affine));
        multiply(model_matrices[bone.joint], bone.inverse_bind, *result++);
    }
}

HWY_FLATTEN xcore::Aabb bounds(std::span<const std::uint32_t> joints, const float* boxes,
                               const Affine* model_matrices, float margin) {
    const Floats tag;
    const Float largest = hn::Set(tag, FLT_MAX);
    Vector3 lower{largest, largest, largest};
    Vector3 upper{hn::Neg(largest), hn::Neg(largest), hn::Neg(largest)};
    for (std::size_t first = 0; first < joints.size(); first += hn::Lanes(tag)) {
        const auto value = [&](std::size_t index) HWY_ATTR {
            return hn::LoadU(tag, boxes + index * joints.size() + first);
        };
        const auto reach = [&](std::size_t axis) HWY_ATTR {
            return hn::MulAdd(value(6 + axis), hn::Set(tag, margin), value(3 + axis));
        };
        Boxes of_bones{{value(0), value(1), value(2)}, {reach(0), reach(1), reach(2)}};
        const auto add_axis = [&](std::size_t axis, Float& lowest, Float& highest) HWY_ATTR {
            const auto row_of = [&](std::size_t lane) {
                return &model_matrices[joints[first + lane]].rows[axis].x;
            };
            auto [low, high] = extent_along(gather_row(row_of), of_bones);
            lowest = hn::Min(lowest, low);
            highest = hn::Max(highest, high);
        };
        add_axis(0, lower.x, upper.x);
        add_axis(1, lower.y, upper.y);
        add_axis(2, lower.z, upper.z);
    }
    const auto least = [tag](Float all) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(tag, all)); };
    const auto most = [tag](Float all) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(tag, all)); };
    return {{least(lower.x), least(lower.y), least(lower.z)},
            {most(upper.x), most(upper.y), most(upper.z)}};
}

}  // namespace xanim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xanim::kernels {

HWY_EXPORT(model_matrices);
HWY_EXPORT(palette);
HWY_EXPORT(bounds);

void model_matrices(const float* pose, std::span<const detail::Attachment> attachments,
                    std::span<xcore::Affine> matrices) {
    HWY_DYNAMIC_DISPATCH(model_matrices)(pose, attachments, matrices);
}

void palette(std::span<const Bone> skin, const xcore::Affine* model_matrices,
             xcore::Affine* result) {
    HWY_DYNAMIC_DISPATCH(palette)(skin, model_matrices, result);
}

xcore::Aabb bounds(std::span<const std::uint32_t> joints, const float* boxes,
                   const xcore::Affine* model_matrices, float margin) {
    return HWY_DYNAMIC_DISPATCH(bounds)(joints, boxes, model_matrices, margin);
}

}  // namespace xanim::kernels
#endif
