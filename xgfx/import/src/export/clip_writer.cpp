// The engine's clips are freer than glTF's animations. There, times start at 0 and always rise, all
// morph weights of a node share their keys, and an animation ends with its last key. Each of these
// is met by adding keys that leave the curves as they were.

#include "export/writers.hpp"

#include <map>

namespace xgfx::exporting {
namespace {

using xanim::Channel;
using xanim::Interpolation;
using xanim::Key;
using xanim::Property;

struct CurvePoint {
    glm::vec4 value;
    glm::vec4 slope{0.0F};
};

// Gives a curve just before a time, or just after it. At a key the result is exact.
CurvePoint point_at(const Channel& channel, float time, bool after) {
    const auto next = std::ranges::partition_point(
        channel.keys, [&](const Key& key) { return after ? key.time <= time : key.time < time; });
    if (next == channel.keys.begin()) {
        return {next->value};
    }
    const Key& from = *(next - 1);
    if (next == channel.keys.end() || channel.interpolation == Interpolation::step) {
        return {from.value};
    }
    const float span = next->time - from.time;
    const float share = (time - from.time) / span;
    const float rest = 1.0F - share;
    const glm::vec4 mean_slope = (next->value - from.value) / span;
    if (channel.interpolation == Interpolation::cubic_spline) {
        return {glm::mix(from.value, next->value, share * share * (3.0F - 2.0F * share)) +
                    (from.out_tangent * rest - next->in_tangent * share) * (span * share * rest),
                mean_slope * (6.0F * share * rest) +
                    from.out_tangent * (rest * (1.0F - 3.0F * share)) +
                    next->in_tangent * (share * (3.0F * share - 2.0F))};
    }
    if (channel.property != Property::rotation) {
        return {glm::mix(from.value, next->value, share), mean_slope};
    }
    const auto rotation = [](const glm::vec4& xyzw) {
        return glm::normalize(glm::quat(xyzw.w, glm::vec3(xyzw)));
    };
    const glm::quat between = glm::slerp(rotation(from.value), rotation(next->value), share);
    return {{between.x, between.y, between.z, between.w}};
}

// One glTF channel. It has a curve for each morph weight, or else one; they have the same times.
struct Sampler {
    std::size_t node = 0;
    Property property = Property::position;
    Interpolation interpolation = Interpolation::linear;
    std::vector<std::vector<Key>> curves{};
};

// Gives each weight a key wherever any has one. A line is a spline too, and a step is two keys.
void merge_curves(std::span<const Channel> channels, Sampler& sampler) {
    std::set<float> times;
    for (const Channel& channel : channels) {
        for (const Key& key : channel.keys) {
            times.insert(key.time);
        }
    }
    sampler.curves.resize(channels.size());
    for (const float time : times) {
        const bool jumps = sampler.interpolation != Interpolation::step &&
                           std::ranges::any_of(channels, [time](const Channel& channel) {
                               return point_at(channel, time, false).value.x !=
                                      point_at(channel, time, true).value.x;
                           });
        for (std::size_t index = 0; index < channels.size(); ++index) {
            // Adding zero clears the sign of a zero, which would differ when it is saved again.
            const CurvePoint before = point_at(channels[index], time, false);
            const CurvePoint after = point_at(channels[index], time, true);
            if (jumps) {
                sampler.curves[index].push_back({time, before.value + 0.0F, before.slope + 0.0F});
            }
            sampler.curves[index].push_back({time, after.value + 0.0F,
                                             jumps ? glm::vec4(0.0F) : before.slope + 0.0F,
                                             after.slope + 0.0F});
        }
    }
}

// `stated` has the channel of each weight, or null for one that stays at rest.
Sampler weights_sampler(std::span<const Channel* const> stated, std::size_t node,
                        std::span<const float> at_rest) {
    std::set<Interpolation> kinds;
    float start = 0.0F;
    for (const Channel* channel : stated) {
        if (channel != nullptr) {
            kinds.insert(channel->interpolation);
            start = channel->keys.front().time;
        }
    }
    std::vector<Channel> channels;
    for (const Channel* channel : stated) {
        const float rest = channels.size() < at_rest.size() ? at_rest[channels.size()] : 0.0F;
        channels.push_back(channel != nullptr ? *channel
                                              : Channel{.keys = {{start, glm::vec4(rest)}}});
    }
    Sampler sampler{
        node, Property::morph_weight,
        kinds.contains(Interpolation::cubic_spline) ? Interpolation::cubic_spline : *kinds.begin()};
    merge_curves(channels, sampler);
    return sampler;
}

Channel from_time_zero(Channel channel) {
    if (channel.keys.front().time < 0.0F) {
        const CurvePoint start = point_at(channel, 0.0F, true);
        std::erase_if(channel.keys, [](const Key& key) { return key.time <= 0.0F; });
        channel.keys.insert(channel.keys.begin(), {0.0F, start.value, start.slope, start.slope});
    }
    return channel;
}

// They come in the order of the clip's channels. Of two for the same property the later counts.
std::vector<Sampler> samplers_of(const xanim::ClipDesc& clip, const ModelDesc& desc,
                                 std::span<const WrittenMesh> meshes) {
    std::vector<Channel> channels;
    channels.reserve(clip.channels.size());
    std::map<std::pair<std::size_t, Property>, std::vector<const Channel*>> by_target;
    std::vector<std::pair<std::size_t, Property>> targets;
    for (const Channel& channel : clip.channels) {
        const bool is_weight = channel.property == Property::morph_weight;
        const std::size_t count =
            is_weight ? meshes[desc.nodes[channel.joint].mesh].morph_count : 1;
        const auto [entry, is_new] =
            by_target.try_emplace({channel.joint, channel.property}, count);
        if (is_new) {
            targets.push_back(entry->first);
        }
        entry->second.at(is_weight ? channel.morph : 0) =
            &channels.emplace_back(from_time_zero(channel));
    }
    std::vector<Sampler> samplers;
    for (const auto& [node, property] : targets) {
        const std::vector<const Channel*>& stated = by_target[{node, property}];
        samplers.push_back(
            property == Property::morph_weight
                ? weights_sampler(stated, node, desc.nodes[node].morph_weights)
                : Sampler{node, property, stated[0]->interpolation, {stated[0]->keys}});
    }
    return samplers;
}

// The first key of a jump comes a moment sooner.
void separate_times(std::vector<Key>& keys) {
    for (std::size_t index = keys.size() - 1; index-- > 0;) {
        keys[index].time = std::min(keys[index].time, std::nextafter(keys[index + 1].time, -1.0F));
    }
    std::erase_if(keys, [](const Key& key) { return key.time < 0.0F; });
}

std::size_t write_values(const Sampler& sampler, GltfOutput& file) {
    const bool is_rotation = sampler.property == Property::rotation;
    const int vector_length = is_rotation ? 4 : 3;
    const int components = sampler.property == Property::morph_weight ? 1 : vector_length;
    std::vector<glm::vec4 Key::*> parts{&Key::value};
    if (sampler.interpolation == Interpolation::cubic_spline) {
        parts = {&Key::in_tangent, &Key::value, &Key::out_tangent};
    }
    std::vector<float> numbers;
    for (std::size_t index = 0; index < sampler.curves.front().size(); ++index) {
        for (const auto part : parts) {
            for (const std::vector<Key>& curve : sampler.curves) {
                const Key& key = curve[index];
                const glm::vec4 value =
                    scaled(key.*part, is_rotation ? unit_factor(key.value, 2e-4) : 1.0);
                for (int component = 0; component < components; ++component) {
                    numbers.push_back(value[component]);
                }
            }
        }
    }
    return file.add_accessor(
        xcore::bytes_of(numbers),
        {.use = ViewUse::keys, .components = static_cast<std::size_t>(components)});
}

void write_sampler(Sampler& sampler, Value& animation, GltfOutput& file) {
    constexpr std::array paths{"translation", "rotation", "scale", "weights"};
    for (std::vector<Key>& curve : sampler.curves) {
        separate_times(curve);
    }
    std::vector<float> times;
    for (const Key& key : sampler.curves.front()) {
        times.push_back(key.time);
    }
    if (times.size() == 1 && sampler.interpolation == Interpolation::cubic_spline) {
        sampler.interpolation = Interpolation::linear;  // A spline needs two keys.
    }
    Value item;
    item["input"] =
        file.add_accessor(xcore::bytes_of(times), {.use = ViewUse::keys, .has_bounds = true});
    item["output"] = write_values(sampler, file);
    if (sampler.interpolation != Interpolation::linear) {
        item["interpolation"] =
            sampler.interpolation == Interpolation::step ? "STEP" : "CUBICSPLINE";
    }
    append(animation["samplers"], std::move(item));
    const Value target = Value::Map{{"node", sampler.node},
                                    {"path", paths.at(static_cast<std::size_t>(sampler.property))}};
    const std::size_t index = animation["samplers"].as_list().size() - 1;
    append(animation["channels"], Value::Map{{"sampler", index}, {"target", target}});
}

// Makes the samplers last as long as the clip, and returns what tells the reader of that.
Value fit_duration(const xanim::ClipDesc& clip, const ModelDesc& desc,
                   std::vector<Sampler>& samplers) {
    float last_key = 0.0F;
    for (const Sampler& sampler : samplers) {
        last_key = std::max(last_key, sampler.curves.front().back().time);
    }
    const float duration = clip.duration.value_or(last_key);
    if (samplers.empty()) {
        const glm::vec3 rest =
            desc.nodes.empty() ? glm::vec3(0.0F) : desc.nodes[0].transform.position;
        samplers.push_back({.curves = {{Key{duration, glm::vec4(rest, 0.0F)}}}});
    } else if (duration > last_key) {
        for (std::vector<Key>& curve : samplers.front().curves) {
            curve.back().out_tangent = glm::vec4(0.0F);
            curve.push_back({duration, curve.back().value});
        }
    } else {
        return duration < last_key ? Value(Value::Map{{"duration", duration}}) : Value();
    }
    return Value::Map{{"padded", true}};
}

}  // namespace

void write_clips(const ModelSource& source, std::span<const WrittenMesh> meshes, GltfOutput& file) {
    for (std::size_t index = 0; const xanim::ClipDesc& clip : source.desc.clips) {
        std::vector<Sampler> samplers = samplers_of(clip, source.desc, meshes);
        Value own = fit_duration(clip, source.desc, samplers);
        for (const xanim::Event& event : clip.events) {
            append(own["events"], Value::Map{{"name", event.name}, {"time", event.time}});
        }
        Value animation = labelled(note_at(source.notes.clips, index++), clip.name,
                                   own.is_null() ? Value() : Value(Value::Map{{"xengine", own}}));
        for (Sampler& sampler : samplers) {
            write_sampler(sampler, animation, file);
        }
        file.add("animations", std::move(animation));
    }
}

}  // namespace xgfx::exporting
