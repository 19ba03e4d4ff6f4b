#pragma once

#include <xcore/containers/handle.hpp>

#include <utility>
#include <vector>

namespace xcore {

/// Values packed without gaps and named by handles. Removing moves the last value into the gap, so
/// order and addresses change but handles stay valid. A null, stale or foreign handle throws.
template <typename T, typename Tag = T>
class IndexArray {
public:
    /// `kind` is what error messages call a value. It must outlive the array.
    explicit IndexArray(const char* kind = "element") : kind_(kind) {}

    Handle<Tag> insert(T value) {
        // All that can throw comes first, and is harmless if what follows does not happen.
        positions_.resize(handles_.index_count() + 1);
        indices_.resize(values_.size() + 1);
        const Handle<Tag> handle = handles_.acquire();
        try {
            values_.push_back(std::move(value));
        } catch (...) {
            handles_.release(handle);
            throw;
        }
        positions_[handle.index] = static_cast<std::uint32_t>(values_.size() - 1);
        indices_.back() = handle.index;
        return handle;
    }

    void remove(Handle<Tag> handle) {
        const std::uint32_t position = positions_[handles_.check(handle, kind_)];
        const std::size_t last = values_.size() - 1;
        if (position != last) {
            values_[position] = std::move(values_[last]);
            indices_[position] = indices_[last];
            positions_[indices_[position]] = position;
        }
        values_.pop_back();
        handles_.release(handle);
    }

    [[nodiscard]] bool contains(Handle<Tag> handle) const { return handles_.contains(handle); }

    [[nodiscard]] T& operator[](Handle<Tag> handle) {
        return values_[positions_[handles_.check(handle, kind_)]];
    }
    [[nodiscard]] const T& operator[](Handle<Tag> handle) const {
        return values_[positions_[handles_.check(handle, kind_)]];
    }

    /// The handle of the value at `begin() + position`. The position is not checked.
    [[nodiscard]] Handle<Tag> handle_at(std::size_t position) const {
        return handles_.at(indices_[position]);
    }

    [[nodiscard]] std::size_t size() const { return values_.size(); }
    [[nodiscard]] bool empty() const { return values_.empty(); }
    [[nodiscard]] T* begin() { return values_.data(); }
    [[nodiscard]] const T* begin() const { return values_.data(); }
    [[nodiscard]] T* end() { return values_.data() + values_.size(); }
    [[nodiscard]] const T* end() const { return values_.data() + values_.size(); }

private:
    const char* kind_;
    HandlePool<Tag> handles_;
    std::vector<T> values_;
    std::vector<std::uint32_t> positions_;  // By handle index.
    std::vector<std::uint32_t> indices_;    // By position.
};

}  // namespace xcore
