#include "gltf/gltf.hpp"

namespace xgfx::importing::gltf {
namespace {

using xanim::Interpolation;
using xanim::Property;

Interpolation interpolation_called(const std::string& name) {
    if (name == "STEP") {
        return Interpolation::step;
    }
    if (name == "CUBICSPLINE") {
        return Interpolation::cubic_spline;
    }
    if (name != "LINEAR") {
        xcore::reject("its interpolation '", name, "' is unknown");
    }
    return Interpolation::linear;
}

std::size_t morph_count(const ModelNode& node, const ModelDesc& model) {
    std::size_t count = 0;
    if (node.mesh >= 0) {
        for (const Tile& tile : element(model.meshes, node.mesh, "mesh").tiles) {
            count = std::max(count, tile.morph_targets.size());
        }
    }
    return count;
}

/// What one glTF channel stands for: one of ours, or one for each morph target.
struct Target {
    Property property = Property::position;
    int components = 3;
    std::size_t channels = 0;
};

Target target_of(const tinygltf::AnimationChannel& channel, const ModelDesc& model) {
    if (channel.target_node < 0) {
        return {};
    }
    const ModelNode& node = element(model.nodes, channel.target_node, "node");
    if (channel.target_path == "translation") {
        return {Property::position, 3, 1};
    }
    if (channel.target_path == "rotation") {
        return {Property::rotation, 4, 1};
    }
    if (channel.target_path == "scale") {
        return {Property::scale, 3, 1};
    }
    return {Property::morph_weight, 1,
            channel.target_path == "weights" ? morph_count(node, model) : 0};
}

// A spline's key is three values in the file: the tangent before, the value, the tangent after.
std::vector<xanim::Key> read_keys(std::span<const float> times, std::span<const float> numbers,
                                  const Target& target, std::size_t channel, bool is_spline) {
    const auto value = [&](std::size_t index) {
        glm::vec4 result(0.0F);
        std::copy_n(&numbers[(index * target.channels + channel) * target.components],
                    target.components, reinterpret_cast<float*>(&result));
        return result;
    };
    std::vector<xanim::Key> keys(times.size());
    for (std::size_t key = 0; key < keys.size(); ++key) {
        keys[key] = is_spline ? xanim::Key{times[key], value(3 * key + 1), value(3 * key),
                                           value(3 * key + 2)}
                              : xanim::Key{times[key], value(key)};
    }
    return keys;
}

}  // namespace

xanim::ClipDesc read_clip(const tinygltf::Model& file, const tinygltf::Animation& animation,
                          const ModelDesc& model) {
    xanim::ClipDesc clip{.name = animation.name};
    float duration = 0.0F;
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        const tinygltf::AnimationSampler& sampler =
            element(animation.samplers, channel.sampler, "sampler");
        const std::vector<float> times = read_floats(file, sampler.input, 1);
        duration = std::max(duration, times.empty() ? 0.0F : times.back());
        const Target target = target_of(channel, model);
        if (target.channels == 0) {
            continue;
        }

        const Interpolation interpolation = interpolation_called(sampler.interpolation);
        const bool is_spline = interpolation == Interpolation::cubic_spline;
        const std::vector<float> numbers = read_floats(file, sampler.output, target.components);
        const std::size_t wanted = times.size() * target.channels * (is_spline ? 3 : 1);
        if (numbers.size() != wanted * target.components) {
            xcore::reject("sampler ", channel.sampler, " has ", numbers.size() / target.components,
                          " values, but its ", times.size(), " times need ", wanted);
        }
        for (std::size_t index = 0; index < target.channels; ++index) {
            clip.channels.push_back({.joint = static_cast<std::size_t>(channel.target_node),
                                     .property = target.property,
                                     .keys = read_keys(times, numbers, target, index, is_spline),
                                     .interpolation = interpolation,
                                     .morph = index});
        }
    }
    clip.duration = duration;
    return clip;
}

}  // namespace xgfx::importing::gltf
