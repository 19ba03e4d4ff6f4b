#pragma once

#include <xgame/navigation/nav_cache.hpp>
#include <xgame/navigation/nav_drawing.hpp>

#include <xcore/random.hpp>
#include <xgame/collision/character_controller.hpp>

namespace xgame {

namespace detail {
struct NavState;
}

/// No coordinate on a navigation mesh may be further from 0 than this many metres.
inline constexpr float max_nav_extent = 20000.0F;
/// A box that holds every navigation mesh.
inline constexpr xcore::Aabb nav_everywhere{glm::vec3(-max_nav_extent), glm::vec3(max_nav_extent)};

struct NavOptions {
    /// Gives the walker's size, its step and its slope. Its filter picks the colliders.
    CharacterOptions character{};
    /// Leaves out the colliders for which it returns false, such as those that move. It is asked
    /// when a collider has been added or has changed, and by `NavMesh::reconsider`.
    std::function<bool(Collider collider)> includes{};
    /// Is the width of a voxel in metres, and a tile is 80 of them wide. With 0 it is chosen to
    /// suit the walker, which gives 0.125 for the default one.
    float cell_size = 0.0F;
    NavCache cache{};  ///< Tiles are looked for here before they are baked, and are kept here.
};

/// Changes the ground that lies in a convex shape. Characters do not collide with it.
struct NavVolume {
    Shape shape{};
    xcore::Transform transform{};
    int area = 0;         ///< Is the ground's area. Where volumes overlap, the highest holds.
    bool blocks = false;  ///< Makes it an obstacle, of which paths keep clear.
};

using NavVolumeId = xcore::Handle<struct NavVolumeTag>;
using NavLinkId = xcore::Handle<struct NavLinkTag>;

/// The ground of a `CollisionWorld` on which a character can walk, as convex polygons. It is cut
/// into square tiles, and each is baked when a query first needs it. An answer depends only on the
/// present geometry, not on what was baked before or in which order things were added.
///
/// Every call throws for a number that is not finite or is out of range, and for a stale id. Only
/// one thread may use a mesh at a time, even for queries.
class NavMesh {
public:
    /// Bakes nothing yet. The world must stay at its address for as long as the mesh is used.
    explicit NavMesh(const CollisionWorld& world, const NavOptions& options = {});
    explicit NavMesh(const CollisionWorld&& world, const NavOptions& options = {}) = delete;
    NavMesh(NavMesh&&) noexcept;
    NavMesh& operator=(NavMesh&&) noexcept;
    ~NavMesh();

    /// Finds a short and cheap path. It searches at most 512 tiles and 32,768 polygons.
    [[nodiscard]] NavPath find_path(const glm::vec3& start, const glm::vec3& goal,
                                    const NavFilter& filter = {});
    /// Does the same into a path whose memory it reuses.
    void find_path(const glm::vec3& start, const glm::vec3& goal, NavPath& path,
                   const NavFilter& filter = {});
    /// Returns the nearest point of the mesh, if one is within `max_distance`, which is at most ten
    /// tiles.
    [[nodiscard]] std::optional<glm::vec3> nearest_point(const glm::vec3& point,
                                                         float max_distance = 2.0F);
    /// Returns a point that one can walk to from `center` without leaving the circle of that
    /// radius, or nothing if the centre is over 2 m from the mesh.
    [[nodiscard]] std::optional<glm::vec3> random_point(const glm::vec3& center, float radius,
                                                        xcore::Random& random,
                                                        const NavFilter& filter = {});
    /// Returns whether one can walk from one point to the other in a straight line.
    [[nodiscard]] bool can_walk_straight(const glm::vec3& from, const glm::vec3& to,
                                         const NavFilter& filter = {});

    /// Adds an area or an obstacle. Only the tiles that it touches are baked again.
    NavVolumeId add_volume(const NavVolume& volume);
    void remove(NavVolumeId volume);
    /// Adds a link, which may have any length. Nothing is baked again.
    NavLinkId add_link(const NavLink& link);
    void remove(NavLinkId link);
    /// Asks `NavOptions::includes` about a collider again. A stale one is ignored.
    void reconsider(Collider collider);

    /// Bakes the tiles in the box on all cores, so that no query has to. Throws if over 65,536 of
    /// them hold geometry.
    void bake(const xcore::Aabb& within = nav_everywhere);
    /// Does the same on background threads, and returns once it has copied the geometry. The mesh
    /// and the world may be used and changed meanwhile.
    void bake_in_background(const xcore::Aabb& within = nav_everywhere);
    /// Returns the share of that work that is done, which is 1 if there is none.
    [[nodiscard]] float progress() const;
    /// Returns how many tiles in the box the cache lacks. Unless a stored cache gives 0, it was
    /// baked from another level or for another walker.
    [[nodiscard]] std::size_t missing_tiles(const xcore::Aabb& within = nav_everywhere);
    /// Returns how many tiles this mesh has had to bake so far.
    [[nodiscard]] std::size_t tiles_baked() const;

    /// Adds the polygons, edges and links of the tiles in the box, which it bakes if need be.
    void draw(NavDrawing& drawing, const xcore::Aabb& within = nav_everywhere);

    /// Returns the options, with the cell size that was chosen.
    [[nodiscard]] const NavOptions& options() const;

private:
    friend class Crowd;

    [[nodiscard]] detail::NavState& state() const;

    std::unique_ptr<detail::NavState> state_;
};

}  // namespace xgame
