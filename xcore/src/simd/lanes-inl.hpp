// Building blocks for kernels that work on up to eight objects at once, one in each lane.
// Highway compiles a kernel's file once for each target, and this header with it.

#if defined(XCORE_SIMD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef XCORE_SIMD_LANES_INL
#undef XCORE_SIMD_LANES_INL
#else
#define XCORE_SIMD_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace xcore::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 8>;
using Float = hn::Vec<Floats>;

#if HWY_TARGET == HWY_SCALAR

template <typename AddressOf>
HWY_INLINE void gather_records(const AddressOf& address_of, Float& a, Float& b, Float& c,
                               Float& d) {
    hn::LoadInterleaved4(Floats(), address_of(0), a, b, c, d);
}

HWY_INLINE void store_records(Float a, Float b, Float c, Float d, float* first,
                              std::size_t /*stride*/) {
    hn::StoreInterleaved4(a, b, c, d, Floats(), first);
}

#else

// Transposes the 4 x 4 matrix that the vectors form in each of their 128-bit blocks.
template <typename Vector>
HWY_INLINE void transpose_blocks(Vector& a, Vector& b, Vector& c, Vector& d) {
    const hn::DFromV<Vector> tag;
    const Vector ac_low = hn::InterleaveLower(tag, a, c);
    const Vector ac_high = hn::InterleaveUpper(tag, a, c);
    const Vector bd_low = hn::InterleaveLower(tag, b, d);
    const Vector bd_high = hn::InterleaveUpper(tag, b, d);
    a = hn::InterleaveLower(tag, ac_low, bd_low);
    b = hn::InterleaveUpper(tag, ac_low, bd_low);
    c = hn::InterleaveLower(tag, ac_high, bd_high);
    d = hn::InterleaveUpper(tag, ac_high, bd_high);
}

// Four floats of a lane's record, and in a vector of eight, those of the lane four further on.
template <typename Tag, typename AddressOf>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const AddressOf& address_of, std::size_t lane) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::LoadU(tag, address_of(lane));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, hn::LoadU(half, address_of(lane + 4)),
                           hn::LoadU(half, address_of(lane)));
    }
}

template <typename Tag>
HWY_INLINE void store_blocks(hn::Vec<Tag> vector, Tag tag, float* first, std::size_t gap) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::StoreU(vector, tag, first);
    } else {
        const hn::Half<Tag> half;
        hn::StoreU(hn::LowerHalf(half, vector), half, first);
        hn::StoreU(hn::UpperHalf(half, vector), half, first + gap);
    }
}

/// Reads four neighbouring floats for each lane, from `address_of(lane)`.
template <typename AddressOf>
HWY_INLINE void gather_records(const AddressOf& address_of, Float& a, Float& b, Float& c,
                               Float& d) {
    a = load_blocks(Floats(), address_of, 0);
    b = load_blocks(Floats(), address_of, 1);
    c = load_blocks(Floats(), address_of, 2);
    d = load_blocks(Floats(), address_of, 3);
    transpose_blocks(a, b, c, d);
}

/// The reverse of `load_records`.
HWY_INLINE void store_records(Float a, Float b, Float c, Float d, float* first,
                              std::size_t stride) {
    transpose_blocks(a, b, c, d);
    store_blocks(a, Floats(), first, 4 * stride);
    store_blocks(b, Floats(), first + stride, 4 * stride);
    store_blocks(c, Floats(), first + 2 * stride, 4 * stride);
    store_blocks(d, Floats(), first + 3 * stride, 4 * stride);
}

#endif

/// Reads four neighbouring floats from each of one record a lane, `stride` floats apart.
HWY_INLINE void load_records(const float* first, std::size_t stride, Float& a, Float& b, Float& c,
                             Float& d) {
    gather_records([=](std::size_t lane) { return first + lane * stride; }, a, b, c, d);
}

struct Vector3 {
    Float x;
    Float y;
    Float z;
};

