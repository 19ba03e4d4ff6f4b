#include "poses/pose_layout.hpp"
#include "simd/kernels.hpp"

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
        store_affines({value(0), value(1), value(2)}, {value(3), value(4), value(5), value(6)},
                      {value(7), value(8), value(9)}, reinterpret_cast<float*>(matrices + lane));
    }
}

void model_matrices(const float* pose, std::span<const detail::Attachment> attachments,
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

void palette(std::span<const Bone> skin, const Affine* model_matrices, Affine* result) {
    for (const Bone& bone : skin) {
        multiply(model_matrices[bone.joint], bone.inverse_bind, *result++);
    }
}

xcore::Aabb bounds(std::span<const std::uint32_t> joints, const glm::vec4* boxes,
                   const Affine* model_matrices, float margin) {
    Row lower = splat(FLT_MAX);
    Row upper = splat(-FLT_MAX);
    for (const std::uint32_t joint : joints) {
        const auto& rows = model_matrices[joint].rows;
        const Columns matrix = columns_of(load(rows[0]), load(rows[1]), load(rows[2]));
        glm::vec4 half_size;
        store(mul_add(load(boxes[2]), splat(margin), load(boxes[1])), half_size);
        const Row center = combine(matrix.x, matrix.y, matrix.z, boxes[0], matrix.origin);
        const Row reach = combine(magnitude(matrix.x), magnitude(matrix.y), magnitude(matrix.z),
                                  half_size, splat(0.0F));
        lower = lesser(lower, center - reach);
        upper = greater(upper, center + reach);
        boxes += 3;
    }
    return {to_vec3(lower), to_vec3(upper)};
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

xcore::Aabb bounds(std::span<const std::uint32_t> joints, const glm::vec4* boxes,
                   const xcore::Affine* model_matrices, float margin) {
    return HWY_DYNAMIC_DISPATCH(bounds)(joints, boxes, model_matrices, margin);
}

}  // namespace xanim::kernels
#endif
