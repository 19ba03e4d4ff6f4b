#include "viewport/sketch.hpp"

#include "viewport/view_math.hpp"

namespace xeditor {

void Sketch::box(const xcore::Aabb& bounds, const Pen& pen, const xcore::Affine& matrix) {
    if (bounds.empty()) {
        return;
    }
    std::array<glm::vec3, 8> corners{};
    for (unsigned index = 0; index < corners.size(); ++index) {
        const glm::bvec3 is_upper((index & 1U) != 0, (index & 2U) != 0, (index & 4U) != 0);
        corners[index] = transform_point(matrix, glm::mix(bounds.lower, bounds.upper, is_upper));
        for (const unsigned bit : {1U, 2U, 4U}) {
            if ((index & bit) != 0) {
                line(corners[index ^ bit], corners[index], pen);
            }
        }
    }
}

void Sketch::circle(const glm::vec3& center, const glm::vec3& normal, float radius,
                    const Pen& pen) {
    constexpr int sides = 48;
    const glm::vec3 axis = glm::normalize(normal);
    const glm::vec3 first = at_right_angles_to(axis) * radius;
    const glm::vec3 second = glm::cross(axis, first);
    glm::vec3 from = center + first;
    for (int side = 1; side <= sides; ++side) {
        const float angle = 2.0F * half_circle * static_cast<float>(side) / sides;
        const glm::vec3 to = center + first * std::cos(angle) + second * std::sin(angle);
        line(from, to, pen);
        from = to;
    }
}

}  // namespace xeditor
