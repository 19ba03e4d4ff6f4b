#include "render/plan/range_allocator.hpp"

#include <utility>

namespace xgfx::detail {

std::size_t RangeAllocator::allocate(std::size_t size) {
    used_ += size;
    const auto gap = gaps_.lower_bound({size, 0});
    if (gap == gaps_.end()) {
        return std::exchange(end_, end_ + size);
    }
    const auto [room, start] = *gap;
    remove_gap(start, room);
    if (room > size) {
        add_gap(start + size, room - size);
    }
    return start;
}

void RangeAllocator::release(std::size_t start, std::size_t size) {
    used_ -= size;
    std::size_t stop = start + size;
    if (const auto after = sizes_.find(stop); after != sizes_.end()) {
        stop += after->second;
        remove_gap(after->first, after->second);
    }
    if (auto before = sizes_.lower_bound(start);
        before != sizes_.begin() && (--before, before->first + before->second == start)) {
        start = before->first;
        remove_gap(before->first, before->second);
    }
    if (stop == end_) {
        end_ = start;
    } else {
        add_gap(start, stop - start);
    }
}

void RangeAllocator::add_gap(std::size_t start, std::size_t size) {
    sizes_.emplace(start, size);
    gaps_.emplace(size, start);
}

void RangeAllocator::remove_gap(std::size_t start, std::size_t size) {
    sizes_.erase(start);
    gaps_.erase({size, start});
}

}  // namespace xgfx::detail
