// Bounds, triangles and rays.

#include "scene/billboards.hpp"
#include "scene/scene_data.hpp"
#include "terrain/terrain_data.hpp"

#include <glm/gtc/quaternion.hpp>

namespace xgfx {

using namespace detail;

namespace {

/// Calls `visit(tile, corners)` for each visible triangle of a row, in the row's own space.
template <typename Visit>
void for_each_triangle(const SceneData& scene, Row row, const Visit& visit) {
    const Appearance& appearance = scene.appearances[scene.nodes.batches[row] / 2];
    const auto [instance, plan] = scene.nodes.links[row];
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
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a row that deforms has a link.
            const xanim::Animux& animux = instance->animux();
            posed = posed_positions(tile, *plan, animux.pose(), animux.model_matrices());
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

Node instance_above(const NodeRows& nodes, Row row) {
    while (row != none &&
           (nodes.links[row].instance == nullptr || nodes.links[row].plan != nullptr)) {
        row = nodes.families[row].parent;
    }
    return row != none ? nodes.handles.at(row) : Node();
}

// A billboard faces the ray as it would a camera that looks along it.
xcore::Affine matrix_for(const SceneData& scene, Row row, const xcore::Ray& ray) {
    if (!scene.nodes.flags[row].billboard) {
        return scene.nodes.world(row);
    }
    Camera camera;
    camera.look_at(ray.direction);
    const Billboard billboard = scene.appearances[scene.nodes.batches[row] / 2].mesh->billboard;
    return turned_to(billboard_axes(billboard, glm::mat3_cast(camera.rotation)),
                     scene.nodes.world(row));
}

std::optional<SceneHit> hit_row(const SceneData& scene, Row row, const xcore::Ray& ray,
                                const RaycastOptions& options) {
    const NodeRows& nodes = scene.nodes;
    if ((scene.appearances[nodes.batches[row] / 2].layers & options.layers) == 0 ||
        (options.ignore && nodes.is_at_or_below(options.ignore.index, row))) {
        return std::nullopt;
    }
    if (const auto& terrain = scene.appearances[nodes.batches[row] / 2].terrain) {
        const auto hit = terrain->field->raycast(ray, options.max_distance);
        if (!hit) {
            return std::nullopt;
        }
        const bool from_below = glm::dot(hit->normal, ray.direction) > 0.0F;
        return SceneHit{nodes.handles.at(row),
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
            nearest = {nodes.handles.at(row),
                       instance_above(nodes, row),
                       tile,
                       *distance,
                       ray.at(*distance),
                       glm::dot(normal, ray.direction) > 0.0F ? -normal : normal};
        }
    });
    return nearest;
}

}  // namespace

void detail::for_each_rigid_hit(SceneData& scene, const xcore::Ray& ray,
                                const RaycastOptions& options,
                                const std::function<void(const SceneHit&)>& visit) {
    const auto test = [&](Row row) {
        if (!scene.appearances[scene.nodes.batches[row] / 2].deforms() &&
            !scene.nodes.flags[row].is_terrain) {
            if (const auto hit = hit_row(scene, row, ray, options)) {
                visit(*hit);
            }
        }
        return std::optional<float>();
    };
    scene.visibility.raycast(ray, options.max_distance, std::cref(test));
}

std::optional<SceneHit> Scene::raycast(const xcore::Ray& ray, const RaycastOptions& options) const {
    SceneData& scene = Access::data(*this);
    if (!xcore::is_finite(ray.origin + glm::normalize(ray.direction)) ||
        std::isnan(options.max_distance)) {
        xcore::reject("the ray has no direction, or is not finite");
    }
    if (options.ignore) {
        static_cast<void>(scene.nodes.row_of(options.ignore));
    }
    place_dirty_rows(scene);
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
    scene.visibility.raycast(ray, options.max_distance, std::cref(test));
    return nearest;
}

xcore::Aabb Scene::bounds(Node node) const {
    SceneData& scene = Access::data(*this);
    const Row root = scene.nodes.row_of(node);
    place_dirty_rows(scene);
    xcore::Aabb all;
    for (Row row = root; row != none; row = scene.nodes.next_below(root, row)) {
        all.add(scene.visibility.box(row));
    }
    return all;
}

xcore::Aabb Scene::bounds() const {
    SceneData& scene = Access::data(*this);
    place_dirty_rows(scene);
    return scene.visibility.bounds();
}

std::vector<Triangle> Scene::triangles(Node node) const {
    SceneData& scene = Access::data(*this);
    const NodeRows& nodes = scene.nodes;
    const Row root = nodes.row_of(node);
    place_dirty_rows(scene);
    std::vector<Triangle> triangles;
    for (Row row = root; row != none; row = nodes.next_below(root, row)) {
        if (nodes.batches[row] == none || nodes.flags[row].concealed()) {
            continue;
        }
        // A mirror reverses the order of the corners, so this turns it back.
        const std::size_t mirrored = nodes.batches[row] % 2;
        const xcore::Affine world = nodes.world(row);
        for_each_triangle(scene, row, [&](std::size_t /*tile*/, const Triangle& corners) {
            triangles.push_back({xcore::transform_point(world, corners[0]),
                                 xcore::transform_point(world, corners[1 + mirrored]),
                                 xcore::transform_point(world, corners[2 - mirrored])});
        });
    }
    return triangles;
}

}  // namespace xgfx
