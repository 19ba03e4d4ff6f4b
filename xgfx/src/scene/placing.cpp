// Dirty rows are placed in waves: first those with nothing dirty above them, then their children,
// and so on. The rows of one wave do not depend on each other, so they go through the SIMD kernels
// together, in chunks that stay in the first-level cache.

#include "scene/billboards.hpp"
#include "scene/scene_data.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr std::size_t chunk_size = 64;
static_assert(chunk_size <= rows_per_page, "a chunk without gaps is on the pages of its two ends");

bool has_dirty_ancestor(const NodeRows& nodes, Row row) {
    do {
        row = nodes.families[row].parent;
    } while (row != none && !nodes.flags[row].dirty);
    return row != none;
}

// The matrix that a row's own transform is relative to.
xcore::Affine frame_of(const NodeRows& nodes, Row row) {
    const PartLink link = nodes.links[row];
    if (link.plan == nullptr) {
        return nodes.related_worlds[nodes.families[row].parent];
    }
    const xcore::Affine& root = nodes.related_worlds[link.instance->root];
    return link.plan->joint < 0 ? root
                                : root * link.instance->animux().model_matrices()[link.plan->joint];
}

struct Shape {
    xcore::Aabb box;
    bool mirrored = false;
};

Shape deformed_shape(const PartLink& link, const xcore::Aabb& rest_box) {
    const PartPlan& plan = *link.plan;
    const xanim::Animux& animux = link.instance->animux();
    float margin = 0.0F;
    if (plan.morph_joint >= 0) {
        const std::span<const float> weights = animux.pose().morph_weights(plan.morph_joint);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            margin += std::abs(weights[target]) * plan.morph_reach[target];
        }
    }
    if (plan.skin < 0) {
        return {{rest_box.lower - margin, rest_box.upper + margin}};
    }
    const xanim::Bone& bone = plan.bones[plan.first_bone];
    const std::span<const xcore::Affine> joints = animux.model_matrices();
    return {plan.skin_bounds.in_pose(joints, margin),
            (xcore::determinant(joints[bone.joint]) < 0.0F) !=
                (xcore::determinant(bone.inverse_bind) < 0.0F)};
}

// It may be turned any way about its origin.
xcore::Aabb billboard_box(const xcore::Affine& world, const xcore::Aabb& box) {
    const glm::vec3 corner = glm::max(glm::abs(box.lower), glm::abs(box.upper));
    const float reach = glm::length(corner * axis_lengths(world));
    return {world.position() - reach, world.position() + reach};
}

Batch with_mirroring(Batch batch, bool mirrored) {
    return (batch & ~1U) | (mirrored ? 1U : 0U);
}

// Each step is a loop of its own, so that it is short and keeps its pointers in registers.
class Placer {
public:
    explicit Placer(SceneData& scene) : scene_(&scene), nodes_(&scene.nodes) {}

    void place(std::span<const Row> rows) {
        const std::span worlds(worlds_.data(), rows.size());
        const std::span boxes(boxes_.data(), rows.size());
        const auto [has_relatives, has_billboards, has_gaps] = gather(rows);
        // Rows that follow each other, as those that a game moves in a loop do, need no copies.
        for (std::size_t index = 0; has_gaps && index < rows.size(); ++index) {
            locals_[index] = nodes_->locals[rows[index]];
            nodes_->world_changes.mark(rows[index]);
        }
        nodes_->world_changes.mark(rows.front());
        nodes_->world_changes.mark(rows.back());
        xcore::to_affine({has_gaps ? locals_.data() : &nodes_->locals[rows.front()], rows.size()},
                         worlds);
        for (std::size_t index = 0; has_relatives && index < rows.size(); ++index) {
            if (nodes_->flags[rows[index]].related) {
                follow_family(rows[index], worlds[index], boxes[index]);
                nodes_->related_worlds.edit(rows[index]) = worlds[index];
            }
        }
        xcore::transform_boxes(worlds, boxes);
        for (std::size_t index = 0; has_billboards && index < rows.size(); ++index) {
            if (nodes_->flags[rows[index]].billboard && !boxes[index].empty()) {
                Batch& batch = nodes_->batches[rows[index]];
                batch = with_mirroring(batch, false);
                boxes[index] =
                    billboard_box(worlds[index], scene_->appearances.bounds()[batch / 2]);
            }
        }
        scene_->visibility.place(rows, boxes);
    }

private:
    struct Unusual {
        bool relatives = false;
        bool billboards = false;
        bool gaps = false;
    };

