#include <xanim/root_motion.hpp>

#include "checks.hpp"
#include "clips/clip_curves.hpp"

namespace xanim {

using namespace detail;

namespace {

// A joint under a turning parent goes along arcs, which the path follows in this many chords a key.
constexpr int chords_per_key = 4;

// Exporters leave a little noise in channels that are meant to stand still.
bool moves(const ClipCurves& curves, const Skeleton& skeleton, const Channel& position) {
    const glm::dmat4 parent =
        curves.matrix(skeleton.joints()[position.joint].parent, {0.0F, Side::after});
    return std::ranges::any_of(position.keys, [&](const Key& key) {
        const glm::vec3 change = key.value - position.keys.front().value;
        return glm::length(vector_by(parent, change)) > 1e-4;
    });
}

std::size_t find_carrier(const Clip& clip, const ClipCurves& curves, const std::string& name) {
    if (!name.empty()) {
        return clip.skeleton().index_of(name);
    }
    for (const Channel& channel : curves.desc().channels) {
        if (channel.property == Property::position && moves(curves, clip.skeleton(), channel)) {
            return channel.joint;
        }
    }
    reject("clip '", clip.name(), "' moves no joint's position, so its root has to be named");
}

// The part of a rotation that is about Y, as the angle that is nearest to `previous`.
double yaw_in(const glm::dquat& rotation, double previous) {
    const double yaw = 2.0 * std::atan2(rotation.y, rotation.w);
    return previous + std::remainder(yaw - previous, 2.0 * pi);
}

RootPath trace(const ClipCurves& curves, std::size_t joint, std::span<const Instant> instants,
               const RootMotionOptions& options) {
    const glm::dmat4 start = curves.matrix(static_cast<int>(joint), instants.front());
    const glm::dquat from_start = glm::conjugate(rotation_of(start));
    RootPath path{joint, {}};
    double yaw = 0.0;
    for (const Instant& instant : instants) {
        const glm::dmat4 matrix = curves.matrix(static_cast<int>(joint), instant);
        glm::vec3 position = position_of(matrix);
        position.y = options.vertical ? position.y : 0.0F;
        if (options.yaw && !path.keys.empty()) {
            yaw = yaw_in(rotation_of(matrix) * from_start, yaw);
        }
        path.keys.push_back({instant.time, position, static_cast<float>(yaw)});
    }
    return path;
}

}  // namespace

Clip extract_root_motion(const Clip& clip, const RootMotionOptions& options) {
    const ClipData& source = Access::data(clip);
    if (source.root_path) {
        reject("the root motion of clip '", source.name, "' has been taken out already");
    }
    const ClipCurves curves(source);
    const std::size_t joint = find_carrier(clip, curves, options.joint);
    const std::vector<Instant> instants =
        curves.instants(lineage(source.skeleton, static_cast<int>(joint)), chords_per_key);
    RootPath path = trace(curves, joint, instants, options);

    Channel positions{joint, Property::position};
    Channel rotations{joint, Property::rotation};
    for (std::size_t index = 0; index < instants.size(); ++index) {
        const Instant instant = instants[index];
        const Stride back = path.keys[index].since(path.keys.front()).undone();
        glm::dmat4 undo = glm::mat4_cast(glm::angleAxis(back.yaw, y_axis));
        undo[3] = glm::dvec4(back.translation, 1.0);
        const glm::dmat4 parent = curves.matrix(source.skeleton.joints()[joint].parent, instant);
        undo = glm::inverse(parent) * undo * parent;
        const xcore::Transform local = curves.transform(joint, instant);
        positions.keys.push_back(key_for(instant, point_by(undo, local.position)));
        rotations.keys.push_back(key_for(instant, rotation_of(undo) * glm::dquat(local.rotation)));
    }

    ClipDesc desc = curves.desc();
    desc.channels.push_back(std::move(positions));
    desc.channels.push_back(std::move(rotations));
    ClipData result = pack_clip(source.skeleton, desc);
    result.reference = source.reference;
    result.root_path = std::move(path);
    return Access::make_clip(std::move(result));
}

RootMotion root_motion(const Clip& clip, float from, float to) {
    require_finite(from, "time");
    require_finite(to, "time");
    const std::optional<RootPath>& path = Access::data(clip).root_path;
    return path ? path->between(from, to).rounded() : RootMotion();
}

xcore::Transform moved_by(const xcore::Transform& transform, const RootMotion& motion) {
    const glm::quat rotation = glm::normalize(transform.rotation);
    const float yaw = transform.scale.x * transform.scale.z < 0.0F ? -motion.yaw : motion.yaw;
    return {transform.position + rotation * (transform.scale * motion.translation),
            rotation * glm::angleAxis(yaw, glm::vec3(y_axis)), transform.scale};
}

}  // namespace xanim
