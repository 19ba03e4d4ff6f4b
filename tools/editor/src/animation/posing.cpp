#include "animation/posing.hpp"

#include <xanim/ik.hpp>

#include "animation/mirror_tracks.hpp"
#include "mesh/polygon_mesh.hpp"

#include <algorithm>

namespace xeditor {
namespace {

using xanim::Property;
using xgame::Object;

constexpr std::array all_properties{Property::position, Property::rotation, Property::scale,
                                    Property::morph_weight};

float morph_weight(const PosedNode& node, std::size_t morph) {
    return morph < node.morph_weights.size() ? node.morph_weights[morph] : 0.0F;
}

bool differs(const PosedNode& a, const PosedNode& b, Property property) {
    constexpr float noise = 1e-5F;
    if (property == Property::morph_weight) {
        bool found = false;
        for (std::size_t at = 0; at < std::max(a.morph_weights.size(), b.morph_weights.size());
             ++at) {
            found = found || std::abs(morph_weight(a, at) - morph_weight(b, at)) > noise;
        }
        return found;
    }
    const glm::vec4 first = value_of(a.local, property);
    const glm::vec4 second = value_of(b.local, property);
    const float slack = noise * std::max(1.0F, glm::length(first));
    return glm::distance(first, second) > slack &&
           (property != Property::rotation || glm::distance(first, -second) > slack);
}

bool is_a_bone(const xgame::Objects& objects, Object node) {
    return objects.find<Bone>(node) != nullptr;
}

bool forks(const xgame::Objects& objects, const NodePose& pose, Object node) {
    return std::ranges::count_if(pose.nodes(), [&](const PosedNode& each) {
               return pose.parent(each.object) == node && is_a_bone(objects, each.object);
           }) > 1;
}

// The hips are the highest fork. Many rigs have a root bone on the ground above them, which does
// not count even if controls hang from it too.
bool is_hips(const xgame::Objects& objects, const NodePose& pose, Object node) {
    for (Object above = pose.parent(node); is_a_bone(objects, above); above = pose.parent(above)) {
        const bool is_root = !is_a_bone(objects, pose.parent(above)) &&
                             glm::length(objects.get<xcore::Transform>(above).position) < 1e-4F;
        if (!is_root && forks(objects, pose, above)) {
            return false;
        }
    }
    return forks(objects, pose, node);
}

// Turns a node about its origin by a rotation in the model's space.
void turn_node(NodePose& pose, PosedNode& node, const glm::quat& turn) {
    const xcore::Affine to_parent = inverse_or_identity(pose.parent_matrix(node.object));
    const glm::vec3 axis(turn.x, turn.y, turn.z);
    const glm::vec3 carried = xcore::transform_vector(to_parent, axis);
    if (glm::length(carried) > 0.0F) {
        const float length = std::copysign(glm::length(axis), xcore::determinant(to_parent));
        node.local.rotation = glm::normalize(glm::quat(turn.w, glm::normalize(carried) * length) *
                                             node.local.rotation);
    }
}

// Hands the node and all above it to xanim's solver, with a last joint for the tip if that leads.
void bend_limb(const xgame::Objects& objects, NodePose& pose, Object node, const Reach& reach,
               const glm::vec3& target) {
    std::vector<PosedNode*> line;
    for (Object link = node; link; link = pose.parent(link)) {
        line.insert(line.begin(), pose.find(link));
    }
    std::vector<xanim::Joint> joints;
    joints.reserve(line.size() + 1);
    for (const PosedNode* link : line) {
        joints.push_back({.parent = static_cast<int>(joints.size()) - 1, .rest = link->local});
    }
    if (reach.kind == Reach::with_tip) {
        joints.push_back({.parent = static_cast<int>(joints.size()) - 1,
                          .rest = {.position = objects.get<Bone>(node).tip}});
    }
    const auto knee = static_cast<std::size_t>(
        std::ranges::find(line, reach.lower, &PosedNode::object) - line.begin());
    xanim::TwoBoneGoal goal{.joint = joints.size() - 1, .target = target, .middle = knee};

    // A straight limb bends to the front, as a knee does. An arm is held out, and bends back.
    const glm::vec3 upper = line[knee - 1]->matrix.position();
    const glm::vec3 middle = line[knee]->matrix.position();
    const glm::vec3 along = handle_of(objects, pose, node, reach) - upper;
    const bool is_straight =
        glm::length(glm::cross(along, middle - upper)) < 0.005F * glm::dot(along, along);
    if (is_straight && std::abs(along.x) > 0.6F * std::abs(along.y)) {
        goal.pole = middle - glm::vec3(0.0F, 0.0F, 4.0F * glm::length(along));
    } else if (is_straight && std::abs(along.z) > 0.9F * glm::length(along)) {
        goal.pole = middle - glm::vec3(0.0F, 4.0F * glm::length(along), 0.0F);
    }

    xanim::Pose solved{xanim::Skeleton(std::move(joints))};
    xanim::solve(goal, solved);
    for (std::size_t joint = knee - 1; joint < line.size(); ++joint) {
        line[joint]->local.rotation = solved.transform(joint).rotation;
    }
}

}  // namespace

std::size_t morph_count(const xgame::Objects& objects, Object node) {
    const auto* mesh = objects.find<PolygonMesh>(node);
    return mesh != nullptr ? mesh->morph_names.size() : 0;
}

void sample_clip(const Clip& clip, float time, NodePose& pose) {
    for (const Track& track : clip.tracks) {
        PosedNode* node = pose.find(track.node);
        if (node != nullptr && track.property == Property::morph_weight) {
            std::vector<float>& weights = node->morph_weights;
            weights.resize(std::max(weights.size(), std::size_t{track.morph} + 1));
            weights[track.morph] = value_at(track, time).x;
        } else if (node != nullptr) {
            set_value(node->local, track.property, value_at(track, time));
        }
    }
}

void add_key(Clip& excerpt, const xgame::Objects& objects, const PosedNode& node, Property property,
             float time) {
    if (property != Property::morph_weight) {
        excerpt.tracks.push_back({.node = node.object,
                                  .property = property,
                                  .keys = {{time, value_of(node.local, property)}}});
        return;
    }
    for (std::uint32_t morph = 0; morph < morph_count(objects, node.object); ++morph) {
        excerpt.tracks.push_back({.node = node.object,
                                  .property = property,
                                  .morph = morph,
                                  .keys = {{time, {morph_weight(node, morph), 0, 0, 0}}}});
    }
}

void key_pose(Clip& clip, const xgame::Objects& objects, const NodePose& wanted, float time,
              bool keys_every_track) {
    NodePose shown(objects);
    sample_clip(clip, time, shown);
    Clip excerpt;
    for (const PosedNode& node : wanted.nodes()) {
        const PosedNode* old = shown.find(node.object);
        for (const Property property : all_properties) {
            if (old != nullptr &&
                (differs(*old, node, property) ||
                 (keys_every_track && find_track(clip, node.object, property) != nullptr))) {
                add_key(excerpt, objects, node, property, time);
            }
        }
    }
    insert_keys(clip, objects, std::move(excerpt));
}

void insert_keys(Clip& clip, const xgame::Objects& objects, Clip excerpt) {
    const NodePose rest(objects);
    std::erase_if(excerpt.tracks,
                  [&](const Track& track) { return rest.find(track.node) == nullptr; });
    for (Track& track : excerpt.tracks) {
        if (to_tick(track.keys.front().time) > 0 &&
            find_track(clip, track.node, track.property, track.morph) == nullptr) {
            const PosedNode& node = *rest.find(track.node);
            const glm::vec4 value = track.property == Property::morph_weight
                                        ? glm::vec4(morph_weight(node, track.morph), 0, 0, 0)
                                        : value_of(node.local, track.property);
            track.keys.insert(track.keys.begin(), {0.0F, value});
        }
    }
    replace_keys(clip, {}, excerpt);
}

NodePose mirrored_pose(const xgame::Objects& objects, const NodePose& pose) {
    Clip excerpt;
    for (const PosedNode& node : pose.nodes()) {
        for (const Property property : all_properties) {
            add_key(excerpt, objects, node, property, 0.0F);
        }
    }
    mirror_tracks(excerpt, objects);
    NodePose mirrored(objects);
    sample_clip(excerpt, 0.0F, mirrored);
    return mirrored;
}

// A limb is a run of bones without a fork. It bends at the nearest two that are both long, so a
// short wrist or collar bone is passed over.
Reach reach_of(const xgame::Objects& objects, const NodePose& pose, Object node) {
    if (!is_a_bone(objects, node) || !is_a_bone(objects, pose.parent(node)) ||
        is_hips(objects, pose, node)) {
        return {};
    }
    std::vector<std::pair<Object, float>>
        knees;  // Each with the shorter of its two bones' lengths.
    float longest = 0.0F;
    glm::vec3 tip = handle_of(objects, pose, node, {Reach::aim});
    for (Object lower = node;; lower = pose.parent(lower)) {
        const Object upper = pose.parent(lower);
        if (!is_a_bone(objects, upper) || forks(objects, pose, upper)) {
            break;
        }
        const glm::vec3 knee = pose.matrix(lower).position();
        knees.emplace_back(lower, std::min(glm::distance(tip, knee),
                                           glm::distance(knee, pose.matrix(upper).position())));
        longest = std::max(longest, knees.back().second);
        tip = knee;
    }
    for (const auto& [lower, length] : knees) {
        if (lower != node && length > 0.7F * longest) {
            return {Reach::with_head, lower};
        }
    }
    if (longest > 0.0F) {
        return {Reach::with_tip, node};
    }
    return {Reach::aim};
}

glm::vec3 handle_of(const xgame::Objects& objects, const NodePose& pose, Object node,
                    const Reach& reach) {
    const bool is_tip = reach.kind == Reach::aim || reach.kind == Reach::with_tip;
    return xcore::transform_point(pose.matrix(node),
                                  is_tip ? objects.get<Bone>(node).tip : glm::vec3(0.0F));
}

void pose_node(const xgame::Objects& objects, NodePose& pose, Object node,
               const TransformDelta& delta, const Reach& reach) {
    PosedNode* posed = pose.find(node);
    if (posed == nullptr || (delta.kind == TransformKind::move && delta.move == glm::vec3(0.0F))) {
        return;
    }
    const glm::vec3 handle = handle_of(objects, pose, node, reach);
    if (delta.kind == TransformKind::rotate) {
        turn_node(pose, *posed, delta.rotation);
    } else if (delta.kind == TransformKind::scale) {
        posed->local.scale *= delta.scale;
    } else if (reach.kind == Reach::none) {
        posed->local.position +=
            xcore::transform_vector(inverse_or_identity(pose.parent_matrix(node)), delta.move);
    } else if (reach.kind == Reach::aim) {
        const glm::vec3 from = handle - posed->matrix.position();
        if (glm::length(from) > 1e-6F && glm::length(from + delta.move) > 1e-6F) {
            turn_node(pose, *posed,
                      glm::quat(glm::normalize(from), glm::normalize(from + delta.move)));
        }
    } else {
        bend_limb(objects, pose, node, reach, handle + delta.move);
    }
    if (!xcore::is_valid(posed->local)) {
        xcore::reject("that pose is out of range");
    }
    pose.update();
}

}  // namespace xeditor
