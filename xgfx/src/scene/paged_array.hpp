#pragma once

#include <xcore/containers/carray.hpp>

#include <cstdint>

namespace xgfx::detail {

inline constexpr std::size_t rows_per_page = 256;

/// Resizes an array with an element for each node. Those are large, so they get little spare room.
template <typename T>
void grow_to(xcore::CArray<T>& array, std::size_t size, const T& value = {}) {
    if (size > array.capacity()) {
        array.reserve(size + size / 8 + 16);
    }
    array.resize(size, value);
}

/// When each page of rows last changed, so that any number of copies on a GPU can catch up by the
/// pages that they lack.
class PageChanges {
public:
    /// Makes room for `row`. New pages count as changed.
    void reach(std::size_t row) {
        if (row / rows_per_page >= page_count()) {
            changed_at_.resize(row / rows_per_page + 1, revision_);
            last_change_ = revision_;
        }
    }

    void mark(std::size_t row) { last_change_ = changed_at_[row / rows_per_page] = revision_; }

    [[nodiscard]] std::size_t page_count() const { return changed_at_.size(); }

    /// A moment to compare with later. Nothing is older than 0.
    [[nodiscard]] std::uint64_t checkpoint() { return revision_++; }
    [[nodiscard]] bool changed_since(std::uint64_t checkpoint) const {
        return last_change_ > checkpoint;
    }
    [[nodiscard]] bool changed_since(std::uint64_t checkpoint, std::size_t page) const {
        return changed_at_[page] > checkpoint;
    }

private:
    xcore::CArray<std::uint64_t> changed_at_;
    std::uint64_t revision_ = 1;
    std::uint64_t last_change_ = 0;
};

/// An endless array of one value, which is stored only up to the last page that has had another.
template <typename T>
class PagedArray {
public:
    explicit PagedArray(const T& blank) : blank_(blank) {}

    [[nodiscard]] const T& operator[](std::size_t row) const {
        return row < values_.size() ? values_[row] : blank_;
    }

    void set(std::size_t row, const T& value) {
        if (row >= values_.size()) {
            changes_.reach(row);
            grow_to(values_, changes_.page_count() * rows_per_page, blank_);
        }
        values_[row] = value;
        changes_.mark(row);
    }

    void reset(std::size_t row) {
        if (row < values_.size()) {
            set(row, blank_);
        }
    }

    /// Whole pages.
    [[nodiscard]] std::span<const T> stored() const { return values_; }
    [[nodiscard]] PageChanges& changes() { return changes_; }

private:
    T blank_;
    xcore::CArray<T> values_;
    PageChanges changes_;
};

}  // namespace xgfx::detail
