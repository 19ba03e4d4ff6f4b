#include "scene/queries.hpp"

#include "scene/billboards.hpp"
#include "terrain/terrain_data.hpp"

#include <glm/gtc/quaternion.hpp>

namespace xgfx::detail {
namespace {

/// Calls `visit(tile, corners)` for each visible triangle of a row, in the row's own space.
template <typename Visit>
void for_each_triangle(const SceneView& scene, Row row, const Visit& visit) {
    const Appearance& appearance = scene.renderables.appearance(row);
    if (appearance.emitter) {
        return;
    }
    if (appearance.terrain && appearance.tiles.front().visible) {
        const xcore::HeightField& field = *appearance.terrain->field;
        const glm::ivec2 cells = field.size() - 1;
        for (int cell = 0; cell < cells.x * cells.y; ++cell) {
            for (const Triangle& triangle : field.triangles({cell % cells.x, cell / cells.x})) {
                visit(0, triangle);
            }
        }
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
        const std::vector<glm::vec3>& positions = appearance.deforms() ? posed : tile.positions;
        for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
            const std::uint32_t* corners = &tile.indices[first];
            visit(index,
                  Triangle{positions[corners[0]], positions[corners[1]], positions[corners[2]]});
        }
    }
}

// An edge gives its two triangles volumes of exactly opposite sign, so no ray slips between them.
std::optional<float> distance_to(const xcore::Ray& ray, const Triangle& triangle) {
    const glm::dvec3 origin = ray.origin;
    const glm::dvec3 direction = ray.direction;
    const glm::dvec3 first = glm::dvec3(triangle[0]) - origin;
    const glm::dvec3 second = glm::dvec3(triangle[1]) - origin;
    const glm::dvec3 third = glm::dvec3(triangle[2]) - origin;
    const glm::dvec3 volumes(glm::dot(direction, glm::cross(second, third)),
                             glm::dot(direction, glm::cross(third, first)),
                             glm::dot(direction, glm::cross(first, second)));
    if (std::min({volumes.x, volumes.y, volumes.z}) < 0.0 &&
        std::max({volumes.x, volumes.y, volumes.z}) > 0.0) {
        return std::nullopt;
    }
    const auto distance = static_cast<float>(glm::dot(first, glm::cross(second, third)) /
                                             (volumes.x + volumes.y + volumes.z));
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
    const xcore::Affine world = matrix_for(scene, row, ray);
    std::optional<SceneHit> nearest;
    for_each_triangle(scene, row, [&](std::size_t tile, Triangle corners) {
        for (glm::vec3& corner : corners) {
            corner = xcore::transform_point(world, corner);
        }
        const std::optional<float> distance = distance_to(ray, corners);
        if (distance && *distance <= (nearest ? nearest->distance : options.max_distance)) {
            const glm::vec3 normal = glm::normalize(glm::cross(
                glm::dvec3(corners[1] - corners[0]), glm::dvec3(corners[2] - corners[0])));
            nearest = {nodes.node_at(row),
                       nodes.node_at(scene.characters.root_above(row)),
                       tile,
                       *distance,
                       ray.at(*distance),
                       glm::dot(normal, ray.direction) > 0.0F ? -normal : normal};
        }
    });
    return nearest;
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
        for_each_triangle(scene, row, [&](std::size_t /*tile*/, const Triangle& corners) {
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
