#pragma once

#include <xworld/components/navigation.hpp>
#include <xworld/system.hpp>

#include <xgame/navigation/nav_mesh.hpp>

namespace xworld {

namespace detail {
class NavigationState;
}

/// Keeps a navigation mesh of a world's colliders, and steers each `NavAgent` over it in every
/// tick. The mesh leaves out characters, objects with `NavIgnore`, rigid bodies that move or can be
/// pushed, and all below those. Make it before a level or a save with its components is loaded.
class Navigation : public System {
public:
    /// `options.character` is the walker that the mesh is for. Throws if an option makes no sense.
    explicit Navigation(World& world, const xgame::NavOptions& options = {});
    ~Navigation() override;

    /// Returns the mesh for queries, once it is up to date with the components.
    [[nodiscard]] xgame::NavMesh& mesh();
    /// Adds the mesh within the box, and the rest of each agent's path.
    void draw(xgame::NavDrawing& drawing, const xcore::Aabb& within = xgame::nav_everywhere);

    void tick(const xgame::Tick& tick) override;

private:
    std::unique_ptr<detail::NavigationState> state_;
};

}  // namespace xworld
