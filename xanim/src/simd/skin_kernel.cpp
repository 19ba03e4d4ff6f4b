// Each vertex's matrix is summed by itself, and the matrices of a vector's worth of vertices are
// then turned on their side, so that the rest is done for all of those at once.

#include "simd/kernels.hpp"

#include <algorithm>
#include <cfloat>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/skin_kernel.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xanim::kernels::HWY_NAMESPACE {

using namespace xcore::HWY_NAMESPACE;
using xcore::Affine;

constexpr std::size_t width = hn::MaxLanes(Floats());
// Floats from one summed matrix to the next, so that each starts on a whole vector.
constexpr std::size_t stride = 16;

// It takes the largest of all the 16-bit numbers at each place in a few influences, weights and
// all, so that it can read whole vectors. Only the places of bones count in the end.
std::size_t highest_bone(std::span<const Influence> influences) {
    constexpr std::size_t at_once = 8;
    constexpr std::size_t numbers = sizeof(Influence) / sizeof(std::uint16_t);
    const hn::CappedTag<std::uint16_t, 32> tag;
    std::array<std::uint16_t, at_once * numbers> highest{};
    const std::size_t whole = influences.size() / at_once * at_once;
    for (std::size_t first = 0; first < whole; first += at_once) {
        const auto* from = reinterpret_cast<const std::uint16_t*>(&influences[first]);
        HWY_UNROLL(6)
        for (std::size_t place = 0; place < highest.size(); place += hn::Lanes(tag)) {
            hn::StoreU(hn::Max(hn::LoadU(tag, &highest[place]), hn::LoadU(tag, from + place)), tag,
                       &highest[place]);
        }
    }
    std::uint16_t found = 0;
    for (std::size_t place = 0; place < highest.size(); place += numbers) {
        found = std::max(found, std::ranges::max(std::span(highest).subspan(place, 4)));
    }
    for (const Influence& influence : influences.subspan(whole)) {
        found = std::max(found, std::ranges::max(influence.bones));
    }
    return found;
}

// A matrix in a cache line of its own, which the widest vectors read at once.
struct alignas(64) PaddedMatrix {
    std::array<float, stride> floats;
};

constexpr std::size_t most_padded = 512;

// The weighted sum of a vertex's four matrices. An `Affine` may end halfway through a vector.
template <typename Matrix>
HWY_INLINE void sum_matrices(const Matrix* palette, const Influence& influence, float* matrix) {
    constexpr std::size_t floats = sizeof(Matrix) / sizeof(float);
    using Tag = hn::CappedTag<float, floats == stride ? stride : 8>;
    constexpr std::size_t step = hn::MaxLanes(Tag());
    const Tag tag;
    const auto floats_of = [&](std::size_t slot) {
        return reinterpret_cast<const float*>(palette + influence.bones[slot]);
    };
    const float* first = floats_of(0);
    const float* second = floats_of(1);
    const float* third = floats_of(2);
    const float* fourth = floats_of(3);
    const auto sum = [&](auto part, std::size_t index, auto x, auto y, auto z, auto w) HWY_ATTR {
        auto total = hn::LoadU(part, first + index) * x;
        total = hn::MulAdd(hn::LoadU(part, second + index), y, total);
        total = hn::MulAdd(hn::LoadU(part, third + index), z, total);
        hn::StoreU(hn::MulAdd(hn::LoadU(part, fourth + index), w, total), part, matrix + index);
    };
    const auto x = hn::Set(tag, influence.weights.x);
    const auto y = hn::Set(tag, influence.weights.y);
    const auto z = hn::Set(tag, influence.weights.z);
    const auto w = hn::Set(tag, influence.weights.w);
    constexpr std::size_t end = std::min<std::size_t>(12, floats / step * step);
    HWY_UNROLL(3)
    for (std::size_t index = 0; index < end; index += step) {
        sum(tag, index, x, y, z, w);
    }
    if constexpr (floats % step != 0) {
        const hn::Half<Tag> half;
        sum(half, 8, hn::LowerHalf(half, x), hn::LowerHalf(half, y), hn::LowerHalf(half, z),
            hn::LowerHalf(half, w));
    }
}

HWY_INLINE Vector3 load_vectors(const glm::vec3* from) {
    Vector3 vectors;
    hn::LoadInterleaved3(Floats(), &from->x, vectors.x, vectors.y, vectors.z);
    return vectors;
}

HWY_INLINE void store_vectors(const Vector3& vectors, glm::vec3* to) {
    hn::StoreInterleaved3(vectors.x, vectors.y, vectors.z, Floats(), &to->x);
}

