#include "assets/outfit.hpp"

#include <xcore/error.hpp>

#include <algorithm>

namespace xgfx::detail {
namespace {

bool same_bones(std::span<const xanim::Bone> first, std::span<const xanim::Bone> second) {
    return std::ranges::equal(first, second, [](const xanim::Bone& left, const xanim::Bone& right) {
        return left.joint == right.joint && left.inverse_bind.rows == right.inverse_bind.rows;
    });
}

}  // namespace

std::vector<std::size_t> Outfit::parts_below(int top) const {
    std::vector<bool> shows(source_->parts.size());
    std::vector<std::size_t> parts;
    for (const std::size_t part : source_->part_order) {
        const PartPlan& plan = source_->parts[part];
        const bool parent_shows = plan.parent >= 0 ? shows[plan.parent] : top < 0;
        shows[part] = static_cast<int>(part) == top || (parent_shows && !plan.hidden);
        if (shows[part] && plan.mesh >= 0) {
            parts.push_back(part);
        }
    }
    return parts;
}

const PartPlan& Outfit::fit(std::size_t part) {
    if (const auto known = plans_.find(part); known != plans_.end()) {
        return known->second;
    }
    const PartPlan& own = source_->parts[part];
    PartPlan plan{.mesh = own.mesh, .skin = own.skin};
    if (own.morph_joint >= 0) {
        const auto joint = joint_named_as(node_of_joint(own.morph_joint));
        if (joint && wearer_->clips.skeleton().joints()[*joint].morph_weights.size() ==
                         own.morph_reach.size()) {
            plan.morph_joint = static_cast<int>(*joint);
            plan.morph_reach = own.morph_reach;
        }
    }
    if (own.skin >= 0) {
        plan_skinning(source_->meshes[own.mesh], fit_skin(own.bones), plan);
    } else {
        const Anchor anchor = anchor_of(static_cast<int>(part));
        plan.follows = anchor.joint >= 0 ? Follows::parent_joint : Follows::root;
        plan.joint = anchor.joint;
        plan.transform = xcore::to_transform(anchor.offset);
    }
    return plans_.emplace(part, std::move(plan)).first->second;
}

std::optional<std::size_t> Outfit::joint_named_as(int node) const {
    const std::string& name = source_->nodes[node].name;
    return name.empty() ? std::nullopt : wearer_->clips.skeleton().find(name);
}

Outfit::Anchor Outfit::anchor_of(int node) const {
    Anchor anchor;
    for (; node >= 0; node = source_->nodes[node].parent) {
        if (const auto joint = joint_named_as(node)) {
            anchor.joint = static_cast<int>(*joint);
            break;
        }
        anchor.offset = xcore::to_affine(source_->nodes[node].transform) * anchor.offset;
    }
    return anchor;
}

int Outfit::node_of_joint(std::size_t joint) const {
    return static_cast<int>(std::ranges::find(source_->joints, static_cast<int>(joint)) -
                            source_->joints.begin());
}

// Equal skins are kept once, so that they share a palette.
std::span<const xanim::Bone> Outfit::fit_skin(std::span<const xanim::Bone> skin) {
    std::vector<xanim::Bone> fitted;
    for (const xanim::Bone& bone : skin) {
        const int node = node_of_joint(bone.joint);
        const Anchor anchor = anchor_of(node);
        if (anchor.joint < 0) {
            xcore::fail(xcore::ErrorCode::not_found, "the outfit has the bone '",
                        source_->nodes[node].name,
                        "', but the instance has no joint named as that or as any above it");
        }
        fitted.push_back(
            {static_cast<std::size_t>(anchor.joint), anchor.offset * bone.inverse_bind});
    }
    const auto is_same = [&fitted](const auto& other) { return same_bones(fitted, other); };
    if (const auto own = std::ranges::find_if(wearer_->skins, is_same);
        own != wearer_->skins.end()) {
        return *own;
    }
    const auto known = std::ranges::find_if(skins_, is_same);
    return known != skins_.end() ? *known : skins_.emplace_back(std::move(fitted));
}

}  // namespace xgfx::detail
