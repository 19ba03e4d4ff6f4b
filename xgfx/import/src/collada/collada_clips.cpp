// Collada animates single numbers of a node's transform steps, each with keys of its own. Our
// channels move a position, a rotation and a scale. So the product of the steps is baked.

#include "collada/collada.hpp"
#include "collada/collada_baking.hpp"
#include "collada/collada_curve.hpp"

#include <algorithm>

namespace xgfx::importing::collada {
namespace {

using xanim::Property;
using xcore::Transform;

// A channel's target, such as "Arm/rotateX.ANGLE", "Arm/transform(3)(0)" or "weights(2)".
struct Target {
    std::string_view id;
    std::string_view sid{};
    std::optional<std::size_t> member{};  // Without it, the curve has all the numbers.
};

Target parse_target(std::string_view text) {
    static const std::map<std::string_view, std::size_t> members{
        {".X", 0}, {".Y", 1}, {".Z", 2}, {".ANGLE", 3}};
    std::optional<std::size_t> member;
    if (const auto named = members.find(text.substr(std::min(text.rfind('.'), text.size())));
        named != members.end()) {
        member = named->second;
        text.remove_suffix(named->first.size());
    }
    // Exporters give a matrix's column first.
    for (int level = 0; level < 2 && text.ends_with(')'); ++level) {
        const std::size_t open = text.rfind('(');
        const auto index = to_integer(text.substr(open + 1, text.size() - open - 2));
        if (open == std::string_view::npos || !index || *index < 0 || *index > UINT16_MAX) {
            break;
        }
        member = 4 * member.value_or(0) + static_cast<std::size_t>(*index);
        text = text.substr(0, open);
    }
    const std::size_t slash = text.rfind('/');
    return {text.substr(0, slash), slash == std::string_view::npos ? "" : text.substr(slash + 1),
            member};
}

// The channels that play together, with the part of them that is wanted.
struct Take {
    std::string_view name{};
    std::vector<xml_node> channels{};
    std::optional<float> start{};
    std::optional<float> end{};
};

class ClipReader {
public:
    ClipReader(Document& document, const NodeTree& tree, const MorphOwners& morphs,
               const ModelDesc& model)
        : document_(&document), tree_(&tree), morphs_(&morphs), model_(&model) {}

    xanim::ClipDesc read(const Take& take) {
        std::map<std::string_view, std::vector<Driver>> by_id;
        float first = 0.0F;
        float last = -HUGE_VALF;
        for (const xml_node channel : take.channels) {
            const std::string_view text = attribute_of(channel, "target");
            const Target target = parse_target(text);
            if (!has_target(target)) {
                document_->job().warn(xcore::concat("the animation of ", in_quotes(text),
                                                    " is left out: it is no transform or morph"));
            } else if (const Curve& curve = curve_of(channel); !curve.times().empty()) {
                by_id[target.id].push_back({target, &curve});
                first = std::min(first, curve.times().front());
                last = std::max(last, curve.times().back());
            }
        }
        start_ = take.start.value_or(first);
        end_ = take.end > start_ ? take.end.value_or(last) : std::max(last, start_);
        xanim::ClipDesc clip{.name = as_utf8(take.name), .duration = end_ - start_};
        for (const auto& [id, drivers] : by_id) {
            if (tree_->with_id(id).empty()) {
                std::ranges::for_each(drivers, [&](const Driver& one) { add_weights(one, clip); });
            } else {
                add_motion(id, drivers, clip);
            }
        }
        return clip;
    }

private:
    struct Driver {
        Target target;
        const Curve* curve;
    };

    std::vector<TransformStep>& steps_of(std::size_t node) {
        const auto [entry, is_new] = steps_.try_emplace(node);
        if (is_new) {
            entry->second = read_steps(tree_->elements()[node], document_->job());
        }
        return entry->second;
    }

