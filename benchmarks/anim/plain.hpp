#pragma once

// The peer of the animation workloads: the textbook way, in glm.

#include <xanim/clip.hpp>
#include <xanim/skin.hpp>

namespace bench::plain {

template <typename Value>
struct Curve {
    std::vector<float> times;
    std::vector<Value> values;
};

struct JointCurves {
    Curve<glm::vec3> position;
    Curve<glm::quat> rotation;
};

using Clip = std::vector<JointCurves>;
using Pose = std::vector<xcore::Transform>;

/// For a clip with linear keys on every joint's position and rotation.
[[nodiscard]] Clip make_clip(const xanim::ClipDesc& desc, std::size_t joints);

void sample(const Clip& clip, float time, Pose& pose);
void blend_towards(const Pose& target, float weight, Pose& pose);
void to_model_space(const Pose& pose, std::span<const int> parents, std::span<glm::mat4> matrices);
void make_palette(std::span<const glm::mat4> matrices, std::span<const glm::mat4> inverse_binds,
                  std::span<glm::mat4> palette);
void skin(std::span<const glm::mat4> palette, std::span<const xanim::Influence> influences,
          const xanim::Vertices& rest, const xanim::Vertices& result);

}  // namespace bench::plain
