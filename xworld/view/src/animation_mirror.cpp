// Poses instances as their `Animation` says. A pose is made anew from the component's clips, times
// and weights, and owes nothing to the frame before, so it is the same after a load.

#include <xworld/components/animation.hpp>

#include <xcore/model_outline.hpp>

#include "mirror.hpp"
#include "shared_cache.hpp"

namespace xworld::detail {
namespace {

using Mix = std::array<WeightedClip, 4>;

bool is_same_mix(const Mix& first, const Mix& second) {
    return std::ranges::equal(first, second, [](const WeightedClip& a, const WeightedClip& b) {
        return a.clip == b.clip && a.time == b.time && a.weight == b.weight;
    });
}

// A layer takes weights only from fades. So each clip stands still and is faded in, within an
// instant, to its share of what the later ones leave. A fade without end then holds the result.
void hold_mix(xanim::Animux& animux, xanim::Layer& layer, const Mix& mix) {
    constexpr float instant = 1e-6F;
    constexpr float eternity = 1e12F;
    float later = 0.0F;
    for (const WeightedClip& part : mix) {
        later += part.clip >= 0 ? part.weight : 0.0F;
    }
    layer.stop();
    bool is_fading = false;
    for (const WeightedClip& part : mix) {
        if (part.clip < 0 || !(part.weight > 0.0F)) {
            continue;
        }
        later -= part.weight;
        const float share = part.weight / std::max(1.0F - later, part.weight);
        is_fading = share < 0.99999F;
        layer.play(static_cast<std::size_t>(part.clip), {.mode = xanim::PlayMode::hold,
                                                         .speed = 0.0F,
                                                         .time = part.time,
                                                         .fade = is_fading ? instant : 0.0F});
        if (is_fading) {
            animux.advance(instant * share);
        }
    }
    if (is_fading) {
        layer.stop(eternity);
    }
}

/// It has only the clips' names and lengths, and keeps the skeleton whose address is its key.
struct ClipOutline {
    xanim::ClipSet clips;
    xcore::ModelOutline outline{};
};

class AnimationMirror final : public Mirror {
public:
    explicit AnimationMirror(MirrorContext& context) : context_(&context) {}

    void update() override {}

    // Nearly every animation changes in every tick, so no tracker would save any work.
    void animate() override {
        ++round_;
        std::size_t visited = 0;
        context_->world.objects.each<const Animation>(
            [&](Object object, const Animation& animation) {
                if (const xgfx::Node instance = context_->anchors.body(object)) {
                    Posed& posed = posed_[object];
                    posed.round = round_;
                    ++visited;
                    context_->warnings.guard(object, "animation",
                                             [&] { pose(object, posed, instance, animation); });
                }
            });
        if (visited < posed_.size()) {
            std::erase_if(posed_, [this](auto& each) { return rest_if_gone(each.second); });
        }
    }

private:
    struct PosedLayer {
        std::size_t number = 0;  // In the Animux, to which the game may add layers too.
        std::string mask{};
        bool is_usable = true;
        Mix mix{};
    };

    struct Posed {
        xgfx::Node instance;
        std::shared_ptr<ClipOutline> clips;
        std::vector<PosedLayer> layers;  // The first is the base.
        std::uint64_t round = 0;
    };

    void pose(Object object, Posed& posed, xgfx::Node instance, const Animation& animation) {
        xanim::Animux& animux = context_->scene.animux(instance);
        if (posed.instance != instance) {
            posed = {instance, outline_of(animux.clips()), {PosedLayer{}}, round_};
        }
        fit_layers(object, posed, animux, animation);
        for (std::size_t index = 0; index < posed.layers.size(); ++index) {
            PosedLayer& layer = posed.layers[index];
            Mix mix{};
            if (index <= animation.layers.size() && layer.is_usable) {
                const AnimationLayer& source = index == 0 ? animation : animation.layers[index - 1];
                mix = weighted_clips(source, posed.clips->outline, context_->seconds_ago);
                if (index > 0) {
                    animux.layer(layer.number).set_weight(source.weight);
                }
            }
            if (!is_same_mix(std::exchange(layer.mix, mix), mix)) {
                hold_mix(animux, animux.layer(layer.number), mix);
            }
        }
    }

    // The mask of an Animux's layer is fixed, so another mask takes a new Animux.
    void fit_layers(Object object, Posed& posed, xanim::Animux& animux,
                    const Animation& animation) {
        const std::size_t known = std::min(posed.layers.size() - 1, animation.layers.size());
        for (std::size_t index = 0; index < known; ++index) {
            if (posed.layers[index + 1].mask != animation.layers[index].mask) {
                animux = xanim::Animux(posed.clips->clips);
                posed.layers.assign(1, {});
                break;
            }
        }
        while (posed.layers.size() <= animation.layers.size()) {
            const std::string& name = animation.layers[posed.layers.size() - 1].mask;
            xanim::JointMask mask;
            const bool is_usable =
                name.empty() || context_->warnings.guard(object, "animation", [&] {
                    mask = xanim::JointMask::below(animux.clips().skeleton(), name);
                });
            posed.layers.push_back({animux.layer_count(), name, is_usable});
            animux.add_layer({.mask = mask});
        }
    }

    bool rest_if_gone(const Posed& posed) {
        if (posed.round != round_ && context_->scene.contains(posed.instance)) {
            context_->scene.animux(posed.instance) = xanim::Animux(posed.clips->clips);
        }
        return posed.round != round_;
    }

    std::shared_ptr<ClipOutline> outline_of(const xanim::ClipSet& clips) {
        return outlines_.get({clips.begin(), clips.skeleton().joints().data()}, [&] {
            ClipOutline result{clips};
            for (const xanim::Clip& clip : clips) {
                result.outline.clips.push_back({clip.name(), clip.duration()});
            }
            return result;
        });
    }

    MirrorContext* context_;
    SharedCache<std::pair<const void*, const void*>, ClipOutline> outlines_;
    ObjectMap<Posed> posed_;
    std::uint64_t round_ = 0;
};

}  // namespace

void add_animation_mirror(MirrorContext& context, Mirrors& mirrors) {
    mirrors.push_back(std::make_unique<AnimationMirror>(context));
}

}  // namespace xworld::detail
