#pragma once

#include <xcore/error.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace xcore {

/// A ring that grows. An element keeps the index that it was pushed with while others come and go
/// at either end. An index outside [begin_index(), end_index()), or popping nothing, throws.
template <typename T>
class IndexDeque {
public:
    using Index = std::int64_t;

    IndexDeque() = default;
    IndexDeque(const IndexDeque&) = default;
    IndexDeque(IndexDeque&& other) noexcept { swap(other); }
    IndexDeque& operator=(IndexDeque other) noexcept {
        swap(other);
        return *this;
    }
    ~IndexDeque() = default;

    Index push_back(T value) {
        make_room();
        ring_[place(end_)].emplace(std::move(value));
        return end_++;
    }

    Index push_front(T value) {
        make_room();
        ring_[place(begin_ - 1)].emplace(std::move(value));
        return --begin_;
    }

    T pop_front() {
        T value = take(begin_);
        ++begin_;
        return value;
    }

    T pop_back() {
        T value = take(end_ - 1);
        --end_;
        return value;
    }

    // NOLINTBEGIN(bugprone-unchecked-optional-access): every index in range holds a value.
    [[nodiscard]] T& operator[](Index index) { return *ring_[checked_place(index)]; }
    [[nodiscard]] const T& operator[](Index index) const { return *ring_[checked_place(index)]; }
    // NOLINTEND(bugprone-unchecked-optional-access)

    [[nodiscard]] bool contains(Index index) const { return index >= begin_ && index < end_; }
    [[nodiscard]] Index begin_index() const { return begin_; }
    [[nodiscard]] Index end_index() const { return end_; }
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
    [[nodiscard]] bool empty() const { return begin_ == end_; }

    void swap(IndexDeque& other) noexcept {
        ring_.swap(other.ring_);
        std::swap(begin_, other.begin_);
        std::swap(end_, other.end_);
    }

private:
    // The ring's size is a power of two, so the mask also wraps negative indices.
    [[nodiscard]] std::size_t place(Index index) const {
        return static_cast<std::size_t>(index) & (ring_.size() - 1);
    }

    [[nodiscard]] std::size_t checked_place(Index index) const {
        if (!contains(index)) {
            reject("index ", index, " is outside the deque's [", begin_, ", ", end_, ")");
        }
        return place(index);
    }

    T take(Index index) {
        T value = std::move((*this)[index]);
        ring_[place(index)].reset();
        return value;
    }

    void make_room() {
        if (size() < ring_.size()) {
            return;
        }
        std::vector<std::optional<T>> larger(ring_.empty() ? 8 : 2 * ring_.size());
        for (Index index = begin_; index < end_; ++index) {
            larger[static_cast<std::size_t>(index) & (larger.size() - 1)].emplace(
                std::move_if_noexcept((*this)[index]));
        }
        ring_.swap(larger);
    }

    std::vector<std::optional<T>> ring_;
    Index begin_ = 0;
    Index end_ = 0;
};

}  // namespace xcore
