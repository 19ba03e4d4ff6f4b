#pragma once

#include <xgfx/camera.hpp>
#include <xgfx/light.hpp>
#include <xgfx/material.hpp>
#include <xgfx/mesh.hpp>

#include <xanim/clip_set.hpp>

#include <map>
#include <variant>

namespace xgfx {

namespace detail {
struct Access;
struct ModelData;
}  // namespace detail

/// The artist's custom properties. What is nested gets a dotted key, as "loot.gold" or "path.0".
using Extras = std::map<std::string, std::variant<bool, double, std::string>, std::less<>>;

/// A mesh, a joint, or an empty such as a spawn point. -1 stands for none.
struct ModelNode {
    std::string name{};  ///< May be empty or repeated.
    int parent = -1;
    xcore::Transform transform{};  ///< Relative to the parent. It does not move a skinned mesh.
    int mesh = -1;
    int skin = -1;
    std::vector<float> morph_weights{};  ///< At rest. Missing ones are 0.
    Extras extras{};
    bool visible = true;  ///< Whether an instance starts with it, and all below it, shown.
    std::optional<LightDesc> light{};
};

/// A camera that one of a model's nodes carries.
struct ModelCamera {
    std::string name{};  ///< The camera's own name, which need not be its node's.
    std::size_t node = 0;
    Camera camera{};  ///< Its position and rotation are relative to the node.

    /// Gives the camera for a place of its node, such as `Model::rest_matrix` or
    /// `Scene::world_matrix` gives. The node's scale does not change the lens.
    [[nodiscard]] Camera placed_at(const xcore::Affine& node_matrix) const;
};

/// A model as plain data. In its skins and clips, `joint` is the number of a node.
struct ModelDesc {
    std::vector<ModelNode> nodes{};
    std::vector<MeshDesc> meshes{};
    std::vector<MaterialDesc> materials{};
    std::vector<std::vector<xanim::Bone>> skins{};
    std::vector<xanim::ClipDesc> clips{};
    std::vector<ModelCamera> cameras{};
    /// The names of other sets of materials, which `Tile::variant_materials` spells out.
    std::vector<std::string> variants{};
};

/// What a model file holds. Immutable and cheap to copy. `Scene::add` makes instances of it.
class Model {
public:
    /// Throws if a number refers to nothing, the nodes form a cycle or a value is not finite.
    explicit Model(ModelDesc desc = {});
    // It has no moves, so that no model is ever left without its data.
    Model(const Model&) = default;
    Model& operator=(const Model&) = default;
    ~Model() = default;

    [[nodiscard]] std::span<const ModelNode> nodes() const;
    [[nodiscard]] std::span<const Mesh> meshes() const;
    [[nodiscard]] std::span<const MaterialDesc> materials() const;
    /// Their skeleton has the nodes that are bones, are animated or morph, and all above those.
    [[nodiscard]] const xanim::ClipSet& clips() const;

    [[nodiscard]] std::span<const ModelCamera> cameras() const;
    /// Finds a camera by its node's name, or else by its own. Throws an `Error` that lists the
    /// nearest names if there is none.
    [[nodiscard]] const ModelCamera& camera(std::string_view name) const;

    /// The names of the sets of materials that the model has besides its usual one.
    [[nodiscard]] std::span<const std::string> variants() const;
    /// Gives a model that shares this one's meshes, images and clips, and whose instances have the
    /// materials of that variant. Keep it, so that its instances are drawn together. Throws an
    /// `Error` that lists the nearest names if there is no such variant.
    [[nodiscard]] Model with_variant(std::string_view name) const;

    /// The number of the node with that name. Of several, the first that has a mesh, if any has.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
    /// As `find`, but throws an `Error` that lists the nearest names.
    [[nodiscard]] std::size_t index_of(std::string_view name) const;

    /// A node at rest, relative to the model. Throws if there is no such node.
    [[nodiscard]] const xcore::Affine& rest_matrix(std::size_t node) const;
    /// A node's number in the skeleton, if it is there. Throws if there is no such node.
    [[nodiscard]] std::optional<std::size_t> joint_of(std::size_t node) const;

    /// Round what is visible at rest. Empty if that is nothing.
    [[nodiscard]] xcore::Aabb bounds() const;

private:
    friend struct detail::Access;
    std::shared_ptr<const detail::ModelData> data_;
};

}  // namespace xgfx
