#include "draw/peer_batches.hpp"

#include "draw/dungeon_kit.hpp"

namespace bench {

std::vector<Cell> cells_of(const DrawScene& scene, Sharing sharing, bool split) {
    const glm::vec3 size(3.0F * kit::module, kit::storey, 3.0F * kit::module);
    std::map<const void*, std::size_t> first_with_texture;
    std::map<std::array<int, 3>, Cell> found;
    for (std::size_t object = 0; object < scene.homes.size(); ++object) {
        std::size_t key = sharing == Sharing::nothing ? 0 : scene.material_of[object];
        if (sharing == Sharing::texture) {
            const void* texture = scene.surfaces[key].color_map.image.identity().lock().get();
            key = first_with_texture.try_emplace(texture, key).first->second;
        }
        const glm::ivec3 at(split ? glm::floor(scene.homes[object] / size + 0.5F) : glm::vec3(0));
        Cell& cell = found[{at.x, at.y, at.z}];
        cell.centre = (glm::vec3(at) + glm::vec3(0.0F, 0.5F, 0.0F)) * size;
        cell.batches[key].push_back(object);
    }
    std::vector<Cell> cells;
    cells.reserve(found.size());
    for (auto& entry : found) {
        cells.push_back(std::move(entry.second));
    }
    return cells;
}

void append(xgfx::Tile& tile, const xgfx::Tile& source, const xcore::Affine& matrix) {
    const auto first = static_cast<std::uint32_t>(tile.positions.size());
    for (const std::uint32_t index : source.indices) {
        tile.indices.push_back(first + index);
    }
    for (std::size_t vertex = 0; vertex < source.positions.size(); ++vertex) {
        tile.positions.push_back(xcore::transform_point(matrix, source.positions[vertex]));
        tile.normals.push_back(xcore::transform_vector(matrix, source.normals[vertex]));
    }
    tile.uv0.insert(tile.uv0.end(), source.uv0.begin(), source.uv0.end());
}

xgfx::Tile merged(const DrawScene& scene, std::span<const std::size_t> objects) {
    xgfx::Tile tile;
    for (const std::size_t object : objects) {
        append(tile, scene.tile(scene.mesh_of[object]), xcore::to_affine(scene.placement(object)));
        tile.colors.resize(tile.positions.size(), scene.surfaces[scene.material_of[object]].color);
    }
    return tile;
}

}  // namespace bench
