#include <xcore/detail/transform_kernels.hpp>
#include <xcore/error.hpp>
#include <xcore/geometry/aabb.hpp>

#include "simd/prefetch.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/transform_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xcore::HWY_NAMESPACE {

constexpr std::size_t width = hn::MaxLanes(Floats());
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
        auto [new_low, new_high] =
            extent_along(gather_row([row](std::size_t lane) { return row + lane * affine_floats; }),
                         {center, reach});
        low = hn::IfThenElse(empty, low, new_low);
        high = hn::IfThenElse(empty, high, new_high);
    };
    apply_row(matrices, lower.x, upper.x);
    apply_row(matrices + 4, lower.y, upper.y);
    apply_row(matrices + 8, lower.z, upper.z);

    store_records(lower.x, lower.y, lower.z, upper.x, boxes, box_floats);
    store_records(lower.z, upper.x, upper.y, upper.z, boxes + 2, box_floats);
}

// It follows `is_valid` step by step.
bool are_valid(std::span<const Transform> transforms) {
    const Floats tag;
    const std::size_t whole = transforms.size() / hn::Lanes(tag) * hn::Lanes(tag);
    for (std::size_t first = 0; first < whole; first += hn::Lanes(tag)) {
        auto [position, rotation, scale] =
            load_transforms(reinterpret_cast<const float*>(&transforms[first]));
        const Float sum = (position.x + scale.x) + (position.y + scale.y) + (position.z + scale.z);
        const Float length_squared = hn::MulAdd(sum, hn::Zero(tag), dot(rotation, rotation));
        if (!hn::AllTrue(tag, hn::And(length_squared > hn::Set(tag, 1e-30F),
                                      length_squared < hn::Set(tag, 1e30F)))) {
            return false;
        }
    }
    return std::ranges::all_of(transforms.subspan(whole), is_valid);
}

bool any_negative_scale(std::span<const Transform> transforms) {
    const Floats tag;
    const std::size_t whole = transforms.size() / hn::Lanes(tag) * hn::Lanes(tag);
    Float least = hn::Zero(tag);
    for (std::size_t first = 0; first < whole; first += hn::Lanes(tag)) {
        Vector3 scale = load_transforms(reinterpret_cast<const float*>(&transforms[first])).scale;
        least = hn::Min(hn::Min(least, scale.x), hn::Min(scale.y, scale.z));
    }
    return !hn::AllFalse(tag, least < hn::Zero(tag)) ||
           std::ranges::any_of(transforms.subspan(whole), [](const Transform& transform) {
               return glm::any(glm::lessThan(transform.scale, glm::vec3(0.0F)));
           });
}

HWY_FLATTEN void measure_distances(const Transform* transforms,
                                   std::span<const std::uint32_t> indices, const glm::vec3& eye,
                                   detail::ScaledDistances& result) {
    const Floats tag;
    const auto measure = [&](const std::uint32_t* of_lanes, std::size_t first) HWY_ATTR {
        const auto floats_from = [=](std::size_t offset) {
            return [=](std::size_t lane) {
                return reinterpret_cast<const float*>(transforms + of_lanes[lane]) + offset;
            };
        };
        // Indices that follow each other will go on doing so in the next call.
        if (of_lanes[width - 1] - of_lanes[0] == width - 1) {
            prefetch<width * sizeof(Transform)>(transforms + of_lanes[0],
                                                result.scales.size() * sizeof(Transform));
        }
        Vector3 way;
        Vector3 scale;
        Float unused;
        gather_records(floats_from(0), way.x, way.y, way.z, unused);
        gather_records(floats_from(6), unused, scale.x, scale.y, scale.z);
        way = {way.x - hn::Set(tag, eye.x), way.y - hn::Set(tag, eye.y),
               way.z - hn::Set(tag, eye.z)};
        const Float most =
            hn::Max(scale.x * scale.x, hn::Max(scale.y * scale.y, scale.z * scale.z));
        hn::StoreU(most, tag, &result.scales[first]);
        hn::StoreU(hn::MulAdd(way.x, way.x, hn::MulAdd(way.y, way.y, way.z * way.z)) / most, tag,
                   &result.distances[first]);
    };
    const std::size_t whole = indices.size() / hn::Lanes(tag) * hn::Lanes(tag);
    for (std::size_t first = 0; first < whole; first += hn::Lanes(tag)) {
        measure(&indices[first], first);
    }
    if (whole != indices.size()) {
        std::array<std::uint32_t, width> padded{};
        std::ranges::copy(indices.subspan(whole), padded.begin());
        measure(padded.data(), whole);
    }
}

HWY_FLATTEN void to_affines(std::span<const Transform> transforms, std::span<Affine> matrices) {
    for_each_vector(transforms, matrices, [](const float* in, float* out) HWY_ATTR {
        prefetch<width * sizeof(Transform)>(in, 64 * sizeof(Transform));
        prefetch<width * sizeof(Affine)>(out, 32 * sizeof(Affine));
        store_affines(load_transforms(in), out);
    });
}

HWY_FLATTEN void transform_boxes(std::span<const Affine> matrices, std::span<Aabb> boxes) {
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

HWY_EXPORT(are_valid);
HWY_EXPORT(any_negative_scale);
HWY_EXPORT(measure_distances);
HWY_EXPORT(to_affines);
HWY_EXPORT(transform_boxes);

bool detail::are_valid(std::span<const Transform> transforms) {
    return HWY_DYNAMIC_DISPATCH(are_valid)(transforms);
}

bool detail::any_negative_scale(std::span<const Transform> transforms) {
    return HWY_DYNAMIC_DISPATCH(any_negative_scale)(transforms);
}

void detail::measure_distances(const Transform* transforms, std::span<const std::uint32_t> indices,
                               const glm::vec3& eye, ScaledDistances& result) {
    HWY_DYNAMIC_DISPATCH(measure_distances)(transforms, indices, eye, result);
}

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
