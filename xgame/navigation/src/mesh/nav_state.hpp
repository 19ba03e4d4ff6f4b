#pragma once

#include <xcore/tasks.hpp>

#include "mesh/path_search.hpp"

namespace xgame::detail {

/// The inside of a `NavMesh`.
struct NavState {
    NavState(const CollisionWorld& world, const NavOptions& nav_options,
             std::shared_ptr<TileStore> store)
        : options(nav_options),
          settings(options),
          geometry(world, options, settings),
          baker(settings, std::move(store)),
          tiles(settings, geometry, baker),
          search(tiles) {
        options.cell_size = settings.cell;
    }

    NavOptions options;
    BakeSettings settings;
    LevelGeometry geometry;
    TileBaker baker;
    Tiles tiles;
    PathSearch search;

    xcore::HandlePool<NavLinkTag> link_ids;
    std::vector<NavLink> links;  ///< By the id's index.

    std::vector<xcore::Task> baking;
    xcore::Tasks tasks;  ///< It is last, so that its work ends before the rest goes.
};

}  // namespace xgame::detail
