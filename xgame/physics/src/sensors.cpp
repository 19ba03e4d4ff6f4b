#include "sensors.hpp"

#include "collision/checks.hpp"
#include "simulation.hpp"

#include <algorithm>

namespace xgame {

void detail::Sensors::update(const BodySet& bodies) {
    events.clear();
    for (std::uint32_t index = 0; index < all.size(); ++index) {
        SensorData& sensor = all[index];
        if (sensor.layers == 0) {
            continue;
        }
        const ConvexShape convex(sensor.shape, sensor.transform);
        found.clear();
        const auto visit = [&](Collider collider, const PhysicsAccess::Entry& entry) {
            const BodySet::Link link = bodies.link(collider);
            if (link.body != nullptr && (entry.options.layers & sensor.layers) != 0 &&
                overlap(convex, link.body->parts[link.part].convex)) {
                found.push_back(link.body->handle);
            }
        };
        PhysicsAccess::search(bodies.colliders(),
                              padded(sensor.shape.bounds(sensor.transform), 0.01F), visit);
        std::ranges::sort(found);
        found.erase(std::ranges::unique(found).begin(), found.end());
        const auto report = [&](const auto& these, const auto& but_not, bool entered) {
            for (const Body body : these) {
                if (!std::ranges::binary_search(but_not, body)) {
                    events.push_back({handles.at(index), body, entered});
                }
            }
        };
        report(sensor.inside, found, false);
        report(found, sensor.inside, true);
        sensor.inside = found;
    }
}

Sensor PhysicsWorld::add_sensor(const Shape& shape, const xcore::Transform& transform,
                                std::uint32_t layers) {
    detail::check_transform(transform, "the sensor's transform");
    detail::Sensors& sensors = simulation().sensors;
    const Sensor sensor = sensors.handles.acquire();
    sensors.all.resize(sensors.handles.index_count());
    sensors.all[sensor.index] = {shape, transform, layers, {}};
    return sensor;
}

void PhysicsWorld::set_transform(Sensor sensor, const xcore::Transform& transform) {
    detail::check_transform(transform, "the sensor's transform");
    detail::Sensors& sensors = simulation().sensors;
    sensors.all[sensors.handles.check(sensor, "sensor")].transform = transform;
}

void PhysicsWorld::remove(Sensor sensor) {
    detail::Sensors& sensors = simulation().sensors;
    sensors.all[sensors.handles.check(sensor, "sensor")] = {};
    sensors.handles.release(sensor);
}

std::span<const Body> PhysicsWorld::inside(Sensor sensor) const {
    const detail::Sensors& sensors = simulation().sensors;
    return sensors.all[sensors.handles.check(sensor, "sensor")].inside;
}

std::span<const SensorEvent> PhysicsWorld::sensor_events() const {
    return simulation().sensors.events;
}

}  // namespace xgame
