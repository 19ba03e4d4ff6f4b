#include "simulation/geometry.hpp"

#include <xworld/components/models.hpp>

namespace xworld {
namespace {

using xcore::Transform;
using xgame::Shape;

ColliderShape shape_of(PrimitiveShape shape) {
    constexpr std::array shapes{ColliderShape::box, ColliderShape::sphere, ColliderShape::capsule,
                                ColliderShape::cylinder, ColliderShape::cone};
    const auto index = static_cast<std::size_t>(shape);
    return index < shapes.size() ? shapes[index] : ColliderShape::box;
}

// A round shape is made as wide as the box's X, and is stretched only if the box calls for that.
ColliderGeometry fit_shape(ColliderShape kind, const glm::vec3& size, const glm::vec3& center) {
    const float width = size.x > 0.0F ? size.x : 1.0F;
    ColliderGeometry fitted{.local = {.position = center, .scale = size / width}};
    if (kind == ColliderShape::sphere || (kind == ColliderShape::capsule && size.y <= width)) {
        fitted.shape = Shape::sphere(width / 2);
        return fitted;
    }
    fitted.local.scale.y = 1.0F;
    if (kind == ColliderShape::capsule) {
        fitted.shape = Shape::capsule(width / 2, size.y);
    } else if (kind == ColliderShape::cylinder) {
        fitted.shape = Shape::cylinder(width / 2, size.y);
    } else if (kind == ColliderShape::cone) {
        fitted.shape = Shape::cone(width / 2, size.y);
    } else {
        fitted = {.shape = Shape::box(size), .local = {.position = center}};
    }
    return fitted;
}

bool takes_points(ColliderShape shape) {
    return shape == ColliderShape::hull || shape == ColliderShape::mesh;
}

std::optional<ColliderGeometry> fit_model(detail::Outline& outline, std::optional<int> node,
                                          const Collider& collider, bool convex) {
    // The view shows the same box in the model's place.
    if (outline.is_missing() && outline.data().nodes.empty()) {
        return fit_shape(collider.shape, glm::vec3(1.0F), collider.offset);
    }
    const auto mesh = outline.mesh(node);
    if (!mesh) {
        return std::nullopt;
    }
    const Transform local{.position = collider.offset};
    if (collider.shape != ColliderShape::automatic && !takes_points(collider.shape)) {
        const xcore::Aabb box = mesh->bounds();
        return fit_shape(collider.shape, box.upper - box.lower,
                         (box.lower + box.upper) / 2.0F + collider.offset);
    }
    if (convex || collider.shape == ColliderShape::hull) {
        return ColliderGeometry{.shape = outline.hull(node).value_or(Shape()), .local = local};
    }
    return ColliderGeometry{.mesh = mesh, .local = local};
}

}  // namespace

Transform combine(const Transform& parent, const Transform& child) {
    if (!detail::keeps_right_angles(parent.scale, child.rotation)) {
        return to_transform(to_affine(parent) * to_affine(child));
    }
    const glm::quat rotation = glm::normalize(parent.rotation);
    return {parent.position + rotation * (parent.scale * child.position), rotation * child.rotation,
            parent.scale * child.scale};
}

Transform detail::relative_to(const Transform& parent, const Transform& placed) {
    const xcore::Affine back = inverse(to_affine(parent));
    const glm::quat undone = glm::conjugate(glm::normalize(parent.rotation));
    if (!keeps_right_angles(parent.scale, undone * placed.rotation)) {
        return to_transform(back * to_affine(placed));
    }
    return {undone * (placed.position - parent.position) / parent.scale, undone * placed.rotation,
            placed.scale / parent.scale};
}

std::optional<ColliderGeometry> detail::make_geometry(const xgame::Objects& objects,
                                                      xgame::Object object,
                                                      const Collider& collider, bool convex,
                                                      Outlines& outlines,
                                                      std::shared_ptr<Outline>& used) {
    const auto* primitive = objects.find<Primitive>(object);
    const auto* model = objects.find<Model>(object);
    const bool wants_model = takes_points(collider.shape) || !collider.size;
    if (wants_model && !collider.asset.empty()) {
        used = outlines.get(collider.asset);
        return fit_model(*used, std::nullopt, collider, convex);
    }
    if (wants_model && primitive == nullptr && model != nullptr && !model->asset.empty()) {
        used = outlines.get(model->asset);
        return fit_model(*used, model->node, collider, convex);
    }
    ColliderShape kind = collider.shape;
    if (primitive != nullptr && (kind == ColliderShape::automatic || takes_points(kind))) {
        kind = shape_of(primitive->shape);
    }
    const glm::vec3 size = primitive != nullptr ? primitive->size : glm::vec3(1.0F);
    return fit_shape(kind, collider.size.value_or(size), collider.offset);
}

}  // namespace xworld
