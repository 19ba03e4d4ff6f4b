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
/// pages that they lack. A copy keeps the revision that it has seen, which is 0 at first.
class PageChanges {
public:
    /// Makes room for `row`. New pages count as changed.
    void reach(std::size_t row) {
        if (row / rows_per_page >= page_count()) {
            changed_at_.resize(row / rows_per_page + 1, ++revision_);
        }
    }

    void mark(std::size_t row) { changed_at_[row / rows_per_page] = ++revision_; }

    [[nodiscard]] std::size_t page_count() const { return changed_at_.size(); }
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] bool changed_since(std::uint64_t revision, std::size_t page) const {
        return changed_at_[page] > revision;
    }

private:
    xcore::CArray<std::uint64_t> changed_at_;
    std::uint64_t revision_ = 0;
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
    [[nodiscard]] const PageChanges& changes() const { return changes_; }

private:
    T blank_;
    xcore::CArray<T> values_;
    PageChanges changes_;
};

}  // namespace xgfx::detail
