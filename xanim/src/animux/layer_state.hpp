#pragma once

// A layer is a few voices whose weights add up to 1 at most. A new fade starts from the weights of
// the moment, takes the new voice to 1 and all the others to 0, and so never jumps. While
// inputs come and go, in a fade or on a plane, their rotations keep their signs by `Trails`. A
// blend that lasts takes the short arcs, and uses trails only to find its flips for `FlipEasing`.

#include "animux/flip_easing.hpp"
#include "animux/playback.hpp"
#include "animux/trails.hpp"

namespace xanim::detail {

/// What the layers of one Animux have in common.
struct Board {
    ClipSet clips;
    bool stale = false;  // The pose is out of date.
    std::vector<FiredEvent> events{};
    // How many events a steady step may need room for. The room is made in `advance`, since the
    // game may be reading the events when it plays a clip.
    std::size_t event_room = 0;
};

/// A number that goes to its target at an even pace.
struct Ramp {
    double value = 0.0;
    double target = 0.0;
    double seconds_left = 0.0;

    [[nodiscard]] double after(double seconds) const {
        return seconds >= seconds_left ? target : value + (target - value) * seconds / seconds_left;
    }
    void aim(double new_target, double seconds) {
        *this = {seconds > 0.0 ? value : new_target, new_target, seconds};
    }
    void advance(double seconds) {
        value = after(seconds);
        seconds_left = std::max(seconds_left - seconds, 0.0);
    }
};

/// The root motion of the layers so far, in one step.
struct Travel {
    Stride stride;
    std::optional<std::size_t> joint;  // That it was taken from.
};

class LayerState {
public:
    /// Throws if the options are bad.
    LayerState(Board& board, std::size_t number, const LayerOptions& options);

    [[nodiscard]] const ClipSet& clips() const { return board_->clips; }
    /// Null once stopped.
    [[nodiscard]] const Playback* current() const;
    [[nodiscard]] bool finished() const;
    [[nodiscard]] float speed() const { return speed_; }
    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] glm::vec2 parameter() const { return parameter_; }
    [[nodiscard]] float weight() const { return static_cast<float>(weight_.value); }

    /// What is left of the fade between its voices, which is the same for them all.
    [[nodiscard]] double seconds_of_fade() const;

    // The arguments have been checked.
    void play(const Playback& playback, const PlayOptions& options, std::size_t event_count);
    void stop(float fade);
    void seek(float time);
    void set_speed(float speed);
    void set_paused(bool paused) { paused_ = paused; }
    void set_parameter(glm::vec2 parameter);
    void set_weight(float weight, float fade);

    /// Until a fade ends or starts. No step may go further, so that within one all is linear.
    [[nodiscard]] double seconds_to_change(bool forwards) const;
    /// Adds to the board's events, and lays its own root motion over `travel`.
    void advance(double seconds, Travel& travel);

    /// Sets all of `pose`, as the base layer, and prefetches the `matrices` that will be made of
    /// it.
    void start_pose(Pose& pose, const xcore::Affine* matrices);
    /// Lays itself over what the layers below made.
    void apply_to(Pose& pose);

private:
    static constexpr std::size_t most_voices = 4;
    static_assert(Trails::capacity == 3 * most_voices + 2);

    struct Voice {
        Playback playback;
        Ramp weight;
        std::uint64_t key = 0;  // Of its first point's trail. Those of the others follow.
    };

    // The voices that there was no room for, merged into one pose as they were at that moment.
    struct Echo {
        xcore::CArray<float> values;
        xcore::CArray<float> cover;
        xcore::CArray<float> scratch;  // For a pose and then a cover that are not needed.
        Ramp weight;
        Travel velocity;  // Their root motion in a second, at full weight.
    };

    // Room for the echo, every voice's clips and the rest pose.
    struct Inputs {
        std::array<kernels::BlendInput, Trails::capacity> items;
        std::array<std::uint64_t, Trails::capacity> keys;  // Of their trails.
        std::size_t count = 0;

        void add(std::uint64_t key, const kernels::BlendInput& input) {
            keys[count] = key;
            items[count++] = input;
        }
        [[nodiscard]] std::span<kernels::BlendInput> used() { return {items.data(), count}; }
    };

    [[nodiscard]] bool echoes() const { return echo_ && echo_->weight.value > 0.0; }
    [[nodiscard]] bool is_silent() const;
    void add_inputs(const Voice& voice, double factor, Inputs& inputs) const;
    void add_echo_input(double factor, Inputs& inputs) const;
    [[nodiscard]] Inputs all_inputs(double factor) const;
    [[nodiscard]] bool is_fading() const;
    void make_room_for_trails();
    [[nodiscard]] bool keeps_its_arcs() const;
    /// Gives the inputs their trails. Returns that of what is below, or null.
    float* attach_trails(Inputs& inputs, bool over_below);
    /// `kernel(inputs, below_trail, result)` is one of the blend kernels.
    template <typename Kernel>
    void blend_into(Pose& pose, Inputs& inputs, bool over_below, const Kernel& kernel);
    /// For a jump in time, after which the last pose says nothing about the next.
    void forget_last_pose();
    void merge_lightest_voice();
    void merge_pose(const Voice& voice, double total);
    void merge_velocity(const Voice& voice, double total);
    void add_travel(const Playback& playback, const Playback::Sweep& sweep, double factor,
                    Travel& travel) const;
    void advance_voice(Voice& voice, double seconds, Travel& travel);
    [[nodiscard]] double share_of(std::size_t joint, double seconds) const;
    void advance_fades(double seconds);

    Board* board_;
    std::size_t number_;
    JointMask mask_;
    MaskView mask_view_;
    bool additive_;
    Ramp weight_;
    std::vector<Voice> voices_;  // Oldest first.
    std::unique_ptr<Echo> echo_;
    bool playing_ = false;  // The last voice is the current one.
    bool ran_out_ = false;  // A clip that was played once has ended.
    bool paused_ = false;
    float speed_ = 1.0F;
    float fade_out_ = 0.0F;
    glm::vec2 parameter_{0.0F};
    std::size_t event_room_ = 0;  // Its part of the board's.
    std::uint64_t last_key_ = 0;
    Trails trails_;
    FlipEasing easing_;
};

}  // namespace xanim::detail
