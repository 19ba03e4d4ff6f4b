#pragma once

#include "access.hpp"
#include "assets/outfit.hpp"
#include "scene/appearances.hpp"
#include "scene/cluster_memos.hpp"
#include "scene/dynamic_assets.hpp"
#include "scene/node_rows.hpp"
#include "scene/visibility_index.hpp"

#include <functional>
#include <unordered_map>

namespace xgfx::detail {

struct OutfitUse {
    Outfit outfit;
    std::size_t rows = 0;
};

/// What a scene keeps for a model while it has instances of it, or any wear it.
struct ModelUse {
    Model model;
    std::vector<std::uint32_t> appearances;  ///< By part; `none` without a mesh.
    std::size_t users = 0;
    std::map<const ModelData*, OutfitUse> outfits{};  ///< What its instances wear.
};

/// Where a skin's palette is among the texels of the draw list that has the same stamp.
struct PalettePlace {
    const xanim::Bone* skin = nullptr;
    std::uint64_t stamp = 0;
    std::uint32_t texel = 0;
};

struct Instance {
    const ModelData* model = nullptr;
    Row root = none;
    std::vector<Node> parts;  ///< By plan; null until it is made.
    std::vector<Row> posed;   ///< The parts that have a link to this.

    /// Made for a model with joints, or when the game asks for it.
    std::optional<xanim::Animux> animation;
    /// The pose that `posed` were last marked dirty for: whose it was, and its revision.
    std::pair<const xanim::Pose*, std::uint64_t> placed_pose;
    std::vector<PalettePlace> palettes;
    bool was_posed = false;
    /// Those of `posed` that are from an outfit, and its model.
    std::vector<std::pair<Row, const ModelData*>> worn;

    xcore::Handle<Instance> entry;

    /// Throws if the game has replaced it by one for another skeleton.
    [[nodiscard]] xanim::Animux& animux();
};

struct TerrainUse {
    Row row;
    std::shared_ptr<TerrainData> terrain;
    std::shared_ptr<MeshData> stand_in;  ///< Has its bounds.
    Material splat;
    std::array<DynamicImage, 2> maps;
};

/// Everything in a scene. The free functions below keep its parts in step.
struct SceneData {
    NodeRows nodes;
    Appearances appearances;
    VisibilityIndex visibility;
    Environment environment;
    DynamicAssets dynamic;
    std::map<Row, LightDesc> lights;
    std::vector<TerrainUse> terrains;
    std::shared_ptr<Lightmap> lightmap;
    std::vector<Node> hidden_in_fog;  ///< It may hold removed ones.
    double seconds = 0.0;
    std::uint64_t updates = 0;

    using Instances = xcore::IndexArray<std::unique_ptr<Instance>, Instance>;
    Instances animated;  ///< Apart from the rest, which an update need not visit.
    Instances inanimate;
    std::unordered_map<const ModelData*, ModelUse> models;

    std::shared_ptr<xcore::ThreadPool> thread_pool;
    ClusterMemos cluster_memos;
    std::uint64_t draw_stamp = 0;  ///< Counts the draw lists made from this scene.
};

// hierarchy.cpp

/// A node without a mesh. Throws if the placement is not valid.
Row add_row(SceneData& scene, const Placement& placement);
Node add_mesh_node(SceneData& scene, const SharedMesh& mesh, Material material,
                   const Placement& placement);
/// Takes over one use of `appearance`, which may be `none`.
void set_appearance(SceneData& scene, Row row, std::uint32_t appearance);
void remove_with_children(SceneData& scene, Row row);
void change_parent(SceneData& scene, Row row, Row parent);
[[nodiscard]] xcore::Transform local_transform(const SceneData& scene, Row row);
[[noreturn]] void reject_transform();

// model_instances.cpp

Row add_instance(SceneData& scene, const Model& model, const Placement& placement);
/// Once all its rows have gone.
void remove_instance(SceneData& scene, Instance& instance);
/// Throws unless `node` is the root of one.
[[nodiscard]] Instance& instance_at(SceneData& scene, Node node);
/// Makes the part if it is not there yet.
[[nodiscard]] Node find_part(SceneData& scene, Instance& instance, std::size_t model_node);
/// Ends a part's dependence on its instance.
void unlink_part(SceneData& scene, Row row);
/// Makes the part that is a part's parent in its model, if that is not there yet.
void make_model_parent(SceneData& scene, Row row);
/// With one more user.
ModelUse& use_model(SceneData& scene, const Model& model);
void release_model(SceneData& scene, const ModelData* model);

// wearing.cpp

/// If the row is from an outfit, lets go of that.
void take_off(SceneData& scene, Instance& instance, Row row);

// animating.cpp

void hold_joint(SceneData& scene, Row row, const xcore::Transform& transform);
/// Throws, with nothing done, if the focus is not valid.
void animate(SceneData& scene, float seconds, const std::optional<AnimationFocus>& focus);
/// Marks the parts whose pose has changed. The game may have updated an Animux by itself.
void notice_new_poses(SceneData& scene);

// looks.cpp

/// For that row alone.
void set_row_opacity(SceneData& scene, Row row, float opacity);

// lighting.cpp

/// Brings the lightmap up to date, and hides what is in its fog.
void update_lightmap(SceneData& scene);

// terrains.cpp

/// Marks the rows of those whose height field has been edited.
void follow_terrains(SceneData& scene);
/// Once the row has lost its appearance.
void remove_terrain(SceneData& scene, Row row);
/// Throws for a terrain.
void require_movable(const SceneData& scene, Row row);

// placing.cpp

/// Brings world matrices, batches and the visibility index up to date.
void place_dirty_rows(SceneData& scene);

// queries.cpp

/// Gives the nearest hit of each node that is not skinned, morphed or a terrain, in no order.
void for_each_rigid_hit(SceneData& scene, const xcore::Ray& ray, const RaycastOptions& options,
                        const std::function<void(const SceneHit&)>& visit);

}  // namespace xgfx::detail
