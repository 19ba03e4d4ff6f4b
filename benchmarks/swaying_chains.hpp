#pragma once

#include <xanim/clip.hpp>

#include <numbers>
#include <random>

namespace bench {

/// The skeleton of the animation workloads: chains of five joints that fan out from a root.
[[nodiscard]] inline std::vector<xanim::Joint> chains(int count) {
    std::vector<xanim::Joint> joints(count);
    for (int index = 1; index < count; ++index) {
        const bool starts_chain = index % 5 == 1;
        const float heading = starts_chain ? static_cast<float>(index) * 0.13F : 0.0F;
        joints[index] = {
            .parent = starts_chain ? 0 : index - 1,
            .rest = {{0.0F, 0.14F, 0.0F}, glm::angleAxis(heading, glm::vec3(0, 0, 1))}};
    }
    return joints;
}

/// 61 keys over 2 s on every joint's position (2 cm) and rotation (0.5 rad), at 0.5 to 1.5 Hz.
[[nodiscard]] inline xanim::ClipDesc swaying(std::span<const xanim::Joint> joints, unsigned seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> share(-1.0F, 1.0F);
    xanim::ClipDesc clip{.name = "sway"};
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const glm::vec3 axis =
            glm::normalize(glm::vec3{share(random), share(random), share(random)});
        const float hertz = 1.0F + 0.5F * share(random);
        const float phase = share(random);
        xanim::Channel position{joint, xanim::Property::position};
        xanim::Channel rotation{joint, xanim::Property::rotation};
        for (int key = 0; key <= 60; ++key) {
            const float time = static_cast<float>(key) / 30.0F;
            const float wave = std::sin(2.0F * std::numbers::pi_v<float> * (hertz * time + phase));
            const glm::quat turn = joints[joint].rest.rotation * glm::angleAxis(0.5F * wave, axis);
            position.keys.push_back(
                {time, {joints[joint].rest.position + axis * (0.02F * wave), 0.0F}});
            rotation.keys.push_back({time, {turn.x, turn.y, turn.z, turn.w}});
        }
        clip.channels.insert(clip.channels.end(), {position, rotation});
    }
    return clip;
}

}  // namespace bench
