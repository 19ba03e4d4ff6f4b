#pragma once

#include <xanim/channel.hpp>
#include <xanim/pose.hpp>

namespace xanim {

namespace detail {
struct ClipData;
}

struct ClipDesc {
    std::string name{};
    std::vector<Channel> channels{};  ///< Of two for the same property, the later one counts.
    std::optional<float> duration{};  ///< Seconds. By default the time of the last key.
};

/// An animation of one skeleton, packed for sampling. Immutable and cheap to copy.
class Clip {
public:
    /// Throws if a channel names no joint or weight, or its keys are unsorted or not finite.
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

    /// Whether one is a copy of the other.
    friend bool operator==(const Clip&, const Clip&) = default;

private:
    friend struct detail::Access;
    std::shared_ptr<const detail::ClipData> data_;
};

/// Sets all of `pose` to the clip at `time` seconds, clamped to the clip. What the clip does not
/// animate is at rest. Throws if the skeletons differ or the time is not finite.
void sample(const Clip& clip, float time, Pose& pose);

}  // namespace xanim
