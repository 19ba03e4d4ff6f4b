// Each vertex's matrix is summed by itself, and the matrices of a vector's worth of vertices are
// then turned on their side, so that the rest is done for all of those at once.

#include "simd/kernels.hpp"

#include <algorithm>
#include <cfloat>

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

std::size_t highest_bone(std::span<const Influence> influences) {
    const hn::CappedTag<std::uint16_t, 4> tag;
    std::array<std::uint16_t, 4> highest{};
    for (std::size_t slot = 0; slot < highest.size(); slot += hn::Lanes(tag)) {
        auto found = hn::Zero(tag);
        HWY_UNROLL(4)
        for (const Influence& influence : influences) {
            found = hn::Max(found, hn::LoadU(tag, &influence.bones[slot]));
        }
        hn::StoreU(found, tag, &highest[slot]);
    }
    return std::ranges::max(highest);
}

// Sums the floats from `first` to `end` of a vertex's four matrices.
template <typename Tag>
HWY_INLINE void sum_floats(Tag tag, const Affine* palette, const Influence& influence,
                           std::size_t first, std::size_t end, float* matrix) {
    HWY_UNROLL(2)
    for (std::size_t index = first; index < end; index += hn::Lanes(tag)) {
        const auto of_bone = [&](std::size_t slot) HWY_ATTR {
            return hn::LoadU(
                tag, reinterpret_cast<const float*>(palette + influence.bones[slot]) + index);
        };
        const glm::vec4& weights = influence.weights;
        auto sum = of_bone(0) * hn::Set(tag, weights.x);
        sum = hn::MulAdd(of_bone(1), hn::Set(tag, weights.y), sum);
        sum = hn::MulAdd(of_bone(2), hn::Set(tag, weights.z), sum);
        sum = hn::MulAdd(of_bone(3), hn::Set(tag, weights.w), sum);
        hn::StoreU(sum, tag, matrix + index);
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

HWY_INLINE void skin_batch(const Affine* palette, const Batch& batch) {
    alignas(32) std::array<float, width * stride> matrices;
    HWY_UNROLL(8)
    for (std::size_t vertex = 0; vertex < width; ++vertex) {
        const Influence influence = batch.influences[vertex];
        sum_floats(Floats(), palette, influence, 0, 8, &matrices[stride * vertex]);
        sum_floats(hn::CappedTag<float, 4>(), palette, influence, 8, 12,
                   &matrices[stride * vertex]);
    }

    const Vector3 position = load_vectors(batch.positions);
    const Vector3 normal = batch.normals != nullptr ? load_vectors(batch.normals) : position;
    const auto apply_row = [&](std::size_t row, Float& moved, Float& turned) HWY_ATTR {
        Float x;
        Float y;
        Float z;
        load_records(&matrices[4 * row], stride, x, y, z, moved);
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

void skin_batches(const Affine* palette, Batch batch, std::size_t count) {
    for (const std::size_t step = batch.normals != nullptr ? width : 0; count > 0; --count) {
        skin_batch(palette, batch);
        batch = {batch.influences + width, batch.positions + width, batch.normals + step,
                 batch.new_positions + width, batch.new_normals + step};
    }
}

void skin(std::span<const Affine> palette, std::span<const Influence> influences,
          const ConstVertices& source, const Vertices& result) {
    const bool has_normals = !source.normals.empty();
    skin_batches(
        palette.data(),
        {influences.data(), source.positions.data(), has_normals ? source.normals.data() : nullptr,
         result.positions.data(), result.normals.data()},
        influences.size() / width);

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
