#pragma once

// A binary arithmetic coder with adaptive probabilities, after Witten, Neal and Cleary. What is the
// same from one object to the next soon costs a small part of a bit. It starts afresh in each
// packet, since any other may be lost.
//
// One class writes and reads, so that one function describes both sides of a format: each call
// takes the value to write, and returns the value that was written or read.

#include <xcore/bytes.hpp>

#include <cstdint>

namespace xworld::detail {

/// How likely a bit is to be set. It learns fast at first, and then more slowly.
struct BitModel {
    std::uint16_t chance = 2048;  // Out of 4096.
    std::uint16_t seen = 0;
};

/// What is known about the numbers at one place in a format.
struct NumberModel {
    BitModel is_zero{};
    BitModel repeats{};
    BitModel is_negative{};
    std::array<BitModel, 64> width{};  // A binary tree over the number of significant bits.
    std::int64_t last = 0;
};

class Coder {
public:
    /// Appends to `output`.
    explicit Coder(xcore::Bytes& output) : output_(&output) {}
    /// Reads from `input`. The calls throw an `Error` once they are past its end.
    explicit Coder(xcore::ByteView input);

    [[nodiscard]] bool is_reading() const { return output_ == nullptr; }

    bool bit(BitModel& model, bool value) {
        value = code(model.chance, value);
        const int rate = std::min(model.seen + 1, 5);
        const int chance = model.chance;
        model.chance = static_cast<std::uint16_t>(value ? chance + ((4080 - chance) >> rate)
                                                        : chance - ((chance - 16) >> rate));
        model.seen = static_cast<std::uint16_t>(rate);
        return value;
    }
    /// Codes the lowest `count` bits as they are.
    std::uint64_t bits(int count, std::uint64_t value);
    std::int64_t number(NumberModel& model, std::int64_t value);
    /// Codes a number that has no model, from 0 to 2^48 - 1.
    std::int64_t count(std::int64_t value);

    /// Writes the last byte.
    void finish();

private:
    bool code(std::uint32_t chance, bool value) {
        const std::uint32_t middle = low_ + ((high_ - low_) >> 12U) * chance;
        value = is_reading() ? window_ <= middle : value;
        high_ = value ? middle : high_;
        low_ = value ? low_ : middle + 1;
        while ((low_ ^ high_) >> 24U == 0) {
            shift();
        }
        return value;
    }
    void shift();
    void take_byte();

    xcore::Bytes* output_ = nullptr;
    xcore::ByteView input_;
    std::size_t position_ = 0;
    std::uint32_t low_ = 0;
    std::uint32_t high_ = UINT32_MAX;
    std::uint32_t window_ = 0;
};

/// These two wrap round, so any number is some other plus a difference.
[[nodiscard]] inline std::int64_t wrapping_sum(std::int64_t first, std::int64_t second) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(first) +
                                     static_cast<std::uint64_t>(second));
}
[[nodiscard]] inline std::int64_t wrapping_difference(std::int64_t first, std::int64_t second) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(first) -
                                     static_cast<std::uint64_t>(second));
}

}  // namespace xworld::detail