    bool has_target(const Target& target) {
        const std::span<const std::size_t> nodes = tree_->with_id(target.id);
        if (nodes.empty() || target.sid.empty()) {
            return nodes.empty() && morphs_->contains(target.id);
        }
        return std::ranges::count(steps_of(nodes.front()), target.sid, &TransformStep::sid) > 0;
    }

    const Curve& curve_of(xml_node channel) {
        const xml_node sampler =
            document_->require("sampler", attribute_of(channel, "source"), channel.parent());
        const auto where = xcore::concat("the sampler ", in_quotes(attribute_of(sampler, "id")));
        return *xcore::with_context(where, [&] {
            return &curves_.try_emplace(sampler, *document_, sampler).first->second;
        });
    }

    // Each sample is paid for, since a few curves can be named in many clips.
    std::vector<Sample> bake(std::span<const Driver> drivers, std::size_t cost, bool refines,
                             const Motion& motion) {
        Budget& budget = document_->job().budget();
        std::vector<float> times;
        for (const Driver& driver : drivers) {
            budget.spend(static_cast<double>(driver.curve->times().size_bytes()), "keys");
            for (const float time : driver.curve->times()) {
                times.push_back(std::clamp(time, start_, end_));
            }
        }
        std::ranges::sort(times);
        times.erase(std::ranges::unique(times).begin(), times.end());
        const auto paid = [&](float time, bool just_before) {
            budget.spend(static_cast<double>(cost), "keys");
            return motion(time, just_before);
        };
        return bake_motion(paid, times, refines);
    }

    template <typename Value>
    void add_channel(xanim::Channel channel, std::span<const Sample> samples, const Value& value,
                     xanim::ClipDesc& clip) {
        const auto is_first = [&](const Sample& sample) {
            return value(sample.transform) == value(samples.front().transform);
        };
        samples = samples.first(std::ranges::all_of(samples, is_first) ? 1 : samples.size());
        document_->job().budget().spend(
            static_cast<double>(sizeof(channel) + samples.size() * sizeof(xanim::Key)), "keys");
        for (const Sample& sample : samples) {
            channel.keys.push_back({sample.time - start_, value(sample.transform)});
        }
        clip.channels.push_back(std::move(channel));
    }

    void add_motion(std::string_view id, std::span<const Driver> drivers, xanim::ClipDesc& clip) {
        const std::span<const std::size_t> nodes = tree_->with_id(id);
        std::vector<TransformStep> steps = steps_of(nodes.front());
        std::vector<std::span<float>> driven;
        // Matrices are samples of a motion. Their numbers, taken straight, would shrink the node.
        bool refines = false;
        for (const Driver& driver : drivers) {
            TransformStep& step = *std::ranges::find(steps, driver.target.sid, &TransformStep::sid);
            const std::size_t first =
                std::min(driver.target.member.value_or(0), step.values.size());
            const std::size_t most = driver.target.member ? 1 : driver.curve->width();
            driven.push_back(
                std::span(step.values).subspan(first, std::min(most, step.values.size() - first)));
            refines |= step.kind != "matrix" || driver.curve->is_curved();
        }
        const auto motion = [&](float time, bool just_before) {
            for (std::size_t index = 0; index < drivers.size(); ++index) {
                for (std::size_t column = 0; column < driven[index].size(); ++column) {
                    driven[index][column] = drivers[index].curve->at(time, column, just_before);
                }
            }
            return xcore::to_transform(product_of(steps));
        };
        const std::vector<Sample> samples =
            bake(drivers, steps.size() + drivers.size(), refines, motion);
        const auto rotation = [](const Transform& at) {
            return glm::vec4(at.rotation.x, at.rotation.y, at.rotation.z, at.rotation.w);
        };
        for (const std::size_t node : nodes) {
            add_channel({node, Property::position}, samples, position_of, clip);
            add_channel({node, Property::rotation}, samples, rotation, clip);
            add_channel({node, Property::scale}, samples, scale_of, clip);
        }
    }

