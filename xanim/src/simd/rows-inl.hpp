// Four floats as one value, for kernels that take one matrix at a time. Highway's scalar target
// has no such vector, so there glm's stands in.

#if defined(XANIM_SIMD_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef XANIM_SIMD_ROWS_INL
#undef XANIM_SIMD_ROWS_INL
#else
#define XANIM_SIMD_ROWS_INL
#endif

#include <xcore/geometry/transform.hpp>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xanim::kernels::HWY_NAMESPACE {

using namespace xcore::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

using Row = glm::vec4;

HWY_INLINE Row load(const glm::vec4& from) {
    return from;
}
HWY_INLINE void store(Row row, glm::vec4& to) {
    to = row;
}
HWY_INLINE Row splat(float value) {
    return Row(value);
}
HWY_INLINE Row mul_add(Row a, Row b, Row c) {
    return a * b + c;
}
HWY_INLINE Row only_w(Row row) {
    return {0.0F, 0.0F, 0.0F, row.w};
}

#else

using Four = hn::Full128<float>;
using Row = hn::Vec<Four>;

HWY_INLINE Row load(const glm::vec4& from) {
    return hn::LoadU(Four(), &from.x);
}
HWY_INLINE void store(Row row, glm::vec4& to) {
    hn::StoreU(row, Four(), &to.x);
}
HWY_INLINE Row splat(float value) {
    return hn::Set(Four(), value);
}
HWY_INLINE Row mul_add(Row a, Row b, Row c) {
    return hn::MulAdd(a, b, c);
}
HWY_INLINE Row only_w(Row row) {
    return hn::IfThenZeroElse(hn::FirstN(Four(), 3), row);
}

#endif

/// x * factors.x + y * factors.y + z * factors.z + sum.
template <typename Vector>
HWY_INLINE Row combine(Row x, Row y, Row z, const Vector& factors, Row sum) {
    return mul_add(x, splat(factors.x),
                   mul_add(y, splat(factors.y), mul_add(z, splat(factors.z), sum)));
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

// The rows that a vector holds, times `second`.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> rows_times(Tag tag, hn::Vec<Tag> rows, const xcore::Affine& second) {
    const std::array<std::uint32_t, 4> w_bits{0, 0, 0, UINT32_MAX};
    auto sum =
        hn::And(rows, hn::BitCast(tag, hn::LoadDup128(hn::RebindToUnsigned<Tag>(), w_bits.data())));
    sum = hn::MulAdd(hn::Broadcast<0>(rows), hn::LoadDup128(tag, &second.rows[0].x), sum);
    sum = hn::MulAdd(hn::Broadcast<1>(rows), hn::LoadDup128(tag, &second.rows[1].x), sum);
    return hn::MulAdd(hn::Broadcast<2>(rows), hn::LoadDup128(tag, &second.rows[2].x), sum);
}

/// `result` may be `second`.
HWY_INLINE void multiply(const xcore::Affine& first, const xcore::Affine& second,
                         xcore::Affine& result) {
#if HWY_TARGET <= HWY_AVX3
    const hn::Full512<float> tag;
    const auto matrix = hn::FirstN(tag, 12);
    hn::BlendedStore(rows_times(tag, hn::MaskedLoad(matrix, tag, &first.rows[0].x), second), matrix,
                     tag, &result.rows[0].x);
#else
    const Float upper = rows_times(Floats(), hn::LoadU(Floats(), &first.rows[0].x), second);
    const Row last = rows_times(Four(), load(first.rows[2]), second);
    hn::StoreU(upper, Floats(), &result.rows[0].x);
    store(last, result.rows[2]);
#endif
}

#else

HWY_INLINE void multiply(const xcore::Affine& first, const xcore::Affine& second,
                         xcore::Affine& result) {
    const Row x = load(second.rows[0]);
    const Row y = load(second.rows[1]);
    const Row z = load(second.rows[2]);
    store(combine(x, y, z, first.rows[0], only_w(load(first.rows[0]))), result.rows[0]);
    store(combine(x, y, z, first.rows[1], only_w(load(first.rows[1]))), result.rows[1]);
    store(combine(x, y, z, first.rows[2], only_w(load(first.rows[2]))), result.rows[2]);
}

#endif

}  // namespace xanim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
