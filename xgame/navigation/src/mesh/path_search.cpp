// A* over the polygons (Hart, Nilsson and Raphael, 1968). Detour's own search is not used, because
// this one bakes tiles as it reaches them, follows links of any length, and finds the nearest point
// to a goal that is cut off. It also crosses each portal where the way to the goal is shortest, not
// in the middle, which matters between large polygons.

#include "mesh/path_search.hpp"

#include <algorithm>
#include <tuple>

namespace xgame::detail {
namespace {

constexpr int max_search_tiles = 512;
constexpr std::size_t max_search_polygons = 32768;
constexpr float link_reach = 1.0F;
// A link costs this many metres more than its length, so that a short walk is preferred to it.
constexpr float link_penalty = 1.0F;

auto order_of(const NavLink& link) {
    return std::tuple(link.start.x, link.start.y, link.start.z, link.end.x, link.end.y, link.end.z,
                      link.move, link.both_ways, link.area, link.tag);
}

// Returns the point of a portal through which the way between two points is shortest.
glm::vec3 best_crossing(const std::array<glm::vec3, 2>& portal, const glm::vec3& from,
                        const glm::vec3& to) {
    const glm::vec2 along = flat(portal[1] - portal[0]);
    const glm::vec2 first = flat(from - portal[0]);
    const glm::vec2 second = flat(to - portal[0]);
    const float first_off = std::abs(cross(along, first)) + 1e-6F;
    const float second_off = std::abs(cross(along, second)) + 1e-6F;
    const float share = glm::dot(first * second_off + second * first_off, along) /
                        ((first_off + second_off) * (glm::dot(along, along) + 1e-12F));
    return glm::mix(portal[0], portal[1], glm::clamp(share, 0.0F, 1.0F));
}

}  // namespace

void PathSearch::add_link(const NavLink& link) {
    links_.insert(std::ranges::upper_bound(links_, order_of(link), {}, order_of), link);
}

void PathSearch::remove_link(const NavLink& link) {
    links_.erase(std::ranges::lower_bound(links_, order_of(link), {}, order_of));
}

void PathSearch::begin(const Spot& start) {
    ++search_;
    tile_count_ = 0;
    nodes_.clear();
    open_.clear();
    jumps_.clear();
    const int first = node_of(start.polygon);
    nodes_[first] = {start, 0.0F};
}

// Returns -1 for a polygon that is beyond the limits of a search.
int PathSearch::node_of(Polygon polygon) {
    LoadedTile& tile = *polygon.tile;
    if (tile.search != search_) {
        if (tile_count_ == max_search_tiles) {
            return -1;
        }
        ++tile_count_;
        tile.search = search_;
        std::ranges::fill(tile.nodes, -1);
        find_jumps(tile);
    }
    int& node = tile.nodes[polygon.index];
    if (node < 0 && nodes_.size() < max_search_polygons) {
        node = static_cast<int>(nodes_.size());
        nodes_.push_back({{polygon}});
    }
    return node;
}

void PathSearch::find_jumps(const LoadedTile& tile) {
    const xcore::Aabb reach = tiles_.settings.reach_of(tile.place);
    const auto consider = [&](const NavLink& link, const glm::vec3& start, const glm::vec3& end) {
        if (squared_distance(reach, start) > link_reach * link_reach) {
            return;
        }
        const std::optional<Spot> from = locate(tiles_, start, link_reach);
        if (from && from->polygon.tile == &tile) {
            if (const std::optional<Spot> to = locate(tiles_, end, link_reach)) {
                jumps_.push_back({*from, *to, &link});
            }
        }
    };
    for (const NavLink& link : links_) {
        consider(link, link.start, link.end);
        if (link.both_ways) {
            consider(link, link.end, link.start);
        }
    }
}

void PathSearch::offer(const Spot& entry, float cost, int parent, int jump,
                       const NavFilter& filter) {
    if (!may_enter(filter, nodes_[parent].entry.polygon.area(), entry.polygon.area())) {
        return;
    }
    const int index = node_of(entry.polygon);
    if (index < 0 || nodes_[index].is_closed) {
        return;
    }
    // Two entries into one polygon are compared by what the whole way would cost.
    const float rate =
        entry.polygon == target_.polygon ? cost_of(filter, entry.polygon.area()) : least_cost_;
    const auto estimate = [&](const Node& node) {
        return node.cost + rate * glm::distance(node.entry.position, target_.position);
    };
    const Node offered{entry, cost, parent, jump};
    if (nodes_[index].parent < 0 || estimate(offered) < estimate(nodes_[index])) {
        nodes_[index] = offered;
        open_.emplace_back(-estimate(offered), index);
        std::ranges::push_heap(open_);
    }
}

void PathSearch::expand(int index, const NavFilter& filter) {
    const Node node = nodes_[index];
    const Polygon polygon = node.entry.polygon;
    const float rate = cost_of(filter, polygon.area());
    const auto cost_at = [&](const glm::vec3& point) {
        return node.cost + rate * glm::distance(node.entry.position, point);
    };
    // An offer may load tiles, which reorders the links.
    std::array<dtLink, 4 * std::size_t{max_polygon_corners}> links;  // NOLINT: filled below.
    std::size_t count = 0;
    for (const dtLink* link = tiles_.first_link(polygon); link != nullptr && count < links.size();
         link = Tiles::next_link(polygon, *link)) {
        links[count++] = *link;
    }
    for (const dtLink& link : std::span(links).first(count)) {
        const glm::vec3 crossing =
            best_crossing(portal_of(polygon, link), node.entry.position, target_.position);
        offer({tiles_.polygon(link.ref), crossing}, cost_at(crossing), index, -1, filter);
    }
    for (int number = 0; number < std::ssize(jumps_); ++number) {
        if (jumps_[number].from.polygon != polygon) {
            continue;
        }
        const Jump jump = jumps_[number];
        const float length = glm::distance(jump.from.position, jump.to.position) + link_penalty;
        if (!is_forbidden(filter, jump.link->area)) {
            offer(jump.to, cost_at(jump.from.position) + length * cost_of(filter, jump.link->area),
                  index, number, filter);
        }
    }
}

std::pair<int, glm::vec3> PathSearch::nearest_to(const glm::vec3& goal) const {
    std::pair nearest(0, nodes_[0].entry.position);
    float least = FLT_MAX;
    for (int index = 0; index < std::ssize(nodes_); ++index) {
        const Polygon polygon = nodes_[index].entry.polygon;
        if (nodes_[index].is_closed &&
            squared_distance(polygon.tile->bounds[polygon.index], goal) < least) {
            const glm::vec3 point = tiles_.closest_point(polygon, goal);
            if (const float distance = glm::dot(point - goal, point - goal); distance < least) {
                least = distance;
                nearest = {index, point};
            }
        }
    }
    return nearest;
}

void PathSearch::find_path(const Spot& start, const glm::vec3& goal, const NavFilter& filter,
                           NavPath& path, float max_detour) {
    const BakeSettings& settings = tiles_.settings;
    target_ = locate(tiles_, goal, std::max(snap_reach, settings.height)).value_or(Spot{{}, goal});
    least_cost_ = std::min(1.0F, filter.costs.empty() ? 1.0F : std::ranges::min(filter.costs));
    const float max_cost =
        glm::distance(start.position, target_.position) + std::min(max_detour, filter.max_detour);
    begin(start);
    open_.emplace_back(0.0F, 0);
    while (!open_.empty() && -open_.front().first <= max_cost) {
        std::ranges::pop_heap(open_);
        const int index = open_.back().second;
        open_.pop_back();
        if (std::exchange(nodes_[index].is_closed, true)) {
            continue;
        }
        if (nodes_[index].entry.polygon == target_.polygon) {
            build_path(index, target_.position, filter, path);
            path.reaches_goal = is_beside(settings, target_, goal);
            return;
        }
        expand(index, filter);
    }
    const auto [index, end] = nearest_to(goal);
    build_path(index, end, filter, path);
    path.reaches_goal = false;
}

void PathSearch::build_path(int last, const glm::vec3& end, const NavFilter& filter,
                            NavPath& path) {
    chain_.clear();
    for (int index = last; index >= 0; index = nodes_[index].parent) {
        chain_.push_back(index);
    }
    std::ranges::reverse(chain_);
    Spot start = nodes_[0].entry;
    path.points.assign(1, {start.position});
    corridor_.clear();
    for (const int index : chain_) {
        const Node& node = nodes_[index];
        if (node.jump >= 0) {
            const Jump& jump = jumps_[node.jump];
            smoother_.append(start, jump.from.position, corridor_, filter, path.points);
            path.points.push_back({jump.to.position, jump.link->move, jump.link->tag});
            start = jump.to;
            corridor_.clear();
        }
        corridor_.push_back(node.entry.polygon.ref());
    }
    smoother_.append(start, end, corridor_, filter, path.points);
}

// Floods the polygons that the circle touches, and then tries points until one is on them.
glm::vec3 PathSearch::random_point(const Spot& center, float radius, xcore::Random& random,
                                   const NavFilter& filter) {
    const glm::vec2 middle = flat(center.position);
    begin(center);
    for (std::size_t index = 0; index < nodes_.size(); ++index) {  // NOLINT: the list grows.
        const Polygon polygon = nodes_[index].entry.polygon;
        corridor_.clear();
        for (const dtLink* link = tiles_.first_link(polygon); link != nullptr;
             link = Tiles::next_link(polygon, *link)) {
            const auto [first, second] = portal_of(polygon, *link);
            if (distance_to_segment(flat(first) - middle, flat(second) - middle) < radius &&
                may_enter(filter, polygon.area(), tiles_.polygon(link->ref).area())) {
                corridor_.push_back(link->ref);
            }
        }
        for (const dtPolyRef ref : corridor_) {
            std::ignore = node_of(tiles_.polygon(ref));
        }
    }
    // Each polygon's box is picked by the size of its part in the square round the circle.
    const auto part_of = [&](const Node& node) {
        const xcore::Aabb& box = node.entry.polygon.tile->bounds[node.entry.polygon.index];
        const glm::vec2 lower = glm::max(flat(box.lower), middle - radius);
        return std::array{lower, glm::max(glm::min(flat(box.upper), middle + radius), lower)};
    };
    float total = 0.0F;
    for (Node& node : nodes_) {
        const auto [lower, upper] = part_of(node);
        total += (upper.x - lower.x) * (upper.y - lower.y);
        node.cost = total;
    }
    for (int attempt = 0; attempt < 200 && total > 0.0F; ++attempt) {
        const Node& node =
            *std::ranges::lower_bound(nodes_, random.between(0.0F, 1.0F) * total, {}, &Node::cost);
        const auto [lower, upper] = part_of(node);
        const glm::vec3 point{random.between(lower.x, upper.x), center.position.y,
                              random.between(lower.y, upper.y)};
        const glm::vec3 ground = tiles_.closest_point(node.entry.polygon, point);
        if (flat(ground) == flat(point) && glm::distance(flat(point), middle) <= radius) {
            return ground;
        }
    }
    return center.position;
}

}  // namespace xgame::detail
