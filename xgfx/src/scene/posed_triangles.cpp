#include "scene/scene_data.hpp"

namespace xgfx::detail {
namespace {

std::vector<glm::vec3> local_positions(const Tile& tile, const PartLink& link) {
    if (link.plan == nullptr) {
        return tile.positions;
    }
    const xanim::Animux& animux = link.instance->animux();
    return posed_positions(tile, *link.plan, *link.instance->model, animux.pose(),
                           animux.model_matrices());
}

}  // namespace

std::vector<Triangle> posed_triangles(SceneData& scene, Row root) {
    place_dirty_rows(scene);
    const NodeRows& nodes = scene.nodes;
    std::vector<Triangle> triangles;
    for (Row row = root; row != none; row = nodes.next_below(root, row)) {
        if (nodes.batches[row] == none || nodes.flags[row].concealed()) {
            continue;
        }
        // A mirror reverses the order of the corners, so this turns it back.
        const std::size_t mirrored = nodes.batches[row] % 2;
        for (const Tile& tile : scene.appearances[nodes.batches[row] / 2].mesh.tiles()) {
            std::vector<glm::vec3> positions = local_positions(tile, nodes.links[row]);
            for (glm::vec3& position : positions) {
                position = xcore::transform_point(nodes.worlds[row], position);
            }
            for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
                const std::uint32_t* corners = &tile.indices[first];
                triangles.push_back({positions[corners[0]], positions[corners[1 + mirrored]],
                                     positions[corners[2 - mirrored]]});
            }
        }
    }
    return triangles;
}

}  // namespace xgfx::detail
