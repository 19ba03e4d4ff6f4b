#include "coder.hpp"

#include <xcore/error.hpp>

namespace xworld::detail {

Coder::Coder(xcore::ByteView input) : input_(input) {
    for (int index = 0; index < 4; ++index) {
        take_byte();
    }
}

// The reader looks three bytes further than the writer wrote, and takes those to be zeros.
void Coder::take_byte() {
    if (position_ >= input_.size() + 3) {
        xcore::fail(xcore::ErrorCode::bad_data, "a packet is cut short");
    }
    const std::byte next = position_ < input_.size() ? input_[position_] : std::byte{};
    window_ = (window_ << 8U) | std::to_integer<std::uint32_t>(next);
    ++position_;
}

void Coder::shift() {
    if (is_reading()) {
        take_byte();
    } else {
        output_->push_back(static_cast<std::byte>(low_ >> 24U));
    }
    low_ <<= 8U;
    high_ = (high_ << 8U) | 0xFFU;
}

void Coder::finish() {
    output_->push_back(static_cast<std::byte>((low_ >> 24U) + 1));
}

std::uint64_t Coder::bits(int count, std::uint64_t value) {
    std::uint64_t result = 0;
    for (int place = count - 1; place >= 0; --place) {
        result = (result << 1U) | (code(2048, ((value >> place) & 1U) != 0) ? 1U : 0U);
    }
    return result;
}

// A number is its sign, its width, and the bits below its highest.
std::int64_t Coder::number(NumberModel& model, std::int64_t value) {
    if (bit(model.is_zero, value == 0)) {
        return 0;
    }
    if (model.last != 0 && bit(model.repeats, value == model.last)) {
        return model.last;
    }
    const bool is_negative = bit(model.is_negative, value < 0);
    auto size = static_cast<std::uint64_t>(value < 0 ? wrapping_difference(0, value) : value);
    const auto wanted = static_cast<unsigned>(std::bit_width(size | 1U)) - 1;
    unsigned node = 1;
    for (int place = 5; place >= 0; --place) {
        node = 2 * node + (bit(model.width[node], ((wanted >> place) & 1U) != 0) ? 1U : 0U);
    }
    const int width = static_cast<int>(node - 64);
    size = (std::uint64_t{1} << width) | bits(width, size);
    const auto result = static_cast<std::int64_t>(size);
    model.last = is_negative ? wrapping_difference(0, result) : result;
    return model.last;
}

std::int64_t Coder::count(std::int64_t value) {
    const auto size = static_cast<std::uint64_t>(value);
    const auto wanted = (static_cast<std::uint64_t>(std::bit_width(size)) + 2) / 3;
    const auto groups = static_cast<int>(bits(4, std::min<std::uint64_t>(wanted, 15)));
    return static_cast<std::int64_t>(bits(groups == 15 ? 48 : 3 * groups, size));
}

}  // namespace xworld::detail
