#pragma once

#include <xcore/containers/carray.hpp>

#include <cstdint>

namespace xgfx::detail {

/// Resizes an array with an element for each node. Those are large, so they get little spare room.
template <typename T>
void grow_to(xcore::CArray<T>& array, std::size_t size, const T& value = {}) {
    if (size > array.capacity()) {
        array.reserve(size + size / 8 + 16);
    }
    array.resize(size, value);
}

/// An array that knows when each page last changed, so that any number of copies on a GPU can
/// catch up by the pages that they lack.
template <typename T>
class PagedArray {
public:
    static constexpr std::size_t page_size = 256;

    /// Makes room for `index`.
    void reach(std::size_t index) {
        if (index >= values_.size()) {
            changed_at_.resize(index / page_size + 1, revision_);
            grow_to(values_, page_count() * page_size);
            last_change_ = revision_;
        }
    }

    [[nodiscard]] const T& operator[](std::size_t index) const { return values_[index]; }

    void set(std::size_t index, const T& value) {
        values_[index] = value;
        changed_at_[index / page_size] = revision_;
        last_change_ = revision_;
    }

    /// To write to. `count` is at most a page.
    [[nodiscard]] std::span<T> edit(std::size_t first, std::size_t count) {
        changed_at_[first / page_size] = revision_;
        changed_at_[(first + count - 1) / page_size] = revision_;
        last_change_ = revision_;
        return {&values_[first], count};
    }

    void scatter(std::span<const std::uint32_t> indices, std::span<const T> values) {
        T* stored = values_.data();
        std::uint64_t* changed_at = changed_at_.data();
        const std::uint64_t revision = last_change_ = revision_;
        for (std::size_t position = 0; position < indices.size(); ++position) {
            stored[indices[position]] = values[position];
            changed_at[indices[position] / page_size] = revision;
        }
    }

    [[nodiscard]] std::size_t page_count() const { return changed_at_.size(); }
    [[nodiscard]] std::span<const T> pages(std::size_t first, std::size_t count) const {
        return {&values_[first * page_size], count * page_size};
    }

    /// A moment to compare with later. Nothing is older than 0.
    [[nodiscard]] std::uint64_t checkpoint() { return revision_++; }
    [[nodiscard]] bool changed_since(std::uint64_t checkpoint) const {
        return last_change_ > checkpoint;
    }
    [[nodiscard]] bool changed_since(std::uint64_t checkpoint, std::size_t page) const {
        return changed_at_[page] > checkpoint;
    }

private:
    xcore::CArray<T> values_;
    xcore::CArray<std::uint64_t> changed_at_;
    std::uint64_t revision_ = 1;
    std::uint64_t last_change_ = 0;
};

}  // namespace xgfx::detail
