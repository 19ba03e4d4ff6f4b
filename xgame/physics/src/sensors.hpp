#pragma once

#include "body_set.hpp"

namespace xgame::detail {

struct SensorData {
    Shape shape;
    xcore::Transform transform;
    std::uint32_t layers = 0;  ///< It is 0 in a sensor that has been removed.
    std::vector<Body> inside;
};

/// The shapes that report which bodies are in them.
struct Sensors {
    /// Finds who is in each, and lists the differences in `events`.
    void update(const BodySet& bodies);

    xcore::HandlePool<SensorTag> handles;
    std::vector<SensorData> all;
    std::vector<SensorEvent> events;
    std::vector<Body> found;
};

}  // namespace xgame::detail
