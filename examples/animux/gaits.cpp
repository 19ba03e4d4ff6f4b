#include "animux/gaits.hpp"

#include "common/character.hpp"

#include <algorithm>

namespace {

// Rigs also have feet that are mere handles for the animator, and those hang from no leg.
std::vector<std::size_t> find_feet(const xanim::Skeleton& skeleton) {
    const std::span joints = skeleton.joints();
    std::vector<std::size_t> feet;
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        if (const int knee = joints[joint].parent;
            knee >= 0 && joints[knee].parent >= 0 &&
            examples::mentions(joints[joint].name, {"foot", "ankle"}) &&
            examples::mentions(joints[knee].name, {"leg", "shin", "calf", "knee"})) {
            feet.push_back(joint);
        }
    }
    return feet;
}

// The ground passes under a foot while that is low and goes backwards.
float speed_shown(const xanim::Clip& clip, std::size_t foot) {
    constexpr int steps = 48;
    const float step = clip.duration() / steps;
    xanim::Pose pose(clip.skeleton());
    std::vector<xcore::Affine> matrices(clip.skeleton().size());
    std::vector<glm::vec3> places;
    for (int index = 0; index <= steps; ++index) {
        sample(clip, step * static_cast<float>(index), pose);
        to_model_space(pose, matrices);
        places.push_back(matrices[foot].position());
    }
    std::vector<std::pair<float, float>> heights_and_speeds;
    for (int index = 0; index < steps; ++index) {
        if (const float distance = places[index].z - places[index + 1].z; distance > 0.0F) {
            heights_and_speeds.emplace_back(places[index].y, distance / step);
        }
    }
    std::ranges::sort(heights_and_speeds);
    heights_and_speeds.resize(heights_and_speeds.size() / 2);
    float mean = 0.0F;
    for (const auto& [height, speed] : heights_and_speeds) {
        mean += speed / static_cast<float>(heights_and_speeds.size());
    }
    return mean;
}

xanim::BlendSpace by_speed(const xgfx::Model& model, std::span<const std::size_t> feet) {
    std::vector<xanim::BlendPoint> points{
        {examples::find_clip(model, "idle").value_or(model.clips()[0])}};
    for (const char* word : {"walk", "run", "sprint"}) {
        if (const auto clip = examples::find_clip(model, word)) {
            // With no foot to measure, the speed is a guess from the model's size.
            const float slower = points.back().x;
            const float speed = feet.empty() ? 0.0F : speed_shown(*clip, feet.front());
            const float guess = slower + glm::length(model.bounds().half_size());
            points.push_back({*clip, speed > slower ? speed : guess});
        }
    }
    return xanim::BlendSpace(points);
}

}  // namespace

Gaits::Gaits(const xgfx::Model& model)
    : feet_(find_feet(model.clips().skeleton())), space_(by_speed(model, feet_)) {}

// A blend's stride and its duration are each the mean of its clips', so its speed is not.
float Gaits::pace_at(float speed) const {
    float stride = 0.0F;
    float duration = 0.0F;
    for (const auto& [point, weight] : space_.shares(speed)) {
        const xanim::BlendPoint& gait = space_.points()[point];
        stride += weight * gait.x * gait.clip.duration();
        duration += weight * gait.clip.duration();
    }
    return stride > 0.0F ? speed * duration / stride : 1.0F;
}
