#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace xnet::detail {

/// A token bucket, which allows a rate on average and a burst at once.
class Allowance {
public:
    Allowance(double per_second, double burst) : rate_(per_second), burst_(burst), left_(burst) {}

    /// All of a long pause is credited, since all that was sent during it arrives after it.
    void refill(double seconds) {
        left_ = std::max(left_, std::min(left_, burst_) + seconds * rate_);
    }
    /// Returns whether that much was left.
    [[nodiscard]] bool spend(double amount) {
        const bool is_enough = amount <= left_;
        left_ -= is_enough ? amount : 0.0;
        return is_enough;
    }

private:
    double rate_;
    double burst_;
    double left_;
};

/// Tells by how much a total grew in the last whole second.
class RateMeter {
public:
    void update(double seconds, std::uint64_t total) {
        elapsed_ += seconds;
        if (elapsed_ >= 1.0) {
            per_second_ = static_cast<double>(total - total_) / elapsed_;
            total_ = total;
            elapsed_ = 0.0;
        }
    }
    [[nodiscard]] double per_second() const { return per_second_; }

private:
    std::uint64_t total_ = 0;
    double elapsed_ = 0.0;
    double per_second_ = 0.0;
};

/// The median of the last few round trips, so that one slow frame does not show in it.
class RoundTripMeter {
public:
    void add(double seconds) { samples_[count_++ % samples_.size()] = seconds; }
    [[nodiscard]] double seconds() const {
        auto sorted = samples_;
        std::ranges::sort(sorted);
        const std::size_t unused = samples_.size() - std::min(count_, samples_.size());
        return sorted[(unused + samples_.size() - 1) / 2];
    }

private:
    std::array<double, 7> samples_{};
    std::size_t count_ = 0;
};

}  // namespace xnet::detail
