#pragma once

#include <xcore/geometry/frustum.hpp>

#include "support/support.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace test {

/// Unevenly scaled, and mirrored half of the time.
[[nodiscard]] inline xcore::Transform random_transform(Random& random) {
    return {random.vector(-5, 5), random.rotation(),
            random.vector(0.5F, 1.5F) * glm::sign(random.vector(-1, 1))};
}

[[nodiscard]] inline xcore::Aabb random_box(Random& random, float spread) {
    const glm::vec3 corner = random.vector(-spread, spread);
    return {corner, corner + random.vector(0, 3)};
}

[[nodiscard]] inline glm::mat4 random_view_projection(Random& random) {
    return glm::perspectiveRH_NO(random.between(0.3F, 2.0F), 1.5F, 0.5F, 70.0F) *
           glm::lookAtRH(random.vector(-40, 40), random.vector(-10, 10), glm::vec3(0, 1, 0));
}

/// The textbook's matrix for a transform.
[[nodiscard]] inline glm::mat4 reference_matrix(const xcore::Transform& transform) {
    return glm::translate(glm::mat4(1.0F), transform.position) *
           glm::mat4_cast(glm::normalize(transform.rotation)) *
           glm::scale(glm::mat4(1.0F), transform.scale);
}

/// The largest difference between two elements.
[[nodiscard]] inline float difference(const xcore::Affine& actual, const glm::mat4& expected) {
    float largest = 0.0F;
    for (int index = 0; index < 12; ++index) {
        const float error =
            std::abs(actual.rows.at(index / 4)[index % 4] - expected[index % 4][index / 4]);
        largest = error <= largest ? largest : error;  // NaN wins.
        if (std::isnan(largest)) {
            break;
        }
    }
    return largest;
}

[[nodiscard]] inline glm::vec3 corner_of(const xcore::Aabb& box, unsigned index) {
    return glm::mix(box.lower, box.upper, glm::bvec3(index & 1U, index & 2U, index & 4U));
}

}  // namespace test
