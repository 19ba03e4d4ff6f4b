#include "animux/layer_state.hpp"

#include "checks.hpp"

namespace xanim::detail {
namespace {

// The keys of trails. A voice has one for each point that a blend space may have.
constexpr std::uint64_t below_key = 1;
constexpr std::uint64_t echo_key = 2;
constexpr std::uint64_t keys_per_voice = 64;

void add_scaled(const Stride& stride, double factor, Stride& sum) {
    sum.translation += stride.translation * factor;
    sum.yaw += stride.yaw * factor;
}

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

bool LayerState::is_fading() const {
    return weight_.seconds_left > 0.0 || seconds_of_fade() > 0.0;
}

void LayerState::make_room_for_trails() {
    trails_.make_room(Access::data(clips().skeleton()));
    easing_.make_room(Access::data(clips().skeleton()));
}

void LayerState::play(const Playback& playback, const PlayOptions& options,
                      std::size_t event_count) {
    voices_.reserve(options.fade > 0.0F ? most_voices : 1);
    if (number_ > 0 || playback.is_on_plane() || playback.parts().size() > 1) {
        make_room_for_trails();
    }
    stop(options.fade);
    if (voices_.size() == most_voices) {
        merge_lightest_voice();
    }
    last_key_ += keys_per_voice;
    voices_.push_back({playback, {}, last_key_});
    voices_.back().weight.aim(1.0, options.fade);
    playing_ = true;
    paused_ = false;
    speed_ = options.speed;
    fade_out_ = options.fade;
    board_->event_room += 2 * event_count - std::exchange(event_room_, 2 * event_count);
    board_->stale = true;
}

void LayerState::stop(float fade) {
    if (fade > 0.0F) {
        make_room_for_trails();
    } else {
        forget_last_pose();
    }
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
        if (playback.time() != before) {
            forget_last_pose();
        }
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
    if (fade > 0.0F) {
        make_room_for_trails();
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
        echo->scratch.resize(echo->values.size() + echo->cover.size());
        echo_ = std::move(echo);
    }
    const auto lightest = std::ranges::min_element(
        voices_, {}, [](const Voice& voice) { return voice.weight.value; });
    const double total = echo_->weight.value + lightest->weight.value;
    merge_pose(*lightest, total);
    merge_velocity(*lightest, total);
    echo_->weight = {total, 0.0, lightest->weight.seconds_left};
    voices_.erase(lightest);
}

void LayerState::merge_pose(const Voice& voice, double total) {
    const SkeletonData& skeleton = Access::data(clips().skeleton());
    // A blend of everything first, since some may have had no pose yet in which to get their signs.
    Inputs everything = all_inputs(1.0);
    float* below_trail = attach_trails(everything, true);
    kernels::blend({.skeleton = &skeleton,
                    .inputs = everything.used(),
                    .result = echo_->scratch.data(),
                    .totals = echo_->scratch.data() + echo_->values.size(),
                    .below_trail = below_trail});

    Inputs merged;
    add_echo_input(1.0 / total, merged);
    add_inputs(voice, 1.0 / total, merged);
    for (std::size_t input = 0; input < merged.count; ++input) {
        merged.items[input].trail = trails_.of(merged.keys[input]);
    }
    kernels::blend({.skeleton = &skeleton,
                    .inputs = merged.used(),
                    .result = echo_->values.data(),
                    .totals = echo_->cover.data()});

    float* trail = trails_.of(echo_key);
    for (std::size_t group = 0; group < skeleton.groups(); ++group) {
        std::copy_n(&echo_->values[group * group_floats + rotation_offset],
                    kernels::trail_group_floats, trail + group * kernels::trail_group_floats);
    }
}

void LayerState::merge_velocity(const Voice& voice, double total) {
    constexpr double moment = 1.0 / 60.0;
    Travel& velocity = echo_->velocity;
    if (!echoes()) {
        velocity = {};
    }
    velocity.stride = velocity.stride.scaled(echo_->weight.value / total);
    Playback ahead = voice.playback;
    const Playback::Sweep sweep = ahead.advance(moment);
    add_travel(ahead, sweep, voice.weight.value / total / moment, velocity);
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
        for (const auto& [clip, weight, point] : voice.playback.parts()) {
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
    add_travel(voice.playback, sweep, layer_weight * voice.weight.after(halfway), travel);
}

void LayerState::add_travel(const Playback& playback, const Playback::Sweep& sweep, double factor,
                            Travel& travel) const {
    for (const Playback::Part& part : playback.parts()) {
        if (const std::optional<RootPath>& path = part.clip->root_path) {
            add_scaled(playback.stride_in(*path, sweep),
                       factor * part.weight * mask_.weight(path->joint), travel.stride);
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
        if (echoes() && echo_->velocity.joint) {
            const double halfway = std::abs(seconds) / 2.0;
            add_scaled(echo_->velocity.stride,
                       seconds * weight_.after(halfway) * echo_->weight.after(halfway),
                       travel.stride);
            travel.joint = echo_->velocity.joint;
        }
        for (Voice& voice : voices_) {
            advance_voice(voice, seconds, travel);
        }
    }
    advance_fades(std::abs(seconds));
    easing_.advance(std::abs(seconds));
    board_->stale |= easing_.is_active();
    if (playing_ && !paused_ && speed_ != 0.0F && finished() &&
        voices_.back().playback.mode() == PlayMode::once) {
        stop(fade_out_);
        ran_out_ = true;
    }
}

// The base layer needs no covers, as a clip's still pose is at rest where it has no channel.
void LayerState::add_inputs(const Voice& voice, double factor, Inputs& inputs) const {
    for (const auto& [clip, weight, point] : voice.playback.parts()) {
        inputs.add(voice.key + point,
                   {.values = clip->still_pose.data(),
                    .weight = static_cast<float>(factor * voice.weight.value * weight),
                    .cover = number_ > 0 ? clip->cover.data() : nullptr,
                    .reference = additive_ ? clip->reference.data() : nullptr,
                    .clip = clip,
                    .time = voice.playback.time_in(*clip),
                    .voice = voice.key});
    }
}

void LayerState::add_echo_input(double factor, Inputs& inputs) const {
    if (echoes()) {
        inputs.add(echo_key, {.values = echo_->values.data(),
                              .weight = static_cast<float>(factor * echo_->weight.value),
                              .cover = echo_->cover.data(),
                              .voice = echo_key});
    }
}

LayerState::Inputs LayerState::all_inputs(double factor) const {
    Inputs inputs;
    add_echo_input(factor, inputs);
    for (const Voice& voice : voices_) {
        add_inputs(voice, factor, inputs);
    }
    return inputs;
}

bool LayerState::keeps_its_arcs() const {
    return is_fading() || (playing_ && voices_.back().playback.is_on_plane());
}

float* LayerState::attach_trails(Inputs& inputs, bool over_below) {
    make_room_for_trails();
    std::size_t key_count = inputs.count;
    if (over_below) {
        inputs.keys[key_count++] = below_key;
    }
    trails_.keep_only({inputs.keys.data(), key_count});
    for (std::size_t input = 0; input < inputs.count; ++input) {
        inputs.items[input].trail = trails_.of(inputs.keys[input]);
    }
    return over_below ? trails_.of(below_key) : nullptr;
}

void LayerState::forget_last_pose() {
    if (!keeps_its_arcs()) {
        trails_.keep_only({});
    }
    easing_.reset();
}

// Nearly always the rotations of a lasting blend are close together, and one plain blend is all.
template <typename Kernel>
void LayerState::blend_into(Pose& pose, Inputs& inputs, bool over_below, const Kernel& kernel) {
    xcore::CArray<float>& values = Access::values(pose);
    if (keeps_its_arcs()) {
        kernel(inputs, attach_trails(inputs, over_below), values.data());
        return;
    }
    const auto blend_with_trails = [&] {
        Inputs carried = inputs;
        float* below_trail = attach_trails(carried, over_below);
        kernel(carried, below_trail, easing_.unflipped());
    };
    const bool was_wide = !trails_.empty();
    if (was_wide) {
        blend_with_trails();
    }
    const bool is_wide = kernel(inputs, nullptr, values.data());
    const bool has_flipped = was_wide && easing_.absorb_flips(values);
    if (has_flipped || !is_wide) {
        trails_.keep_only({});
    }
    if (is_wide && trails_.empty()) {
        blend_with_trails();  // Starts them on the short arcs.
    }
}

void LayerState::start_pose(Pose& pose, const xcore::Affine* matrices) {
    const SkeletonData& skeleton = Access::data(pose.skeleton());
    double lacking = 1.0 - (echoes() ? weight_.value * echo_->weight.value : 0.0);
    for (const Voice& voice : voices_) {
        lacking -= weight_.value * voice.weight.value;
    }
    if (is_silent()) {
        trails_.keep_only({});
        std::ranges::copy(skeleton.rest, Access::values(pose).begin());
    } else if (!echoes() && voices_.size() == 1 && lacking == 0.0 &&
               voices_.front().playback.parts().size() == 1) {
        trails_.keep_only({});
        const Playback& only = voices_.front().playback;
        const ClipData& clip = *only.parts().front().clip;
        sample_into(clip, only.time_in(clip), Access::values(pose), matrices);
    } else {
        Inputs inputs = all_inputs(weight_.value);
        if (lacking > 1e-9) {
            inputs.add(below_key, {skeleton.rest.data(), static_cast<float>(lacking)});
        }
        blend_into(pose, inputs, false, [&](Inputs& used, float* /*below_trail*/, float* result) {
            return kernels::blend_whole(skeleton, used.used(), result, matrices);
        });
    }
    easing_.apply(Access::values(pose));
}

void LayerState::apply_to(Pose& pose) {
    if (is_silent()) {
        trails_.keep_only({});
    } else {
        Inputs inputs = all_inputs(weight_.value * mask_view_.weight);
        blend_into(pose, inputs, true, [&](Inputs& used, float* below_trail, float* result) {
            return kernels::blend({.skeleton = &Access::data(pose.skeleton()),
                                   .inputs = used.used(),
                                   .below = Access::values(pose).data(),
                                   .result = result,
                                   .mask = mask_view_.cover,
                                   .additive = additive_,
                                   .below_trail = below_trail});
        });
    }
    easing_.apply(Access::values(pose));
}

}  // namespace xanim::detail
