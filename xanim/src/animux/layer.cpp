#include <xanim/layer.hpp>

#include "animux/layer_state.hpp"
#include "checks.hpp"

namespace xanim {

using detail::Playback;
using detail::require_finite;

namespace {

void check_fade(float fade) {
    if (!std::isfinite(fade) || fade < 0.0F) {
        detail::reject("the fade is ", fade, " seconds");
    }
}

void check_play(const Clip& clip, const PlayOptions& options, const ClipSet& clips) {
    detail::require_skeleton(clip.skeleton(), clips.skeleton(), "clip '", clip.name(), "'");
    require_finite(options.speed, "speed");
    require_finite(options.time.value_or(0.0F), "time");
    check_fade(options.fade);
}

}  // namespace

void Layer::play(std::string_view name, const PlayOptions& options) {
    play(layer_->clips()[name], options);
}

void Layer::play(std::size_t index, const PlayOptions& options) {
    play(layer_->clips()[index], options);
}

void Layer::play(const Clip& clip, const PlayOptions& options) {
    check_play(clip, options, layer_->clips());
    layer_->play({clip, options}, options, clip.events().size());
}

void Layer::play(const BlendSpace& space, const PlayOptions& options) {
    check_play(space.points().front().clip, options, layer_->clips());
    std::size_t most_events = 0;
    for (const BlendPoint& point : space.points()) {
        most_events = std::max(most_events, point.clip.events().size());
    }
    layer_->play({space, parameter(), options}, options, most_events);
}

void Layer::stop(float fade) {
    check_fade(fade);
    // A game that asks every frame must still see the fade end.
    if (layer_->current() != nullptr || fade < layer_->seconds_of_fade()) {
        layer_->stop(fade);
    }
}

const Clip* Layer::clip() const {
    const Playback* playback = layer_->current();
    return playback != nullptr ? &playback->heaviest() : nullptr;
}

bool Layer::finished() const {
    return layer_->finished();
}

float Layer::time() const {
    const Playback* playback = layer_->current();
    return playback != nullptr ? playback->time() : 0.0F;
}

void Layer::seek(float time) {
    require_finite(time, "time");
    layer_->seek(time);
}

float Layer::speed() const {
    return layer_->speed();
}

void Layer::set_speed(float speed) {
    require_finite(speed, "speed");
    layer_->set_speed(speed);
}

bool Layer::paused() const {
    return layer_->paused();
}

void Layer::set_paused(bool paused) {
    layer_->set_paused(paused);
}

glm::vec2 Layer::parameter() const {
    return layer_->parameter();
}

void Layer::set_parameter(float x, float y) {
    require_finite({x, y, 0.0F}, "blend parameter");
    layer_->set_parameter({x, y});
}

float Layer::weight() const {
    return layer_->weight();
}

void Layer::set_weight(float weight, float fade) {
    check_fade(fade);
    layer_->set_weight(detail::clamped_weight(weight), fade);
}

}  // namespace xanim
