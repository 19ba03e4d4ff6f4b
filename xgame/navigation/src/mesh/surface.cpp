#include "mesh/surface.hpp"

namespace xgame::detail {
namespace {

// A line may stray this many metres beyond a wall, so that one along the wall is not stopped.
constexpr float wall_tolerance = 0.004F;
constexpr int max_trace_polygons = 1024;

// The mesh's heights are rough, so a small difference in height counts for almost nothing.
class NearestSpot {
public:
    NearestSpot(Tiles& tiles, const glm::vec3& point, float reach)
        : tiles_(tiles),
          point_(point),
          reach_(reach),
          slack_(0.25F * tiles.settings.height),
          best_(reach * reach) {}

    // Looks at the polygons that might be nearer than `limit`. Says if one is right underfoot.
    bool search(LoadedTile& tile, float limit) {
        const xcore::Aabb* const boxes = tile.bounds.data();
        const auto count = static_cast<unsigned>(tile.bounds.size());
        for (unsigned index = 0; index < count; ++index) {
            const xcore::Aabb& box = boxes[index];
            if (point_.x < box.lower.x - limit || point_.x > box.upper.x + limit ||
                point_.z < box.lower.z - limit || point_.z > box.upper.z + limit ||
                score(glm::min(glm::max(point_, box.lower), box.upper)) > best_ ||
                (limit == 0.0F && !is_over({&tile, index}))) {
                continue;
            }
            const glm::vec3 closest = tiles_.closest_point({&tile, index}, point_);
            if (score(closest) < best_ && glm::distance(closest, point_) <= reach_) {
                best_ = score(closest);
                spot_ = Spot{{&tile, index}, closest};
                if (flat(closest) == flat(point_) && std::abs(closest.y - point_.y) < slack_) {
                    return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] float distance() const { return std::sqrt(best_); }
    [[nodiscard]] const std::optional<Spot>& spot() const { return spot_; }

private:
    [[nodiscard]] bool is_over(Polygon polygon) const {
        for (int edge = 0; edge < polygon.corner_count(); ++edge) {
            const glm::vec2 start = flat(polygon.corner(edge));
            if (cross(flat(polygon.corner(edge + 1)) - start, flat(point_) - start) > 0.0F) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] float score(const glm::vec3& place) const {
        const glm::vec3 offset = place - point_;
        const float rise = std::max(std::abs(offset.y) - slack_, 0.01F * std::abs(offset.y));
        return offset.x * offset.x + offset.z * offset.z + rise * rise;
    }

    Tiles& tiles_;
    glm::vec3 point_;
    float reach_;
    float slack_;
    float best_;
    std::optional<Spot> spot_;
};

// Returns the neighbour behind an edge at `point`, if one may enter it.
std::optional<Polygon> behind(Tiles& tiles, Polygon polygon, int edge, glm::vec2 point,
                              const NavFilter& filter) {
    std::optional<Polygon> found;
    const unsigned neighbor = polygon.data().neis[edge];
    if ((neighbor & DT_EXT_LINK) != 0) {
        // Detour rounds the ends of a portal to a 255th of the edge.
        float nearest = 0.5F * tiles.settings.cell;
        for (const dtLink* link = tiles.first_link(polygon); link != nullptr;
             link = Tiles::next_link(polygon, *link)) {
            const auto [first, second] = portal_of(polygon, *link);
            const float distance = distance_to_segment(flat(first) - point, flat(second) - point);
            if (link->edge == edge && distance < nearest) {
                nearest = distance;
                found = tiles.polygon(link->ref);
            }
        }
    } else if (neighbor != 0) {
        found = Polygon{polygon.tile, neighbor - 1};
    }
    return found && may_enter(filter, polygon.area(), found->area()) ? found : std::nullopt;
}

struct Exit {
    float share = 1.0F;
    glm::vec2 outwards{0.0F};
    std::optional<Polygon> next{};
};

// Finds where a line leaves a polygon. At a corner, a portal is preferred to a wall.
Exit find_exit(Tiles& tiles, Polygon polygon, glm::vec2 start, glm::vec2 move,
               const NavFilter& filter) {
    Exit exit;
    for (int edge = 0; edge < polygon.corner_count(); ++edge) {
        const glm::vec2 corner = flat(polygon.corner(edge));
        const glm::vec2 along = flat(polygon.corner(edge + 1)) - corner;
        const glm::vec2 outwards(-along.y, along.x);
        const float rate = glm::dot(move, outwards);
        float room = glm::dot(corner - start, outwards);
        if (rate <= 1e-9F || room >= exit.share * rate) {
            continue;
        }
        const glm::vec2 point = start + move * std::max(room / rate, 0.0F);
        const std::optional<Polygon> next = behind(tiles, polygon, edge, point, filter);
        room += next ? 0.0F : wall_tolerance * glm::length(along);
        if (room < exit.share * rate) {
            exit = {room / rate, outwards, next};
        }
    }
    return exit;
}

}  // namespace

std::optional<Spot> locate(Tiles& tiles, const glm::vec3& point, float reach) {
    const BakeSettings& settings = tiles.settings;
    const glm::ivec2 home = settings.place_of(point);
    NearestSpot nearest(tiles, point, reach);
    LoadedTile& home_tile = tiles.at(home);
    if (nearest.search(home_tile, 0.0F)) {
        return nearest.spot();
    }
    nearest.search(home_tile, nearest.distance());
    const glm::ivec2 first = settings.place_of(point - nearest.distance());
    const glm::ivec2 last = settings.place_of(point + nearest.distance());
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            if (glm::ivec2(x, z) != home) {
                nearest.search(tiles.at({x, z}), nearest.distance());
            }
        }
    }
    return nearest.spot();
}

Trace trace(Tiles& tiles, const Spot& from, glm::vec2 to, const NavFilter& filter) {
    const glm::vec2 start = flat(from.position);
    const glm::vec2 move = to - start;
    const float length = glm::length(move);
    Trace result{.last = from.polygon, .share = 0.0F, .is_blocked = true};
    for (int count = 0; count < max_trace_polygons; ++count) {
        const Exit exit = find_exit(tiles, result.last, start, move, filter);
        const float share = std::max(exit.share, result.share);
        result.cost += (share - result.share) * length * cost_of(filter, result.last.area());
        result.share = share;
        if (!exit.next) {
            result.is_blocked = exit.share < 1.0F;
            result.normal = result.is_blocked ? -glm::normalize(exit.outwards) : glm::vec2(0.0F);
            break;
        }
        result.last = *exit.next;
    }
    return result;
}

std::optional<Trace> trace_to(Tiles& tiles, const Spot& from, const glm::vec3& to,
                              const NavFilter& filter) {
    const Trace walk = trace(tiles, from, flat(to), filter);
    if (walk.is_blocked ||
        std::abs(tiles.closest_point(walk.last, to).y - to.y) > 0.5F * tiles.settings.height) {
        return std::nullopt;
    }
    return walk;
}

std::array<glm::vec3, 2> portal_of(Polygon polygon, const dtLink& link) {
    const glm::vec3 first = polygon.corner(link.edge);
    const glm::vec3 second = polygon.corner(link.edge + 1);
    if (link.side == 0xFF || (link.bmin == 0 && link.bmax == 255)) {
        return {first, second};
    }
    return {glm::mix(first, second, static_cast<float>(link.bmin) / 255.0F),
            glm::mix(first, second, static_cast<float>(link.bmax) / 255.0F)};
}

}  // namespace xgame::detail
