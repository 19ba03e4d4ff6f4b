#pragma once

#include <xgame/collision/shape.hpp>

#include "collision/convex/point_cloud.hpp"
#include "collision/convex/vector.hpp"

namespace xgame::detail {

/// A shape or a triangle in its place, as a core and a radius round it. The algorithms work on the
/// cores, so that spheres and capsules are exact. It must not outlive the shape's data.
class ConvexShape {
public:
    explicit ConvexShape(const Vector& point = Vector(0.0)) : origin_(point) {}
    ConvexShape(const Shape& shape, const xcore::Transform& transform);
    ConvexShape(const Vector& first, const Vector& second, const Vector& third)
        : form_(Form::triangle), axes_(first, second, third), origin_(0.0) {}

    /// A capsule that stands on `feet`, grown by `skin`.
    [[nodiscard]] static ConvexShape upright(const Vector& feet, double radius, double height,
                                             double skin);

    /// The core's furthest point along `direction`, which may have any length.
    [[nodiscard]] Vector support(const Vector& direction) const {
        switch (form_) {
        case Form::point:
            return origin_;
        case Form::segment:
            return origin_ + half_axis(1, direction);
        case Form::box:
            return origin_ + half_axis(0, direction) + half_axis(1, direction) +
                   half_axis(2, direction);
        case Form::triangle:
            return furthest_corner(direction);
        case Form::points:
            return origin_ + axes_ * points_->furthest(direction * axes_);
        case Form::other:
            break;
        }
        return origin_ + axes_ * local_support(direction * axes_);
    }
    /// The same with the radius.
    [[nodiscard]] Vector outer_support(const Vector& direction) const {
        return support(direction) + unit_or(direction, up) * radius_;
    }

    [[nodiscard]] double radius() const { return radius_; }
    void set_radius(double radius) { radius_ = radius; }
    void shift(const Vector& offset) { origin_ += offset; }

    [[nodiscard]] bool is_point() const { return form_ == Form::point; }
    [[nodiscard]] bool is_triangle() const { return form_ == Form::triangle; }
    [[nodiscard]] std::array<glm::vec3, 3> triangle() const {
        return {origin_ + axes_[0], origin_ + axes_[1], origin_ + axes_[2]};
    }
    /// A triangle's counter-clockwise normal. Zero if it is degenerate.
    [[nodiscard]] Vector face_normal() const;
    /// Somewhere in or near the core.
    [[nodiscard]] Vector middle() const;
    /// The lower and upper corners of the smallest box round it.
    [[nodiscard]] std::array<Vector, 2> corners() const;

private:
    friend struct PhysicsAccess;

    // The commonest cores have their own, quicker, support functions.
    enum class Form : unsigned char { point, segment, box, triangle, points, other };

    [[nodiscard]] Vector half_axis(int axis, const Vector& direction) const {
        return axes_[axis] * std::copysign(1.0, glm::dot(axes_[axis], direction));
    }
    [[nodiscard]] Vector furthest_corner(const Vector& direction) const {
        const Vector reach = direction * axes_;
        const int better = reach.y > reach.x ? 1 : 0;
        return origin_ + axes_[reach.z > (glm::max)(reach.x, reach.y) ? 2 : better];
    }
    [[nodiscard]] Vector local_support(const Vector& direction) const;
    [[nodiscard]] Vector local_core_support(const Vector& direction) const;

    Form form_ = Form::point;
    ShapeKind kind_ = ShapeKind::box;
    glm::dmat3 axes_{0.0};  // A box's are its half edges, and a triangle's are its corners.
    Vector origin_;
    double radius_ = 0.0;
    glm::vec3 half_size_{0.0F};
    float local_radius_ = 0.0F;  // An unevenly scaled radius is no longer round: it joins the core.
    const ShapeData* data_ = nullptr;
    const PointCloud* points_ = nullptr;
};

/// What a shape needs beyond its sizes.
struct ShapeData {
    Vector middle{0.0};
    PointCloud points;  // Measured from the middle, where floats are finest.
    Shape::Support support;
    std::array<ConvexShape, 2> parts;
    std::array<Shape, 2> part_shapes;  // They keep the parts' data alive.
    int shape_count = 1;
};

}  // namespace xgame::detail
