#pragma once

#include <xcore/containers/carray.hpp>

#include "render/occlusion/occluder.hpp"
#include "render/occlusion/occlusion_kernels.hpp"

#include <optional>

namespace xgfx::detail {

/// One node as an occluder.
struct PlacedOccluder {
    const Occluder& shape;
    xcore::Affine world;
    ScreenBox box;
    /// Sections with fewer square metres are details, which would mostly cut up the map to no gain.
    /// If it is infinite, the whole occluder is one.
    float least_main_area;
};

/// Divides the screen exactly into convex polygons, each of which is open or ends at one occluder.
class VisibilityMap {
public:
    VisibilityMap();

    /// Leaves the whole screen open.
    void restart(const ScreenLens& lens);
    /// Says whether anything within the box could come in front of what is there.
    [[nodiscard]] bool may_show(const ScreenBox& box);
    /// Says whether a detail within the box could close a gap.
    [[nodiscard]] bool has_gap_behind(const ScreenBox& box);
    /// Adds all but the occluder's details.
    void add(const PlacedOccluder& occluder);
    /// Adds its details where they close a gap that is behind `nearness`.
    void add_details(const PlacedOccluder& occluder, float nearness);
    /// Promises that nothing nearer will be added, which makes what follows cheaper.
    void settle(float nearness);
    /// Takes back those promises.
    void unsettle();

    /// Whether nothing more can be added, since all is settled or there is no room left.
    [[nodiscard]] bool is_complete() const;
    /// How many polygons have been cut or tried, as a measure of the time that it has taken.
    [[nodiscard]] std::size_t steps() const { return steps_; }

    // These two need the map to be unsettled.

    [[nodiscard]] std::span<const ScreenPolygon> polygons() const { return polygons_; }
    /// Says whether a box that `world` places within `shown` is hidden. It is slower than a test
    /// against cells, but sees behind a floor or a wall that runs away from the eye. Without
    /// perspective it gives false.
    [[nodiscard]] bool hides(const xcore::Aabb& box, const xcore::Affine& world,
                             const ScreenBox& shown) const;

private:
    /// How one occluder is seen.
    struct Placing {
        glm::mat4x3 to_camera;
        glm::mat4x3 to_mesh;
        glm::vec4 eye;  ///< In the mesh's space. Without perspective it is a direction.
        float volume_scale;
        ScreenBox box;
        std::optional<float> gap_nearness;  ///< It is set for details.

        [[nodiscard]] bool is_in_front_of(const glm::vec4& plane) const;
        [[nodiscard]] float square_metres(const glm::vec4& plane, float area) const;
    };
    /// A convex polygon while it is being cut. Each cut adds at most one corner.
    struct Outline {
        std::array<glm::vec2, 3 * most_corners> corners;
        std::size_t count;
    };

    void add_facets(const PlacedOccluder& occluder, std::optional<float> gap_nearness);
    [[nodiscard]] bool is_clear_of_near_plane(const Occluder& occluder,
                                              const Placing& placing) const;
    void add_section(const Section& section, const Placing& placing);
    void add_facet(const Facet& facet, std::span<const Lip> lips, const Placing& placing);
    void cover(std::size_t index, std::span<const glm::vec3> lines, const glm::vec3& nearness);
    [[nodiscard]] bool cut(Outline& outline, const glm::vec3& line, const glm::vec3& nearness);
    void append(const Outline& outline, const glm::vec3& nearness);
    void store_bounds(std::size_t index);
    void remove(std::size_t index);

    ScreenLens lens_;
    xcore::CArray<ScreenPolygon> polygons_;  // Those that may still be covered.
    xcore::CArray<ScreenBoxGroup> bounds_;   // Of those.
    xcore::CArray<ScreenPolygon> settled_;
    xcore::CArray<std::uint32_t> found_;
    std::size_t steps_ = 0;
};

}  // namespace xgfx::detail
