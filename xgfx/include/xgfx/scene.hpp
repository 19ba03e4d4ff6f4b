#pragma once

#include <xgfx/environment.hpp>
#include <xgfx/model.hpp>

#include <xanim/animux.hpp>
#include <xcore/containers/handle.hpp>
#include <xcore/thread_pool.hpp>

namespace xgfx {

namespace detail {
struct SceneData;
}

/// A thing in a scene: a mesh, a model's instance, one of its parts, or an empty.
using Node = xcore::Handle<struct NodeTag>;
/// A `MaterialDesc` in a scene. Nodes that share one and a mesh are drawn together.
using Material = xcore::Handle<struct MaterialTag>;

using Triangle = std::array<glm::vec3, 3>;

/// Where a new node goes, relative to its parent.
struct Placement {
    glm::vec3 position{0.0F};
    glm::quat rotation = xcore::no_rotation;
    glm::vec3 scale{1.0F};
    Node parent{};  ///< Null is the world.
};

struct SceneOptions {
    /// Animates large crowds. By default the scene starts its own when it first needs one.
    std::shared_ptr<xcore::ThreadPool> thread_pool{};
};

/// A world to draw. It needs no graphics context. A null, stale or foreign handle throws, and so
/// does a number that is not finite. For one thread at a time, even through `const`.
class Scene {
public:
    explicit Scene(const SceneOptions& options = {});
    Scene(Scene&&) noexcept = default;
    Scene& operator=(Scene&&) noexcept = default;
    ~Scene() = default;

    /// An instance: a root node with the model's parts below it, and an Animux.
    Node add(const Model& model, const Placement& placement = {});
    /// All tiles get `material`.
    Node add(const Mesh& mesh, Material material, const Placement& placement = {});
    Node add_empty(const Placement& placement = {});
    /// With all below it.
    void remove(Node node);
    [[nodiscard]] bool contains(Node node) const;

    /// Advances every Animux, and moves what follows its joints. Call it once a frame.
    void update(float seconds);

    /// Valid until the instance is removed. Throws unless `add` gave this node for a model.
    [[nodiscard]] xanim::Animux& animux(Node instance);
    /// The node that stands for one of the model's, by the rules of `Model::index_of`.
    /// Throws if it has been removed.
    [[nodiscard]] Node part(Node instance, std::string_view name);
    [[nodiscard]] Node part(Node instance, std::size_t model_node);

    /// Relative to the parent, or for a part to its parent in the model. Setting that of a joint
    /// holds the joint there, as `Animux::set_transform` does.
    [[nodiscard]] xcore::Transform transform(Node node) const;
    void set_transform(Node node, const xcore::Transform& transform);
    void set_position(Node node, const glm::vec3& position);
    void set_rotation(Node node, const glm::quat& rotation);
    void set_scale(Node node, const glm::vec3& scale);
    [[nodiscard]] xcore::Affine world_matrix(Node node) const;

    /// Null at the top.
    [[nodiscard]] Node parent(Node node) const;
    /// A model's joints and empties are among them only once `part` or `parent` has asked for them.
    [[nodiscard]] std::vector<Node> children(Node node) const;
    /// Keeps the node's transform, and frees a rigid part from its joint. Throws if that makes a
    /// cycle, or takes a skinned or morphed part or a part's joints out of their instance.
    void set_parent(Node node, Node parent);

    /// Hiding a node hides all below it.
    void set_visible(Node node, bool visible);
    /// What was set for this node itself.
    [[nodiscard]] bool visible(Node node) const;
    /// Multiplies the colour of the node and all now below it, at no cost in draw calls.
    void set_tint(Node node, const glm::vec4& tint);

    Material add_material(const MaterialDesc& desc);
    /// Throws while it is in use. A model's materials go by themselves after their last user.
    void remove_material(Material material);
    [[nodiscard]] MaterialDesc material_desc(Material material) const;
    void set_material_desc(Material material, const MaterialDesc& desc);
    /// That of one tile of the node's mesh. A model's instances share its materials.
    [[nodiscard]] Material material(Node node, std::size_t tile = 0) const;
    /// For every tile of the node and all now below it.
    void set_material(Node node, Material material);

    [[nodiscard]] const Environment& environment() const;
    void set_environment(const Environment& environment);

    /// A box in the world round all that is visible at and below the node, in its present pose.
    [[nodiscard]] xcore::Aabb bounds(Node node) const;
    /// Round all that is visible.
    [[nodiscard]] xcore::Aabb bounds() const;
    /// The very triangles that `bounds(node)` holds, morphed and skinned on the CPU.
    [[nodiscard]] std::vector<Triangle> triangles(Node node) const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::SceneData> data_;
};

}  // namespace xgfx
