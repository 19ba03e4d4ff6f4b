#include "animation/preview.hpp"

#include "animation/posing.hpp"

#include <algorithm>

namespace xeditor {

void describe(xcore::FieldTable<PreviewLayer>& table) {
    table.field("clip", &PreviewLayer::clip)
        .field("blend_with", &PreviewLayer::blend_with)
        .field("blend", &PreviewLayer::blend, {.min = 0, .max = 1})
        .field("weight", &PreviewLayer::weight, {.min = 0, .max = 1})
        .field("speed", &PreviewLayer::speed, {.min = -4, .max = 4})
        .field("mask", &PreviewLayer::mask)
        .field("additive", &PreviewLayer::additive);
}

// The Animux's own layer stays empty, so that the first of ours can have a mask too.
void Preview::rebuild(const xgame::Objects& objects) {
    const std::unique_ptr<xanim::Animux> old = std::move(animux_);
    rest_ = NodePose(objects);
    packed_.clear();
    std::vector<xanim::Joint> joints;
    for (const PosedNode& node : rest_.nodes()) {
        joints.push_back({{}, node.parent, node.local, node.morph_weights});
        joints.back().morph_weights.resize(morph_count(objects, node.object));
    }
    const xanim::Skeleton skeleton(std::move(joints));
    auto animux = std::make_unique<xanim::Animux>(xanim::ClipSet(skeleton));
    for (const PreviewLayer& layer : layers) {
        std::vector<float> weights;
        for (const PosedNode& node : rest_.nodes()) {
            const bool is_moved = rest_.find(layer.mask) == nullptr || node.object == layer.mask ||
                                  rest_.is_below(node.object, layer.mask);
            weights.push_back(is_moved ? 1.0F : 0.0F);
        }
        animux->add_layer(
            {.mask = xanim::JointMask(skeleton, weights),
             .mode = layer.additive ? xanim::LayerMode::additive : xanim::LayerMode::replace});
    }
    animux_ = std::move(animux);
    playing_ = layers;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const bool goes_on = old && index + 1 < old->layer_count();
        play(objects, index, {.time = goes_on ? old->layer(index + 1).time() : 0.0F});
    }
}

const xanim::Clip* Preview::packed(const xgame::Objects& objects, xgame::Object clip) {
    const auto* keys = objects.find<Clip>(clip);
    if (keys == nullptr) {
        return nullptr;
    }
    if (!packed_.contains(clip)) {
        const auto joint_of = [&](const Track& track) {
            const bool is_gone = track.property == xanim::Property::morph_weight &&
                                 track.morph >= morph_count(objects, track.node);
            return is_gone ? std::nullopt : rest_.index_of(track.node);
        };
        packed_.emplace(
            clip, xanim::Clip(animux_->clips().skeleton(), to_clip_desc(*keys, {}, joint_of)));
    }
    return &packed_.at(clip);
}

void Preview::play(const xgame::Objects& objects, std::size_t index,
                   const xanim::PlayOptions& options) {
    xanim::Layer& layer = animux_->layer(index + 1);
    const xanim::Clip* first = packed(objects, layers[index].clip);
    const xanim::Clip* second = packed(objects, layers[index].blend_with);
    layer.set_parameter(layers[index].blend);
    if (first != nullptr && second != nullptr) {
        layer.play(xanim::BlendSpace({{*first, 0.0F}, {*second, 1.0F}}), options);
    } else if (first != nullptr || second != nullptr) {
        layer.play(first != nullptr ? *first : *second, options);
    } else {
        layer.stop(options.fade);
    }
}

std::vector<std::string> Preview::advance(const xgame::Objects& objects, std::uint64_t revision,
                                          float seconds) {
    const auto is_built_alike = [](const PreviewLayer& a, const PreviewLayer& b) {
        return a.mask == b.mask && a.additive == b.additive;
    };
    if (!animux_ || revision != revision_ ||
        !std::ranges::equal(layers, playing_, is_built_alike)) {
        rebuild(objects);
        revision_ = revision;
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const PreviewLayer& wanted = layers[index];
        if (wanted.clip != playing_[index].clip ||
            wanted.blend_with != playing_[index].blend_with) {
            play(objects, index, {.fade = fade});
        }
        xanim::Layer& layer = animux_->layer(index + 1);
        layer.set_parameter(wanted.blend);
        layer.set_weight(wanted.weight);
        layer.set_speed(wanted.speed);
    }
    playing_ = layers;
    animux_->update(seconds);
    std::vector<std::string> names;
    for (const xanim::FiredEvent& event : animux_->events()) {
        names.emplace_back(event.name);
    }
    return names;
}

void Preview::apply(NodePose& pose) const {
    for (std::size_t joint = 0; animux_ && joint < rest_.nodes().size(); ++joint) {
        if (PosedNode* node = pose.find(rest_.nodes()[joint].object)) {
            const std::span<const float> weights = animux_->pose().morph_weights(joint);
            node->local = animux_->pose().transform(joint);
            node->morph_weights.assign(weights.begin(), weights.end());
        }
    }
}

}  // namespace xeditor
