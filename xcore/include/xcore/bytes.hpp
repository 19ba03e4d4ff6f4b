#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace xcore {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

/// The bytes of a contiguous range of plain values, such as a vector. They are not copied.
template <typename Range>
[[nodiscard]] ByteView bytes_of(const Range& range) {
    static_assert(std::is_trivially_copyable_v<typename Range::value_type>);
    return std::as_bytes(std::span(range.data(), range.size()));
}

/// The same bytes as characters.
[[nodiscard]] inline std::string_view text_of(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// An integer or floating-point type in which every bit pattern is a value.
template <typename T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// Reads numbers in a stated byte order from memory that it does not own.
/// Reading past the end throws an `Error` and moves nothing.
class ByteReader {
public:
    /// `name` stands for the data in error messages.
    explicit ByteReader(ByteView bytes, std::string name = "data",
                        std::endian order = std::endian::little);

    template <Number T>
    [[nodiscard]] T read() {
        std::array<std::byte, sizeof(T)> raw{};
        std::ranges::copy(read_bytes(sizeof(T)), raw.begin());
        if (order_ != std::endian::native) {
            std::ranges::reverse(raw);
        }
        return std::bit_cast<T>(raw);
    }

    /// The next `count` bytes, as a view of the reader's memory.
    [[nodiscard]] ByteView read_bytes(std::size_t count);

    /// Moves to `position` bytes from the start.
    void seek(std::size_t position);

    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] std::size_t remaining() const { return bytes_.size() - position_; }

private:
    ByteView bytes_;
    std::string name_;
    std::endian order_;
    std::size_t position_ = 0;
};

/// Appends numbers in a stated byte order to a buffer that grows.
class ByteWriter {
public:
    explicit ByteWriter(std::endian order = std::endian::little) : order_(order) {}

    template <Number T>
    void write(T value) {
        auto raw = std::bit_cast<std::array<std::byte, sizeof(T)>>(value);
        if (order_ != std::endian::native) {
            std::ranges::reverse(raw);
        }
        write_bytes(raw);
    }

    void write_bytes(ByteView bytes);  ///< They must not be this writer's own.

    /// Appends `filler` until the size is a multiple of `alignment`. Throws if that is 0.
    void pad_to(std::size_t alignment, std::byte filler = {});

    [[nodiscard]] const Bytes& bytes() const { return bytes_; }

private:
    Bytes bytes_;
    std::endian order_;
};

}  // namespace xcore
