#include <xgame/collision/shape.hpp>

#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "collision/convex/convex.hpp"

namespace xgame {

using detail::check_size;
using detail::ConvexShape;
using detail::ShapeData;
using detail::ShapeKind;

namespace {

// Every support point asks each of them, and nesting could double their number at each level.
constexpr int max_shape_count = 256;

glm::vec3 upright_half_size(float radius, float height) {
    check_size(radius, "the radius");
    check_size(height, "the height");
    return {radius, height / 2, radius};
}

}  // namespace

Shape Shape::primitive(ShapeKind kind, const glm::vec3& half_size) {
    Shape shape;
    shape.kind_ = kind;
    shape.half_size_ = half_size;
    return shape;
}

Shape Shape::sphere(float radius) {
    return Shape().rounded(radius);
}

Shape Shape::capsule(float radius, float height) {
    const float half_height = upright_half_size(radius, height).y;
    if (half_height < radius) {
        xcore::reject("the height of a capsule is ", height, ", less than twice its radius of ",
                      radius);
    }
    return primitive(ShapeKind::box, {0.0F, half_height - radius, 0.0F}).rounded(radius);
}

Shape Shape::box(const glm::vec3& size) {
    for (const float side : {size.x, size.y, size.z}) {
        check_size(side, "the size of a box");
    }
    return primitive(ShapeKind::box, size / 2.0F);
}

Shape Shape::cylinder(float radius, float height) {
    return primitive(ShapeKind::cylinder, upright_half_size(radius, height));
}

Shape Shape::cone(float radius, float height) {
    return primitive(ShapeKind::cone, upright_half_size(radius, height));
}

Shape Shape::hull(std::initializer_list<glm::vec3> points) {
    return hull(std::span<const glm::vec3>(points));
}

Shape Shape::hull(std::span<const glm::vec3> points) {
    if (points.empty()) {
        xcore::reject("a hull needs at least one point");
    }
    detail::check_points(points, "the hull's point");
    xcore::Aabb box;
    for (const glm::vec3& point : points) {
        box.add(point);
    }
    // Centring rounds the points, so it is kept for hulls that are far from the origin. There a
    // search in floats could not otherwise tell neighbours apart.
    const bool remote = glm::length(box.center()) > 4 * glm::length(box.half_size());
    const glm::vec3 middle = remote ? box.center() : glm::vec3(0.0F);
    std::vector<glm::vec3> centred(points.begin(), points.end());
    for (glm::vec3& point : centred) {
        point -= middle;
    }

    auto data = std::make_shared<ShapeData>();
    data->middle = middle;
    data->points = detail::PointCloud(centred);
    Shape shape = primitive(ShapeKind::points, {});
    shape.data_ = std::move(data);
    return shape;
}

Shape Shape::hull(const Shape& first, const xcore::Transform& first_transform, const Shape& second,
                  const xcore::Transform& second_transform) {
    return combine(ShapeKind::pair, first, first_transform, second, second_transform);
}

Shape Shape::difference(const Shape& first, const xcore::Transform& first_transform,
                        const Shape& second, const xcore::Transform& second_transform) {
    return combine(ShapeKind::difference, first, first_transform, second, second_transform);
}

Shape Shape::combine(ShapeKind kind, const Shape& first, const xcore::Transform& first_transform,
                     const Shape& second, const xcore::Transform& second_transform) {
    detail::check_transform(first_transform, "first_transform");
    detail::check_transform(second_transform, "second_transform");
    const auto count = [](const Shape& part) { return part.data_ ? part.data_->shape_count : 1; };
    auto data = std::make_shared<ShapeData>();
    data->shape_count = count(first) + count(second);
    if (data->shape_count > max_shape_count) {
        xcore::fail(xcore::ErrorCode::too_large, "a shape would be built from ", data->shape_count,
                    " others, and the limit is ", max_shape_count);
    }
    data->part_shapes = {first, second};
    data->parts = {ConvexShape(first, first_transform), ConvexShape(second, second_transform)};

    // As much of the parts' radii as can be becomes the whole's, where it is exact.
    auto& [one, other] = data->parts;
    double radius = 0.0;
    if (kind == ShapeKind::pair) {
        data->middle = (one.middle() + other.middle()) / 2.0;
        radius = glm::min(one.radius(), other.radius());
        one.set_radius(one.radius() - radius);
        other.set_radius(other.radius() - radius);
    } else {
        data->middle = one.middle() - other.middle();
        radius = one.radius() + other.radius();
        one.set_radius(0.0);
        other.set_radius(0.0);
    }
    Shape shape = primitive(kind, {});
    shape.radius_ = static_cast<float>(radius);
    shape.data_ = std::move(data);
    for (const detail::Vector& corner : ConvexShape(shape, {}).corners()) {
        detail::check_vector(corner, "the extent of the combined shape");
    }
    return shape;
}

Shape Shape::custom(Support support) {
    if (!support) {
        xcore::reject("the support function is empty");
    }
    auto data = std::make_shared<ShapeData>();
    for (int side = 0; side < 6; ++side) {
        glm::vec3 direction(0.0F);
        direction[side / 2] = side % 2 == 0 ? 1.0F : -1.0F;
        const glm::vec3 point = support(direction);
        detail::check_vector(point, "a point from the support function");
        data->middle += detail::Vector(point) / 6.0;
    }
    data->support = std::move(support);
    Shape shape = primitive(ShapeKind::custom, {});
    shape.data_ = std::move(data);
    return shape;
}

Shape Shape::rounded(float radius) const {
    check_size(radius, "the radius");
    check_size(radius_ + radius, "the total radius");
    Shape shape = *this;
    shape.radius_ += radius;
    return shape;
}

glm::vec3 Shape::support(const glm::vec3& direction) const {
    if (!xcore::is_finite(direction)) {
        xcore::reject("the direction is not finite");
    }
    return ConvexShape(*this, {}).outer_support(detail::unit_or(direction, detail::up));
}

xcore::Aabb Shape::bounds(const xcore::Transform& transform) const {
    detail::check_transform(transform, "the transform");
    const auto [lower, upper] = ConvexShape(*this, transform).corners();
    return {lower, upper};
}

}  // namespace xgame
