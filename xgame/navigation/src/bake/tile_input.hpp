#pragma once

#include <xgame/navigation/nav_mesh.hpp>

#include <algorithm>
#include <utility>

namespace xgame::detail {

using Triangle = std::array<glm::vec3, 3>;

/// The voxels along each side of a tile.
inline constexpr int tile_cells = 80;

/// The sizes of the walker and of the voxels, in metres.
struct BakeSettings {
    /// Throws if the options make no sense.
    explicit BakeSettings(const NavOptions& options);

    [[nodiscard]] float tile_size() const { return cell * static_cast<float>(tile_cells); }
    /// Returns how many voxels beyond a tile can change it.
    [[nodiscard]] int border() const {
        return static_cast<int>(std::ceil(radius / cell)) + std::max(bank_reach(), 2) + 1;
    }
    /// Returns how many voxels behind a steep face the controller looks for its top.
    [[nodiscard]] int bank_reach() const {
        return std::min(static_cast<int>(1.5F * climb / cell), 12);
    }
    /// Returns the tile that is under a point.
    [[nodiscard]] glm::ivec2 place_of(const glm::vec3& point) const;
    /// Returns the column that holds all that can change a tile.
    [[nodiscard]] xcore::Aabb reach_of(glm::ivec2 place) const;
    [[nodiscard]] std::uint64_t fingerprint() const;

    /// These convert to the vertical steps of the voxels.
    [[nodiscard]] int height_steps() const;
    [[nodiscard]] int climb_steps() const;

    float radius = 0.0F;
    float height = 0.0F;
    float climb = 0.0F;
    float min_normal_y = 0.0F;  ///< Anything steeper is no floor.
    float cell = 0.0F;
    float cell_height = 0.0F;
};

/// The surface of a convex collider or volume.
struct ConvexInput {
    enum class Role { collider, area, obstacle };

    Shape shape{};
    xcore::Transform transform{};
    Role role = Role::collider;
    int area = 0;
    std::vector<Triangle> triangles{};  ///< They face outwards. `prepare` makes them.
};

/// A copy of all that a tile is baked from, in no particular order. Any thread may work on it.
struct TileInput {
    /// Triangulates the shapes, and returns a hash of everything that does not depend on its order.
    [[nodiscard]] std::uint64_t prepare();

    glm::ivec2 place{0};
    std::vector<Triangle> sheets{};  ///< These are of meshes and height fields, and have two sides.
    std::vector<ConvexInput> convexes{};
};

/// Returns the 64-bit FNV-1a hash of the bytes.
[[nodiscard]] std::uint64_t hash_of(xcore::ByteView bytes);

[[nodiscard]] inline xcore::Aabb bounds_of(const Triangle& triangle) {
    return {glm::min(triangle[0], glm::min(triangle[1], triangle[2])),
            glm::max(triangle[0], glm::max(triangle[1], triangle[2]))};
}

/// Returns the Y of the unit normal, or 0 for a degenerate triangle.
[[nodiscard]] inline float normal_y(const Triangle& triangle) {
    const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    const float length = glm::length(normal);
    return length > 0.0F ? normal.y / length : 0.0F;
}

/// Returns X and Z.
[[nodiscard]] inline glm::vec2 flat(const glm::vec3& vector) {
    return {vector.x, vector.z};
}

/// Is positive if `second` points to the right of `first`, seen from above.
[[nodiscard]] inline float cross(glm::vec2 first, glm::vec2 second) {
    return first.x * second.y - first.y * second.x;
}

/// Returns the distance from the origin to a segment.
[[nodiscard]] inline float distance_to_segment(glm::vec2 from, glm::vec2 to) {
    const glm::vec2 along = to - from;
    const float share = -glm::dot(from, along) / glm::max(glm::dot(along, along), 1e-12F);
    return glm::length(from + along * glm::clamp(share, 0.0F, 1.0F));
}

}  // namespace xgame::detail
