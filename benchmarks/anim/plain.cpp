#include "anim/plain.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace bench::plain {
namespace {

glm::vec3 between(const glm::vec3& from, const glm::vec3& to, float share) {
    return glm::mix(from, to, share);
}

glm::quat between(const glm::quat& from, const glm::quat& to, float share) {
    return glm::slerp(from, to, share);
}

template <typename Value>
Value value_at(const Curve<Value>& curve, float time) {
    const std::vector<float>& times = curve.times;
    const std::size_t next =
        std::upper_bound(times.begin() + 1, times.end() - 1, time) - times.begin();
    return between(curve.values[next - 1], curve.values[next],
                   (time - times[next - 1]) / (times[next] - times[next - 1]));
}

}  // namespace

Clip make_clip(const xanim::ClipDesc& desc, std::size_t joints) {
    Clip clip(joints);
    for (const xanim::Channel& channel : desc.channels) {
        JointCurves& curves = clip[channel.joint];
        for (const xanim::Key& key : channel.keys) {
            if (channel.property == xanim::Property::position) {
                curves.position.times.push_back(key.time);
                curves.position.values.emplace_back(key.value);
            } else {
                curves.rotation.times.push_back(key.time);
                curves.rotation.values.emplace_back(key.value.w, glm::vec3(key.value));
            }
        }
    }
    return clip;
}

void sample(const Clip& clip, float time, Pose& pose) {
    for (std::size_t joint = 0; joint < clip.size(); ++joint) {
        pose[joint].position = value_at(clip[joint].position, time);
        pose[joint].rotation = value_at(clip[joint].rotation, time);
    }
}

void blend_towards(const Pose& target, float weight, Pose& pose) {
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        pose[joint] = {between(pose[joint].position, target[joint].position, weight),
                       between(pose[joint].rotation, target[joint].rotation, weight),
                       between(pose[joint].scale, target[joint].scale, weight)};
    }
}

void to_model_space(const Pose& pose, std::span<const int> parents, std::span<glm::mat4> matrices) {
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        const glm::mat4 local = glm::translate(glm::mat4(1.0F), pose[joint].position) *
                                glm::mat4_cast(pose[joint].rotation) *
                                glm::scale(glm::mat4(1.0F), pose[joint].scale);
        matrices[joint] = parents[joint] < 0 ? local : matrices[parents[joint]] * local;
    }
}

void make_palette(std::span<const glm::mat4> matrices, std::span<const glm::mat4> inverse_binds,
                  std::span<glm::mat4> palette) {
    for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
        palette[joint] = matrices[joint] * inverse_binds[joint];
    }
}

// Without the hint g++ calls glm's products, and the calls take longer than the work.
[[gnu::flatten]] void skin(std::span<const glm::mat4> palette,
                           std::span<const xanim::Influence> influences,
                           const xanim::Vertices& rest, const xanim::Vertices& result) {
    for (std::size_t vertex = 0; vertex < influences.size(); ++vertex) {
        const auto& [bones, weights] = influences[vertex];
        const glm::mat4 matrix = palette[bones[0]] * weights.x + palette[bones[1]] * weights.y +
                                 palette[bones[2]] * weights.z + palette[bones[3]] * weights.w;
        result.positions[vertex] = matrix * glm::vec4(rest.positions[vertex], 1.0F);
        result.normals[vertex] =
            glm::normalize(glm::vec3(matrix * glm::vec4(rest.normals[vertex], 0.0F)));
    }
}

}  // namespace bench::plain
