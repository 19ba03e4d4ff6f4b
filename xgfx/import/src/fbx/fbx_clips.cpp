#include <xcore/text.hpp>

#include "fbx/fbx.hpp"
#include "fbx/fbx_sampling.hpp"

namespace xgfx::importing::fbx {
namespace {

struct SliderKey {
    double time = 0.0;
    double percent = 0.0;
};

// The weights of in-betweens bend wherever the slider passes a stop, so it gets a key there too.
std::vector<SliderKey> sample_slider(const ShapeChannel& channel, const Track& track,
                                     const Take& take, Budget& budget) {
    std::vector<const Curve*> curves;
    track.list_curves(curves);
    const auto motion = [&track](double time) {
        return Sample{.position = {track.at(time).x, 0.0, 0.0}};
    };
    std::vector<SliderKey> keys;
    for (const Sample& sample : sample_motion(motion, curves, take.span(), budget)) {
        const SliderKey to{sample.time - take.span().start, sample.position.x};
        const SliderKey from = keys.empty() ? to : keys.back();
        const std::size_t count = channel.stops.size();
        for (std::size_t step = 1; step + 1 < count; ++step) {
            const double percent =
                channel.stops[to.percent > from.percent ? step : count - 1 - step].percent;
            if ((percent - from.percent) * (to.percent - percent) > 0.0) {
                budget.spend(sizeof(SliderKey), "keys");
                const double share = (percent - from.percent) / (to.percent - from.percent);
                keys.push_back({std::lerp(from.time, to.time, share), percent});
            }
        }
        keys.push_back(to);
    }
    return keys;
}

void animate_shapes(std::size_t node, const ShapeChannel& channel, const Take& take, Budget& budget,
                    xanim::ClipDesc& clip) {
    const Track track =
        take.track(*channel.object, "DeformPercent", glm::dvec3(channel.rest_percent));
    if (track.parts.empty()) {
        return;
    }
    const std::vector<SliderKey> slider = sample_slider(channel, track, take, budget);
    for (std::size_t stop = 0; stop < channel.stops.size(); ++stop) {
        if (channel.stops[stop].shape == nullptr) {
            continue;
        }
        budget.spend(static_cast<double>(slider.size()) * sizeof(xanim::Key), "keys");
        xanim::Channel& weights =
            clip.channels.emplace_back(xanim::Channel{.joint = node,
                                                      .property = xanim::Property::morph_weight,
                                                      .morph = channel.stops[stop].target});
        for (const SliderKey& key : slider) {
            const auto weight = static_cast<float>(channel.weight(stop, key.percent));
            weights.keys.push_back({static_cast<float>(key.time), {weight, 0.0F, 0.0F, 0.0F}});
        }
    }
}

// A clip can hold only transforms and morph weights.
void warn_of_lost_curves(const Document& document, const Take& take) {
    for (const Object& object : document.objects()) {
        const bool is_look = object.kind() == "Material" || object.kind() == "Texture" ||
                             (object.kind() == "NodeAttribute" && object.subkind() == "Light");
        for (const Link& link : object.sources) {
            if ((is_look || link.property == "Visibility") && take.varies(object, link.property)) {
                document.job().warn(
                    xcore::concat("the animation of '", link.property, "' is left out"));
            }
        }
    }
}

}  // namespace

xanim::ClipDesc read_clip(const Document& document, const Take& take, const Rig& rig,
                          const MeshLinks& links, const ModelDesc& model) {
    xanim::ClipDesc clip{.name = take.name(),
                         .duration = static_cast<float>(take.span().stop - take.span().start)};
    rig.animate(take, clip);
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        const auto found = links.shape_channels.find(model.nodes[node].mesh);
        if (found == links.shape_channels.end()) {
            continue;
        }
        for (const ShapeChannel& channel : found->second) {
            animate_shapes(node, channel, take, document.job().budget(), clip);
        }
    }
    warn_of_lost_curves(document, take);
    return clip;
}

}  // namespace xgfx::importing::fbx
