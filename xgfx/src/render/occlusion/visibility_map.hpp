#pragma once

#include <xcore/containers/carray.hpp>

#include "render/occlusion/occluder.hpp"
#include "render/occlusion/occlusion_kernels.hpp"

namespace xgfx::detail {

/// Divides the screen exactly into convex polygons, each of which is open or ends at one occluder.
class VisibilityMap {
public:
    VisibilityMap();

    /// Leaves the whole screen open.
    void restart(const ScreenLens& lens);
    /// Says whether anything within the box could come in front of what is there.
    [[nodiscard]] bool may_show(const ScreenBox& box);
    /// `world` places the occluder in the world, and `box` is round it.
    void add(const Occluder& occluder, const xcore::Affine& world, const ScreenBox& box);
    /// Promises that nothing nearer will be added, which makes what follows cheaper.
    void settle(float nearness);

    /// Whether nothing more can be added, since all is settled or there is no room left.
    [[nodiscard]] bool is_complete() const;
    /// How many polygons have been cut or tried, as a measure of the time that it has taken.
    [[nodiscard]] std::size_t steps() const { return steps_; }
    /// Settles all, and gives it.
    [[nodiscard]] std::span<const ScreenPolygon> finish();

private:
    /// How one occluder is seen.
    struct Placing {
        glm::mat4x3 to_camera;
        glm::mat4x3 to_mesh;
        glm::vec4 eye;  ///< In the mesh's space. Without perspective it is a direction.
        bool is_mirrored;
        ScreenBox box;
    };
    /// A convex polygon while it is being cut. Each cut adds at most one corner.
    struct Outline {
        std::array<glm::vec2, 3 * most_corners> corners;
        std::size_t count;
    };

    [[nodiscard]] bool is_clear_of_near_plane(const Occluder& occluder,
                                              const Placing& placing) const;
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
