#pragma once

#include <cstddef>
#include <cstdint>

namespace xgfx::detail {

/// A node's place in the parallel arrays of a scene: its handle's index.
using Row = std::uint32_t;
inline constexpr std::uint32_t none = ~0U;

/// The most rows that are placed at once. Their data stays in the first-level cache.
inline constexpr std::size_t rows_per_chunk = 64;

/// Whether each of a chunk's worth of numbers is `Step` more than the one before. The loop has a
/// fixed length and no branch, so that compilers vectorise it.
template <std::uint32_t Step>
[[nodiscard]] bool is_sequence(const std::uint32_t* numbers) {
    std::uint32_t differences = 0;
    for (std::uint32_t index = 0; index < rows_per_chunk; ++index) {
        differences |= (numbers[index] - index * Step) ^ numbers[0];
    }
    return differences == 0;
}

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
