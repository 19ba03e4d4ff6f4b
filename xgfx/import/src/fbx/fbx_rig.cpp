// The FBX SDK's guide, under "Computing transformation matrices", gives a node's transform as
//
//     T * Roff * Rp * Rpre * R * Rpost^-1 * Rp^-1 * Soff * Sp * S * Sp^-1
//
// with the offsets and pivots of rotation and scale. That is always a scale, a rotation and a
// translation, so each node stays one node. But a child may ignore its parent's scale, as Maya's
// joints do, or take it along its own axes. Where that scale is uneven, such a child needs a helper
// node.

#include "fbx/fbx_rig.hpp"

#include "fbx/fbx_sampling.hpp"

#include <glm/gtc/quaternion.hpp>

#include <utility>

namespace xgfx::importing::fbx {
namespace {

// The values of "InheritType", besides the usual 1.
constexpr int inherits_scale_by_axis = 0;
constexpr int ignores_parent_scale = 2;

Track scale_track(const Object& node, const Take& take) {
    return take.track(node, "Lcl Scaling", glm::dvec3(1.0), Track::Quantity::scale);
}

/// A node's transform relative to its parent, during one take.
class LocalTransform {
public:
    LocalTransform(const Object& node, const Take& take) {
        constexpr std::array<RotationOrder, 6> orders{
            {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
        const auto read = [&](Step step, std::string_view property) {
            tracks_.at(step) = take.track(node, property, glm::dvec3(0.0));
        };
        read(translation, "Lcl Translation");
        read(rotation_offset, "RotationOffset");
        read(rotation_pivot, "RotationPivot");
        read(scaling_offset, "ScalingOffset");
        read(scaling_pivot, "ScalingPivot");
        tracks_[scaling] = scale_track(node, take);
        tracks_[rotation] =
            take.track(node, "Lcl Rotation", glm::dvec3(0.0), Track::Quantity::rotation);
        if (node.number("RotationActive", 1.0) != 0.0 &&
            node.number("RotationSpaceForLimitOnly", 0.0) == 0.0) {
            read(pre_rotation, "PreRotation");
            read(post_rotation, "PostRotation");
            const auto order = static_cast<std::size_t>(to_int(node.number("RotationOrder", 0.0)));
            tracks_[rotation].order = order < orders.size() ? orders.at(order) : xyz_order;
        }
    }

    [[nodiscard]] std::span<const Track> tracks() const { return tracks_; }

    [[nodiscard]] Sample at(double time) const {
        const auto value = [&](Step step) { return tracks_[step].at(time); };
        const auto turn = [&](Step step) { return from_euler(value(step), tracks_[step].order); };
        Sample sample{
            .rotation = turn(pre_rotation) * turn(rotation) * glm::conjugate(turn(post_rotation)),
            .scale = value(scaling)};
        const glm::dvec3 pivot = value(rotation_pivot);
        const glm::dvec3 scaled_origin =
            value(scaling_offset) + (1.0 - sample.scale) * value(scaling_pivot);
        sample.position = value(translation) + value(rotation_offset) + pivot +
                          sample.rotation * (scaled_origin - pivot);
        return sample;
    }

private:
    enum Step : std::uint8_t {
        translation,
        rotation_offset,
        rotation_pivot,
        pre_rotation,
        rotation,
        post_rotation,
        scaling_offset,
        scaling_pivot,
        scaling,
        step_count
    };
    std::array<Track, step_count> tracks_;
};

/// What holds for a node's own scale at rest and all through every take.
struct ScaleRange {
    bool is_even = true;
    bool is_one = true;

    void include(const glm::dvec3& scale) {
        is_even &= glm::distance(scale, glm::dvec3(scale.x)) <= 1e-4 * std::abs(scale.x);
        is_one &= glm::distance(scale, glm::dvec3(1.0)) <= 1e-4;
    }
};

ScaleRange find_scale_range(const Object& node, std::span<const Take> takes, Budget& budget) {
    ScaleRange range;
    range.include(node.vector("Lcl Scaling", glm::dvec3(1.0)));
    for (const Take& take : takes) {
        const Track track = scale_track(node, take);
        if (track.parts.empty()) {
            continue;
        }
        std::vector<const Curve*> curves;
        track.list_curves(curves);
        const auto motion = [&track](double time) { return Sample{.scale = track.at(time)}; };
        for (const Sample& sample : sample_motion(motion, curves, take.span(), budget)) {
            range.include(sample.scale);
        }
    }
    return range;
}

// A scale of zero cannot be undone, so the children vanish with their parent.
glm::dvec3 undoing(const glm::dvec3& scale) {
    return 1.0 / glm::mix(scale, glm::dvec3(1.0), glm::lessThan(glm::abs(scale), glm::dvec3(1e-6)));
}

glm::vec4 key_value(const glm::dvec3& vector) {
    return {glm::vec3(vector), 0.0F};
}

glm::vec4 key_value(const glm::dquat& rotation) {
    return glm::vec4(glm::dvec4(rotation.x, rotation.y, rotation.z, rotation.w));
}

// The samples serve all of a node's channels, so each leaves out those in which it stands still.
template <typename T>
xanim::Channel make_channel(int node, xanim::Property property, T Sample::* member,
                            std::span<const Sample> samples, const Take& take) {
    xanim::Channel channel{static_cast<std::size_t>(node), property};
    for (const Sample& sample : samples) {
        const xanim::Key key{static_cast<float>(sample.time - take.span().start),
                             key_value(sample.*member)};
        const std::size_t count = channel.keys.size();
        if (count >= 2 && channel.keys[count - 2].value == key.value &&
            channel.keys[count - 1].value == key.value) {
            channel.keys.pop_back();
        }
        channel.keys.push_back(key);
    }
    return channel;
}

}  // namespace

xcore::Affine geometric_transform(const Object& node) {
    const glm::dvec3 none(0.0);
    return xcore::to_affine(
        xcore::Transform{glm::vec3(node.vector("GeometricTranslation", none)),
                         glm::quat(from_euler(node.vector("GeometricRotation", none), xyz_order)),
                         glm::vec3(node.vector("GeometricScaling", glm::dvec3(1.0)))});
}

/// The transforms of a node and its helper during one take.
class Rig::Motion {
public:
    Motion(const Rig& rig, std::size_t node, const Take& take)
        : local_(*rig.nodes_[node].object, take) {
        const Inheritance& inheritance = rig.inheritance_[node];
        const int parent = rig.nodes_[node].parent;
        divides_ = inheritance.divides;
        takes_parent_scale_ = inheritance.scale_source == parent;
        if (divides_ || inheritance.helper >= 0) {
            for (int source = parent; source >= 0; source = rig.inheritance_[source].scale_source) {
                parent_scales_.push_back(scale_track(*rig.nodes_[source].object, take));
            }
        }
    }

