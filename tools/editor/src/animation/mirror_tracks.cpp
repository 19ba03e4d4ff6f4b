#include "animation/mirror_tracks.hpp"

#include "character/nodes.hpp"

#include <algorithm>
#include <map>

namespace xeditor {
namespace {

glm::mat3 axes_of(const xcore::Affine& matrix) {
    return {matrix.column(0), matrix.column(1), matrix.column(2)};
}

// How to carry keys from one node at rest to another.
struct Carry {
    xcore::Transform from;
    xcore::Transform to;
    glm::mat3 parent_axes{1.0F};  // From the one parent's space to the other's.
    glm::mat3 own_axes{1.0F};     // The same for the nodes themselves. It is orthogonal.

    // Each case is an affine function of the value, so it suits tangents too.
    [[nodiscard]] glm::vec4 apply(xanim::Property property, const glm::vec4& value) const {
        if (property == xanim::Property::position) {
            return {to.position + parent_axes * (glm::vec3(value) - from.position), 0.0F};
        }
        if (property == xanim::Property::rotation) {
            const glm::quat turn = glm::conjugate(glm::normalize(from.rotation)) *
                                   glm::quat(value.w, glm::vec3(value));
            const float handedness = glm::determinant(own_axes) < 0.0F ? -1.0F : 1.0F;
            const glm::vec3 axis = own_axes * glm::vec3(turn.x, turn.y, turn.z) * handedness;
            const glm::quat carried = glm::normalize(to.rotation) * glm::quat(turn.w, axis);
            return {carried.x, carried.y, carried.z, carried.w};
        }
        glm::vec4 scale(0.0F);
        for (int axis = 0; axis < 3; ++axis) {
            int nearest = axis;
            for (int other = 0; other < 3; ++other) {
                const bool is_nearer =
                    std::abs(own_axes[other][axis]) > std::abs(own_axes[nearest][axis]);
                nearest = is_nearer ? other : nearest;
            }
            const bool is_flat = std::abs(from.scale[nearest]) < 1e-6F;
            scale[axis] = value[nearest] * (is_flat ? 1.0F : to.scale[axis] / from.scale[nearest]);
        }
        return scale;
    }

    void apply(Track& track) const {
        const glm::vec4 zero = apply(track.property, glm::vec4(0.0F));
        for (xanim::Key& key : track.keys) {
            key.value = apply(track.property, key.value);
            key.in_tangent = apply(track.property, key.in_tangent) - zero;
            key.out_tangent = apply(track.property, key.out_tangent) - zero;
        }
    }
};

// Returns what takes a direction from one space, through the mirror, into another.
glm::mat3 through_mirror(const xcore::Affine& from, const xcore::Affine& to) {
    glm::mat3 mirror(1.0F);
    mirror[0][0] = -1.0F;
    return axes_of(inverse_or_identity(to)) * mirror * axes_of(from);
}

// Keeps the rotation and the handedness, and drops the scale.
xcore::Affine unscaled(const xcore::Affine& matrix) {
    xcore::Transform transform = xcore::to_transform(matrix);
    transform.scale = {transform.scale.x < 0.0F ? -1.0F : 1.0F, 1.0F, 1.0F};
    return xcore::to_affine(transform);
}

}  // namespace

void mirror_tracks(Clip& excerpt, const xgame::Objects& objects) {
    const NodePose rest(objects);
    std::map<xgame::Object, xgame::Object> opposites;
    for (Track& track : excerpt.tracks) {
        const PosedNode* from = rest.find(track.node);
        if (from == nullptr || track.property == xanim::Property::morph_weight) {
            continue;
        }
        xgame::Object& opposite = opposites[track.node];
        opposite = opposite ? opposite : opposite_node(objects, rest, track.node);
        if (const PosedNode* to = rest.find(opposite)) {
            Carry{from->local, to->local,
                  through_mirror(rest.parent_matrix(track.node), rest.parent_matrix(opposite)),
                  through_mirror(unscaled(from->matrix), unscaled(to->matrix))}
                .apply(track);
            track.node = opposite;
        }
    }
}

}  // namespace xeditor
