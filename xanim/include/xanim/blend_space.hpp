#pragma once

#include <xanim/clip.hpp>

#include <array>

namespace xanim {

/// A clip, and the parameter at which it plays alone.
struct BlendPoint {
    Clip clip;
    float x = 0.0F;
    float y = 0.0F;  ///< Stays 0 in a space of one dimension.
};

/// One clip's part in a blend.
struct BlendShare {
    std::size_t point = 0;  ///< Its place in `BlendSpace::points`.
    float weight = 0.0F;
};

/// Clips laid out along a line or on a plane, such as by speed. A layer plays the nearest ones, all
/// at the same share of their lengths, so that their steps fall together.
/// Immutable and cheap to copy.
class BlendSpace {
public:
    /// Takes 1 to 64 points. Throws if two coincide, one is not finite or the skeletons differ.
    explicit BlendSpace(std::vector<BlendPoint> points);
    // It has no moves, so that no space is ever left without its data.
    BlendSpace(const BlendSpace&) = default;
    BlendSpace& operator=(const BlendSpace&) = default;
    ~BlendSpace() = default;

    [[nodiscard]] std::span<const BlendPoint> points() const;

    /// The points round a parameter, heaviest first. Their weights add up to 1, and their weighted
    /// mean is the parameter, or the nearest place within the space. Throws if it is not finite.
    [[nodiscard]] std::array<BlendShare, 3> shares(float x, float y = 0.0F) const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

}  // namespace xanim
