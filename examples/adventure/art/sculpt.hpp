#pragma once

// The two tools that all of the game's art is made with.

#include <xgfx/model.hpp>

#include <xcore/geometry/transform.hpp>

#include "adventure/rules/maths.hpp"
#include "common/paint.hpp"

namespace adventure {

using examples::paint;

/// sRGB colours, from the bottom of a piece to its top.
struct Coat {
    std::uint32_t low = 0xFFFFFF;
    std::uint32_t high = low;
};

struct Ring {
    float height = 0.0F;
    float radius = 0.0F;  ///< To the flat sides.
};

[[nodiscard]] inline glm::quat pitched(float angle) {
    return glm::angleAxis(angle, glm::vec3(1, 0, 0));
}

[[nodiscard]] inline glm::quat rolled(float angle) {
    return glm::angleAxis(angle, glm::vec3(0, 0, 1));
}

/// Gathers faceted pieces into one mesh with vertex colours.
class Sculpt {
public:
    explicit Sculpt(std::uint32_t seed = 0) : random(seed) {}

    /// A closed tube through rings that rise along Y. Its corners stray by `rough` of the radius.
    Sculpt& tube(Coat coat, int sides, const std::vector<Ring>& rings,
                 const xcore::Transform& pose = {}, float rough = 0.0F);
    Sculpt& box(Coat coat, glm::vec3 center, glm::vec3 size,
                glm::quat rotation = xcore::no_rotation);
    /// A box with bevelled edges, in a shade of its own.
    Sculpt& block(Coat coat, glm::vec3 center, glm::vec3 size);
    Sculpt& lump(Coat coat, glm::vec3 center, glm::vec3 radii, float rough = 0.16F);
    Sculpt& spike(Coat coat, glm::vec3 foot, glm::vec3 tip, float radius, int sides = 4);

    /// Adds the pieces that a function makes.
    Sculpt& with(const std::function<void(Sculpt&)>& make) {
        make(*this);
        return *this;
    }
    /// Makes the pieces that follow shine by themselves in the model.
    Sculpt& glow();

    [[nodiscard]] xgfx::Mesh mesh() const;
    [[nodiscard]] xgfx::Model model() const;

    xcore::Random random;

private:
    xgfx::Tile tile_{.material = 0};
    xgfx::Tile earlier_;  // It holds the pieces from before `glow`.
};

}  // namespace adventure