// Of `width` vertices. Without normals, those pointers are null.
struct Batch {
    const Influence* influences;
    const glm::vec3* positions;
    const glm::vec3* normals;
    glm::vec3* new_positions;
    glm::vec3* new_normals;
};

HWY_INLINE void skin_batch(const float* matrices, const Batch& batch) {
    Vector3 position = load_vectors(batch.positions);
    Vector3 normal = batch.normals != nullptr ? load_vectors(batch.normals) : position;
    const auto apply_row = [&](std::size_t row, Float& moved, Float& turned) HWY_ATTR {
        Float x;
        Float y;
        Float z;
        load_records(matrices + 4 * row, stride, x, y, z, moved);
        moved =
            hn::MulAdd(x, position.x, hn::MulAdd(y, position.y, hn::MulAdd(z, position.z, moved)));
        turned = hn::MulAdd(x, normal.x, hn::MulAdd(y, normal.y, z * normal.z));
    };
    Vector3 moved;
    Vector3 turned;
    apply_row(0, moved.x, turned.x);
    apply_row(1, moved.y, turned.y);
    apply_row(2, moved.z, turned.z);
    store_vectors(moved, batch.new_positions);
    if (batch.normals != nullptr) {
        const Float squared =
            hn::MulAdd(turned.x, turned.x,
                       hn::MulAdd(turned.y, turned.y,
                                  hn::MulAdd(turned.z, turned.z, hn::Set(Floats(), FLT_MIN))));
        const Float factor = hn::Set(Floats(), 1.0F) / hn::Sqrt(squared);
        store_vectors({turned.x * factor, turned.y * factor, turned.z * factor}, batch.new_normals);
    }
}

// The matrices of several batches are summed first, so that no batch has to wait for its own.
template <typename Matrix>
void skin_batches(const Matrix* palette, Batch batch, std::size_t count) {
    constexpr std::size_t batches_at_once = 8;
    alignas(64) std::array<float, batches_at_once * width * stride> matrices;
    const std::size_t step = batch.normals != nullptr ? width : 0;
    for (std::size_t done = 0; done < count; done += batches_at_once) {
        const std::size_t vertices = std::min(count - done, batches_at_once) * width;
        HWY_UNROLL(4)
        for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
            sum_matrices(palette, batch.influences[vertex], &matrices[stride * vertex]);
        }
        for (std::size_t vertex = 0; vertex < vertices; vertex += width) {
            skin_batch(&matrices[stride * vertex], batch);
            batch = {batch.influences + width, batch.positions + width, batch.normals + step,
                     batch.new_positions + width, batch.new_normals + step};
        }
    }
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

// With sixteen lanes a matrix is one vector, and the sums need not leave the registers. Four
// vertices are skinned at once: a vector has their X in its first block of four lanes, their Y in
// the second, their Z in the third and zeros in the last. Positions come out exactly as above.
using Sixteen = hn::Full512<float>;
using Wide = hn::Vec<Sixteen>;
constexpr std::size_t vertices_in_wide = 4;

template <typename SourceOf>
HWY_INLINE auto permutation(const SourceOf& source_of) {
    std::array<std::int32_t, stride> sources{};
    for (int lane = 0; lane < std::ssize(sources); ++lane) {
        sources[lane] = source_of(lane);
    }
    return hn::SetTableIndices(Sixteen(), sources.data());
}

HWY_INLINE Wide summed_matrix(const PaddedMatrix* palette, const Influence& influence) {
    const auto matrix = [&](std::size_t slot) HWY_ATTR {
        Wide loaded = hn::Load(Sixteen(), palette[influence.bones[slot]].floats.data());
#if HWY_COMPILER_GCC
        // With the matrix in a register, the product reads and broadcasts its weight for nothing.
        asm("" : "+v"(loaded.raw));
#endif
        return loaded;
    };
    Wide total = matrix(0) * hn::Set(Sixteen(), influence.weights.x);
    total = hn::MulAdd(matrix(1), hn::Set(Sixteen(), influence.weights.y), total);
    total = hn::MulAdd(matrix(2), hn::Set(Sixteen(), influence.weights.z), total);
    return hn::MulAdd(matrix(3), hn::Set(Sixteen(), influence.weights.w), total);
}

// The estimate has 14 bits, and one of Newton's steps gives the rest.
HWY_INLINE Wide normalised(Wide vectors) {
    const Sixteen tag;
    Wide squared = hn::MulAdd(vectors, vectors, hn::Set(tag, FLT_MIN));
    squared = squared + hn::SwapAdjacentBlocks(squared);
    squared = squared + hn::ReverseBlocks(tag, squared);
    const Wide estimate = hn::ApproximateReciprocalSqrt(squared);
    return vectors * estimate *
           hn::NegMulAdd(squared * estimate, estimate * hn::Set(tag, 0.5F), hn::Set(tag, 1.5F));
}

