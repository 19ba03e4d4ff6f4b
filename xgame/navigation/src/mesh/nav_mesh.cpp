#include <xgame/navigation/nav_mesh.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>
#include <xcore/thread_pool.hpp>

#include "mesh/checks.hpp"
#include "mesh/nav_state.hpp"

namespace xgame {

using detail::check_nav_point;
using detail::NavState;
using detail::Spot;

namespace {

std::vector<glm::ivec2> places_in(NavState& state, const xcore::Aabb& box) {
    if (!xcore::is_finite(box.lower) || !xcore::is_finite(box.upper)) {
        xcore::reject("the box is not finite");
    }
    state.tiles.update();
    return state.geometry.places_in(box);
}

}  // namespace

NavMesh::NavMesh(const CollisionWorld& world, const NavOptions& options)
    : state_(std::make_unique<NavState>(world, options, options.cache.store_)) {}
NavMesh::NavMesh(NavMesh&&) noexcept = default;
NavMesh& NavMesh::operator=(NavMesh&&) noexcept = default;
NavMesh::~NavMesh() = default;

NavState& NavMesh::state() const {
    if (!state_) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a navigation mesh was used after it was moved from");
    }
    return *state_;
}

const NavOptions& NavMesh::options() const {
    return state().options;
}

NavPath NavMesh::find_path(const glm::vec3& start, const glm::vec3& goal, const NavFilter& filter) {
    NavPath path;
    find_path(start, goal, path, filter);
    return path;
}

void NavMesh::find_path(const glm::vec3& start, const glm::vec3& goal, NavPath& path,
                        const NavFilter& filter) {
    const xcore::ProfileScope scope("Navigation paths");
    check_nav_point(start, "the start");
    check_nav_point(goal, "the goal");
    detail::check_nav_filter(filter);
    NavState& nav = state();
    nav.tiles.update();
    if (const std::optional<Spot> spot = locate(nav.tiles, start)) {
        // The goal may be a point of the path that is being replaced.
        nav.search.find_path(*spot, glm::vec3(goal), filter, path);
    } else {
        path.points.clear();
        path.reaches_goal = false;
    }
}

std::optional<glm::vec3> NavMesh::nearest_point(const glm::vec3& point, float max_distance) {
    NavState& nav = state();
    check_nav_point(point, "the point");
    detail::check_nav_range(max_distance, 0.0F, 10.0F * nav.settings.tile_size(), "max_distance");
    nav.tiles.update();
    const std::optional<Spot> spot = locate(nav.tiles, point, max_distance);
    return spot ? std::optional(spot->position) : std::nullopt;
}

std::optional<glm::vec3> NavMesh::random_point(const glm::vec3& center, float radius,
                                               xcore::Random& random, const NavFilter& filter) {
    check_nav_point(center, "the centre");
    detail::check_nav_range(radius, 0.0F, max_nav_extent, "the radius");
    detail::check_nav_filter(filter);
    NavState& nav = state();
    nav.tiles.update();
    const std::optional<Spot> spot = locate(nav.tiles, center);
    return spot ? std::optional(nav.search.random_point(*spot, radius, random, filter))
                : std::nullopt;
}

bool NavMesh::can_walk_straight(const glm::vec3& from, const glm::vec3& to,
                                const NavFilter& filter) {
    check_nav_point(from, "the start");
    check_nav_point(to, "the end");
    detail::check_nav_filter(filter);
    NavState& nav = state();
    nav.tiles.update();
    const std::optional<Spot> start = locate(nav.tiles, from);
    const std::optional<Spot> end = locate(nav.tiles, to);
    return start && end && is_beside(nav.settings, *start, from) &&
           is_beside(nav.settings, *end, to) && trace_to(nav.tiles, *start, end->position, filter);
}

NavVolumeId NavMesh::add_volume(const NavVolume& volume) {
    return state().geometry.add(volume);
}

void NavMesh::remove(NavVolumeId volume) {
    state().geometry.remove(volume);
}

NavLinkId NavMesh::add_link(const NavLink& link) {
    detail::check_nav_link(link);
    NavState& nav = state();
    const NavLinkId id = nav.link_ids.acquire();
    nav.links.resize(nav.link_ids.index_count());
    nav.links[id.index] = link;
    nav.search.add_link(link);
    return id;
}

void NavMesh::remove(NavLinkId link) {
    NavState& nav = state();
    nav.search.remove_link(nav.links[nav.link_ids.check(link, "navigation link")]);
    nav.link_ids.release(link);
}

void NavMesh::reconsider(Collider collider) {
    state().geometry.reconsider(collider);
}

void NavMesh::bake(const xcore::Aabb& within) {
    NavState& nav = state();
    const std::vector<glm::ivec2> places = places_in(nav, within);
    xcore::ThreadPool().parallel_for(places.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
        nav.baker.get(nav.geometry.gather(places[index]));
    });
}

void NavMesh::bake_in_background(const xcore::Aabb& within) {
    NavState& nav = state();
    std::erase_if(nav.baking, [](const xcore::Task& task) { return task.done(); });
    for (const glm::ivec2 place : places_in(nav, within)) {
        nav.baking.push_back(nav.tasks.run([&nav, input = nav.geometry.gather(place)]() mutable {
            nav.baker.get(std::move(input));
        }));
    }
}

float NavMesh::progress() const {
    NavState& nav = state();
    nav.tasks.update();  // Where there are no threads, this does the work.
    const auto done = std::ranges::count_if(nav.baking, &xcore::Task::done);
    return nav.baking.empty() ? 1.0F
                              : static_cast<float>(done) / static_cast<float>(nav.baking.size());
}

std::size_t NavMesh::missing_tiles(const xcore::Aabb& within) {
    NavState& nav = state();
    return static_cast<std::size_t>(std::ranges::count_if(
        places_in(nav, within),
        [&nav](glm::ivec2 place) { return nav.baker.lacks(nav.geometry.gather(place)); }));
}

std::size_t NavMesh::tiles_baked() const {
    return state().baker.baked();
}

void NavMesh::draw(NavDrawing& drawing, const xcore::Aabb& within) {
    NavState& nav = state();
    for (const glm::ivec2 place : places_in(nav, within)) {
        nav.tiles.update();
        draw_tile(nav.tiles.at(place), within, drawing);
    }
    for (const NavLink& link : nav.search.links()) {
        if (within.contains(link.start) || within.contains(link.end)) {
            drawing.add_path({{link.start}, {link.end, link.move}}, {1.0F, 0.2F, 0.8F, 1.0F});
        }
    }
}

}  // namespace xgame