    /// Appends the curves on which it depends, and returns whether the take says anything about it.
    bool list_curves(std::vector<const Curve*>& curves) const {
        bool is_animated = false;
        for (const std::span<const Track> tracks : {local_.tracks(), std::span(parent_scales_)}) {
            for (const Track& track : tracks) {
                track.list_curves(curves);
                is_animated |= !track.parts.empty();
            }
        }
        return is_animated;
    }

    [[nodiscard]] Sample at(double time) const {
        Sample sample = local_.at(time);
        if (parent_scales_.empty()) {
            return sample;
        }
        glm::dvec3 inherited(1.0);
        for (const Track& track : std::span(parent_scales_).subspan(1)) {
            inherited *= track.at(time);
        }
        const glm::dvec3 whole = inherited * parent_scales_.front().at(time);
        if (divides_) {
            sample.scale *= undoing(whole);
        } else {
            sample.helper_scale = undoing(whole);
            sample.scale *= takes_parent_scale_ ? whole : inherited;
        }
        return sample;
    }

private:
    LocalTransform local_;
    std::vector<Track> parent_scales_;  // The parent's own, and then those that it has taken on.
    bool divides_ = false;
    bool takes_parent_scale_ = false;
};

Rig::Rig(std::span<const SourceNode> nodes, std::span<const Take> takes, Budget& budget,
         ModelDesc& model)
    : nodes_(nodes), budget_(&budget), inheritance_(nodes.size()) {
    const Take rest;
    std::map<const Object*, ScaleRange> ranges;
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        const int parent = nodes[node].parent;
        const int type = to_int(nodes[node].object->number("InheritType", 1.0));
        Inheritance& inheritance = inheritance_[node];
        if (type == inherits_scale_by_axis || type == ignores_parent_scale) {
            const auto [entry, is_new] = ranges.try_emplace(nodes[parent].object);
            if (is_new) {
                entry->second = find_scale_range(*nodes[parent].object, takes, budget);
            }
            const int above = inheritance_[parent].scale_source;
            if (above >= 0 || !entry->second.is_even) {
                inheritance.helper = static_cast<int>(model.nodes.size());
                inheritance.scale_source = type == inherits_scale_by_axis ? parent : above;
            } else {
                inheritance.divides = type == ignores_parent_scale && !entry->second.is_one;
            }
        }

        const Sample sample = Motion(*this, node, rest).at(0.0);
        xcore::Transform transform{glm::vec3(sample.position), glm::quat(sample.rotation),
                                   glm::vec3(sample.scale)};
        if (inheritance.helper >= 0) {
            model.nodes.push_back(
                {.parent = parent,
                 .transform = {.position = std::exchange(transform.position, glm::vec3(0.0F)),
                               .scale = glm::vec3(sample.helper_scale)}});
            model.nodes[node].parent = inheritance.helper;
        }
        model.nodes[node].transform = transform;
    }
}

void Rig::animate(const Take& take, xanim::ClipDesc& clip) const {
    using xanim::Property;
    for (int node = 1; node < std::ssize(nodes_); ++node) {
        const Motion motion(*this, node, take);
        std::vector<const Curve*> curves;
        if (!motion.list_curves(curves)) {
            continue;
        }
        const std::vector<Sample> samples = sample_motion(
            [&motion](double time) { return motion.at(time); }, curves, take.span(), *budget_);
        const auto add = [&](int joint, Property property, auto member) {
            clip.channels.push_back(make_channel(joint, property, member, samples, take));
        };
        const int helper = inheritance_[node].helper;
        add(helper >= 0 ? helper : node, Property::position, &Sample::position);
        add(node, Property::rotation, &Sample::rotation);
        add(node, Property::scale, &Sample::scale);
        if (helper >= 0) {
            add(helper, Property::scale, &Sample::helper_scale);
        }
    }
}

}  // namespace xgfx::importing::fbx
