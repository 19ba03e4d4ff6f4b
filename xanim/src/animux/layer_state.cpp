#include "animux/layer_state.hpp"

#include "checks.hpp"

namespace xanim::detail {
namespace {

bool places_joint(const ClipData& clip, std::size_t joint) {
    const std::size_t rotations = Access::data(clip.skeleton).groups() * lanes;
    return clip.cover[joint] > 0.0F || clip.cover[rotations + joint] > 0.0F;
}

}  // namespace

LayerState::LayerState(Board& board, std::size_t number, const LayerOptions& options)
    : board_(&board),
      number_(number),
      mask_(options.mask),
      mask_view_(view_of(mask_, board.clips.skeleton())),
      additive_(options.mode == LayerMode::additive) {
    weight_.aim(clamped_weight(options.weight), 0.0);
}

const Playback* LayerState::current() const {
    return playing_ ? &voices_.back().playback : nullptr;
}

bool LayerState::finished() const {
    return playing_ ? voices_.back().playback.at_end() : ran_out_;
}

double LayerState::seconds_of_fade() const {
    if (!voices_.empty()) {
        return voices_.back().weight.seconds_left;
    }
    return echoes() ? echo_->weight.seconds_left : 0.0;
}

bool LayerState::is_silent() const {
    return weight_.value == 0.0 || (voices_.empty() && !echoes());
}

void LayerState::play(const Playback& playback, const PlayOptions& options,
                      std::size_t event_count) {
    voices_.reserve(options.fade > 0.0F ? most_voices : 1);
    stop(options.fade);
    if (voices_.size() == most_voices) {
        merge_lightest_voice();
    }
    voices_.push_back({playback, {}});
    voices_.back().weight.aim(1.0, options.fade);
    playing_ = true;
    paused_ = false;
    speed_ = options.speed;
    fade_out_ = options.fade;
    board_->event_room += 2 * event_count - std::exchange(event_room_, 2 * event_count);
    board_->stale = true;
}

void LayerState::stop(float fade) {
    board_->stale |= !is_silent();
    for (Voice& voice : voices_) {
        voice.weight.aim(0.0, fade);
    }
    if (echo_) {
        echo_->weight.aim(0.0, fade);
    }
    std::erase_if(voices_, [](const Voice& voice) { return voice.weight.value == 0.0; });
    playing_ = false;
    ran_out_ = false;
}

void LayerState::seek(float time) {
    if (playing_) {
        Playback& playback = voices_.back().playback;
        const float before = playback.time();
        playback.seek(time);
        board_->stale |= playback.time() != before;
    }
}

void LayerState::set_speed(float speed) {
    speed_ = speed;
    if (playing_) {
        voices_.back().playback.set_speed(speed);
    }
}

void LayerState::set_parameter(glm::vec2 parameter) {
    if (std::exchange(parameter_, parameter) != parameter && playing_) {
        board_->stale |= voices_.back().playback.set_parameter(parameter);
    }
}

void LayerState::set_weight(float weight, float fade) {
    // A game that asks for the same fade every frame must still see it end.
    if (weight == weight_.target && fade >= weight_.seconds_left) {
        return;
    }
    weight_.aim(weight, fade);
    board_->stale = true;
}

void LayerState::merge_lightest_voice() {
    const SkeletonData& skeleton = Access::data(clips().skeleton());
    if (!echo_) {
        auto echo = std::make_unique<Echo>();
        echo->values = skeleton.rest;
        echo->cover.resize(skeleton.slots() * lanes);
        echo_ = std::move(echo);
    }
    const auto lightest = std::ranges::min_element(
        voices_, {}, [](const Voice& voice) { return voice.weight.value; });
    const double total = echo_->weight.value + lightest->weight.value;
    Inputs inputs;
    add_echo_input(1.0 / total, inputs);
    add_inputs(*lightest, 1.0 / total, inputs);
    kernels::blend({.skeleton = &skeleton,
                    .inputs = inputs.used(),
                    .result = echo_->values.data(),
                    .totals = echo_->cover.data()});
    echo_->weight = {total, 0.0, lightest->weight.seconds_left};
    voices_.erase(lightest);
}

double LayerState::seconds_to_change(bool forwards) const {
    double seconds = INFINITY;
    const auto consider = [&](double left) {
        seconds = left > 0.0 ? std::min(seconds, left) : seconds;
    };
    consider(weight_.seconds_left);
    consider(seconds_of_fade());
    if (playing_ && !paused_ && forwards && voices_.back().playback.mode() == PlayMode::once) {
        // One that is at its end already takes a step of no length, in which it starts to fade.
        seconds = std::min(seconds, std::max(voices_.back().playback.seconds_to_end(), 1e-30));
    }
    return seconds;
}

// How much of a joint's place it takes from the layers below, halfway through a step.
double LayerState::share_of(std::size_t joint, double seconds) const {
    double share = echoes() ? echo_->weight.after(seconds / 2.0) * echo_->cover[joint] : 0.0;
    for (const Voice& voice : voices_) {
        for (const auto& [clip, weight] : voice.playback.parts()) {
            share += places_joint(*clip, joint) ? voice.weight.after(seconds / 2.0) * weight : 0.0;
        }
    }
    return share * weight_.after(seconds / 2.0) * mask_.weight(joint);
}

void LayerState::advance_voice(Voice& voice, double seconds, Travel& travel) {
    const Playback::Sweep sweep = voice.playback.advance(seconds);
    const double halfway = std::abs(seconds) / 2.0;
    const double layer_weight = weight_.after(halfway);
    if (layer_weight == 0.0) {
        return;
    }
    board_->stale |= sweep.from != sweep.to;
    if (&voice.playback == current()) {
        voice.playback.find_events(sweep, number_, board_->events);
    }
    for (const auto& [clip, weight] : voice.playback.parts()) {
        if (const std::optional<RootPath>& path = clip->root_path) {
            const Stride stride = voice.playback.stride_in(*path, sweep)
                                      .scaled(layer_weight * voice.weight.after(halfway) * weight *
                                              mask_.weight(path->joint));
            travel.stride.translation += stride.translation;
            travel.stride.yaw += stride.yaw;
            travel.joint = path->joint;
        }
    }
}

void LayerState::advance_fades(double seconds) {
    const auto advance_ramp = [&](Ramp& ramp) {
        if (ramp.seconds_left > 0.0) {
            board_->stale = true;
            ramp.advance(seconds);
        }
    };
    advance_ramp(weight_);
    if (echo_) {
        advance_ramp(echo_->weight);
    }
    for (Voice& voice : voices_) {
        advance_ramp(voice.weight);
    }
    std::erase_if(voices_, [](const Voice& voice) {
        return voice.weight.value == 0.0 && voice.weight.target == 0.0;
    });
}

void LayerState::advance(double seconds, Travel& travel) {
    if (travel.joint && !additive_) {
        travel.stride = travel.stride.scaled(1.0 - share_of(*travel.joint, std::abs(seconds)));
    }
    if (!paused_) {
        for (Voice& voice : voices_) {
            advance_voice(voice, seconds, travel);
        }
    }
    advance_fades(std::abs(seconds));
    if (playing_ && !paused_ && speed_ != 0.0F && finished() &&
        voices_.back().playback.mode() == PlayMode::once) {
        stop(fade_out_);
        ran_out_ = true;
    }
}

void LayerState::add_inputs(const Voice& voice, double factor, Inputs& inputs) const {
    for (const auto& [clip, weight] : voice.playback.parts()) {
        inputs.items[inputs.count++] = {
            .values = clip->still_pose.data(),
            .weight = static_cast<float>(factor * voice.weight.value * weight),
            .cover = clip->cover.data(),
            .reference = additive_ ? clip->reference.data() : nullptr,
            .clip = clip,
            .time = voice.playback.time_in(*clip)};
    }
}

void LayerState::add_echo_input(double factor, Inputs& inputs) const {
    if (echoes()) {
        inputs.items[inputs.count++] = {.values = echo_->values.data(),
                                        .weight = static_cast<float>(factor * echo_->weight.value),
                                        .cover = echo_->cover.data()};
    }
}

void LayerState::blend_over(const float* below, Pose& pose) const {
    Inputs inputs;
    add_echo_input(weight_.value * mask_view_.weight, inputs);
    for (const Voice& voice : voices_) {
        add_inputs(voice, weight_.value * mask_view_.weight, inputs);
    }
    kernels::blend({.skeleton = &Access::data(pose.skeleton()),
                    .inputs = inputs.used(),
                    .below = below,
                    .result = Access::values(pose).data(),
                    .mask = mask_view_.cover,
                    .additive = additive_});
}

void LayerState::start_pose(Pose& pose) const {
    const SkeletonData& skeleton = Access::data(pose.skeleton());
    if (echoes() || is_silent()) {
        blend_over(skeleton.rest.data(), pose);
        return;
    }
    const Playback& first = voices_.front().playback;
    if (voices_.size() == 1 && first.parts().size() == 1 &&
        voices_.front().weight.value * weight_.value == 1.0) {
        const ClipData& clip = *first.parts().front().clip;
        sample_into(clip, first.time_in(clip), Access::values(pose));
        return;
    }
    // A clip's still pose is at rest where it has no channel, so here covers make no difference.
    Inputs inputs;
    double lacking = 1.0;
    for (const Voice& voice : voices_) {
        add_inputs(voice, weight_.value, inputs);
        lacking -= weight_.value * voice.weight.value;
    }
    if (lacking > 1e-9) {
        inputs.items[inputs.count++] = {skeleton.rest.data(), static_cast<float>(lacking)};
    }
    kernels::blend_whole(skeleton, inputs.used(), Access::values(pose).data());
}

void LayerState::apply_to(Pose& pose) const {
    if (!is_silent()) {
        blend_over(Access::values(pose).data(), pose);
    }
}

}  // namespace xanim::detail
