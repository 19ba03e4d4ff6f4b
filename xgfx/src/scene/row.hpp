#pragma once

#include <cstdint>

namespace xgfx::detail {

/// A node's place in the parallel arrays of a scene: its handle's index.
using Row = std::uint32_t;
inline constexpr std::uint32_t none = ~0U;

/// The one hook through which whatever keeps data for rows hears that a node is going.
class RowListener {
public:
    RowListener(const RowListener&) = delete;
    RowListener& operator=(const RowListener&) = delete;

    /// Is called for every removed row, after those below it and before its number is reused.
    virtual void on_row_removed(Row row) = 0;

protected:
    RowListener() = default;
    ~RowListener() = default;
};

}  // namespace xgfx::detail
