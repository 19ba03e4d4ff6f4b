#pragma once

#include <xcore/geometry/aabb.hpp>

#include <functional>
#include <initializer_list>
#include <memory>
#include <span>

namespace xgame {

namespace detail {
class ConvexShape;
struct PhysicsAccess;
struct ShapeData;
enum class ShapeKind : unsigned char { box, cylinder, cone, points, pair, difference, custom };
}  // namespace detail

/// The largest size, coordinate or scale factor that collision accepts.
inline constexpr float max_collision_extent = 1e9F;

/// A convex solid, which may be flat, a line or a point. It is immutable and cheap to copy, and has
/// no place: each query takes a transform with it, which may scale unevenly, mirror or flatten.
///
/// The functions that make one throw if a size is negative, or a number is not finite or beyond
/// `max_collision_extent`. The first five are centred on the origin, stand along Y and do not
/// allocate.
class Shape {
public:
    /// Given a direction of length 1, any point of the shape that lies furthest that way.
    using Support = std::function<glm::vec3(const glm::vec3& direction)>;

    /// A point at the origin.
    Shape() = default;

    [[nodiscard]] static Shape sphere(float radius);
    /// `height` is from tip to tip. Throws if it is less than twice the radius.
    [[nodiscard]] static Shape capsule(float radius, float height);
    /// `size` is from face to face.
    [[nodiscard]] static Shape box(const glm::vec3& size);
    [[nodiscard]] static Shape cylinder(float radius, float height);
    /// Its tip is at the top.
    [[nodiscard]] static Shape cone(float radius, float height);

    /// The convex hull of `points`, which are copied. Throws if there are none.
    [[nodiscard]] static Shape hull(std::span<const glm::vec3> points);
    [[nodiscard]] static Shape hull(std::initializer_list<glm::vec3> points);
    /// The convex hull round two shapes. Throws if they are built from over 256 shapes in all.
    [[nodiscard]] static Shape hull(const Shape& first, const xcore::Transform& first_transform,
                                    const Shape& second, const xcore::Transform& second_transform);
    /// The Minkowski difference: each point of `first` minus each point of `second`. It holds the
    /// origin when they overlap. Throws as the hull round two shapes does.
    [[nodiscard]] static Shape difference(const Shape& first,
                                          const xcore::Transform& first_transform,
                                          const Shape& second,
                                          const xcore::Transform& second_transform);
    /// A shape of your own. `support` is called on every thread that queries the shape. Throws if
    /// it is empty or gives a bad point along an axis; later bad points count as the shape's
    /// middle.
    [[nodiscard]] static Shape custom(Support support);

    /// This shape grown by `radius` all round.
    [[nodiscard]] Shape rounded(float radius) const;

    /// A point that lies furthest along `direction`, whose length does not matter. Throws if the
    /// direction is not finite.
    [[nodiscard]] glm::vec3 support(const glm::vec3& direction) const;
    /// The smallest box round the shape when it is placed there.
    [[nodiscard]] xcore::Aabb bounds(const xcore::Transform& transform = {}) const;

private:
    friend class detail::ConvexShape;
    friend struct detail::PhysicsAccess;

    static Shape primitive(detail::ShapeKind kind, const glm::vec3& half_size);
    static Shape combine(detail::ShapeKind kind, const Shape& first,
                         const xcore::Transform& first_transform, const Shape& second,
                         const xcore::Transform& second_transform);

    detail::ShapeKind kind_ = detail::ShapeKind::box;
    glm::vec3 half_size_{0.0F};
    float radius_ = 0.0F;
    std::shared_ptr<const detail::ShapeData> data_;
};

}  // namespace xgame
