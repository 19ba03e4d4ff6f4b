#include "gltf/gltf.hpp"

namespace xgfx::importing::gltf {
namespace {

using xanim::Interpolation;
using xanim::Property;

Interpolation interpolation_called(std::string_view name) {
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

/// What one glTF channel stands for: on each of `nodes`, one of ours or one for each morph target.
struct Target {
    std::vector<int> nodes{};
    Property property = Property::position;
    std::size_t components = 3;
    std::size_t channels = 1;
    std::size_t first_morph = 0;
};

// KHR_animation_pointer names a node's property as "/nodes/3/scale" or "/nodes/3/weights/0".
std::pair<int, std::string_view> node_and_path(std::string_view pointer) {
    constexpr std::string_view start = "/nodes/";
    const std::size_t slash = pointer.find('/', start.size());
    if (!pointer.starts_with(start) || slash == std::string_view::npos) {
        return {-1, {}};
    }
    return {xcore::parse_int(pointer.substr(start.size(), slash - start.size())).value_or(-1),
            pointer.substr(slash + 1)};
}

Target morph_target_of(int node, std::string_view path, const ModelDesc& model,
                       const Copies& copies) {
    const auto copied = copies.find(node);
    Target target{copied != copies.end() ? copied->second : std::vector{node},
                  Property::morph_weight, 1};
    const std::size_t count =
        target.nodes.empty() ? 0 : morph_count(model.nodes[target.nodes.front()], model);
    if (count == 0) {
        return {};
    }
    if (path == "weights") {
        target.channels = count;
        return target;
    }
    const int morph = xcore::parse_int(path.substr(path.find('/') + 1)).value_or(-1);
    if (morph < 0 || static_cast<std::size_t>(morph) >= count) {
        xcore::reject("it animates '", path, "' of a node that has ", count, " morph targets");
    }
    target.first_morph = morph;
    return target;
}

Target target_of(const Json& stated, const ModelDesc& model, const Copies& copies, File& file) {
    const std::string_view pointer = text_or(extension(stated, "KHR_animation_pointer"), "pointer");
    const auto [node, path] = pointer.empty()
                                  ? std::pair(whole_or(stated, "node", -1), text_or(stated, "path"))
                                  : node_and_path(pointer);
    if (node >= 0) {
        static_cast<void>(file.item("nodes", node, "node"));
        if (path == "translation") {
            return {{node}, Property::position};
        }
        if (path == "rotation") {
            return {{node}, Property::rotation, 4};
        }
        if (path == "scale") {
            return {{node}, Property::scale};
        }
        if (path == "weights" || path.starts_with("weights/")) {
            return morph_target_of(node, path, model, copies);
        }
    }
    if (!pointer.empty()) {
        file.job().warn(
            xcore::concat("KHR_animation_pointer is read only for a node's transform "
                          "and weights, so the animation of '",
                          pointer.substr(pointer.rfind('/') + 1), "' is left out"));
    }
    return {};
}

// A spline's key is three values in the file: the tangent before, the value, the tangent after.
std::vector<xanim::Key> read_keys(std::span<const float> times, std::span<const float> values,
                                  const Target& target, std::size_t channel, bool is_spline) {
    const auto value = [&](std::size_t index) {
        glm::vec4 result(0.0F);
        std::copy_n(&values[(index * target.channels + channel) * target.components],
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

void add_channels(File& file, const Json& sampler, std::span<const float> times,
                  const Target& target, xanim::ClipDesc& clip) {
    const Interpolation interpolation =
        interpolation_called(text_or(sampler, "interpolation", "LINEAR"));
    const bool is_spline = interpolation == Interpolation::cubic_spline;
    const Accessor output(file, whole(sampler, "output"));
    const std::size_t wanted = times.size() * target.channels * (is_spline ? 3 : 1);
    const std::vector<float> values = output.floats(target.components);
    if (output.count() != wanted) {
        xcore::reject("it has ", output.count(), " values, but its ", times.size(), " times need ",
                      wanted);
    }
    // The budget has allowed for one node.
    file.job().budget().spend(static_cast<double>(target.nodes.size() - 1) *
                                  (static_cast<double>(wanted) * key_bytes(is_spline) +
                                   static_cast<double>(target.channels * sizeof(xanim::Channel))),
                              "keys");
    for (const int node : target.nodes) {
        for (std::size_t index = 0; index < target.channels; ++index) {
            clip.channels.push_back({.joint = static_cast<std::size_t>(node),
                                     .property = target.property,
                                     .keys = read_keys(times, values, target, index, is_spline),
                                     .interpolation = interpolation,
                                     .morph = target.first_morph + index});
        }
    }
}

// The writer ends the first channel with a key that only makes the animation last. Another program
// may have changed the keys since, so only one that changes nothing is dropped.
void drop_padding(const ModelDesc& model, std::vector<xanim::Channel>& channels) {
    for (xanim::Channel& channel : channels) {
        if (channel.joint != channels[0].joint || channel.property != channels[0].property ||
            channel.keys.empty()) {
            continue;
        }
        const std::size_t count = channel.keys.size();
        const glm::vec4 at_rest(model.nodes[channel.joint].transform.position, 0.0F);
        if (count > 1 && channel.keys.back().value == channel.keys[count - 2].value) {
            channel.keys.pop_back();
        } else if (count == 1 && channels.size() == 1 && channel.property == Property::position &&
                   channel.keys[0].value == at_rest) {
            channels.clear();
            return;
        }
    }
}

// Reads what glTF has no place for from the animation's `extras.xengine`.
void read_own_extras(const Json& own, const ModelDesc& model, ImportJob& job,
                     xanim::ClipDesc& clip) {
    if (flag_or(own, "padded", false)) {
        drop_padding(model, clip.channels);
    }
    const float duration = number_or(own, "duration", clip.duration.value_or(0.0F));
    clip.duration = duration;
    for (const Json& stated : list(own, "events")) {
        xanim::Event event{std::string(text_or(stated, "name")), number_or(stated, "time", 0.0F)};
        if (event.time >= 0.0F && event.time <= duration) {
            clip.events.push_back(std::move(event));
        } else {
            job.warn(xcore::concat("the event '", event.name, "' is outside the clip '", clip.name,
                                   "', and is left out"));
        }
    }
}

}  // namespace

xanim::ClipDesc read_clip(File& file, const Json& animation, const ModelDesc& model,
                          const Copies& copies) {
    xanim::ClipDesc clip{.name = std::string(text_or(animation, "name"))};
    float duration = 0.0F;
    for (const Json& channel : list(animation, "channels")) {
        const int index = whole(channel, "sampler");
        const Json& sampler = element(list(animation, "samplers"), index, "sampler");
        const Target target = target_of(member(channel, "target"), model, copies, file);
        xcore::with_context(xcore::concat("sampler ", index), [&] {
            const std::vector<float> times = Accessor(file, whole(sampler, "input")).floats(1);
            duration = std::max(duration, times.empty() ? 0.0F : times.back());
            if (!target.nodes.empty()) {
                add_channels(file, sampler, times, target, clip);
            }
        });
    }
    clip.duration = duration;
    read_own_extras(member(member(animation, "extras"), "xengine"), model, file.job(), clip);
    return clip;
}

}  // namespace xgfx::importing::gltf
