#include <xanim/blend.hpp>

#include "checks.hpp"
#include "simd/blend_kernel.hpp"

namespace xanim {

using detail::Access;
using detail::require_skeleton;
using kernels::BlendInput;

namespace {

// Far beyond any use, and far from overflowing a sum.
constexpr float largest_weight = 1e6F;

BlendInput input_from(const Pose& pose, float weight, const JointMask& mask, const Pose& result) {
    require_skeleton(pose.skeleton(), result.skeleton(), "a pose");
    const detail::MaskView view = detail::view_of(mask, result.skeleton());
    return {Access::values(pose).data(), weight * view.weight, view.cover};
}

kernels::BlendJob job_over(Pose& pose, std::span<BlendInput> inputs) {
    float* values = Access::values(pose).data();
    return {&Access::data(pose.skeleton()), inputs, values, values};
}

}  // namespace

void blend(std::span<const WeightedPose> poses, Pose& result) {
    // Only a very wide blend goes to the heap.
    alignas(BlendInput) std::array<std::byte, 32 * sizeof(BlendInput)> room;
    std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
    std::pmr::vector<BlendInput> inputs(&memory);
    inputs.reserve(poses.size());
    for (const auto& [pose, weight, mask] : poses) {
        if (pose == nullptr) {
            detail::reject("pose ", inputs.size(), " of the blend is null");
        }
        if (std::isnan(weight) || weight < 0.0F || weight > largest_weight) {
            detail::reject("the weight of pose ", inputs.size(), " is ", weight);
        }
        inputs.push_back(input_from(*pose, weight, mask, result));
    }
    kernels::BlendJob job = job_over(result, inputs);
    job.below = job.skeleton->rest.data();
    kernels::blend(job);
}

void blend_towards(const Pose& target, float weight, Pose& pose, const JointMask& mask) {
    BlendInput input = input_from(target, detail::clamped_weight(weight), mask, pose);
    kernels::blend(job_over(pose, {&input, 1}));
}

void difference(const Pose& pose, const Pose& reference, Pose& result) {
    require_skeleton(reference.skeleton(), result.skeleton(), "the reference pose");
    BlendInput input = input_from(pose, 1.0F, {}, result);
    input.reference = Access::values(reference).data();
    kernels::BlendJob job = job_over(result, {&input, 1});
    job.below = job.skeleton->identity.data();
    job.additive = true;
    kernels::blend(job);
}

void add(const Pose& difference, float weight, Pose& pose, const JointMask& mask) {
    BlendInput input = input_from(difference, detail::clamped_weight(weight), mask, pose);
    kernels::BlendJob job = job_over(pose, {&input, 1});
    job.additive = true;
    kernels::blend(job);
}

}  // namespace xanim
