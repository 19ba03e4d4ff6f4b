#pragma once

#include <xanim/animux.hpp>

#include "clips/clip_data.hpp"

namespace xanim::detail {

/// A clip or a blend space that is being played, with its clock.
class Playback {
public:
    /// One of the clips that it mixes.
    struct Part {
        const ClipData* clip = nullptr;
        float weight = 0.0F;
        std::uint8_t point = 0;  // In its blend space.
    };

    /// Where the clock went in a step, before it was wrapped.
    struct Sweep {
        double from;
        double to;
        bool is_first;           // Since it was started.
        std::size_t source = 0;  // The point whose events count until the clock wraps.
    };

    Playback(const Clip& clip, const PlayOptions& options);
    Playback(const BlendSpace& space, glm::vec2 parameter, const PlayOptions& options);

    [[nodiscard]] std::span<const Part> parts() const { return {parts_.data(), part_count_}; }
    [[nodiscard]] const Clip& heaviest() const { return heaviest_; }
    [[nodiscard]] PlayMode mode() const { return mode_; }
    /// Whether it is a blend space of two dimensions.
    [[nodiscard]] bool is_on_plane() const { return is_on_plane_; }
    /// Whether it does not repeat, and can go no further.
    [[nodiscard]] bool at_end() const;
    /// Infinite if it will not get there.
    [[nodiscard]] double seconds_to_end() const;
    /// Seconds into the blend.
    [[nodiscard]] float time() const;
    /// Seconds into one of its clips.
    [[nodiscard]] float time_in(const ClipData& clip) const;

    void seek(float time);
    void set_speed(float speed) { speed_ = speed; }
    /// Returns whether that changed anything.
    bool set_parameter(glm::vec2 parameter);
    Sweep advance(double seconds);

    /// Appends the events of one clip in each cycle: the heaviest when that began.
    void find_events(const Sweep& sweep, std::size_t layer, std::vector<FiredEvent>& events) const;
    /// For a clip of this playback that has a root path.
    [[nodiscard]] Stride stride_in(const RootPath& path, const Sweep& sweep) const;

private:
    void start(const PlayOptions& options);
    [[nodiscard]] bool repeats() const;
    [[nodiscard]] double period() const;
    [[nodiscard]] double wrapped(double position) const;
    /// From a wrapped position to one from 0 to `length_`.
    [[nodiscard]] double folded(double position) const;
    [[nodiscard]] double position_of(const Event& event, const Clip& clip) const;
    void find_events_in_loop(const Clip& clip, double from, double to, std::size_t layer,
                             std::vector<FiredEvent>& events) const;

    std::optional<BlendSpace> space_;
    Clip heaviest_;
    std::array<Part, 3> parts_{};
    std::uint8_t part_count_ = 0;
    PlayMode mode_ = PlayMode::loop;
    float speed_ = 1.0F;
    bool is_fresh_ = true;
    bool is_on_plane_ = false;
    std::uint8_t heaviest_point_ = 0;
    std::uint8_t source_ = 0;  // The point that has this cycle's events.
    // The clock counts seconds for a clip, so that its times are exact, and a share of the way for
    // a blend space, whose duration changes. A float would lose part of each small step.
    double position_ = 0.0;
    double length_ = 1.0;
    double rate_ = 1.0;  // Positions a second.
};

}  // namespace xanim::detail
