#pragma once

#include <mingl/device.hpp>

#include <xcore/error.hpp>

namespace mingl::detail {

class Surface;

/// The way from mingl's public classes to what is behind them.
struct Access {
    [[nodiscard]] static Device make_device(Surface& surface, const DeviceOptions& options,
                                            const Device* shared);

    template <typename Object, typename State>
    [[nodiscard]] static Object wrap(std::shared_ptr<State> state) {
        return Object(std::move(state));
    }

    template <typename Object>
    [[nodiscard]] static const auto& shared(const Object& object) {
        if (!object.state_) {
            xcore::fail(xcore::ErrorCode::invalid_handle,
                        "a graphics object was used after it was moved from");
        }
        return object.state_;
    }

    template <typename Object>
    [[nodiscard]] static auto& state(const Object& object) {
        return *shared(object);
    }
};

}  // namespace mingl::detail
