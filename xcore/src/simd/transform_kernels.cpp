#include <xcore/error.hpp>
#include <xcore/geometry/aabb.hpp>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/transform_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xcore::HWY_NAMESPACE {

constexpr std::size_t transform_floats = sizeof(Transform) / sizeof(float);
constexpr std::size_t affine_floats = sizeof(Affine) / sizeof(float);
constexpr std::size_t box_floats = sizeof(Aabb) / sizeof(float);

// Runs `step` over both arrays, a vector's worth at a time. The rest takes the same path through
// a padded copy, so that an element's result does not depend on its place.
template <typename In, typename Out, typename Step>
HWY_INLINE void for_each_vector(std::span<const In> in, std::span<Out> out, Step step) {
    const std::size_t lanes = hn::Lanes(Floats());
    const std::size_t whole = in.size() / lanes * lanes;
    for (std::size_t first = 0; first < whole; first += lanes) {
        step(reinterpret_cast<const float*>(&in[first]), reinterpret_cast<float*>(&out[first]));
    }
    if (whole != in.size()) {
        std::array<In, hn::MaxLanes(Floats())> padded_in{};
        std::array<Out, hn::MaxLanes(Floats())> padded_out{};
        std::ranges::copy(in.subspan(whole), padded_in.begin());
        std::ranges::copy(out.subspan(whole), padded_out.begin());
        step(reinterpret_cast<const float*>(&padded_in), reinterpret_cast<float*>(&padded_out));
        std::copy_n(padded_out.begin(), in.size() - whole, &out[whole]);
    }
}

HWY_INLINE void to_affine_step(const float* transforms, float* matrices) {
    Vector3 position;
    Quaternion rotation;
    Vector3 scale;
    Float unused;
    load_records(transforms, transform_floats, position.x, position.y, position.z, unused);
    load_records(transforms + 3, transform_floats, rotation.x, rotation.y, rotation.z, rotation.w);
    load_records(transforms + 6, transform_floats, unused, scale.x, scale.y, scale.z);
    store_affines(position, rotation, scale, matrices);
}

HWY_INLINE void transform_boxes_step(const float* matrices, float* boxes) {
    Vector3 lower;
    Vector3 upper;
    load_records(boxes, box_floats, lower.x, lower.y, lower.z, upper.x);
    load_records(boxes + 2, box_floats, lower.z, upper.x, upper.y, upper.z);
    const auto empty = hn::Or(hn::Gt(lower.x, upper.x),
                              hn::Or(hn::Gt(lower.y, upper.y), hn::Gt(lower.z, upper.z)));

    const Float half = hn::Set(Floats(), 0.5F);
    const Vector3 center{(upper.x + lower.x) * half, (upper.y + lower.y) * half,
                         (upper.z + lower.z) * half};
    const Vector3 reach{upper.x - center.x, upper.y - center.y, upper.z - center.z};
    const auto apply_row = [&](const float* row, Float& low, Float& high) HWY_ATTR {
        Vector3 factor;
        Float offset;
        load_records(row, affine_floats, factor.x, factor.y, factor.z, offset);
        const Float middle =
            hn::MulAdd(factor.x, center.x,
                       hn::MulAdd(factor.y, center.y, hn::MulAdd(factor.z, center.z, offset)));
        const Float spread =
            hn::MulAdd(hn::Abs(factor.x), reach.x,
                       hn::MulAdd(hn::Abs(factor.y), reach.y, hn::Abs(factor.z) * reach.z));
        low = hn::IfThenElse(empty, low, middle - spread);
        high = hn::IfThenElse(empty, high, middle + spread);
    };
    apply_row(matrices, lower.x, upper.x);
    apply_row(matrices + 4, lower.y, upper.y);
    apply_row(matrices + 8, lower.z, upper.z);

    store_records(lower.x, lower.y, lower.z, upper.x, boxes, box_floats);
    store_records(lower.z, upper.x, upper.y, upper.z, boxes + 2, box_floats);
}

void to_affines(std::span<const Transform> transforms, std::span<Affine> matrices) {
    for_each_vector(transforms, matrices,
                    [](const float* in, float* out) HWY_ATTR { to_affine_step(in, out); });
}

void transform_boxes(std::span<const Affine> matrices, std::span<Aabb> boxes) {
    for_each_vector(matrices, boxes,
                    [](const float* in, float* out) HWY_ATTR { transform_boxes_step(in, out); });
}

}  // namespace xcore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xcore {
namespace {

void require_one_matrix_each(std::size_t matrices, std::size_t others, const char* kind) {
    if (matrices != others) {
        reject("there are ", matrices, " matrices for ", others, " ", kind);
    }
}

}  // namespace

HWY_EXPORT(to_affines);
HWY_EXPORT(transform_boxes);

void to_affine(std::span<const Transform> transforms, std::span<Affine> matrices) {
    require_one_matrix_each(matrices.size(), transforms.size(), "transforms");
    HWY_DYNAMIC_DISPATCH(to_affines)(transforms, matrices);
}

void transform_boxes(std::span<const Affine> matrices, std::span<Aabb> boxes) {
    require_one_matrix_each(matrices.size(), boxes.size(), "boxes");
    HWY_DYNAMIC_DISPATCH(transform_boxes)(matrices, boxes);
}

}  // namespace xcore
#endif
