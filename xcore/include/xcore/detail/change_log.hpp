#pragma once

#include <xcore/geometry/grid_rect.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace xcore::detail {

/// Remembers which rectangles of a grid changed lately, in bounded memory. Any number of followers
/// can catch up: each keeps the revision that it last saw, which is 0 for one that has seen
/// nothing.
class ChangeLog {
public:
    /// At least this many of the latest changes are remembered one by one.
    static constexpr std::size_t capacity = 256;

    explicit ChangeLog(glm::ivec2 grid_size);
    ChangeLog(const ChangeLog&) = default;
    ChangeLog(ChangeLog&&) noexcept = default;
    /// To its followers, being assigned is a change to the whole grid.
    ChangeLog& operator=(ChangeLog other) noexcept;
    ~ChangeLog() = default;

    /// Raises the revision by one, unless `area` is empty or wholly outside the grid.
    void add(const GridRect& area);

    /// Starts at 1.
    [[nodiscard]] std::uint64_t revision() const { return first_revision_ + areas_.size(); }

    /// Rectangles that hold all that changed after `revision`; they may overlap. Older changes are
    /// merged into one, and for an unknown revision it is the whole grid. Valid until the next
    /// `add`.
    [[nodiscard]] std::span<const GridRect> since(std::uint64_t revision) const;

private:
    GridRect whole_;
    std::uint64_t first_revision_ = 1;  // What the grid was at before `areas_[0]`.
    std::uint64_t oldest_known_ = 1;    // `areas_[0]` holds all since this, too.
    std::vector<GridRect> areas_;
};

}  // namespace xcore::detail
