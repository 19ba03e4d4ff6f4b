#include <xgame/navigation/nav_mesh.hpp>

#include <xcore/error.hpp>

#include "fuzz/target.hpp"

namespace fuzz {
namespace {

// Whoever crafts a file can work out its hash, which is FNV-1a.
xcore::Bytes with_right_hash(xcore::ByteView input) {
    const xcore::ByteView body = input.first(input.size() - std::min(input.size(), std::size_t{8}));
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const std::byte byte : body) {
        hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100000001B3U;
    }
    xcore::ByteWriter writer;
    writer.write_bytes(body);
    writer.write(hash);
    return writer.bytes();
}

// A floor across the border of two tiles, with a pillar and a step.
const xgame::CollisionWorld& nav_level() {
    static const xgame::CollisionWorld level = [] {
        xgame::CollisionWorld world;
        world.add(xgame::Shape::box({8, 1, 4}), {{{0, -0.5F, 5}}});
        world.add(xgame::Shape::box({1, 3, 1}), {{{1, 1.5F, 5}}});
        world.add(xgame::Shape::box({2, 0.6F, 4}), {{{-3, 0, 5}}});
        return world;
    }();
    return level;
}

bool run_xnav(xcore::ByteView input) {
    xgame::NavCache cache;
    try {
        cache = xgame::NavCache(with_right_hash(input));
    } catch (const xcore::Error&) {
        return false;
    }
    require(xgame::NavCache(cache.to_bytes()).size() == cache.size(),
            "a cache can be stored again");
    xgame::NavMesh mesh(nav_level(), {.cache = cache});
    const glm::vec3 start(-3, 0.3F, 5);
    const glm::vec3 goal(3, 0, 5);
    for (const xgame::NavPath& path : {mesh.find_path(start, goal), mesh.find_path(goal, -start)}) {
        require(std::isfinite(path.length()), "a path is finite");
    }
    xcore::Random random;
    static_cast<void>(mesh.random_point(goal, 5.0F, random));
    static_cast<void>(mesh.can_walk_straight(goal, start));
    xgame::NavDrawing drawing;
    mesh.draw(drawing);
    return true;
}

std::vector<xcore::Bytes> xnav_seeds() {
    xgame::NavMesh mesh(nav_level());
    mesh.bake();
    return {mesh.options().cache.to_bytes()};
}

}  // namespace

Target xnav_target() {
    return {run_xnav, xnav_seeds};
}

}  // namespace fuzz
