#pragma once

#include <xcore/random.hpp>

#include "transport.hpp"

#include <functional>

namespace xnet::detail {

/// Throws unless the times are from 0 to a minute, and the shares from 0 to 1.
void check_conditions(const Conditions& conditions);
[[nodiscard]] bool is_perfect(const Conditions& conditions);

/// One direction of a link with `Conditions`. It is a model: a lost reliable packet is tried again
/// after a round trip, as often as it takes, and the rest of its channel waits for it.
/// Confirmations take no time and are never lost, and bandwidth has no limit.
class DelayLine {
public:
    using Deliver = std::function<void(Channel, xcore::ByteView)>;

    /// Each `number` gives other luck from the same seed.
    DelayLine(std::uint64_t seed, std::uint64_t number);

    void push(Channel channel, xcore::ByteView packet, double now, const Conditions& conditions);
    /// Hands over the packets that are due. `deliver` may not use this line.
    void pop(double now, const Conditions& conditions, const Deliver& deliver);
    /// Hands over all reliable packets, due or not.
    void drain(const Deliver& deliver);
    [[nodiscard]] std::size_t count(Channel channel) const {
        return counts_[static_cast<std::size_t>(channel)];
    }

private:
    struct Packet {
        Channel channel = Channel::reliable;
        double due = 0.0;  // When it arrives, or when it is tried again if it is lost.
        bool is_lost = false;
        xcore::Bytes bytes{};
    };

    bool happens(double share) { return random_.chance(static_cast<float>(share)); }
    void attempt(Packet& packet, double now, const Conditions& conditions);

    xcore::Random random_;
    // Those after `size_` are spare, and keep their memory.
    std::vector<Packet> packets_;
    std::size_t size_ = 0;
    std::array<std::size_t, channel_count> counts_{};
    double latest_ = 0.0;
};

}  // namespace xnet::detail