    // A weight is baked as if it were a position's X.
    void add_weights(const Driver& driver, xanim::ClipDesc& clip) {
        const std::size_t count = driver.target.member ? 1 : driver.curve->width();
        for (std::size_t column = 0; column < count; ++column) {
            const auto motion = [&](float time, bool just_before) {
                return Transform{.position = {driver.curve->at(time, column, just_before), 0, 0}};
            };
            const std::vector<Sample> samples =
                bake({&driver, 1}, 1, driver.curve->is_curved(), motion);
            const std::size_t morph = driver.target.member.value_or(column);
            for (const std::size_t node : morphs_->at(driver.target.id)) {
                if (morph < model_->nodes[node].morph_weights.size()) {
                    add_channel({.joint = node, .property = Property::morph_weight, .morph = morph},
                                samples, position_of, clip);
                }
            }
        }
    }

    static glm::vec4 position_of(const Transform& at) { return {at.position, 0.0F}; }
    static glm::vec4 scale_of(const Transform& at) { return {at.scale, 0.0F}; }

    Document* document_;
    const NodeTree* tree_;
    const MorphOwners* morphs_;
    const ModelDesc* model_;
    std::map<xml_node, Curve> curves_;
    std::map<std::size_t, std::vector<TransformStep>> steps_;
    float start_ = 0.0F;
    float end_ = 0.0F;
};

void collect_channels(xml_node animation, std::vector<xml_node>& channels, Budget& budget) {
    for (const xml_node child : animation.children()) {
        const std::string_view kind = child.name();
        budget.spend(sizeof(xml_node), "clips");
        if (kind == "channel") {
            channels.push_back(child);
        } else if (kind == "animation") {
            collect_channels(child, channels, budget);
        }
    }
}

std::vector<Take> stated_takes(const Document& document) {
    const auto time = [](xml_node clip, const char* name) {
        const float seconds = to_float(attribute_of(clip, name)).value_or(NAN);
        return std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
    };
    std::vector<Take> takes;
    for (const xml_node library : document.root().children("library_animation_clips")) {
        for (const xml_node clip : library.children("animation_clip")) {
            const std::string_view name = attribute_of(clip, "name");
            takes.push_back({.name = name.empty() ? attribute_of(clip, "id") : name,
                             .start = time(clip, "start"),
                             .end = time(clip, "end")});
            for (const xml_node instance : clip.children("instance_animation")) {
                collect_channels(document.find("animation", attribute_of(instance, "url")),
                                 takes.back().channels, document.job().budget());
            }
        }
    }
    return takes;
}

// Without clips in the file, its animations play together. One that moves what an earlier one does
// must be an alternative, so it starts another clip.
std::vector<Take> implied_takes(const Document& document) {
    std::vector<Take> takes;
    std::set<std::string_view> targets;
    for (const xml_node library : document.root().children("library_animations")) {
        for (const xml_node animation : library.children("animation")) {
            std::vector<xml_node> channels;
            collect_channels(animation, channels, document.job().budget());
            const auto is_taken = [&targets](xml_node channel) {
                return targets.contains(attribute_of(channel, "target"));
            };
            if (takes.empty() || std::ranges::any_of(channels, is_taken)) {
                takes.push_back({attribute_of(animation, "name")});
                targets.clear();
            } else if (takes.back().name != attribute_of(animation, "name")) {
                takes.back().name = {};
            }
            for (const xml_node channel : channels) {
                takes.back().channels.push_back(channel);
                targets.insert(attribute_of(channel, "target"));
            }
        }
    }
    return takes;
}

}  // namespace

void read_clips(Document& document, const NodeTree& tree, const MorphOwners& morphs,
                ModelDesc& model) {
    const std::vector<Take> stated = stated_takes(document);
    ClipReader reader(document, tree, morphs, model);
    for (const Take& take : stated.empty() ? implied_takes(document) : stated) {
        if (xanim::ClipDesc clip = reader.read(take); !clip.channels.empty()) {
            model.clips.push_back(std::move(clip));
        }
    }
}

}  // namespace xgfx::importing::collada
