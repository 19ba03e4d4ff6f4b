#include "level_panels/volumes.hpp"

#include <xworld/collider_geometry.hpp>
#include <xworld/components/lights.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/navigation.hpp>
#include <xworld/components/solids.hpp>

namespace xeditor {
namespace {

constexpr Pen collider_pen{0x6EE787, 0.9F, 1.25F, 0.15F};
constexpr Pen trigger_pen{0x56C8F5, 0.9F, 1.25F, 0.3F};
constexpr Pen reach_pen{0xFFE08A, 0.6F, 1.0F, 0.25F};
constexpr std::size_t max_mesh_corners = 6000;  // A larger mesh is drawn as its box.

// Follows the shape's farthest point round each axis, leaning a little to either side. That gives
// the edges of a box, the rims and the profile of a cylinder, and the great circles of a sphere.
void draw_convex(Sketch& sketch, const xgame::Shape& shape, const xcore::Affine& matrix,
                 const Pen& pen) {
    constexpr int steps = 24;
    for (int loop = 0; loop < 6; ++loop) {
        glm::vec3 last(0.0F);
        for (int step = 0; step <= steps; ++step) {
            const float angle = (static_cast<float>(step) + 0.5F) * glm::radians(360.0F) / steps;
            glm::vec3 direction(loop < 3 ? 0.001F : -0.001F);
            direction[(loop + 1) % 3] = std::cos(angle);
            direction[(loop + 2) % 3] = std::sin(angle);
            const glm::vec3 point = transform_point(matrix, shape.support(direction));
            if (step > 0 && point != last) {
                sketch.line(last, point, pen);
            }
            last = point;
        }
    }
}

void draw_collider(Sketch& sketch, const xworld::ColliderGeometry& geometry, xcore::Affine matrix) {
    matrix = matrix * to_affine(geometry.local);
    if (!geometry.mesh) {
        draw_convex(sketch, geometry.shape, matrix, collider_pen);
        return;
    }
    const std::span<const std::uint32_t> corners = geometry.mesh->indices();
    if (corners.size() > max_mesh_corners) {
        sketch.box(geometry.mesh->bounds(), collider_pen, matrix);
        return;
    }
    const std::span<const glm::vec3> positions = geometry.mesh->positions();
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const std::size_t next = corner % 3 == 2 ? corner - 2 : corner + 1;
        sketch.line(transform_point(matrix, positions[corners[corner]]),
                    transform_point(matrix, positions[corners[next]]),
                    {collider_pen.color, 0.35F, 1.0F});
    }
}

void draw_trigger(Sketch& sketch, const xworld::Trigger& trigger,
                  const xworld::Primitive* primitive, const xcore::Affine& matrix) {
    using enum xworld::ColliderShape;
    const glm::vec3 size =
        trigger.size.value_or(primitive != nullptr ? primitive->size : glm::vec3(1.0F));
    xworld::ColliderShape kind = trigger.shape;
    if (kind == automatic && primitive != nullptr) {
        kind = std::array{box, sphere, capsule, cylinder, cone}.at(
            static_cast<std::size_t>(primitive->shape));
    }
    const xgame::Shape shape = kind == sphere ? xgame::Shape::sphere(0.5F)
                               : kind == capsule
                                   ? xgame::Shape::capsule(0.5F, std::max(1.0F, size.y / size.x))
                               : kind == cylinder ? xgame::Shape::cylinder(0.5F, 1.0F)
                               : kind == cone     ? xgame::Shape::cone(0.5F, 1.0F)
                                                  : xgame::Shape::box(glm::vec3(1.0F));
    const glm::vec3 scale = size / (2.0F * shape.bounds().half_size());
    draw_convex(sketch, shape,
                matrix * to_affine(xcore::Transform{.position = trigger.offset, .scale = scale}),
                trigger_pen);
}

void draw_light_reach(Sketch& sketch, const xworld::Light& light, const xcore::Transform& place) {
    const glm::quat turn = glm::normalize(place.rotation);
    const std::array axes{turn * glm::vec3(1, 0, 0), turn * glm::vec3(0, 1, 0),
                          turn * glm::vec3(0, 0, 1)};
    if (light.kind == xworld::LightKind::point) {
        for (const glm::vec3& axis : axes) {
            sketch.circle(place.position, axis, light.range, reach_pen);
        }
        return;
    }
    const bool is_spot = light.kind == xworld::LightKind::spot;
    const float length = is_spot ? light.range * std::cos(light.outer_angle) : 2.0F;
    const float radius = is_spot ? light.range * std::sin(light.outer_angle) : 0.3F;
    const glm::vec3 end = place.position - axes[2] * length;
    sketch.circle(is_spot ? end : place.position, axes[2], radius, reach_pen);
    for (const glm::vec3& side : {axes[0], axes[1], -axes[0], -axes[1]}) {
        sketch.line(place.position + side * (is_spot ? 0.0F : radius), end + side * radius,
                    reach_pen);
    }
}

}  // namespace

void draw_solids(Sketch& sketch, xworld::World& world, Object object) {
    const xgame::Objects& objects = world.objects;
    const xcore::Transform place = world.world_transform(object);
    try {
        if (const auto geometry = collider_geometry(world, object)) {
            draw_collider(sketch, *geometry, to_affine(place));
        }
        if (const auto* trigger = objects.find<xworld::Trigger>(object)) {
            draw_trigger(sketch, *trigger, objects.find<xworld::Primitive>(object),
                         to_affine(place));
        }
        if (const auto* character = objects.find<xworld::Character>(object)) {
            const glm::vec3 middle =
                place.position + glm::vec3(0.0F, character->height / 2.0F, 0.0F);
            draw_convex(sketch, xgame::Shape::capsule(character->radius, character->height),
                        to_affine(xcore::Transform{middle}), collider_pen);
        }
    } catch (const xcore::Error&) {
        return;  // A size makes no shape. The world warns of that when it needs one.
    }
}

void draw_reach(Sketch& sketch, const xworld::World& world, Object object) {
    const xgame::Objects& objects = world.objects;
    const xcore::Transform place = world.world_transform(object);
    const auto draw_box = [&](const glm::vec3& size, const glm::vec3& offset) {
        sketch.box({offset - size / 2.0F, offset + size / 2.0F}, reach_pen, to_affine(place));
    };
    if (const auto* light = objects.find<xworld::Light>(object)) {
        draw_light_reach(sketch, *light, place);
    }
    if (const auto* decal = objects.find<xworld::Decal>(object)) {
        draw_box(decal->size, {});
    }
    if (const auto* probe = objects.find<xworld::Probe>(object)) {
        draw_box(probe->size, {});
    }
    if (const auto* obstacle = objects.find<xworld::NavObstacle>(object)) {
        draw_box(obstacle->size, obstacle->offset);
    }
    if (const auto* area = objects.find<xworld::NavArea>(object)) {
        draw_box(area->size, area->offset);
    }
}

}  // namespace xeditor
