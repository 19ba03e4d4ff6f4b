#include "collision/convex/convex.hpp"

#include "collision/checks.hpp"

namespace xgame::detail {
namespace {

// The furthest point of a level circle round the origin.
Vector on_rim(const Vector& direction, double radius) {
    return unit_or({direction.x, 0.0, direction.z}, {1.0, 0.0, 0.0}) * radius;
}

Vector further(const Vector& first, const Vector& second, const Vector& direction) {
    return glm::dot(first - second, direction) >= 0.0 ? first : second;
}

}  // namespace

ConvexShape::ConvexShape(const Shape& shape, const xcore::Transform& transform)
    : form_(Form::other),
      kind_(shape.kind_),
      origin_(transform.position),
      half_size_(shape.half_size_),
      data_(shape.data_.get()) {
    axes_ = Frame(transform).axes;
    const glm::vec3 scale = glm::abs(transform.scale);
    if (scale.x == scale.y && scale.x == scale.z) {
        radius_ = double{shape.radius_} * scale.x;
    } else {
        local_radius_ = shape.radius_;
    }
    if (data_ == nullptr && kind_ >= ShapeKind::points) {
        form_ = Form::point;  // It was moved from.
    } else if (local_radius_ > 0.0F) {
        return;
    } else if (kind_ == ShapeKind::points) {
        form_ = Form::points;
        points_ = &data_->points;
        origin_ += axes_ * data_->middle;
    } else if (kind_ == ShapeKind::box) {
        const Form thin = half_size_.y == 0.0F ? Form::point : Form::segment;
        form_ = half_size_.x == 0.0F && half_size_.z == 0.0F ? thin : Form::box;
        axes_[0] *= half_size_.x;
        axes_[1] *= half_size_.y;
        axes_[2] *= half_size_.z;
    }
}

ConvexShape ConvexShape::upright(const Vector& feet, double radius, double height, double skin) {
    ConvexShape capsule(feet + up * (height / 2));
    capsule.form_ = Form::segment;
    capsule.axes_[1] = up * (height / 2 - radius);
    capsule.radius_ = radius + skin;
    return capsule;
}

Vector ConvexShape::face_normal() const {
    const Vector first = axes_[1] - axes_[0];
    const Vector second = axes_[2] - axes_[0];
    const Vector normal = glm::cross(first, second);
    const bool has_area = squared(normal) > 1e-20 * squared(first) * squared(second);
    return has_area ? unit_or(normal, Vector(0.0)) : Vector(0.0);
}

Vector ConvexShape::middle() const {
    if (form_ == Form::triangle) {
        return origin_ + (axes_[0] + axes_[1] + axes_[2]) * (1.0 / 3.0);
    }
    return form_ == Form::other && data_ != nullptr ? origin_ + axes_ * data_->middle : origin_;
}

std::array<Vector, 2> ConvexShape::corners() const {
    if (form_ <= Form::box) {
        const Vector half = glm::abs(axes_[0]) + glm::abs(axes_[1]) + glm::abs(axes_[2]) + radius_;
        return {origin_ - half, origin_ + half};
    }
    std::array<Vector, 2> result{};
    for (int axis = 0; axis < 3; ++axis) {
        Vector direction(0.0);
        direction[axis] = 1.0;
        // Sorted, since a custom support function may contradict itself.
        const double back = support(-direction)[axis];
        const double front = support(direction)[axis];
        result[0][axis] = glm::min(back, front) - radius_;
        result[1][axis] = glm::max(back, front) + radius_;
    }
    return result;
}

Vector ConvexShape::local_support(const Vector& direction) const {
    const Vector core = local_core_support(direction);
    return local_radius_ > 0.0F ? core + unit_or(direction, up) * double{local_radius_} : core;
}

Vector ConvexShape::local_core_support(const Vector& direction) const {
    const Vector half(half_size_);
    switch (kind_) {
    case ShapeKind::box:
        return {std::copysign(half.x, direction.x), std::copysign(half.y, direction.y),
                std::copysign(half.z, direction.z)};
    case ShapeKind::cylinder:
        return on_rim(direction, half.x) + up * std::copysign(half.y, direction.y);
    case ShapeKind::cone:
        return further(up * half.y, on_rim(direction, half.x) - up * half.y, direction);
    case ShapeKind::points:
        return data_->middle + data_->points.furthest(direction);
    case ShapeKind::pair:
        return further(data_->parts[0].outer_support(direction),
                       data_->parts[1].outer_support(direction), direction);
    case ShapeKind::difference:
        return data_->parts[0].outer_support(direction) - data_->parts[1].outer_support(-direction);
    case ShapeKind::custom:
        break;
    }
    const glm::vec3 point = data_->support(unit_or(direction, up));
    return in_range(point) ? Vector(point) : data_->middle;
}

}  // namespace xgame::detail
