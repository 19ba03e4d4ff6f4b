#include "scene/queries.hpp"

#include <xcore/detail/triangle_tree.hpp>

#include "scene/billboards.hpp"
#include "terrain/terrain_data.hpp"

#include <glm/gtc/quaternion.hpp>

namespace xgfx::detail {
namespace {

using xcore::detail::IndexedTriangles;
using xcore::detail::SweptBox;

/// Calls `visit(tile, triangles)` for each visible tile of a row that is no terrain, in the row's
/// own space and its present pose.
template <typename Visit>
void for_each_posed_tile(const SceneView& scene, Row row, const Visit& visit) {
    const Appearance& appearance = scene.renderables.appearance(row);
    if (appearance.emitter) {
        return;
    }
    std::vector<glm::vec3> posed;
    for (std::size_t index = 0; index < appearance.tiles.size(); ++index) {
        if (!appearance.tiles[index].visible) {
            continue;
        }
        const Tile& tile = appearance.tiles[index].within(0.0F);
        if (appearance.deforms()) {
            const auto [plan, animux, character] = scene.characters.posed_part(row);
            posed = posed_positions(tile, plan, animux.pose(), animux.model_matrices());
        }
        visit(index, IndexedTriangles{appearance.deforms() ? posed : tile.positions, tile.indices});
    }
}

/// Calls `visit(corners)` for each visible triangle of a row, in the row's own space.
template <typename Visit>
void for_each_triangle(const SceneView& scene, Row row, const Visit& visit) {
    const Appearance& appearance = scene.renderables.appearance(row);
    if (appearance.terrain && appearance.tiles.front().visible) {
        const xcore::HeightField& field = *appearance.terrain->field;
        const glm::ivec2 cells = field.size() - 1;
        for (int cell = 0; cell < cells.x * cells.y; ++cell) {
            for (const Triangle& triangle : field.triangles({cell % cells.x, cell / cells.x})) {
                visit(triangle);
            }
        }
        return;
    }
    for_each_posed_tile(scene, row, [&](std::size_t /*tile*/, const IndexedTriangles& triangles) {
        for (std::size_t index = 0; index < triangles.size(); ++index) {
            visit(triangles[index]);
        }
    });
}

// Follows Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013). Each corner is
// first projected along the ray, so all triangles that share it agree on which side of the ray it
// is, and no ray slips between them.
std::optional<float> distance_to(const xcore::Ray& ray, const Triangle& triangle) {
    const glm::vec3 speeds = glm::abs(ray.direction);
    const int faster = speeds.y > speeds.x ? 1 : 0;
    const int z = speeds.z > speeds[faster] ? 2 : faster;
    const int x = (z + 1) % 3;
    const int y = (z + 2) % 3;
    const glm::dvec3 direction = ray.direction;
    // X and Y are across the ray, and Z is the distance along it.
    const auto projected = [&](const glm::vec3& corner) {
        const glm::dvec3 way = glm::dvec3(corner) - glm::dvec3(ray.origin);
        const double along = way[z] / direction[z];
        return glm::dvec3(way[x] - along * direction[x], way[y] - along * direction[y], along);
    };
    const glm::dvec3 first = projected(triangle[0]);
    const glm::dvec3 second = projected(triangle[1]);
    const glm::dvec3 third = projected(triangle[2]);
    const glm::dvec3 areas(glm::cross(second, third).z, glm::cross(third, first).z,
                           glm::cross(first, second).z);
    if (std::min({areas.x, areas.y, areas.z}) < 0.0 &&
        std::max({areas.x, areas.y, areas.z}) > 0.0) {
        return std::nullopt;
    }
    const auto distance = static_cast<float>(
        glm::dot(areas, glm::dvec3(first.z, second.z, third.z)) / (areas.x + areas.y + areas.z));
    return distance >= 0.0F && std::isfinite(distance) ? std::optional(distance) : std::nullopt;
}

// A billboard faces the ray as it would a camera that looks along it.
xcore::Affine matrix_for(const SceneView& scene, Row row, const xcore::Ray& ray) {
    if (!scene.renderables.is_billboard(row)) {
        return scene.hierarchy.world(row);
    }
    Camera camera;
    camera.look_at(ray.direction);
    const Billboard billboard = scene.renderables.appearance(row).mesh->billboard;
    return turned_to(billboard_axes(billboard, glm::mat3_cast(camera.rotation)),
                     scene.hierarchy.world(row));
}

// The ray in a row's own space. Triangles are tested in the world's, where their corners are
// rounded, so it is made thick enough to find all that it may meet there. `box` is the row's, in
// the world.
SweptBox own_space_ray(const xcore::Ray& ray, const xcore::Affine& world, const xcore::Aabb& box) {
    const glm::dmat3 axes(world.column(0), world.column(1), world.column(2));
    const double most_volume = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    if (!(std::abs(glm::determinant(axes)) > 1e-9 * most_volume)) {
        return {{}, glm::dvec3(FLT_MAX), {}};  // The row is flattened, so this meets everything.
    }
    const glm::dvec3 origin = world.position();
    const double reach = glm::length(origin) + glm::length(glm::dvec3(box.center())) +
                         glm::length(glm::dvec3(box.half_size()));
    const glm::dmat3 inverse = glm::inverse(axes);
    return SweptBox(ray.origin, glm::dvec3(4.0 * FLT_EPSILON * reach), ray.direction)
        .transformed(inverse, -(inverse * origin));
}

// Of triangles at one distance, the last counts, in whatever order they are found.
std::optional<SceneHit> hit_tiles(const SceneView& scene, Row row, const xcore::Ray& ray,
                                  float max_distance) {
    const Appearance& appearance = scene.renderables.appearance(row);
    const xcore::Affine world = matrix_for(scene, row, ray);
    const SweptBox swept = own_space_ray(ray, world, scene.visibility().box(row));
    constexpr double rounding = 1.0 + FLT_EPSILON;
    double max_time = std::min(max_distance, FLT_MAX) * rounding;
    std::optional<std::pair<std::size_t, std::size_t>> nearest;  // A tile, and a triangle of it.
    Triangle nearest_corners{};
    for_each_posed_tile(scene, row, [&](std::size_t tile, const IndexedTriangles& triangles) {
        const auto test = [&](std::size_t index, Triangle corners) {
            for (glm::vec3& corner : corners) {
                corner = xcore::transform_point(world, corner);
            }
            const float distance = distance_to(ray, corners).value_or(NAN);
            if (distance < max_distance ||
                (distance == max_distance && nearest < std::pair(tile, index))) {
                nearest = {tile, index};
                nearest_corners = corners;
                max_distance = distance;
                max_time = distance * rounding;
            }
        };
        const TileUse& use = appearance.tiles[tile];
        if (appearance.deforms()) {
            sweep(triangles, nullptr, swept, max_time, test);
        } else if (swept.entry(use.mesh->tile_bounds[use.tile]) <= max_time) {
            sweep(triangles, use.mesh->trees.for_ray(*use.mesh, use.tile), swept, max_time, test);
        }
    });
    if (!nearest) {
        return std::nullopt;
    }
    const auto& [first, second, third] = nearest_corners;
    const glm::vec3 normal =
        glm::normalize(glm::cross(glm::dvec3(second - first), glm::dvec3(third - first)));
    return SceneHit{scene.hierarchy.node_at(row),
                    scene.hierarchy.node_at(scene.characters.root_above(row)),
                    nearest->first,
                    max_distance,
                    ray.at(max_distance),
                    glm::dot(normal, ray.direction) > 0.0F ? -normal : normal};
}

std::optional<SceneHit> hit_row(const SceneView& scene, Row row, const xcore::Ray& ray,
                                const RaycastOptions& options) {
    const Hierarchy& nodes = scene.hierarchy;
    if ((scene.renderables.appearance(row).layers & options.layers) == 0 ||
        (options.ignore && nodes.is_at_or_below(options.ignore.index, row))) {
        return std::nullopt;
    }
    if (const auto& terrain = scene.renderables.appearance(row).terrain) {
        const auto hit = terrain->field->raycast(ray, options.max_distance);
        if (!hit) {
            return std::nullopt;
        }
        const bool from_below = glm::dot(hit->normal, ray.direction) > 0.0F;
        return SceneHit{nodes.node_at(row),
                        {},
                        0,
                        hit->distance,
                        hit->position,
                        from_below ? -hit->normal : hit->normal};
    }
    return hit_tiles(scene, row, ray, options.max_distance);
}

}  // namespace

xcore::Aabb subtree_bounds(const SceneView& scene, Row root) {
    xcore::Aabb all;
    for (const Row row : scene.hierarchy.subtree(root)) {
        all.add(scene.visibility().box(row));
    }
    return all;
}

std::vector<Triangle> subtree_triangles(const SceneView& scene, Row root) {
    std::vector<Triangle> triangles;
    for (const Row row : scene.hierarchy.subtree(root)) {
        if (!scene.renderables.has_mesh(row) || scene.hierarchy.is_concealed(row)) {
            continue;
        }
        // A mirror reverses the order of the corners, so this turns it back.
        const std::size_t mirrored = is_mirrored(scene.renderables.batch(row)) ? 1 : 0;
        const xcore::Affine world = scene.hierarchy.world(row);
        for_each_triangle(scene, row, [&](const Triangle& corners) {
            triangles.push_back({xcore::transform_point(world, corners[0]),
                                 xcore::transform_point(world, corners[1 + mirrored]),
                                 xcore::transform_point(world, corners[2 - mirrored])});
        });
    }
    return triangles;
}

std::optional<SceneHit> nearest_hit(const SceneView& scene, const xcore::Ray& ray,
                                    const RaycastOptions& options) {
    std::optional<SceneHit> nearest;
    RaycastOptions nearer = options;
    const auto test = [&](Row row) -> std::optional<float> {
        const std::optional<SceneHit> hit = hit_row(scene, row, ray, nearer);
        if (!hit) {
            return std::nullopt;
        }
        nearest = hit;
        return nearer.max_distance = hit->distance;
    };
    scene.visibility().raycast(ray, options.max_distance, std::cref(test));
    return nearest;
}

void for_each_rigid_hit(const SceneView& scene, const xcore::Ray& ray,
                        const RaycastOptions& options,
                        const std::function<void(const SceneHit&)>& visit) {
    const auto test = [&](Row row) {
        const Appearance& appearance = scene.renderables.appearance(row);
        if (!appearance.deforms() && !appearance.terrain) {
            if (const auto hit = hit_row(scene, row, ray, options)) {
                visit(*hit);
            }
        }
        return std::optional<float>();
    };
    scene.visibility().raycast(ray, options.max_distance, std::cref(test));
}

}  // namespace xgfx::detail
