#include <xcore/detail/change_log.hpp>

#include <algorithm>
#include <utility>

namespace xcore::detail {

ChangeLog::ChangeLog(glm::ivec2 grid_size) : whole_{glm::ivec2(0), grid_size} {
    areas_.reserve(2 * capacity);
}

ChangeLog& ChangeLog::operator=(ChangeLog other) noexcept {
    first_revision_ = std::max(revision(), other.revision()) + 1;
    oldest_known_ = first_revision_;
    whole_ = other.whole_;
    areas_ = std::move(other.areas_);
    areas_.clear();
    return *this;
}

void ChangeLog::add(const GridRect& area) {
    const GridRect inside = intersection(area, whole_);
    if (inside.empty()) {
        return;
    }
    // Dropping half at a time keeps the rest in one piece, at a constant cost for each change.
    if (areas_.size() == 2 * capacity) {
        for (const GridRect& old : std::span(areas_).first(capacity)) {
            areas_[capacity].add(old);
        }
        areas_.erase(areas_.begin(), areas_.begin() + capacity);
        first_revision_ += capacity;
    }
    areas_.push_back(inside);
}

std::span<const GridRect> ChangeLog::since(std::uint64_t revision) const {
    if (revision < oldest_known_ || revision > this->revision()) {
        return {&whole_, 1};
    }
    return std::span(areas_).subspan(std::max(revision, first_revision_) - first_revision_);
}

}  // namespace xcore::detail