// Normals get their length in a loop of their own, since one long chain would stall the others.
HWY_FLATTEN void skin_batches(const PaddedMatrix* palette, Batch batch, std::size_t count) {
    const auto all_x = permutation([](int lane) { return lane % 4 * 3; });
    const auto all_y = permutation([](int lane) { return lane % 4 * 3 + 1; });
    const auto all_z = permutation([](int lane) { return lane % 4 * 3 + 2; });
    const auto by_vertex = permutation([](int lane) { return lane % 3 * 4 + lane / 3; });
    const auto twelve = hn::FirstN(Sixteen(), 3 * vertices_in_wide);
    const auto store = [&](Wide vectors, glm::vec3& first) HWY_ATTR {
        hn::BlendedStore(hn::TableLookupLanes(vectors, by_vertex), twelve, Sixteen(), &first.x);
    };
    const auto [influences, positions, normals, new_positions, new_normals] = batch;

    constexpr std::size_t at_once = 64;
    std::array<Wide, at_once / vertices_in_wide> turned;
    for (std::size_t done = 0; done < count * width; done += at_once) {
        const std::size_t end = std::min(done + at_once, count * width);
        Wide* next = turned.data();
        for (std::size_t first = done; first < end; first += vertices_in_wide) {
            Wide x = summed_matrix(palette, influences[first]);
            Wide y = summed_matrix(palette, influences[first + 1]);
            Wide z = summed_matrix(palette, influences[first + 2]);
            Wide origin = summed_matrix(palette, influences[first + 3]);
            transpose_blocks(x, y, z, origin);
            const auto transformed = [&](const glm::vec3& from, Wide sum) HWY_ATTR {
                const Wide vectors = hn::MaskedLoad(twelve, Sixteen(), &from.x);
                sum = hn::MulAdd(z, hn::TableLookupLanes(vectors, all_z), sum);
                sum = hn::MulAdd(y, hn::TableLookupLanes(vectors, all_y), sum);
                return hn::MulAdd(x, hn::TableLookupLanes(vectors, all_x), sum);
            };
            store(transformed(positions[first], origin), new_positions[first]);
            if (normals != nullptr) {
                *next++ = transformed(normals[first], hn::Zero(Sixteen()));
            }
        }
        for (const Wide* each = turned.data(); each != next; ++each) {
            store(normalised(*each), new_normals[done + (each - turned.data()) * vertices_in_wide]);
        }
    }
}

#endif

void skin(std::span<const Affine> palette, std::span<const Influence> influences,
          const ConstVertices& source, const Vertices& result) {
    const bool has_normals = !source.normals.empty();
    const Batch first{influences.data(), source.positions.data(),
                      has_normals ? source.normals.data() : nullptr, result.positions.data(),
                      result.normals.data()};
    if (palette.size() <= std::min(most_padded, influences.size())) {
        std::array<PaddedMatrix, most_padded> padded;
        for (std::size_t bone = 0; bone < palette.size(); ++bone) {
            padded[bone] = {};
            std::memcpy(padded[bone].floats.data(), &palette[bone], sizeof(Affine));
        }
        skin_batches(std::as_const(padded).data(), first, influences.size() / width);
    } else {
        skin_batches(palette.data(), first, influences.size() / width);
    }

    const std::size_t left = influences.size() % width;
    if (left == 0) {
        return;
    }
    std::array<Influence, width> last{};
    std::array<glm::vec3, width> positions{};
    std::array<glm::vec3, width> normals{};
    const std::size_t left_normals = has_normals ? left : 0;
    std::ranges::copy(influences.last(left), last.begin());
    std::ranges::copy(source.positions.last(left), positions.begin());
    std::ranges::copy(source.normals.last(left_normals), normals.begin());
    skin_batches(palette.data(),
                 {last.data(), positions.data(), normals.data(), positions.data(), normals.data()},
                 1);
    std::copy_n(positions.begin(), left, result.positions.last(left).begin());
    std::copy_n(normals.begin(), left_normals, result.normals.last(left_normals).begin());
}

}  // namespace xanim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xanim::kernels {

HWY_EXPORT(highest_bone);
HWY_EXPORT(skin);

std::size_t highest_bone(std::span<const Influence> influences) {
    return HWY_DYNAMIC_DISPATCH(highest_bone)(influences);
}

void skin(std::span<const xcore::Affine> palette, std::span<const Influence> influences,
          const ConstVertices& source, const Vertices& result) {
    HWY_DYNAMIC_DISPATCH(skin)(palette, influences, source, result);
}

}  // namespace xanim::kernels
#endif
