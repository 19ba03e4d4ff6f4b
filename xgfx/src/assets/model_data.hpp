#pragma once

#include <xgfx/model.hpp>

#include <xcore/detail/name_index.hpp>

#include "assets/materials.hpp"

namespace xgfx::detail {

/// What a part's transform is relative to.
enum class Follows : std::uint8_t {
    parent,        ///< Its parent in the scene, like any node.
    parent_joint,  ///< A joint: it is a rigid part on a bone.
    own_joint,     ///< Nothing: it is a joint, and its transform is in the pose.
    root,          ///< The instance: it is skinned, and the bones do the rest.
};

/// How one of a model's nodes becomes a node of a scene.
struct PartPlan {
    int parent = -1;
    Follows follows = Follows::parent;
    int joint = -1;  ///< The one that it follows.
    xcore::Transform transform{};
    bool hidden = false;
    bool eager = false;  ///< Made with the instance. Others are made when the game asks for them.

    int mesh = -1;
    int skin = -1;
    std::span<const xanim::Bone> bones{};  ///< That skin, on the joints of the instance.
    int morph_joint = -1;                  ///< The joint that has its morph weights.
    std::vector<float> morph_reach{};  ///< For each target, the farthest that it moves a vertex.
    xanim::SkinBounds skin_bounds{};
    std::size_t first_bone = 0;  ///< A bone that it uses, which tells whether it is mirrored.

    [[nodiscard]] bool deforms() const { return skin >= 0 || morph_joint >= 0; }
};

struct ModelData {
    std::vector<ModelNode> nodes;
    std::vector<Mesh> meshes;
    std::vector<MaterialDesc> materials;
    std::vector<std::vector<xanim::Bone>> skins;  ///< On the skeleton's joints.
    xanim::ClipSet clips;
    std::vector<ModelCamera> cameras;
    std::vector<std::string> variants;
    std::size_t variant = SIZE_MAX;  ///< The one whose materials instances get, if any.

    std::vector<int> joints;  ///< By node; -1 if it is not in the skeleton.
    std::vector<xcore::Affine> rest_matrices;
    xcore::Aabb bounds;

    std::shared_ptr<const xcore::detail::NameIndex> names;  ///< Its variants share them.
    std::vector<std::size_t> named_nodes;                   ///< In the order of `names`.

    /// One for each node, and then one for each skinned mesh whose node is needed as a joint.
    std::vector<PartPlan> parts;
    std::vector<std::size_t> part_order;  ///< Parents first.

    /// The number of the material that instances have on a tile, or -1.
    [[nodiscard]] int material_of(const Tile& tile) const {
        return variant < tile.variant_materials.size() ? tile.variant_materials[variant]
                                                       : tile.material;
    }
};

/// Throws if a number in `desc` refers to nothing or is not finite. Gives the nodes, parents first.
[[nodiscard]] std::vector<std::size_t> check_model(const ModelDesc& desc);

/// Fills in `parts` and `part_order`, given all that comes before them.
void plan_parts(const std::vector<std::size_t>& node_order, ModelData& model);

/// Makes `part` a skinned one. `skin` must outlive it.
void plan_skinning(const Mesh& mesh, std::span<const xanim::Bone> skin, PartPlan& part);

/// A tile's positions in `pose`, relative to its part.
[[nodiscard]] std::vector<glm::vec3> posed_positions(const Tile& tile, const PartPlan& part,
                                                     const xanim::Pose& pose,
                                                     std::span<const xcore::Affine> model_matrices);

}  // namespace xgfx::detail
