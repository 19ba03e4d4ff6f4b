#pragma once

#include <xgfx/model.hpp>

#include <xanim/blend_space.hpp>

/// A character's feet, and the clips with which it stands, walks and runs on the spot.
class Gaits {
public:
    /// The model has at least one clip. The first stands in for an idle one.
    explicit Gaits(const xgfx::Model& model);

    /// The joints at the ends of two-bone legs.
    [[nodiscard]] const std::vector<std::size_t>& feet() const { return feet_; }
    /// Each clip is at the speed that it shows, in the model's units a second.
    [[nodiscard]] const xanim::BlendSpace& space() const { return space_; }
    [[nodiscard]] float top_speed() const { return space_.points().back().x; }
    /// How fast to play the blend at `speed` for the feet not to slide.
    [[nodiscard]] float pace_at(float speed) const;

private:
    std::vector<std::size_t> feet_;
    xanim::BlendSpace space_;
};