struct Quaternion {
    Float x;
    Float y;
    Float z;
    Float w;
};

HWY_INLINE Float dot(const Quaternion& a, const Quaternion& b) {
    return hn::MulAdd(a.x, b.x, a.y * b.y) + hn::MulAdd(a.z, b.z, a.w * b.w);
}

struct Transforms {
    Vector3 position;
    Quaternion rotation;
    Vector3 scale;
};

/// Reads one `Transform` a lane.
HWY_INLINE Transforms load_transforms(const float* first) {
    constexpr std::size_t stride = 10;
    Vector3 position;
    Quaternion rotation;
    Vector3 scale;
    Float unused;
    load_records(first, stride, position.x, position.y, position.z, unused);
    load_records(first + 3, stride, rotation.x, rotation.y, rotation.z, rotation.w);
    load_records(first + 6, stride, unused, scale.x, scale.y, scale.z);
    return {position, rotation, scale};
}

/// One row of a matrix a lane.
struct MatrixRow {
    Vector3 factor;
    Float offset;
};

template <typename AddressOf>
HWY_INLINE MatrixRow gather_row(const AddressOf& address_of) {
    Vector3 factor;
    Float offset;
    gather_records(address_of, factor.x, factor.y, factor.z, offset);
    return {factor, offset};
}

/// Calls `take(index, row)` for each row of the transforms' matrices. The rotation need not have
/// unit length.
template <typename Take>
HWY_INLINE void for_each_row(const Transforms& transforms, const Take& take) {
    const auto& [position, rotation, scale] = transforms;
    const Float one = hn::Set(Floats(), 1.0F);
    const Float factor = hn::Set(Floats(), 2.0F) / dot(rotation, rotation);
    const Float x2 = rotation.x * factor;
    const Float y2 = rotation.y * factor;
    const Float z2 = rotation.z * factor;
    const Float xx = rotation.x * x2;
    const Float yy = rotation.y * y2;
    const Float zz = rotation.z * z2;
    const Float xy = rotation.x * y2;
    const Float xz = rotation.x * z2;
    const Float yz = rotation.y * z2;
    const Float wx = rotation.w * x2;
    const Float wy = rotation.w * y2;
    const Float wz = rotation.w * z2;

    take(0, {{(one - yy - zz) * scale.x, (xy - wz) * scale.y, (xz + wy) * scale.z}, position.x});
    take(1, {{(xy + wz) * scale.x, (one - xx - zz) * scale.y, (yz - wx) * scale.z}, position.y});
    take(2, {{(xz - wy) * scale.x, (yz + wx) * scale.y, (one - xx - yy) * scale.z}, position.z});
}

/// Writes one `Affine` a lane to `matrices`.
HWY_INLINE void store_affines(const Transforms& transforms, float* matrices) {
    for_each_row(transforms, [matrices](std::size_t index, const MatrixRow& row) HWY_ATTR {
        store_records(row.factor.x, row.factor.y, row.factor.z, row.offset, matrices + 4 * index,
                      12);
    });
}

/// A box a lane, by its middle and its half size.
struct Boxes {
    Vector3 center;
    Vector3 reach;
};

struct Extent {
    Float low;
    Float high;
};

/// Finds what the boxes span on one axis after their matrices, from that axis's row. This is Arvo,
/// "Transforming Axis-Aligned Bounding Boxes" (1990).
HWY_INLINE Extent extent_along(const MatrixRow& row, const Boxes& boxes) {
    const auto& [factor, offset] = row;
    const auto& [center, reach] = boxes;
    const Float middle = hn::MulAdd(
        factor.x, center.x, hn::MulAdd(factor.y, center.y, hn::MulAdd(factor.z, center.z, offset)));
    const Float spread =
        hn::MulAdd(hn::Abs(factor.x), reach.x,
                   hn::MulAdd(hn::Abs(factor.y), reach.y, hn::Abs(factor.z) * reach.z));
    return {middle - spread, middle + spread};
}

}  // namespace xcore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
