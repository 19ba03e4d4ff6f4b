#include <xgfx/shapes.hpp>

#include <xcore/error.hpp>

#include <numbers>

namespace xgfx {
namespace {

void require_positive(const glm::vec3& size) {
    if (!glm::all(glm::greaterThan(size, glm::vec3(0.0F))) || !xcore::is_finite(size)) {
        xcore::reject("a shape's size must be positive and finite");
    }
}

// `right` and `up` reach from the centre to the edges, as seen from the front.
void add_quad(Tile& tile, const glm::vec3& center, const glm::vec3& right, const glm::vec3& up) {
    const auto first = static_cast<std::uint32_t>(tile.positions.size());
    for (const glm::vec2 uv :
         {glm::vec2(0, 0), glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0)}) {
        tile.positions.push_back(center + right * (2.0F * uv.x - 1.0F) + up * (1.0F - 2.0F * uv.y));
        tile.normals.push_back(glm::cross(glm::sign(right), glm::sign(up)));
        tile.uv0.push_back(uv);
    }
    tile.indices.insert(tile.indices.end(),
                        {first, first + 1, first + 2, first, first + 2, first + 3});
}

Mesh mesh_of(Tile tile) {
    MeshDesc desc;
    desc.tiles.push_back(std::move(tile));
    return Mesh(std::move(desc));
}

}  // namespace

Mesh plane_mesh(glm::vec2 size) {
    require_positive({size, 1.0F});
    Tile tile;
    add_quad(tile, glm::vec3(0.0F), {size.x / 2.0F, 0, 0}, {0, 0, -size.y / 2.0F});
    return mesh_of(std::move(tile));
}

Mesh box_mesh(glm::vec3 size) {
    require_positive(size);
    const glm::vec3 x(size.x / 2.0F, 0, 0);
    const glm::vec3 y(0, size.y / 2.0F, 0);
    const glm::vec3 z(0, 0, size.z / 2.0F);
    Tile tile;
    add_quad(tile, z, x, y);
    add_quad(tile, -z, -x, y);
    add_quad(tile, x, -z, y);
    add_quad(tile, -x, z, y);
    add_quad(tile, y, x, -z);
    add_quad(tile, -y, x, z);
    return mesh_of(std::move(tile));
}

Mesh sphere_mesh(const SphereOptions& options) {
    require_positive(glm::vec3(options.radius));
    const auto [radius, segments, rings] = options;
    if (segments < 3 || rings < 2 || segments > 4096 || rings > 4096) {
        xcore::reject("a sphere cannot have ", segments, " segments and ", rings, " rings");
    }

    Tile tile;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int segment = 0; segment <= segments; ++segment) {
            const glm::vec2 uv = glm::vec2(segment, ring) / glm::vec2(segments, rings);
            const float round =
                2.0F * std::numbers::pi_v<float> * (segment == segments ? 0.0F : uv.x);
            const float down = std::numbers::pi_v<float> * uv.y;
            const float reach = ring == rings ? 0.0F : std::sin(down);
            const glm::vec3 normal(-reach * std::sin(round), std::cos(down),
                                   -reach * std::cos(round));
            tile.positions.push_back(normal * radius);
            tile.normals.push_back(normal);
            tile.uv0.push_back(uv);
        }
    }
    for (int ring = 0; ring < rings; ++ring) {
        for (int segment = 0; segment < segments; ++segment) {
            const std::uint32_t above = ring * (segments + 1) + segment;
            const std::uint32_t below = above + segments + 1;
            if (ring != 0) {
                tile.indices.insert(tile.indices.end(), {above, below, above + 1});
            }
            if (ring != rings - 1) {
                tile.indices.insert(tile.indices.end(), {above + 1, below, below + 1});
            }
        }
    }
    return mesh_of(std::move(tile));
}

}  // namespace xgfx
