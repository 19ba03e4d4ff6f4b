#pragma once

#include <xanim/channel.hpp>
#include <xanim/pose.hpp>

namespace xanim {

namespace detail {
struct ClipData;
}

/// A moment that the game wants to hear of, such as a footstep.
struct Event {
    std::string name{};
    float time = 0.0F;  ///< Seconds, within the clip.
};

struct ClipDesc {
    std::string name{};
    std::vector<Channel> channels{};  ///< Of two for the same property, the later one counts.
    std::optional<float> duration{};  ///< Seconds. By default the time of the last key.
    std::vector<Event> events{};      ///< In any order.
};

/// An animation of one skeleton, packed for sampling. Immutable and cheap to copy.
class Clip {
public:
    /// Throws if a channel names no joint or weight, or its keys are unsorted or not finite,
    /// or an event is outside the clip.
    Clip(const Skeleton& skeleton, const ClipDesc& desc);
    // It has no moves, so that no clip is ever left without its data.
    Clip(const Clip&) = default;
    Clip& operator=(const Clip&) = default;
    ~Clip() = default;

    [[nodiscard]] const std::string& name() const;
    /// Seconds.
    [[nodiscard]] float duration() const;
    [[nodiscard]] const Skeleton& skeleton() const;
    /// The memory that its keys take.
    [[nodiscard]] std::size_t byte_size() const;
    /// In order of time.
    [[nodiscard]] std::span<const Event> events() const;

    /// A new clip that has these events as well. Throws if one is outside the clip.
    [[nodiscard]] Clip with_events(const std::vector<Event>& events) const;
    /// A new clip that an additive layer measures from `reference`, not from its own first frame.
    /// Throws if the skeletons differ.
    [[nodiscard]] Clip with_reference(const Pose& reference) const;

    /// Whether one is a copy of the other.
    friend bool operator==(const Clip&, const Clip&) = default;

private:
    friend struct detail::Access;
    explicit Clip(detail::ClipData data);
    std::shared_ptr<const detail::ClipData> data_;
};

/// Sets all of `pose` to the clip at `time` seconds, clamped to the clip. What the clip does not
/// animate is at rest. Throws if the skeletons differ or the time is not finite.
void sample(const Clip& clip, float time, Pose& pose);

}  // namespace xanim
