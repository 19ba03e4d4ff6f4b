#pragma once

// A modular kit such as artists make: bevelled triangle meshes on a grid of 4 m.

#include "collision/courses.hpp"

namespace test {

struct Kit {
    xgame::TriangleMesh tile;     ///< Centred on the origin, with its top at 0.05 m.
    xgame::TriangleMesh wall;     ///< 4 m along X, 4 m high, and 1 m thick at its skirting.
    xgame::TriangleMesh doorway;  ///< A wall with an opening.
    xgame::TriangleMesh corner;   ///< Half a wall along -X and half a wall along +Z.
    xgame::TriangleMesh stairs;   ///< They rise from Z = 4 to Z = 0.
    std::vector<xgame::TriangleMesh> props;
};

/// Collects convex parts into one mesh.
class KitPiece {
public:
    KitPiece& hull(const std::vector<glm::vec3>& points) {
        const xgame::TriangleMesh part = xgame::triangulate(xgame::Shape::hull(points), 1e-4F);
        for (const std::uint32_t index : part.indices()) {
            indices_.push_back(static_cast<std::uint32_t>(positions_.size()));
            positions_.push_back(part.positions()[index]);
        }
        return *this;
    }

    /// A box whose twelve edges are cut back by `bevel`.
    KitPiece& block(const glm::vec3& lower, const glm::vec3& upper, float bevel) {
        std::vector<glm::vec3> points;
        for (int index = 0; index < 24; ++index) {
            const glm::bvec3 is_upper((index & 1) != 0, (index & 2) != 0, (index & 4) != 0);
            glm::vec3 point = glm::mix(lower + bevel, upper - bevel, is_upper);
            point[index / 8] = glm::mix(lower, upper, is_upper)[index / 8];
            points.push_back(point);
        }
        return hull(points);
    }

    /// A rectangle on the floor that goes straight up to `heights.x`, and from there slopes in by
    /// `inset` along X and Z until `heights.y`.
    KitPiece& plinth(glm::vec2 lower, glm::vec2 upper, glm::vec2 heights, glm::vec2 inset) {
        std::vector<glm::vec3> points;
        for (int index = 0; index < 4; ++index) {
            const glm::bvec2 is_upper((index & 1) != 0, (index & 2) != 0);
            const glm::vec2 foot = glm::mix(lower, upper, is_upper);
            const glm::vec2 top = glm::mix(lower + inset, upper - inset, is_upper);
            points.insert(
                points.end(),
                {{foot.x, 0, foot.y}, {foot.x, heights.x, foot.y}, {top.x, heights.y, top.y}});
        }
        return hull(points);
    }

    /// A wall along X, with a skirting of those `heights` and `depth`, and bricks that stand out.
    KitPiece& wall(float from, float to, glm::vec2 heights, float depth) {
        block({from, 0, depth - 0.5F}, {to, 4, 0.5F - depth}, 0.0F);
        plinth({from, -0.5F}, {to, 0.5F}, heights, {0, depth});
        const float out = 0.5F - 0.65F * depth;
        for (int index = 0; from + static_cast<float>(index + 1) < to; ++index) {
            const glm::vec3 corner(from + 0.3F + static_cast<float>(index),
                                   0.8F + 0.35F * static_cast<float>(index % 3), -out);
            block(corner, corner + glm::vec3(0.55F, 0.3F, 2 * out), 0.02F);
        }
        return *this;
    }

    [[nodiscard]] xgame::TriangleMesh mesh() const { return {positions_, indices_}; }

private:
    std::vector<glm::vec3> positions_;
    std::vector<std::uint32_t> indices_;
};

/// Eight bevelled steps, 4 m wide, whose lowest begins at Z = 4.
inline xgame::TriangleMesh make_stairs(float rise, float tread, float bevel) {
    KitPiece stairs;
    for (int index = 0; index < 8; ++index) {
        const auto count = static_cast<float>(index);
        stairs.block({-2, rise * count - 2 * bevel, 0}, {2, rise * (count + 1), 4 - tread * count},
                     bevel);
    }
    return stairs.mesh();
}

/// Each seed gives other skirtings, bevels and stairs.
inline Kit make_kit(Random& random) {
    const float depth = random.between(0.08F, 0.25F);
    const float riser = random.between(0.17F, 0.38F);
    const glm::vec2 skirting(riser, riser + depth * static_cast<float>(random.below(2)));
    const float bevel = random.between(0.01F, 0.05F);
    const float rise = random.between(0.12F, 0.33F);
    const float tread = random.between(0.28F, 0.45F);

    KitPiece tile;
    for (const glm::vec3& corner : {glm::vec3(-2, 0, -2), {0, 0, -2}, {-2, 0, 0}, {0, 0, 0}}) {
        tile.block(corner - glm::vec3(0, 0.1F, 0), corner + glm::vec3(2, 0.05F, 2), bevel);
    }
    KitPiece doorway;
    doorway.wall(-2, -0.7F, skirting, depth).wall(0.7F, 2, skirting, depth);
    doorway.block({-0.8F, 2.3F, -0.3F}, {0.8F, 4, 0.3F}, bevel);
    doorway.block({-0.8F, 0, -0.2F}, {0.8F, 0.2F, 0.2F}, bevel);
    KitPiece corner;
    corner.wall(-2, 0.5F, skirting, depth).block({-0.25F, 0, 0}, {0.25F, 4, 2}, bevel);
    corner.plinth({-0.5F, 0}, {0.5F, 2}, skirting, {0.25F, 0});
    corner.block({-0.4F, 1.1F, 0}, {0.4F, 1.25F, 2}, bevel);
    KitPiece pillar;
    pillar.plinth(glm::vec2(-0.7F), glm::vec2(0.7F), skirting, glm::vec2(depth));
    pillar.block({depth - 0.7F, 0, depth - 0.7F}, {0.7F - depth, 4, 0.7F - depth}, bevel);
    KitPiece table;
    table.block({-0.6F, 0.8F, -1}, {0.6F, 0.95F, 1}, bevel);
    table.block({-0.1F, 0, -0.8F}, {0.1F, 0.9F, 0.8F}, bevel);
    return {tile.mesh(),
            KitPiece().wall(-2, 2, skirting, depth).mesh(),
            doorway.mesh(),
            corner.mesh(),
            make_stairs(rise, tread, bevel),
            {pillar.mesh(), table.mesh(),
             KitPiece().block({-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}, bevel).mesh(),
             KitPiece().block({-1.5F, -0.1F, -1}, {1.5F, 0.3F, 1}, bevel).mesh(),
             xgame::triangulate(xgame::Shape::box({0, 0, 2}).rounded(rise + 0.15F), 0.02F)}};
}

}  // namespace test
