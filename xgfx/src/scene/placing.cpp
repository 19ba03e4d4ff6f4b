// Dirty rows are placed in waves: first those with nothing dirty above them, then their children,
// and so on. The rows of one wave do not depend on each other, so they go through the SIMD kernels
// together, in chunks that stay in the first-level cache.

#include "scene/scene_data.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr std::size_t chunk_size = 64;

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
        return nodes.worlds[nodes.families[row].parent];
    }
    const xcore::Affine& root = nodes.worlds[link.instance->root];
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
    const xanim::Bone& bone = link.instance->model->skins[plan.skin][plan.first_bone];
    const std::span<const xcore::Affine> joints = animux.model_matrices();
    return {plan.skin_bounds.in_pose(joints, margin),
            (xcore::determinant(joints[bone.joint]) < 0.0F) !=
                (xcore::determinant(bone.inverse_bind) < 0.0F)};
}

// False for an empty box, and for one that has overflowed.
bool is_drawable(const xcore::Aabb& box) {
    const glm::vec3 size = box.upper - box.lower;
    const float girth = size.x + size.y + size.z;
    return girth >= 0.0F && girth <= FLT_MAX;
}

class Placer {
public:
    explicit Placer(SceneData& scene) : scene_(&scene), nodes_(&scene.nodes) {}

    void place(std::span<const Row> rows) {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            locals_[index] = nodes_->locals[rows[index]];
        }
        xcore::to_affine({locals_.data(), rows.size()}, {worlds_.data(), rows.size()});
        for (std::size_t index = 0; index < rows.size(); ++index) {
            finish_row(rows[index], worlds_[index], boxes_[index]);
        }
        xcore::transform_boxes({worlds_.data(), rows.size()}, {boxes_.data(), rows.size()});
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (is_drawable(boxes_[index])) [[likely]] {
                scene_->visibility.place(rows[index], boxes_[index]);
            } else {
                scene_->visibility.remove(rows[index]);
            }
        }
    }

private:
    // Turns `world` from the row's own matrix into its world matrix, and gives its local box.
    void finish_row(Row row, xcore::Affine& world, xcore::Aabb& box) {
        NodeFlags flags = nodes_->flags[row];
        flags.concealed = flags.hidden;
        Batch& batch = nodes_->batches[row];
        Shape shape{batch != none ? scene_->appearances.bounds(batch / 2) : xcore::Aabb()};
        if (flags.related) {
            flags.concealed |= follow_family(row, world, shape);
        }
        nodes_->flags[row] = flags;
        nodes_->worlds.set(row, world);
        box = flags.concealed ? xcore::Aabb() : shape.box;
        if (batch != none) {
            batch =
                (batch & ~1U) | (shape.mirrored != (xcore::determinant(world) < 0.0F) ? 1U : 0U);
        }
    }

    // Queues the row's children, applies its parent or pose, and says whether the parent is
    // concealed.
    bool follow_family(Row row, xcore::Affine& world, Shape& shape) {
        const Family& family = nodes_->families[row];
        for (Row child = family.first_child; child != none;
             child = nodes_->families[child].next_sibling) {
            nodes_->flags[child].dirty = false;
            nodes_->dirty.push_back(child);
        }
        if (family.parent == none) {
            return false;
        }
        world = frame_of(*nodes_, row) * world;
        if (const PartLink& link = nodes_->links[row];
            link.plan != nullptr && link.plan->deforms()) {
            shape = deformed_shape(link, shape.box);
        }
        return nodes_->flags[family.parent].concealed;
    }

    SceneData* scene_;
    NodeRows* nodes_;
    std::array<xcore::Transform, chunk_size> locals_;
    std::array<xcore::Affine, chunk_size> worlds_;
    std::array<xcore::Aabb, chunk_size> boxes_;
};

// Leaves in the list each dirty row that has none above it, once, and clears their flags.
void keep_first_wave(NodeRows& nodes) {
    const auto comes_later = [&nodes](Row row) {
        return nodes.flags[row].related && has_dirty_ancestor(nodes, row);
    };
    const Row* end = std::remove_if(nodes.dirty.begin(), nodes.dirty.end(), comes_later);
    Row* kept = nodes.dirty.begin();
    for (const Row* row = kept; row != end; ++row) {
        if (nodes.flags[*row].dirty) {
            nodes.flags[*row].dirty = false;
            *kept++ = *row;
        }
    }
    nodes.dirty.resize(kept - nodes.dirty.begin());
}

}  // namespace

void place_dirty_rows(SceneData& scene) {
    if (scene.nodes.dirty.empty()) {
        return;
    }
    keep_first_wave(scene.nodes);
    Placer placer(scene);
    while (!scene.nodes.dirty.empty()) {
        scene.wave = scene.nodes.dirty;
        scene.nodes.dirty.clear();
        const std::span<const Row> rows = scene.wave;
        for (std::size_t first = 0; first < rows.size(); first += chunk_size) {
            placer.place(rows.subspan(first, std::min(chunk_size, rows.size() - first)));
        }
    }
}

}  // namespace xgfx::detail
