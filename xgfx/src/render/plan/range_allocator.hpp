#pragma once

#include <cstddef>
#include <map>
#include <set>

namespace xgfx::detail {

/// Hands out ranges of an endless array, each from the smallest gap that it fits.
class RangeAllocator {
public:
    /// Returns the start of a range of `size` elements, which must not be 0.
    [[nodiscard]] std::size_t allocate(std::size_t size);
    void release(std::size_t start, std::size_t size);

    /// No range reaches past this.
    [[nodiscard]] std::size_t end() const { return end_; }
    /// The elements of all ranges together.
    [[nodiscard]] std::size_t used() const { return used_; }

private:
    void add_gap(std::size_t start, std::size_t size);
    void remove_gap(std::size_t start, std::size_t size);

    std::map<std::size_t, std::size_t> sizes_;            // Of the gaps, by their starts.
    std::set<std::pair<std::size_t, std::size_t>> gaps_;  // The size and the start of each.
    std::size_t end_ = 0;
    std::size_t used_ = 0;
};

}  // namespace xgfx::detail
