#pragma once

#include <xcore/bytes.hpp>
#include <xcore/error.hpp>

#include <cstdint>

namespace xgfx::detail {

template <typename... Parts>
[[noreturn]] void damaged_font(const Parts&... parts) {
    xcore::fail(xcore::ErrorCode::bad_data, "the font is damaged: ", parts...);
}

/// A view of big-endian numbers in a font file. No read leaves it.
class FontTable {
public:
    FontTable() = default;
    /// `name` is for messages, and must outlive the view.
    FontTable(xcore::ByteView bytes, const char* name) : bytes_(bytes), name_(name) {}

    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

    /// Each of these throws past the end.
    [[nodiscard]] xcore::ByteView bytes(std::size_t offset, std::size_t count) const {
        if (offset > size() || count > size() - offset) {
            damaged_font("it points past the end of its ", name_);
        }
        return bytes_.subspan(offset, count);
    }
    [[nodiscard]] FontTable part(std::size_t offset, std::size_t count) const {
        return {bytes(offset, count), name_};
    }
    [[nodiscard]] FontTable from(std::size_t offset) const {
        return part(offset, size() - std::min(offset, size()));
    }
    [[nodiscard]] std::uint32_t u8(std::size_t offset) const {
        return std::to_integer<std::uint32_t>(bytes(offset, 1)[0]);
    }
    [[nodiscard]] std::uint32_t u16(std::size_t offset) const {
        return u8(offset) << 8U | u8(offset + 1);
    }
    [[nodiscard]] std::uint32_t u32(std::size_t offset) const {
        return u16(offset) << 16U | u16(offset + 2);
    }
    [[nodiscard]] float s16(std::size_t offset) const {
        return static_cast<std::int16_t>(u16(offset));
    }
    /// What the 16-bit offset that is stored at `offset` points to.
    [[nodiscard]] FontTable follow(std::size_t offset) const { return from(u16(offset)); }

private:
    xcore::ByteView bytes_;
    const char* name_ = "file";
};

/// The first of `count` rising keys that is at least `wanted`, or `count`.
template <typename KeyAt>
[[nodiscard]] std::size_t first_at_least(std::size_t count, std::uint32_t wanted,
                                         const KeyAt& key_at) {
    std::size_t first = 0;
    while (first < count) {
        const std::size_t middle = first + (count - first) / 2;
        if (key_at(middle) < wanted) {
            first = middle + 1;
        } else {
            count = middle;
        }
    }
    return first;
}

}  // namespace xgfx::detail
