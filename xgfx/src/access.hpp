#pragma once

#include <xcore/error.hpp>

namespace xgfx::detail {

/// The way from xgfx's public classes to what is behind them.
struct Access {
    template <typename Object>
    [[nodiscard]] static const auto& shared(const Object& object) {
        if (!object.data_) [[unlikely]] {
            throw xcore::Error(xcore::ErrorCode::invalid_handle,
                               "a scene was used after it was moved from");
        }
        return object.data_;
    }

    /// Null for an object that has no data.
    template <typename Object>
    [[nodiscard]] static const auto& pointer(const Object& object) {
        return object.data_;
    }

    template <typename Object>
    [[nodiscard]] static auto& data(const Object& object) {
        return *shared(object);
    }

    /// Makes an object of its data.
    template <typename Object, typename Pointer>
    [[nodiscard]] static Object wrap(Pointer pointer) {
        Object object;
        object.data_ = std::move(pointer);
        return object;
    }
};

}  // namespace xgfx::detail
