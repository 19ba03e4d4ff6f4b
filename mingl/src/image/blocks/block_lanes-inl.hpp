// Moves compressed blocks and their texels between memory and vectors, one block in each lane.
// Highway compiles a kernel's file once for each target, and this header with it.

#if defined(MINGL_BLOCK_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MINGL_BLOCK_LANES_INL
#undef MINGL_BLOCK_LANES_INL
#else
#define MINGL_BLOCK_LANES_INL
#endif

#include "image/blocks/kernels.hpp"
#include "image/pixel_layout.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mingl::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using xcore::HWY_NAMESPACE::Float;
using xcore::HWY_NAMESPACE::Floats;
using Ints = hn::RebindToSigned<Floats>;
using Int = hn::Vec<Ints>;
using Mask = hn::Mask<Floats>;

static_assert(block_group % hn::MaxLanes(Floats()) == 0);

/// A block's texels row by row, each as one word with red lowest.
using Texels = std::array<Int, block_texels>;

/// Eight bytes: a whole block, or half of one that has sixteen.
struct Words {
    Int low;
    Int high;
};

HWY_INLINE Float splat(float value) {
    return hn::Set(Floats(), value);
}

HWY_INLINE Int splat(int value) {
    return hn::Set(Ints(), value);
}

HWY_INLINE Float to_float(Int value) {
    return hn::ConvertTo(Floats(), value);
}

HWY_INLINE Float clamp(Float value, Float lowest, Float highest) {
    return hn::Min(hn::Max(value, lowest), highest);
}

HWY_INLINE Int select(Mask mask, Int yes, Int no) {
    return hn::IfThenElse(hn::RebindMask(Ints(), mask), yes, no);
}

HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(Floats(), mask);
}

/// `Count` bits of each word, from bit `First` upwards.
template <int First, int Count>
HWY_INLINE Int bit_field(Int word) {
    return hn::And(hn::ShiftRight<First>(word), splat((1 << Count) - 1));
}

/// The value from 0 to 255 that a colour code of `Bits` bits stands for: its bits, repeated.
template <int Bits>
HWY_INLINE Float expand(Float code) {
    constexpr float factor = (1 << (8 - Bits)) + 1.0F / (1 << (2 * Bits - 8));
    return hn::Floor(code * splat(factor));
}

// Four neighbouring words a lane. They travel as floats, but no arithmetic touches them.
HWY_INLINE void load_quads(const void* first, Int& a, Int& b, Int& c, Int& d) {
    std::array<Float, 4> words;
    xcore::HWY_NAMESPACE::load_records(static_cast<const float*>(first), 4, words[0], words[1],
                                       words[2], words[3]);
    a = hn::BitCast(Ints(), words[0]);
    b = hn::BitCast(Ints(), words[1]);
    c = hn::BitCast(Ints(), words[2]);
    d = hn::BitCast(Ints(), words[3]);
}

HWY_INLINE void store_quads(Int a, Int b, Int c, Int d, void* first) {
    xcore::HWY_NAMESPACE::store_records(hn::BitCast(Floats(), a), hn::BitCast(Floats(), b),
                                        hn::BitCast(Floats(), c), hn::BitCast(Floats(), d),
                                        static_cast<float*>(first), 4);
}

HWY_INLINE void load_texels(const Texel* first, std::size_t pitch, Texels& texels) {
    for (int y = 0; y < block_side; ++y) {
        Int* row = &texels[y * block_side];
        load_quads(first + y * pitch, row[0], row[1], row[2], row[3]);
    }
}

HWY_INLINE void store_texels(const Texels& texels, Texel* first, std::size_t pitch) {
    for (int y = 0; y < block_side; ++y) {
        const Int* row = &texels[y * block_side];
        store_quads(row[0], row[1], row[2], row[3], first + y * pitch);
    }
}

HWY_INLINE void load_blocks(const std::byte* stored, Words& block) {
    hn::LoadInterleaved2(Ints(), reinterpret_cast<const std::int32_t*>(stored), block.low,
                         block.high);
}

HWY_INLINE void load_blocks(const std::byte* stored, Words& first, Words& second) {
    load_quads(stored, first.low, first.high, second.low, second.high);
}

HWY_INLINE void store_blocks(const Words& block, std::byte* stored) {
    hn::StoreInterleaved2(block.low, block.high, Ints(), reinterpret_cast<std::int32_t*>(stored));
}

HWY_INLINE void store_blocks(const Words& first, const Words& second, std::byte* stored) {
    store_quads(first.low, first.high, second.low, second.high, stored);
}

}  // namespace mingl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
