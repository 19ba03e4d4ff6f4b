#pragma once

#include <xgfx/decal.hpp>
#include <xgfx/effects.hpp>
#include <xgfx/emitter.hpp>
#include <xgfx/environment.hpp>
#include <xgfx/model.hpp>
#include <xgfx/probe.hpp>
#include <xgfx/scene_types.hpp>

#include <mingl/rect.hpp>
#include <xanim/animux.hpp>

namespace xgfx {

class Lightmap;
class Terrain;

namespace detail {
class SceneState;
}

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
    Node add(DynamicMesh mesh, Material material, const Placement& placement = {});
    /// It stays where its height field is: moving the node, or giving it a parent, throws.
    Node add(const Terrain& terrain);
    Node add_light(const LightDesc& light, const Placement& placement = {});
    /// Later decals lie on top of earlier ones.
    Node add_decal(const DecalDesc& decal, const Placement& placement = {});
    /// It takes its picture when it is first in view, and again after it is moved or set.
    Node add_probe(const ProbeDesc& probe, const Placement& placement = {});
    /// Adds a quad that is not drawn itself, but that glossy surfaces mirror.
    Node add_reflection_billboard(const ReflectionBillboardDesc& billboard,
                                  const Placement& placement = {});
    /// Adds a source of particles, which starts at the next `update`. Throws for a number out of
    /// its range, or if its rate and bursts could keep more than `max_particles` alive.
    Node add_emitter(const EmitterDesc& emitter = {}, const Placement& placement = {});
    Node add_empty(const Placement& placement = {});
    /// With all below it.
    void remove(Node node);
    [[nodiscard]] bool contains(Node node) const;

    /// Advances every Animux and emitter, moves what follows joints, and updates the lightmap.
    /// Call it once a frame. It may use `SceneOptions::thread_pool`, and waits for it.
    void update(float seconds, const std::optional<AnimationFocus>& focus = {});

    /// Valid until the instance is removed. Throws unless `add` gave this node for a model.
    [[nodiscard]] xanim::Animux& animux(Node instance);
    /// The node that stands for one of the model's, by the rules of `Model::index_of`.
    /// Throws if it has been removed.
    [[nodiscard]] Node part(Node instance, std::string_view name);
    [[nodiscard]] Node part(Node instance, std::size_t model_node);
    /// The node that follows a joint of the skeleton. Make it the parent of what the joint carries.
    [[nodiscard]] Node joint(Node instance, std::string_view name);
    /// Puts the visible meshes of `outfit`, or those at and below its node `part`, on the joints of
    /// the instance that have the names of theirs. Remove the node that it gives to take them off.
    /// Throws if there are none, or if the instance has neither one of their bones nor any above
    /// it.
    Node wear(Node instance, const Model& outfit, std::string_view part = {});

    /// Relative to the parent, or for a part to its parent in the model. Setting that of a joint
    /// holds the joint there, as `Animux::set_transform` does.
    [[nodiscard]] xcore::Transform transform(Node node) const;
    void set_transform(Node node, const xcore::Transform& transform);
    /// Gives each node the transform at the same index, as `set_transform` would in that order,
    /// but faster. Throws, with no node changed, if the sizes differ or any pair would be refused.
    void set_transforms(std::span<const Node> nodes, std::span<const xcore::Transform> transforms);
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
    [[nodiscard]] glm::vec4 tint(Node node) const;

    // Each of these applies to the node and all now below it.

    /// Multiplies the colour, at no cost in draw calls.
    void set_tint(Node node, const glm::vec4& tint);
    /// Below 1 the nearest surface is blended, whatever its material, and this is the tint's alpha.
    void set_opacity(Node node, float opacity);
    /// The colour of a silhouette that shows where other nodes hide it, or none.
    void set_ghost(Node node, const std::optional<glm::vec4>& color);
    void set_casts_shadow(Node node, bool casts);
    void set_layers(Node node, Layers layers);
    /// For every tile. Emitters keep their own.
    void set_material(Node node, Material material);

    // Each of these throws unless the node itself has a mesh with that tile.

