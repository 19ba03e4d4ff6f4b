#include "rigging/weight_stroke.hpp"

#include "character/bone_shapes.hpp"

#include <algorithm>

namespace xeditor {

using xgame::Object;

namespace {

/// Returns the mean of a vertex's weights and its neighbours'. Those across the seam are images.
BoneWeights smoothed_weights(std::span<const BoneWeights> weights,
                             std::span<const std::uint32_t> vertices,
                             std::span<const std::uint32_t> neighbours, BoneWeights mean,
                             std::span<const std::uint16_t> opposites) {
    float count = 1.0F;
    for (const std::uint32_t other : neighbours) {
        const BoneWeights& next = weights[vertices[other]];
        mean = mix_weights(mean, other < weights.size() ? next : renumbered(next, opposites),
                           1.0F / ++count);
    }
    return mean;
}

/// Returns whether a bone and its opposite are each other's images across X = 0. For a bone without
/// a side, that must hold for most bones, since a model may face along X or rest in mid-stride.
bool rests_symmetrically(const xgame::Objects& objects, const NodePose& rest, Object bone) {
    const std::vector<BoneShape> bones = bone_shapes(objects, rest);
    std::size_t matched = 0;
    for (const BoneShape& shape : bones) {
        const Object twin = opposite_node(objects, rest, shape.object);
        const glm::vec3 image = rest.matrix(twin).position() * glm::vec3(-1, 1, 1);
        const bool matches =
            glm::distance(shape.head, image) <= 0.1F * glm::distance(shape.head, shape.tip);
        if (shape.object == bone && (twin != bone || !matches)) {
            return matches;
        }
        matched += matches ? 1U : 0U;
    }
    return matched * 2 > bones.size();
}

}  // namespace

std::vector<Object> bound_meshes(const xgame::Objects& objects, const NodePose& rest) {
    std::vector<Object> meshes;
    for (const PosedNode& node : rest.nodes()) {
        if (!node.is_hidden && objects.find<Skin>(node.object) != nullptr) {
            meshes.push_back(node.object);
        }
    }
    return meshes;
}

WeightStroke::WeightStroke(xgame::Objects& objects, Object bone, WeightBrush brush,
                           bool is_symmetric)
    : objects_(objects),
      bones_{bone, opposite_node(objects, rest_, bone)},
      brush_(brush),
      is_symmetric_(is_symmetric && rests_symmetrically(objects, rest_, bone)) {
    for (const Object mesh : bound_meshes(objects, rest_)) {
        Canvas canvas{mesh, rest_surface(objects, rest_, mesh)};
        for (const MeshVertex& vertex : objects.get<const PolygonMesh>(mesh).vertices) {
            // An unbound vertex shows, and is saved, as following the first joint.
            canvas.start.push_back(vertex.weights.amounts == glm::vec4(0.0F)
                                       ? BoneWeights{{}, {1, 0, 0, 0}}
                                       : vertex.weights);
        }
        canvas.cover.resize(canvas.start.size(), glm::vec2(0.0F));
        canvas.neighbours.resize(canvas.surface.positions.size());
        for (const auto& [a, b, c] : canvas.surface.triangles) {
            canvas.neighbours[a].insert(canvas.neighbours[a].end(), {b, c});
            canvas.neighbours[b].insert(canvas.neighbours[b].end(), {c, a});
            canvas.neighbours[c].insert(canvas.neighbours[c].end(), {a, b});
        }
        canvases_.push_back(std::move(canvas));
    }
}

void WeightStroke::paint(const glm::vec3& from, const glm::vec3& to, float radius, float strength) {
    const glm::vec3 along = to - from;
    const auto cover_at = [&](const glm::vec3& point) {
        const float share = std::clamp(
            glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-20F), 0.0F, 1.0F);
        return strength * (1.0F - glm::smoothstep(0.5F * radius, radius,
                                                  glm::distance(point, from + share * along)));
    };
    for (Canvas& canvas : canvases_) {
        const auto& mesh = objects_.get<const PolygonMesh>(canvas.mesh);
        const std::vector<glm::vec2> before = canvas.cover;
        for (std::uint32_t index = 0; index < canvas.surface.positions.size(); ++index) {
            const std::uint32_t vertex = canvas.surface.vertices[index];
            const glm::vec3 point = canvas.surface.positions[index];
            glm::vec2 cover(cover_at(point), 0.0F);
            if (index != vertex) {
                cover = {0.0F, cover.x};
            } else if (mesh.mirror) {
                cover.y = mesh.vertices[vertex].position.x == 0.0F ? cover.x : 0.0F;
            } else if (is_symmetric_) {
                cover.y = cover_at({-point.x, point.y, point.z});
            }
            canvas.cover[vertex] = glm::max(canvas.cover[vertex], cover);
        }
        if (canvas.cover != before) {
            apply(canvas);
        }
    }
}

BoneWeights WeightStroke::without(const Canvas& canvas, const BoneWeights& weights,
                                  Object bone) const {
    BoneWeights others = weights;
    const std::uint16_t joint = joint_for(objects_, rest_, canvas.mesh, bone);
    for (int slot = 0; slot < 4; ++slot) {
        others.amounts[slot] *=
            weights.bones[static_cast<std::size_t>(slot)] == joint ? 0.0F : 1.0F;
    }
    if (const float total = glm::dot(others.amounts, glm::vec4(1.0F)); total > 1e-6F) {
        return {others.bones, others.amounts / total};
    }
    const Object parent = rest_.parent(bone);
    return objects_.find<const Bone>(parent) == nullptr
               ? weights
               : BoneWeights{{joint_for(objects_, rest_, canvas.mesh, parent)}, {1, 0, 0, 0}};
}

void WeightStroke::apply(const Canvas& canvas) const {
    const std::vector<std::uint16_t> opposites =
        opposite_joints(objects_, objects_.get<const Skin>(canvas.mesh));
    const auto target = [&](std::size_t vertex, Object bone) -> BoneWeights {
        switch (brush_) {
        case WeightBrush::subtract:
            return without(canvas, canvas.start[vertex], bone);
        case WeightBrush::smooth:
            return smoothed_weights(canvas.start, canvas.surface.vertices,
                                    canvas.neighbours[vertex], canvas.start[vertex], opposites);
        default:
            return {{joint_for(objects_, rest_, canvas.mesh, bone)}, {1, 0, 0, 0}};
        }
    };
    std::vector<MeshVertex>& vertices = objects_.get<PolygonMesh>(canvas.mesh).vertices;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (const glm::vec2 cover = canvas.cover[vertex]; cover != glm::vec2(0.0F)) {
            const BoneWeights wanted = mix_weights(target(vertex, bones_[cover.x > 0.0F ? 0 : 1]),
                                                   target(vertex, bones_[cover.y > 0.0F ? 1 : 0]),
                                                   cover.y / (cover.x + cover.y));
            vertices[vertex].weights =
                mix_weights(canvas.start[vertex], wanted, std::max(cover.x, cover.y));
        }
    }
}

}  // namespace xeditor
