#include <xgfx/shapes.hpp>

#include <xcore/error.hpp>

#include <numbers>

namespace xgfx {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

void require_positive(const glm::vec3& size) {
    if (!glm::all(glm::greaterThan(size, glm::vec3(0.0F))) || !xcore::is_finite(size)) {
        xcore::reject("a shape's size must be positive and finite");
    }
}

void require_count(const char* name, int count, int lowest, int highest) {
    if (count < lowest || count > highest) {
        xcore::reject("a shape cannot have ", count, " ", name, "; it needs from ", lowest, " to ",
                      highest);
    }
}

/// `right` and `up` reach from the centre to the edges, as seen from the front.
struct Face {
    glm::vec3 center;
    glm::vec3 right;
    glm::vec3 up;
};

std::array<Face, 6> faces_of_box(const glm::vec3& half_size) {
    const glm::vec3 x(half_size.x, 0, 0);
    const glm::vec3 y(0, half_size.y, 0);
    const glm::vec3 z(0, 0, half_size.z);
    return {{{z, x, y}, {-z, -x, y}, {x, -z, y}, {-x, z, y}, {y, x, -z}, {-y, x, z}}};
}

void add_quad(Tile& tile, const Face& face) {
    const auto& [center, right, up] = face;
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

void add_bulging_face(Tile& tile, const Face& face, const CubeSphereOptions& options) {
    const int divisions = options.divisions;
    // Exact at the edges, so that neighbouring faces meet without a crack.
    const auto offset = [divisions](int line) {
        const float share =
            static_cast<float>(2 * line - divisions) / static_cast<float>(divisions);
        return std::abs(share) == 1.0F ? share : std::tan(share * pi / 4.0F);
    };
    const auto first = static_cast<std::uint32_t>(tile.positions.size());
    for (int row = 0; row <= divisions; ++row) {
        for (int column = 0; column <= divisions; ++column) {
            const glm::vec3 normal =
                glm::normalize(face.center + face.right * offset(column) - face.up * offset(row));
            tile.positions.push_back(normal * options.radius);
            tile.normals.push_back(normal);
            tile.uv0.push_back(glm::vec2(column, row) / static_cast<float>(divisions));
        }
    }
    for (int cell = 0; cell < divisions * divisions; ++cell) {
        const int row = cell / divisions;
        const int column = cell % divisions;
        const std::uint32_t above = first + row * (divisions + 1) + column;
        const std::uint32_t below = above + divisions + 1;
        // The diagonal that points to the face's centre is the shorter.
        if ((2 * row < divisions) == (2 * column < divisions)) {
            tile.indices.insert(tile.indices.end(),
                                {above, below, below + 1, above, below + 1, above + 1});
        } else {
            tile.indices.insert(tile.indices.end(),
                                {above, below, above + 1, above + 1, below, below + 1});
        }
    }
}

/// A circle round the Y axis. Each vector is outwards and up.
struct Ring {
    glm::vec2 place;
    glm::vec2 normal;
    float v = 0.0F;
};

// `share` goes from 0 at the top of a sphere to 1 at its bottom.
Ring ring_of_sphere(float radius, float share) {
    const glm::vec2 normal(share == 1.0F ? 0.0F : std::sin(pi * share), std::cos(pi * share));
    return {normal * radius, normal, share};
}

// Joins each ring to the next. The seam is at the back, and a ring of no radius is a tip.
void add_rings(Tile& tile, const std::vector<Ring>& rings, int segments) {
    require_count("segments", segments, 3, 4096);
    auto above = static_cast<std::uint32_t>(tile.positions.size());
    for (const auto& [place, normal, v] : rings) {
        for (int segment = 0; segment <= segments; ++segment) {
            const float u = static_cast<float>(segment) / static_cast<float>(segments);
            const float angle = 2.0F * pi * (segment == segments ? 0.0F : u);
            const glm::vec2 out(-std::sin(angle), -std::cos(angle));
            tile.positions.emplace_back(out.x * place.x, place.y, out.y * place.x);
            tile.normals.emplace_back(out.x * normal.x, normal.y, out.y * normal.x);
            tile.uv0.emplace_back(u, v);
        }
    }
    for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring, ++above) {
        for (int segment = 0; segment < segments; ++segment, ++above) {
            const std::uint32_t below = above + segments + 1;
            if (rings[ring].place.x > 0.0F) {
                tile.indices.insert(tile.indices.end(), {above, below, above + 1});
            }
            if (rings[ring + 1].place.x > 0.0F) {
                tile.indices.insert(tile.indices.end(), {above + 1, below, below + 1});
            }
        }
    }
}

// Its UVs lie as on the top or the bottom of a box.
void add_lid(Tile& tile, const CylinderOptions& options, float side) {
    const std::size_t first = tile.positions.size();
    const Ring middle{{0.0F, side * options.height / 2.0F}, {0.0F, side}};
    const Ring rim{{options.radius, middle.place.y}, middle.normal};
    add_rings(tile, side > 0.0F ? std::vector{middle, rim} : std::vector{rim, middle},
              options.segments);
    for (std::size_t vertex = first; vertex < tile.positions.size(); ++vertex) {
        const glm::vec3& position = tile.positions[vertex];
        tile.uv0[vertex] = 0.5F + glm::vec2(position.x, side * position.z) / options.radius / 2.0F;
    }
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
    add_quad(tile, {glm::vec3(0.0F), {size.x / 2.0F, 0, 0}, {0, 0, -size.y / 2.0F}});
    return mesh_of(std::move(tile));
}

Mesh box_mesh(glm::vec3 size) {
    require_positive(size);
    Tile tile;
    for (const Face& face : faces_of_box(size / 2.0F)) {
        add_quad(tile, face);
    }
    return mesh_of(std::move(tile));
}

Mesh sphere_mesh(const SphereOptions& options) {
    require_positive(glm::vec3(options.radius));
    require_count("rings", options.rings, 2, 4096);
    std::vector<Ring> rings;
    for (int ring = 0; ring <= options.rings; ++ring) {
        const float share = static_cast<float>(ring) / static_cast<float>(options.rings);
        rings.push_back(ring_of_sphere(options.radius, share));
    }
    Tile tile;
    add_rings(tile, rings, options.segments);
    return mesh_of(std::move(tile));
}

Mesh cube_sphere_mesh(const CubeSphereOptions& options) {
    require_positive(glm::vec3(options.radius));
    require_count("divisions", options.divisions, 1, 1024);
    Tile tile;
    for (const Face& face : faces_of_box(glm::vec3(1.0F))) {
        add_bulging_face(tile, face, options);
    }
    return mesh_of(std::move(tile));
}

Mesh cylinder_mesh(const CylinderOptions& options) {
    const auto [radius, height, segments] = options;
    require_positive({radius, height, radius});
    Tile tile;
    add_rings(tile,
              {{{radius, height / 2.0F}, {1, 0}, 0.0F}, {{radius, -height / 2.0F}, {1, 0}, 1.0F}},
              segments);
    add_lid(tile, options, 1.0F);
    add_lid(tile, options, -1.0F);
    return mesh_of(std::move(tile));
}

Mesh capsule_mesh(const CapsuleOptions& options) {
    const auto [radius, height, segments, rings_in_end] = options;
    require_positive({radius, height, radius});
    require_count("rings", rings_in_end, 1, 2048);
    const float straight = height - 2.0F * radius;
    if (straight < 0.0F) {
        xcore::reject("a capsule with the radius ", radius, " cannot have the height ", height);
    }

    std::vector<Ring> rings;
    for (const int end : {0, 1}) {
        const float straight_above = static_cast<float>(end) * straight;
        // Without a straight part, both ends share the equator.
        for (int step = straight > 0.0F ? 0 : end; step <= rings_in_end; ++step) {
            const float share = static_cast<float>(end * rings_in_end + step) /
                                static_cast<float>(2 * rings_in_end);
            Ring ring = ring_of_sphere(radius, share);
            ring.place.y += straight / 2.0F - straight_above;
            ring.v = (share * pi * radius + straight_above) / (pi * radius + straight);
            rings.push_back(ring);
        }
    }
    Tile tile;
    add_rings(tile, rings, segments);
    return mesh_of(std::move(tile));
}

}  // namespace xgfx