    // Does all for an ordinary row, and says whether there are others.
    Unusual gather(std::span<const Row> rows) {
        const xcore::Transform* locals = nodes_->locals.data();
        const NodeFlags* flags = nodes_->flags.data();
        Batch* batches = nodes_->batches.data();
        const xcore::Aabb* bounds = scene_->appearances.bounds().data();
        Unusual found;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const Row row = rows[index];
            const xcore::Transform& local = locals[row];
            found.gaps |= row != rows.front() + index;
            const NodeFlags own = flags[row];
            found.relatives |= own.related;
            found.billboards |= own.billboard;
            if (const Batch batch = batches[row]; batch != none && !own.hidden && !own.fogged)
                [[likely]] {
                boxes_[index] = bounds[batch / 2];
                batches[row] =
                    with_mirroring(batch, local.scale.x * local.scale.y * local.scale.z < 0.0F);
            } else {
                boxes_[index] = {};
            }
        }
        return found;
    }

    // Queues the row's children, and applies its parent or its pose to its matrix and its box.
    void follow_family(Row row, xcore::Affine& world, xcore::Aabb& box) {
        const Family& family = nodes_->families[row];
        for (Row child = family.first_child; child != none;
             child = nodes_->families[child].next_sibling) {
            nodes_->flags[child].dirty = false;
            nodes_->dirty.push_back(child);
        }
        NodeFlags& flags = nodes_->flags[row];
        flags.below_hidden = family.parent != none && nodes_->flags[family.parent].concealed();
        if (family.parent == none) {
            return;
        }
        world = frame_of(*nodes_, row) * world;
        if (box.empty() || flags.below_hidden) {
            box = {};
            return;
        }
        const PartLink& link = nodes_->links[row];
        const Shape shape =
            link.plan != nullptr && link.plan->deforms() ? deformed_shape(link, box) : Shape{box};
        box = shape.box;
        nodes_->batches[row] = with_mirroring(nodes_->batches[row],
                                              shape.mirrored != (xcore::determinant(world) < 0.0F));
    }

    SceneData* scene_;
    NodeRows* nodes_;
    std::array<xcore::Transform, chunk_size> locals_;
    std::array<xcore::Affine, chunk_size> worlds_;
    std::array<xcore::Aabb, chunk_size> boxes_;
};

// Leaves in the list each dirty row that has none above it, once, and clears their flags.
void keep_first_wave(NodeRows& nodes) {
    NodeFlags* flags = nodes.flags.data();
    const auto comes_later = [&](Row row) {
        return flags[row].related && has_dirty_ancestor(nodes, row);
    };
    const Row* end = std::remove_if(nodes.dirty.begin(), nodes.dirty.end(), comes_later);
    Row* kept = nodes.dirty.begin();
    for (const Row row : std::span<const Row>(kept, end)) {
        *kept = row;
        kept += flags[row].dirty ? 1 : 0;
        flags[row].dirty = false;
    }
    nodes.dirty.resize(kept - nodes.dirty.begin());
}

}  // namespace

void place_dirty_rows(SceneData& scene) {
    follow_terrains(scene);
    if (scene.nodes.dirty.empty()) {
        return;
    }
    keep_first_wave(scene.nodes);
    Placer placer(scene);
    // Each wave appends the next, which may move the list.
    xcore::CArray<Row>& dirty = scene.nodes.dirty;
    std::array<Row, chunk_size> chunk{};
    for (std::size_t next = 0; next < dirty.size();) {
        for (const std::size_t wave_end = dirty.size(); next < wave_end;) {
            const std::size_t count = std::min(chunk_size, wave_end - next);
            std::copy_n(&dirty[next], count, chunk.begin());
            placer.place({chunk.data(), count});
            next += count;
        }
    }
    dirty.clear();
}

}  // namespace xgfx::detail
