#pragma once

#include "assets/model_data.hpp"

#include <list>

namespace xgfx::detail {

/// The meshes of one model, planned anew on the skeleton of another. Both must outlive it.
class Outfit {
public:
    Outfit(const ModelData& source, const ModelData& wearer) : source_(&source), wearer_(&wearer) {}

    /// The source's parts with a mesh that show at and below its node `top`, or in all of it for
    /// -1.
    [[nodiscard]] std::vector<std::size_t> parts_below(int top) const;
    /// Valid for as long as this is. Throws if the wearer has no joint for one of its bones.
    [[nodiscard]] const PartPlan& fit(std::size_t part);

private:
    /// The wearer's joint that carries a node of the source, and where the node is relative to it.
    struct Anchor {
        int joint = -1;
        xcore::Affine offset;
    };

    [[nodiscard]] std::optional<std::size_t> joint_named_as(int node) const;
    [[nodiscard]] Anchor anchor_of(int node) const;
    [[nodiscard]] int node_of_joint(std::size_t joint) const;
    [[nodiscard]] std::span<const xanim::Bone> fit_skin(std::span<const xanim::Bone> skin);

    const ModelData* source_;
    const ModelData* wearer_;
    std::map<std::size_t, PartPlan> plans_;
    std::list<std::vector<xanim::Bone>> skins_;
};

}  // namespace xgfx::detail
