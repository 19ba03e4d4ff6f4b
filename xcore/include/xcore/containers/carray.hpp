#pragma once

#include <cstddef>
#include <cstring>
#include <memory_resource>
#include <span>
#include <type_traits>
#include <utility>

namespace xcore {

/// A contiguous array of plain data that starts on a cache line, as SIMD loops like it. Unlike a
/// vector it can grow without initialising. Indices are not checked.
template <typename T>
class CArray {
    static_assert(std::is_trivially_copyable_v<T>, "CArray holds plain data only");

public:
    using value_type = T;
    static constexpr std::size_t alignment = alignof(T) > 64 ? alignof(T) : 64;

    CArray() = default;
    /// `resource` must outlive the array.
    explicit CArray(std::pmr::memory_resource* resource) : resource_(resource) {}
    /// A copy uses the default resource.
    CArray(const CArray& other) { append(other); }
    /// The resource moves with the memory.
    CArray(CArray&& other) noexcept { swap(other); }
    CArray& operator=(const CArray& other) {
        if (this != &other) {
            reserve(other.size_);
            clear();
            append(other);
        }
        return *this;
    }
    CArray& operator=(CArray&& other) noexcept {
        CArray(std::move(other)).swap(*this);
        return *this;
    }
    ~CArray() { release(); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] T* data() { return data_; }
    [[nodiscard]] const T* data() const { return data_; }
    [[nodiscard]] T* begin() { return data_; }
    [[nodiscard]] const T* begin() const { return data_; }
    [[nodiscard]] T* end() { return data_ + size_; }
    [[nodiscard]] const T* end() const { return data_ + size_; }
    [[nodiscard]] T& operator[](std::size_t index) { return data_[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return data_[index]; }
    [[nodiscard]] T& back() { return data_[size_ - 1]; }
    [[nodiscard]] const T& back() const { return data_[size_ - 1]; }

    void push_back(T value) { *extend(1) = value; }
    void pop_back() { --size_; }
    /// Keeps the memory.
    void clear() { size_ = 0; }

    /// Adds `count` elements that are not initialised, and returns the first.
    [[nodiscard]] T* extend(std::size_t count) {
        if (count > capacity_ - size_) [[unlikely]] {
            reserve(size_ + (count > size_ ? count : size_));
        }
        return data_ + std::exchange(size_, size_ + count);
    }

    /// `values` must not be part of this array.
    void append(std::span<const T> values) {
        if (!values.empty()) {
            std::memcpy(static_cast<void*>(extend(values.size())), values.data(),
                        values.size_bytes());
        }
    }

    /// New elements become `value`.
    void resize(std::size_t count, T value = T{}) {
        if (count <= size_) {
            size_ = count;
            return;
        }
        for (T* element = extend(count - size_); element != end(); ++element) {
            *element = value;
        }
    }

    /// Removes an element by moving the last one into its place.
    void swap_remove(std::size_t index) { data_[index] = data_[--size_]; }

    void reserve(std::size_t count) {
        if (count <= capacity_) {
            return;
        }
        if (count > ~std::size_t{0} / 2 / sizeof(T)) {
            throw std::bad_array_new_length();
        }
        void* larger = resource_->allocate(count * sizeof(T), alignment);
        if (size_ != 0) {
            std::memcpy(larger, data_, size_ * sizeof(T));
        }
        release();
        data_ = static_cast<T*>(larger);
        capacity_ = count;
    }

    void swap(CArray& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        std::swap(resource_, other.resource_);
    }

private:
    void release() {
        if (data_ != nullptr) {
            resource_->deallocate(data_, capacity_ * sizeof(T), alignment);
        }
    }

    T* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    std::pmr::memory_resource* resource_ = std::pmr::get_default_resource();
};

}  // namespace xcore
