#include "simulation.hpp"

#include <numbers>

namespace xgame {
namespace {

void draw_box(const detail::ConvexShape& box, const glm::vec4& color,
              std::vector<PhysicsLine>& lines) {
    const glm::dmat3& axes = detail::PhysicsAccess::axes(box);
    for (int edge = 0; edge < 12; ++edge) {
        const int axis = edge / 4;
        const detail::Vector middle = box.middle() +
                                      axes[(axis + 1) % 3] * (edge % 2 == 0 ? 1.0 : -1.0) +
                                      axes[(axis + 2) % 3] * (edge % 4 < 2 ? 1.0 : -1.0);
        lines.push_back({middle - axes[axis], middle + axes[axis], color});
    }
}

// Any shape but a box is drawn as its outlines, as seen along its own axes.
void draw_shape(const Shape& shape, const xcore::Transform& transform, const glm::vec4& color,
                std::vector<PhysicsLine>& lines) {
    const detail::ConvexShape convex(shape, transform);
    if (detail::PhysicsAccess::form(convex) == detail::PhysicsAccess::Form::box &&
        convex.radius() == 0.0) {
        draw_box(convex, color, lines);
        return;
    }
    constexpr int sides = 24;
    for (int axis = 0; axis < 3; ++axis) {
        const auto corner = [&](int side) {
            const double angle = (side % sides + 0.5) * 2 * std::numbers::pi / sides;
            glm::vec3 direction(0.0F);
            direction[(axis + 1) % 3] = static_cast<float>(std::cos(angle));
            direction[(axis + 2) % 3] = static_cast<float>(std::sin(angle));
            return glm::vec3(convex.outer_support(glm::normalize(transform.rotation) * direction));
        };
        for (int side = 0; side < sides; ++side) {
            if (const PhysicsLine line{corner(side), corner(side + 1), color};
                line.from != line.to) {
                lines.push_back(line);
            }
        }
    }
}

void draw_body(const detail::BodyData& body, std::vector<PhysicsLine>& lines) {
    glm::vec4 color =
        body.state.is_asleep ? glm::vec4(0.3F, 0.4F, 1, 1) : glm::vec4(0.2F, 1, 0.2F, 1);
    if (body.is_kinematic) {
        color = {0.2F, 1, 1, 1};
    }
    for (const detail::PartData& part : body.parts) {
        draw_shape(part.shape, part.placed, color, lines);
    }
    const xcore::Transform place = body.transform();
    for (const detail::JointData* joint : body.joints) {
        const xcore::Transform& frame =
            joint->first == &body ? joint->frames.on_first : joint->frames.on_second;
        const glm::vec3 anchor = place.position + place.rotation * frame.position;
        const glm::vec3 axis = place.rotation * frame.rotation * glm::vec3(0.15F, 0, 0);
        lines.push_back({body.state.center, anchor, {1, 0.6F, 0.1F, 1}});
        lines.push_back({anchor - axis, anchor + axis, {1, 1, 0.1F, 1}});
    }
}

}  // namespace

void PhysicsWorld::draw(std::vector<PhysicsLine>& lines) const {
    for (const auto& body : simulation().bodies.all()) {
        if (body) {
            draw_body(*body, lines);
        }
    }
    for (const detail::SensorData& sensor : simulation_->sensors.all) {
        if (sensor.layers != 0) {
            draw_shape(sensor.shape, sensor.transform, {1, 0.3F, 1, 1}, lines);
        }
    }
    for (const BodyContact& contact : contacts()) {
        lines.push_back({contact.position, contact.position + contact.normal * 0.2F, {1, 0, 0, 1}});
    }
}

}  // namespace xgame
