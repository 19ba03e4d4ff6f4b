#pragma once

#include <xanim/animux.hpp>

#include "scene/animation_lod.hpp"
#include "scene/lights.hpp"
#include "scene/model_uses.hpp"
#include "scene/renderables.hpp"

namespace xgfx::detail {

/// A skinned or morphed row, and the pose that it follows.
struct PosedPart {
    const PartPlan& plan;
    const xanim::Animux& animux;
    std::uint32_t character;  ///< A small number, which the parts of one instance share.
};

/// The instances of models in a scene, animated or not, with their parts and what they wear. A part
/// that follows its instance's pose is linked to it. A linked part stays below the instance's
/// root, so it is placed after the root and removed before it.
///
/// characters.cpp has the instances and their parts, and character_poses.cpp their animation.
class Characters final : public RowListener {
public:
    Characters(Hierarchy& hierarchy, Materials& materials, Appearances& appearances,
               Renderables& renderables, Lights& lights, std::shared_ptr<xcore::ThreadPool> pool);

    /// Gives the root.
    Row add(const Model& model, const Placement& placement);

    // Each of these throws unless `root` is that of an instance.

    [[nodiscard]] const ModelData& model(Row root) const { return *instance_at(root).model; }
    [[nodiscard]] xanim::Animux& animux(Row root) { return instance_at(root).animux(); }
    /// Makes the part if it is not there yet.
    [[nodiscard]] Node part(Row root, std::size_t model_node);
    Row wear(Row root, const Model& outfit, std::string_view part);

    /// The nearest root at or above `row`, or `none`.
    [[nodiscard]] Row root_above(Row row) const;
    /// Makes the part that is the row's parent in its model, if that is not there yet.
    void make_model_parent(Row row);
    /// Frees a rigid part from its joint, before it gets `parent`. Throws, with nothing done, if
    /// that would take a part that must stay linked out of its instance.
    void prepare_for_parent(Row row, Row parent);

    /// The row's own transform, which for a joint is in its instance's pose.
    [[nodiscard]] xcore::Transform transform(Row row) const;
    /// Throws if the row is a joint, and its instance's Animux is not one for its skeleton.
    void require_movable(Row row) const;
    /// A joint is held there.
    void set_transform(Row row, const xcore::Transform& transform);

    /// Advances every Animux. With `lod`, the rows must be placed.
    void animate(float seconds, const std::optional<AnimationLod>& lod);
    /// Marks the parts whose pose has changed. The game may have updated an Animux by itself.
    void mark_new_poses();

    /// For `Hierarchy::update` and `Renderables::place`.
    [[nodiscard]] std::optional<xcore::Affine> frame_of(Row row) const;
    [[nodiscard]] PosedBounds posed_bounds(Row row, const xcore::Aabb& rest_box) const;
    /// The row must be skinned or morphed.
    [[nodiscard]] PosedPart posed_part(Row row) const;

private:
    struct Instance {
        const ModelData* model = nullptr;
        Row root = none;
        xcore::Handle<Instance> entry;
        std::vector<Node> parts;  // By plan; null until it is made.
        std::vector<Row> linked;
        // Made for a model with joints, or when the game asks for it.
        std::optional<xanim::Animux> animation;
        // The pose that `linked` were last marked dirty for: whose it was, and its revision.
        std::pair<const xanim::Pose*, std::uint64_t> placed_pose;
        bool was_posed = false;

        // Throws if the game has replaced it by one for another skeleton.
        [[nodiscard]] xanim::Animux& animux();
        // The same, for use after `mark_new_poses`, which has made that check.
        [[nodiscard]] xanim::Animux& checked_animux() { return animation ? *animation : animux(); }
        // The nearest part above this one that has been made, or -1 for the root.
        [[nodiscard]] int made_ancestor(const PartPlan& part) const;
    };
    using Instances = xcore::IndexArray<std::unique_ptr<Instance>, Instance>;

    // Set for a root, which has no plan, and for the linked parts.
    struct Link {
        Instance* instance = nullptr;
        const PartPlan* plan = nullptr;
        const ModelData* outfit = nullptr;  // That it is from, if it is worn.

        [[nodiscard]] bool is_root() const { return instance != nullptr && plan == nullptr; }
        [[nodiscard]] bool is_part() const { return instance != nullptr && plan != nullptr; }
        [[nodiscard]] bool is_joint() const {
            return is_part() && plan->follows == Follows::own_joint;
        }
    };

    void on_row_removed(Row row) override;
    [[nodiscard]] Instance& instance_at(Row root) const;
    [[nodiscard]] Instances& list_for(const ModelData& model);
    Row add_row(const PartPlan& plan, Node parent);
    Row make_part(Instance& instance, std::size_t part);
    void adopt_descendants(const Instance& instance, std::size_t part);
    void link(Row row, const Link& link);
    void unlink(Row row);
    void mark_if_posed_anew(Instance& instance);

    Hierarchy* hierarchy_;
    Appearances* appearances_;
    Renderables* renderables_;
    Lights* lights_;
    ModelUses models_;
    Instances animated_;  // Apart from the rest, which an update need not visit.
    Instances inanimate_;
    SparseArray<Link> links_;
    std::shared_ptr<xcore::ThreadPool> thread_pool_;
    std::uint64_t updates_ = 0;
};

}  // namespace xgfx::detail