    /// A model's instances share its materials.
    [[nodiscard]] Material material(Node node, std::size_t tile = 0) const;
    void set_tile_material(Node node, std::size_t tile, Material material);
    void set_tile_visible(Node node, std::size_t tile, bool visible);
    /// Shows a tile of another mesh in its place. Throws for a skinned or morphed node: use `wear`.
    void swap_tile(Node node, std::size_t tile, const Mesh& mesh, std::size_t mesh_tile = 0);

    // Each of these throws unless the node is of that kind.

    [[nodiscard]] LightDesc light(Node node) const;
    void set_light(Node node, const LightDesc& light);
    [[nodiscard]] DecalDesc decal(Node node) const;
    void set_decal(Node node, const DecalDesc& decal);
    [[nodiscard]] ProbeDesc probe(Node node) const;
    void set_probe(Node node, const ProbeDesc& probe);
    [[nodiscard]] ReflectionBillboardDesc reflection_billboard(Node node) const;
    void set_reflection_billboard(Node node, const ReflectionBillboardDesc& billboard);
    [[nodiscard]] EmitterDesc emitter(Node node) const;
    /// Changes an emitter without restarting it. Living particles stay where they are.
    void set_emitter(Node node, const EmitterDesc& emitter);

    // Each of these throws unless the node is an emitter.

    /// Gives off `count` particles now, even while it is stopped, or as many as it has room for.
    void burst(Node emitter, int count);
    /// Runs the emitter from its beginning, so that its bursts and its duration come again.
    void start_emitter(Node emitter);
    /// Ends its rate and its bursts. The particles that it has live on.
    void stop_emitter(Node emitter);
    /// Returns whether its rate or its bursts have particles still to give.
    [[nodiscard]] bool is_emitting(Node emitter) const;
    /// Returns how many of its particles are alive.
    [[nodiscard]] std::size_t particle_count(Node emitter) const;

    Material add_material(const MaterialDesc& desc);
    /// Throws while it is in use. A model's materials go by themselves after their last user.
    void remove_material(Material material);
    [[nodiscard]] MaterialDesc material_desc(Material material) const;
    void set_material_desc(Material material, const MaterialDesc& desc);

    // Removing one of these throws while a node or a material uses it.

    /// Throws as `Mesh` does. It has no LODs, and is neither skinned nor morphed.
    DynamicMesh add_dynamic_mesh(const Tile& tile = {});
    /// Allocates nothing if the tile has normals, is not in strips, and has been as large before.
    void set_dynamic_mesh(DynamicMesh mesh, const Tile& tile);
    void remove_dynamic_mesh(DynamicMesh mesh);
    /// Starts as level 0 of `image`. Throws if that is empty, compressed or a cube.
    DynamicImage add_dynamic_image(const mingl::Image& image);
    /// In the image's format, top row first. Throws outside the image, or for the wrong length.
    void set_pixels(DynamicImage image, const mingl::Rect& area, xcore::ByteView pixels);
    void remove_dynamic_image(DynamicImage image);
    /// It is black until a renderer has drawn into it. Each renderer has its own pixels.
    ViewTarget add_view_target(const ViewTargetDesc& desc = {});
    void remove_view_target(ViewTarget target);

    /// Its light multiplies that of every lit surface, and its fog darkens all. Null removes it.
    void set_lightmap(std::shared_ptr<Lightmap> lightmap);
    /// Hides the node, with all below it, whenever an update finds its origin where no viewer of
    /// the lightmap sees.
    void set_hidden_in_fog(Node node, bool hidden);

    [[nodiscard]] const Environment& environment() const;
    void set_environment(const Environment& environment);
    [[nodiscard]] const Effects& effects() const;
    /// Sets what is done to every picture of this scene. Throws for a number out of its range.
    void set_effects(const Effects& effects);

    /// A box in the world round all that is visible at and below the node, in its present pose.
    [[nodiscard]] xcore::Aabb bounds(Node node) const;
    /// Round all that is visible.
    [[nodiscard]] xcore::Aabb bounds() const;
    /// The triangles that `bounds(node)` holds, morphed and skinned on the CPU, but no particles.
    [[nodiscard]] std::vector<Triangle> triangles(Node node) const;
    /// The nearest of the visible triangles, from either side. Throws for a ray without direction.
    [[nodiscard]] std::optional<SceneHit> raycast(const xcore::Ray& ray,
                                                  const RaycastOptions& options = {}) const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::SceneState> data_;
};

}  // namespace xgfx
