#include "shape.hpp"

#include <numbers>

namespace character {

void Shape::loft(Paint paint, int sides, const std::vector<Ring>& rings) {
    const int first = static_cast<int>(vertices.size());
    const float half_step = std::numbers::pi_v<float> / static_cast<float>(sides);
    for (const Ring& ring : rings) {
        for (int side = 0; side < sides; ++side) {
            const float angle = half_step * static_cast<float>(2 * side + 1);
            const glm::vec2 reach =
                glm::vec2(std::sin(angle), std::cos(angle)) * ring.radius / std::cos(half_step);
            vertices.push_back({ring.center + glm::vec3(reach.x, 0.0F, reach.y),
                                paint,
                                {ring.joint, ring.shared.value_or(ring.joint)}});
        }
    }

    const auto corner = [&](int ring, int side) {
        return static_cast<std::uint16_t>(first + ring * sides + side % sides);
    };
    // A triangle with two corners on a ring that is a point has no area.
    const auto add_on_ring = [&](int ring, int from, int to, std::uint16_t third) {
        if (rings[ring].radius != glm::vec2(0.0F)) {
            indices.insert(indices.end(), {corner(ring, from), corner(ring, to), third});
        }
    };
    const int top = static_cast<int>(rings.size()) - 1;
    for (int ring = 0; ring < top; ++ring) {
        for (int side = 0; side < sides; ++side) {
            add_on_ring(ring, side, side + 1, corner(ring + 1, side + 1));
            add_on_ring(ring + 1, side + 1, side, corner(ring, side));
        }
    }
    for (int side = 1; side + 1 < sides; ++side) {
        add_on_ring(0, side + 1, side, corner(0, 0));
        add_on_ring(top, side, side + 1, corner(top, 0));
    }
}

void Shape::box(Paint paint, glm::vec3 center, glm::vec3 size, Joint joint) {
    const glm::vec3 up(0.0F, size.y / 2.0F, 0.0F);
    const glm::vec2 radius(size.x / 2.0F, size.z / 2.0F);
    loft(paint, 4, {{center - up, radius, joint}, {center + up, radius, joint}});
}

void Shape::add_pair(const Shape& left) {
    for (const bool mirrored : {false, true}) {
        const std::size_t first = vertices.size();
        for (Vertex vertex : left.vertices) {
            if (mirrored) {
                vertex.position.x = -vertex.position.x;
                vertex.joints = {opposite(vertex.joints[0]), opposite(vertex.joints[1])};
            }
            vertices.push_back(vertex);
        }
        // Backwards, the corners of a mirrored triangle wind the right way again.
        for (std::size_t index = 0; index < left.indices.size(); ++index) {
            const std::size_t source = mirrored ? left.indices.size() - 1 - index : index;
            indices.push_back(static_cast<std::uint16_t>(first + left.indices[source]));
        }
    }
}

}  // namespace character
