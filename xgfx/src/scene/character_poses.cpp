// The animation of `Characters`, and what their poses do to their parts.

#include <xcore/error.hpp>

#include "scene/characters.hpp"

namespace xgfx::detail {
namespace {

// Below this many, waking another thread costs more than it saves.
constexpr std::size_t animuxes_per_task = 128;

}  // namespace

xanim::Animux& Characters::Instance::animux() {
    if (!animation) {
        return animation.emplace(model->clips);
    }
    if (animation->pose().skeleton() != model->clips.skeleton()) {
        xcore::reject("an instance's Animux was replaced by one for another skeleton");
    }
    return *animation;
}

xcore::Transform Characters::transform(Row row) const {
    const Link& link = links_[row];
    return link.is_joint() ? link.instance->animux().pose().transform(link.plan->joint)
                           : hierarchy_->local(row);
}

void Characters::require_movable(Row row) const {
    if (const Link& link = links_[row]; link.is_joint()) {
        static_cast<void>(link.instance->animux());
    }
}

void Characters::set_transform(Row row, const xcore::Transform& transform) {
    const Link& link = links_[row];
    if (!link.is_joint()) {
        hierarchy_->set_local(row, transform);
        return;
    }
    link.instance->animux().set_transform(link.plan->joint, transform);
    link.instance->animux().evaluate();
    mark_if_posed_anew(*link.instance);
}

void Characters::animate(float seconds, const std::optional<AnimationLod>& lod) {
    // Neighbours take turns, so that every update does about the same work.
    const auto is_due = [&](const Instance& instance) {
        return !lod || (updates_ + instance.entry.index) %
                               lod->interval(*hierarchy_, instance.root, instance.model->bounds) ==
                           0;
    };
    const std::span instances(animated_.begin(), animated_.size());
    const auto advance = [&](std::size_t begin, std::size_t end) {
        for (const auto& instance : instances.subspan(begin, end - begin)) {
            xanim::Animux& animux = instance->animux();
            animux.advance(seconds);
            if (!std::exchange(instance->was_posed, true) || is_due(*instance)) {
                animux.evaluate();
            }
        }
    };
    if (instances.size() <= animuxes_per_task) {
        advance(0, instances.size());
    } else {
        if (!thread_pool_) {
            thread_pool_ = std::make_shared<xcore::ThreadPool>();
        }
        thread_pool_->parallel_for(instances.size(), animuxes_per_task, advance);
    }
    ++updates_;
    mark_new_poses();
}

void Characters::mark_new_poses() {
    for (const auto& instance : animated_) {
        mark_if_posed_anew(*instance);
    }
}

void Characters::mark_if_posed_anew(Instance& instance) {
    const xanim::Animux& animux = instance.animux();
    const std::pair pose(&animux.pose(), animux.revision());
    if (std::exchange(instance.placed_pose, pose) != pose) {
        for (const Row row : instance.linked) {
            hierarchy_->mark_dirty(row);
        }
    }
}

std::optional<xcore::Affine> Characters::frame_of(Row row) const {
    const Link& link = links_[row];
    if (!link.is_part()) {
        return std::nullopt;
    }
    const xcore::Affine root = hierarchy_->world(link.instance->root);
    return link.plan->joint < 0
               ? root
               : root * link.instance->checked_animux().model_matrices()[link.plan->joint];
}

PosedBounds Characters::posed_bounds(Row row, const xcore::Aabb& rest_box) const {
    const auto [plan, animux, character] = posed_part(row);
    float margin = 0.0F;
    if (plan.morph_joint >= 0) {
        const std::span<const float> weights = animux.pose().morph_weights(plan.morph_joint);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            margin += std::abs(weights[target]) * plan.morph_reach[target];
        }
    }
    if (plan.skin < 0) {
        return {{rest_box.lower - margin, rest_box.upper + margin}};
    }
    const xanim::Bone& bone = plan.bones[plan.first_bone];
    const std::span<const xcore::Affine> joints = animux.model_matrices();
    return {plan.skin_bounds.in_pose(joints, margin),
            (xcore::determinant(joints[bone.joint]) < 0.0F) !=
                (xcore::determinant(bone.inverse_bind) < 0.0F)};
}

PosedPart Characters::posed_part(Row row) const {
    const Link& link = links_[row];
    XCORE_ASSERT(link.is_part() && link.plan->deforms());
    // NOLINTNEXTLINE(clang-analyzer-core.*): as asserted.
    return {*link.plan, link.instance->checked_animux(), link.instance->entry.index};
}

}  // namespace xgfx::detail
