#pragma once

#include "access.hpp"
#include "scene/appearances.hpp"
#include "scene/node_rows.hpp"
#include "scene/visibility_index.hpp"

#include <unordered_map>

namespace xgfx::detail {

/// What a scene keeps for a model while it has instances of it.
struct ModelUse {
    Model model;
    std::vector<std::uint32_t> appearances;  ///< By part; `none` without a mesh.
    std::size_t instances = 0;
};

/// Where a skin's palette is among the texels of the draw list that has the same stamp.
struct PalettePlace {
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
    std::vector<PalettePlace> palettes;  ///< By skin.

    xcore::Handle<Instance> entry;

    /// Throws if the game has replaced it by one for another skeleton.
    [[nodiscard]] xanim::Animux& animux();
};

/// Everything in a scene. The free functions below keep its parts in step.
struct SceneData {
    NodeRows nodes;
    Appearances appearances;
    VisibilityIndex visibility;
    Environment environment;

    using Instances = xcore::IndexArray<std::unique_ptr<Instance>, Instance>;
    Instances animated;  ///< Apart from the rest, which an update need not visit.
    Instances inanimate;
    std::unordered_map<const ModelData*, ModelUse> models;

    std::shared_ptr<xcore::ThreadPool> thread_pool;
    xcore::CArray<Row> wave;       ///< Scratch for `place_dirty_rows`.
    std::uint64_t draw_stamp = 0;  ///< Counts the draw lists made from this scene.
};

// hierarchy.cpp

/// A node without a mesh. Throws if the placement is not valid.
Row add_row(SceneData& scene, const Placement& placement);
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
void hold_joint(SceneData& scene, Row row, const xcore::Transform& transform);
void animate(SceneData& scene, float seconds);
/// Marks the parts whose pose has changed. The game may have updated an Animux by itself.
void notice_new_poses(SceneData& scene);
/// Makes the part that is a part's parent in its model, if that is not there yet.
void make_model_parent(SceneData& scene, Row row);

// placing.cpp

/// Brings world matrices, batches and the visibility index up to date.
void place_dirty_rows(SceneData& scene);

// posed_triangles.cpp

[[nodiscard]] std::vector<Triangle> posed_triangles(SceneData& scene, Row root);

}  // namespace xgfx::detail
