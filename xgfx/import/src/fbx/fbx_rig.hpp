#pragma once

#include "fbx/fbx_takes.hpp"

namespace xgfx::importing::fbx {

/// The object behind one of the model's nodes. FBX calls such an object a "Model".
struct SourceNode {
    const Object* object = nullptr;
    int parent = -1;  ///< It comes earlier in the list. Only the first node, the root, has none.
};

/// The offset of a node's mesh, which the node's children do not inherit.
[[nodiscard]] xcore::Affine geometric_transform(const Object& node);

/// Turns the transforms of FBX's nodes into positions, rotations and scales.
class Rig {
public:
    /// Sets the rest transforms of `model`'s nodes, which match `nodes`, and adds the helper nodes
    /// that the rest pose or any of `takes` needs.
    Rig(std::span<const SourceNode> nodes, std::span<const Take> takes, Budget& budget,
        ModelDesc& model);

    /// Adds a channel for each part of the transform of each node that the take moves.
    void animate(const Take& take, xanim::ClipDesc& clip) const;

private:
    /// How a node keeps clear of its parent's scale.
    struct Inheritance {
        bool divides = false;   ///< It divides its own scale by its parent's, which is even.
        int helper = -1;        ///< A node between the two takes its position and undoes the scale.
        int scale_source = -1;  ///< With a helper: the node whose scale it takes on its own axes.
    };
    class Motion;

    std::span<const SourceNode> nodes_;
    Budget* budget_;
    std::vector<Inheritance> inheritance_;
};

}  // namespace xgfx::importing::fbx
