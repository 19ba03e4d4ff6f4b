#include "modelling/picking.hpp"

#include "character/character_document.hpp"

#include <algorithm>

namespace xeditor {

namespace {

bool is_in_sight(ModelMode& mode, const ViewCamera& view, const glm::vec3& point) {
    const auto pixel = view.pixel_of(point);
    if (!pixel || mode.sees_through) {
        return pixel.has_value();
    }
    const xcore::Ray ray = view.ray(*pixel);
    const auto hit = mode.character.raycast(ray);
    return !hit || hit->distance > glm::distance(ray.origin, point) - 3.0F * view.pixel_size(point);
}

// Returns how far along the ray it meets a triangle from either side, or a negative number.
float distance_to_triangle(const xcore::Ray& ray, const glm::vec3& a, const glm::vec3& b,
                           const glm::vec3& c) {
    const glm::vec3 normal = glm::cross(b - a, c - a);
    const glm::vec3 start = a - ray.origin;
    const glm::vec3 turn = glm::cross(start, ray.direction);
    const float facing = glm::dot(normal, ray.direction);
    if (facing == 0.0F) {
        return -1.0F;
    }
    const float u = glm::dot(turn, c - a) / facing;
    const float v = -glm::dot(turn, b - a) / facing;
    constexpr float margin = 1e-4F;
    return u >= -margin && v >= -margin && u + v <= 1.0F + margin ? glm::dot(normal, start) / facing
                                                                  : -1.0F;
}

// Returns the point of a line that is nearest to a ray.
glm::vec3 nearest_to_ray(const xcore::Ray& ray, const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 along = glm::cross(to - from, ray.direction);
    const float share = glm::dot(glm::cross(ray.origin - from, ray.direction), along) /
                        std::max(glm::dot(along, along), 1e-30F);
    return glm::mix(from, to, std::clamp(share, 0.0F, 1.0F));
}

// Moves a spot to where the mouse meets its element, and returns a number that is lower the better
// it does so, or `FLT_MAX` if it misses.
float aim_at(ElementSpot& spot, ElementKind kind, const PlacedMesh& placed,
             const Pointer& pointer) {
    const std::vector<glm::vec3>& points = placed.sides[spot.side];
    if (kind == ElementKind::face) {
        for (const Triangle& at : placed.triangles_in(spot.number)) {
            const float distance =
                distance_to_triangle(pointer.ray, points[at[0]], points[at[1]], points[at[2]]);
            if (distance >= 0.0F) {
                spot.position = pointer.ray.at(distance);
                return distance;
            }
        }
        return FLT_MAX;
    }
    if (kind == ElementKind::edge) {
        const HalfEdge& edge = placed.edges[spot.number];
        spot.position = nearest_to_ray(pointer.ray, points[edge.from], points[edge.to]);
    }
    const auto pixel = pointer.view.pixel_of(spot.position);
    const float pixels = pixel ? glm::distance(*pixel, pointer.pixel) : FLT_MAX;
    const float reach = pointer.view.pick_radius() * (kind == ElementKind::vertex ? 2.0F : 1.5F);
    // Of two at one pixel, the nearer wins.
    const float depth = pointer.view.depth(spot.position);
    return pixels <= reach ? pixels + depth / (1.0F + std::abs(depth)) : FLT_MAX;
}

}  // namespace

std::vector<ElementSpot> element_spots(ModelMode& mode) {
    const PlacedMesh& placed = mode.placed();
    const PolygonMesh& mesh = mode.mesh();
    const ElementKind kind = mode.kind();
    std::vector<ElementSpot> spots;
    for (std::size_t side = 0; side < placed.sides.size(); ++side) {
        const std::vector<glm::vec3>& points = placed.sides[side];
        for (std::uint32_t at = 0; kind == ElementKind::vertex && at < points.size(); ++at) {
            spots.push_back({points[at], at, side});
        }
        for (std::uint32_t at = 0; kind == ElementKind::edge && at < placed.edges.size(); ++at) {
            const HalfEdge& edge = placed.edges[at];
            spots.push_back({(points[edge.from] + points[edge.to]) / 2.0F, at, side});
        }
        for (std::uint32_t at = 0; kind == ElementKind::face && at < mesh.faces.size(); ++at) {
            glm::vec3 sum(0.0F);
            for (const Corner& corner : mesh.faces[at].corners) {
                sum += points[corner.vertex];
            }
            spots.push_back({sum / static_cast<float>(mesh.faces[at].corners.size()), at, side});
        }
    }
    return spots;
}

void add_spot(ModelMode& mode, const ElementSpot& spot, Elements& elements) {
    if (mode.kind() == ElementKind::edge) {
        elements.edges.push_back(mode.placed().edges[spot.number].edge());
    } else {
        (mode.kind() == ElementKind::face ? elements.faces : elements.vertices)
            .push_back(spot.number);
    }
}

Elements pick_element(ModelMode& mode, const Pointer& pointer) {
    const PlacedMesh& placed = mode.placed();
    std::vector<std::pair<float, ElementSpot>> close;
    for (ElementSpot& spot : placed.is_hidden ? std::vector<ElementSpot>() : element_spots(mode)) {
        if (const float score = aim_at(spot, mode.kind(), placed, pointer); score < FLT_MAX) {
            close.emplace_back(score, spot);
        }
    }
    std::sort(close.begin(), close.end(),
              [](const auto& one, const auto& other) { return one.first < other.first; });
    const auto best = std::ranges::find_if(close, [&](const auto& one) {
        return is_in_sight(mode, pointer.view, one.second.position);
    });
    Elements picked;
    if (best != close.end()) {
        add_spot(mode, best->second, picked);
    }
    for (const Edge& edge : picked.edges) {
        picked.vertices = {edge.a, edge.b};
    }
    for (const std::uint32_t face : picked.faces) {
        for (const Corner& corner : mode.mesh().faces[face].corners) {
            picked.vertices.push_back(corner.vertex);
        }
    }
    return picked;
}

Elements elements_in_box(ModelMode& mode, const SelectionBox& box) {
    const PlacedMesh& placed = mode.placed();
    Elements found;
    for (ElementSpot& spot : element_spots(mode)) {
        const std::vector<glm::vec3>& points = placed.sides[spot.side];
        bool is_inside = box.contains(spot.position);
        if (mode.kind() == ElementKind::edge) {
            const HalfEdge& edge = placed.edges[spot.number];
            is_inside = box.contains(points[edge.from]) && box.contains(points[edge.to]);
        } else if (mode.kind() == ElementKind::face) {
            // The middle of a bent face may be under its surface.
            const Triangle& at = placed.triangles_in(spot.number)[0];
            spot.position = (points[at[0]] + points[at[1]] + points[at[2]]) / 3.0F;
        }
        if (is_inside && is_in_sight(mode, box.view, spot.position)) {
            add_spot(mode, spot, found);
        }
    }
    return found;
}

}  // namespace xeditor
