#include "xanim/reference_pose.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace test {

using namespace xanim;

PlainPose plain(const Pose& pose) {
    PlainPose joints;
    for (std::size_t joint = 0; joint < pose.skeleton().size(); ++joint) {
        const xcore::Transform transform = pose.transform(joint);
        const std::span<const float> morphs = pose.morph_weights(joint);
        joints.push_back({transform.position, glm::dquat(transform.rotation), transform.scale,
                          morphs.empty() ? 0.0 : morphs.front()});
    }
    return joints;
}

PlainPose plain(const Clip& clip, float time) {
    Pose pose(clip.skeleton());
    sample(clip, time, pose);
    return plain(pose);
}

PlainJoint mean(const std::vector<std::pair<PlainJoint, double>>& joints) {
    PlainJoint sum{glm::dvec3(0.0), {0.0, 0.0, 0.0, 0.0}, glm::dvec3(0.0), 0.0};
    double total = 0.0;
    for (const auto& [joint, weight] : joints) {
        const double side = glm::dot(joint.rotation, joints.front().first.rotation);
        sum.position += joint.position * weight;
        sum.rotation += joint.rotation * std::copysign(weight, side);
        sum.scale += joint.scale * weight;
        sum.morph += joint.morph * weight;
        total += weight;
    }
    return {sum.position / total, glm::normalize(sum.rotation), sum.scale / total,
            sum.morph / total};
}

PlainJoint added(const PlainJoint& base, const PlainJoint& changed, const PlainJoint& reference,
                 double weight) {
    const PlainJoint none{glm::dvec3(0.0), {1.0, 0.0, 0.0, 0.0}, glm::dvec3(1.0), 0.0};
    const PlainJoint whole{changed.position - reference.position,
                           glm::inverse(reference.rotation) * changed.rotation,
                           changed.scale / reference.scale, changed.morph - reference.morph};
    const PlainJoint part = mean({{none, 1.0 - weight}, {whole, weight}});
    return {base.position + part.position, base.rotation * part.rotation, base.scale * part.scale,
            base.morph + part.morph};
}

double distance(const PlainJoint& first, const PlainJoint& second) {
    const double side = std::copysign(1.0, glm::dot(first.rotation, second.rotation));
    const glm::dvec4 errors(glm::distance(first.position, second.position),
                            glm::length(first.rotation - second.rotation * side),
                            glm::distance(first.scale, second.scale),
                            std::abs(first.morph - second.morph));
    return glm::any(glm::isnan(errors)) ? INFINITY
                                        : std::max({errors.x, errors.y, errors.z, errors.w});
}

double distance(const PlainPose& first, const PlainPose& second) {
    double largest = 0.0;
    for (std::size_t joint = 0; joint < first.size(); ++joint) {
        largest = std::max(largest, distance(first[joint], second.at(joint)));
    }
    return largest;
}

double error_in(const Pose& pose, const std::function<PlainJoint(std::size_t)>& expected) {
    PlainPose joints;
    while (joints.size() < pose.skeleton().size()) {
        joints.push_back(expected(joints.size()));
    }
    return distance(plain(pose), joints);
}

glm::dmat4 model_matrix(const Pose& pose, std::size_t joint) {
    const xcore::Transform local = pose.transform(joint);
    const int parent = pose.skeleton().joints()[joint].parent;
    return (parent < 0 ? glm::dmat4(1.0) : model_matrix(pose, parent)) *
           glm::translate(glm::dmat4(1.0), glm::dvec3(local.position)) *
           glm::mat4_cast(glm::normalize(glm::dquat(local.rotation))) *
           glm::scale(glm::dmat4(1.0), glm::dvec3(local.scale));
}

glm::vec3 place_of(const Pose& pose, std::size_t joint) {
    return {model_matrix(pose, joint)[3]};
}

Skeleton body() {
    std::vector<Joint> joints{{"Hips", -1, {.position = y_axis}, {0.25F}}};
    const auto add_chain = [&](const char* name, int parent, glm::vec3 step) {
        for (int link = 0; link < 4; ++link) {
            joints.push_back({xcore::concat(name, link), parent, {.position = step}, {0.25F}});
            parent = static_cast<int>(joints.size()) - 1;
        }
    };
    add_chain("Leg", 0, -0.25F * y_axis);
    add_chain("Spine", 0, 0.2F * y_axis);
    add_chain("Arm", 7, 0.2F * x_axis);
    return Skeleton(joints);
}

Pose random_pose(Random& random, const Skeleton& skeleton) {
    Pose pose(skeleton);
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        const glm::quat rotation = glm::normalize(glm::quat(1.0F, random.vector(-0.24F, 0.24F)));
        pose.set_transform(
            joint, {skeleton.joints()[joint].rest.position + random.vector(-0.1F, 0.1F),
                    random.below(2) == 0 ? rotation : -rotation, random.vector(0.8F, 1.2F)});
        for (float& weight : pose.morph_weights(joint)) {
            weight = random.between(0.0F, 1.0F);
        }
    }
    return pose;
}

Clip random_clip(Random& random, const Skeleton& skeleton, const std::string& name,
                 float duration) {
    const std::array poses{random_pose(random, skeleton), random_pose(random, skeleton),
                           random_pose(random, skeleton)};
    ClipDesc desc{.name = name, .duration = duration};
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        std::array<Channel, 4> channels{{{joint, Property::position},
                                         {joint, Property::rotation},
                                         {joint, Property::scale},
                                         {joint, Property::morph_weight}}};
        for (std::size_t key = 0; key <= poses.size(); ++key) {
            const Pose& pose = poses.at(key % poses.size());
            const xcore::Transform transform = pose.transform(joint);
            const float time = duration * static_cast<float>(key) / poses.size();
            channels[0].keys.push_back({time, {transform.position, 0.0F}});
            channels[1].keys.push_back({time, numbers_of(transform.rotation)});
            channels[2].keys.push_back({time, {transform.scale, 0.0F}});
            channels[3].keys.push_back({time, glm::vec4(pose.morph_weights(joint)[0])});
        }
        desc.channels.insert(desc.channels.end(), channels.begin(), channels.end());
    }
    return {skeleton, desc};
}

}  // namespace test
