#pragma once

// Random shapes, each with a description in doubles that owes nothing to the library.

#include <xgame/collision/queries.hpp>

#include "collide/separating_axes.hpp"
#include "support/support.hpp"

namespace test {

using bench::Separation;

/// How far a shape reaches along a direction of any length: the value of its support function.
using Reach = std::function<double(const glm::dvec3&)>;

struct Specimen {
    xgame::Shape shape;
    Reach reach;
    std::optional<bench::Polytope> core{};  ///< If it is a polytope with `radius` round it.
    double radius = 0.0;
};

[[nodiscard]] inline Reach posed(const Reach& reach, const xcore::Transform& pose) {
    const glm::dvec3 origin(pose.position);
    const glm::dmat3 axes(bench::place(pose, {1, 0, 0}) - origin,
                          bench::place(pose, {0, 1, 0}) - origin,
                          bench::place(pose, {0, 0, 1}) - origin);
    return [=](const glm::dvec3& way) { return reach(way * axes) + glm::dot(way, origin); };
}

[[nodiscard]] inline Specimen polytope(const xgame::Shape& shape,
                                       const std::vector<glm::vec3>& corners, double radius = 0.0) {
    const bench::Polytope core(corners);
    const auto reach = [core, radius](const glm::dvec3& way) {
        return core.span_along(way)[1] + radius * glm::length(way);
    };
    return {shape, reach, core, radius};
}

/// Sizes are in quarters of a metre, so that faces can meet exactly.
[[nodiscard]] inline float quarters(Random& random, std::size_t most) {
    return 0.25F * static_cast<float>(1 + random.below(most));
}

[[nodiscard]] inline Specimen random_polytope(Random& random) {
    using xgame::Shape;
    const float radius = quarters(random, 3);
    glm::vec3 size{quarters(random, 8), quarters(random, 8), quarters(random, 8)};
    std::vector<glm::vec3> points(random.below(30) == 0 ? 32 : 1 + random.below(10));
    for (glm::vec3& point : points) {
        point = random.vector(-1, 1);
    }
    switch (random.below(9)) {
    case 0:
        return polytope(Shape::sphere(radius), {glm::vec3(0.0F)}, radius);
    case 1:
        return polytope(Shape::capsule(radius, size.y + 2 * radius),
                        {{0, size.y / 2, 0}, {0, -size.y / 2, 0}}, radius);
    case 2:
        return polytope(Shape::box(size).rounded(radius), bench::box_corners(size), radius);
    case 3:
        size[static_cast<int>(random.below(3))] = 0.0F;
        [[fallthrough]];
    case 4:
        return polytope(Shape::box(size), bench::box_corners(size));
    case 5:
        return polytope(Shape::hull(bench::box_corners(size)), bench::box_corners(size));
    case 6:
        return polytope(Shape::hull(points).rounded(radius), points, radius);
    default:
        return polytope(Shape::hull(points), points);
    }
}

[[nodiscard]] inline Specimen random_curved(Random& random, bool may_combine = true) {
    using xgame::Shape;
    const float radius = quarters(random, 4);
    const float height = quarters(random, 8);
    const auto rim = [radius](const glm::dvec3& way) {
        return radius * std::sqrt(way.x * way.x + way.z * way.z);
    };
    const std::size_t kind = random.below(may_combine ? 5 : 3);
    if (kind == 0) {
        return {Shape::cylinder(radius, height),
                [=](const glm::dvec3& way) { return rim(way) + std::abs(way.y) * height / 2; }};
    }
    if (kind == 1) {
        return {Shape::cone(radius, height), [=](const glm::dvec3& way) {
                    return std::max(way.y * height / 2, rim(way) - way.y * height / 2);
                }};
    }
    if (kind == 2) {
        const glm::vec3 radii(radius, height / 2, quarters(random, 4));
        return {Shape::custom([=](const glm::vec3& way) { return radii * normalize(radii * way); }),
                [=](const glm::dvec3& way) { return glm::length(glm::dvec3(radii) * way); }};
    }
    const Specimen first = random_curved(random, false);
    const Specimen second = random_polytope(random);
    const xcore::Transform first_pose{random.vector(-0.5F, 0.5F), random.rotation()};
    const xcore::Transform second_pose{random.vector(-0.5F, 0.5F), random.rotation()};
    const Reach one = posed(first.reach, first_pose);
    const Reach other = posed(second.reach, second_pose);
    if (kind == 3) {
        return {Shape::hull(first.shape, first_pose, second.shape, second_pose),
                [=](const glm::dvec3& way) { return std::max(one(way), other(way)); }};
    }
    return {Shape::difference(first.shape, first_pose, second.shape, second_pose),
            [=](const glm::dvec3& way) { return one(way) + other(-way); }};
}

/// Directions spread evenly over the sphere.
[[nodiscard]] inline glm::dvec3 spiral_direction(int index, int count) {
    const double y = 1.0 - (2.0 * index + 1.0) / count;
    const double angle = index * 2.399963229728653;
    return {std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle)};
}

/// The best of `measure` from -0.3 to 0.3, by golden section.
template <typename Measure>
Separation best_on_line(const Measure& measure) {
    constexpr double golden = 0.6180339887498949;
    double end = -0.3;
    double width = 0.6;
    Separation best = measure(end + golden * width);
    for (int round = 0; round < 20; ++round) {
        const Separation other = measure(end + (1 - golden) * width);
        if (other.distance > best.distance) {
            best = other;
            width *= golden;
        } else {
            end += width;
            width *= -golden;
        }
    }
    return best;
}

/// A search for the direction of greatest separation. Its two line searches are nested, since the
/// best direction is often on a ridge, where a simpler search stalls.
[[nodiscard]] inline Separation search_directions(const Reach& first, const Reach& second) {
    const auto along = [&](const glm::dvec3& axis) {
        return Separation{-first(-axis) - second(axis), axis};
    };
    static const std::vector<glm::dvec3> directions = [] {
        std::vector<glm::dvec3> all(300);
        for (int index = 0; index < 300; ++index) {
            all[index] = spiral_direction(index, 300);
        }
        return all;
    }();
    std::vector<Separation> seeds(directions.size());
    std::ranges::transform(directions, seeds.begin(), along);
    Separation best;
    const auto refine = [&](const glm::dvec3& seed) {
        const glm::dvec3 right = glm::normalize(glm::cross(seed, {0.36, 0.48, 0.8}));
        const glm::dvec3 top = glm::cross(seed, right);
        const Separation found = best_on_line([&](double x) {
            return best_on_line(
                [&](double y) { return along(normalize(seed + x * right + y * top)); });
        });
        best = found.distance > best.distance ? found : best;
    };
    for (int attempt = 0; attempt < 4; ++attempt) {
        const glm::dvec3 seed = std::ranges::max(seeds, {}, &Separation::distance).axis;
        refine(seed);
        std::erase_if(seeds, [&](const Separation& other) { return dot(other.axis, seed) > 0.95; });
    }
    refine(best.axis);
    return best;
}

}  // namespace test
