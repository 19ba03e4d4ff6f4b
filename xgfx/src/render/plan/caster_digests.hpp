#pragma once

#include "scene/scene_view.hpp"

#include <bit>

namespace xgfx::detail {

/// A hash of whatever is added to it, in that order.
class Digest {
public:
    void add(std::uint64_t number) {
        value_ = (value_ ^ number) * 0x9E37'79B9'7F4A'7C15U;
        value_ ^= value_ >> 29U;
    }
    void add(const glm::vec4& vector) {
        for (const std::uint64_t half : std::bit_cast<std::array<std::uint64_t, 2>>(vector)) {
            add(half);
        }
    }
    void add(const void* address) { add(reinterpret_cast<std::uintptr_t>(address)); }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 1;
};

[[nodiscard]] inline bool has_levels(const Appearance& appearance) {
    return appearance.terrain || appearance.mesh->levels.size() > 1;
}

/// Sums up all that a row's shadow depends on in one number, so that a shadow map can be kept for
/// as long as the numbers of its casters stay the same. The scene then needs no hook for each way
/// in which a node can change.
class CasterDigests {
public:
    /// Starts on a view, for which the scene may have changed.
    void restart(const SceneView& scene, const Camera& camera, Layers layers);
    /// Gives 0 if the row casts no shadow in this view. Only its shape within `reach` counts.
    /// If it has levels of detail, the digest changes with `refinements`.
    [[nodiscard]] std::uint64_t of(const SceneView& scene, Row row, const xcore::Sphere& reach,
                                   std::uint64_t refinements);

private:
    struct Known {
        std::uint64_t view = 0;
        std::uint64_t digest = 0;
        bool reads_tint = false;
    };

    [[nodiscard]] Known of(const SceneView& scene, const Appearance& appearance) const;

    std::vector<Known> appearances_;
    std::uint64_t view_ = 0;
    Camera camera_;
    Layers layers_ = all_layers;
};

}  // namespace xgfx::detail
