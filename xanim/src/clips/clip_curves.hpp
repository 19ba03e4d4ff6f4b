#pragma once

#include "clips/clip_data.hpp"
#include "clips/curve.hpp"
#include "poses/precise.hpp"

namespace xanim::detail {

/// A time, and which value counts if there is a jump at it.
struct Instant {
    float time;
    Side side;
};

/// A clip unpacked into linear channels again, for making other clips from it.
class ClipCurves {
public:
    explicit ClipCurves(const ClipData& clip);

    [[nodiscard]] const ClipDesc& desc() const { return desc_; }
    /// Null if the clip has none. Not for morph weights.
    [[nodiscard]] const Channel* channel(std::size_t joint, Property property) const;

    [[nodiscard]] xcore::Transform transform(std::size_t joint, Instant instant) const;
    /// Relative to the model, which is joint -1.
    [[nodiscard]] glm::dmat4 matrix(int joint, Instant instant) const;

    /// The clip's ends and every key of these joints, with both sides of each jump. Each gap is
    /// divided into `parts`.
    [[nodiscard]] std::vector<Instant> instants(std::span<const std::size_t> joints,
                                                int parts) const;

private:
    Skeleton skeleton_;
    ClipDesc desc_;
    std::vector<std::array<int, 3>> channel_numbers_;  // By joint and property, or -1.
};

/// A joint and all above it, from the bottom up. Nothing for -1.
[[nodiscard]] std::vector<std::size_t> lineage(const Skeleton& skeleton, int joint);

[[nodiscard]] inline Key key_for(Instant instant, const glm::dvec3& vector) {
    return {instant.time, glm::vec4(vector, 0.0F)};
}

[[nodiscard]] inline Key key_for(Instant instant, const glm::dquat& rotation) {
    return {instant.time, glm::vec4(rotation.x, rotation.y, rotation.z, rotation.w)};
}

}  // namespace xanim::detail
