#include "delay_line.hpp"

#include <xcore/error.hpp>

#include <utility>

namespace xnet::detail {
namespace {

// As with a socket's buffer, what comes beyond this is lost.
constexpr std::size_t most_unreliable_packets = 4096;
constexpr std::size_t most_reliable_packets = 32768;

void check_condition(const char* name, double value, double most) {
    if (!(value >= 0.0 && value <= most)) {
        xcore::reject("the ", name, " of a link must be from 0 to ", most,
                      most > 1.0 ? " seconds" : "", ", not ", value);
    }
}

}  // namespace

void check_conditions(const Conditions& conditions) {
    check_condition("lag", conditions.lag, 60.0);
    check_condition("jitter", conditions.jitter, 60.0);
    check_condition("loss", conditions.loss, 1.0);
    check_condition("duplication", conditions.duplication, 1.0);
    check_condition("reordering", conditions.reordering, 1.0);
}

bool is_perfect(const Conditions& conditions) {
    return std::max({conditions.lag, conditions.jitter, conditions.loss, conditions.duplication,
                     conditions.reordering}) == 0.0;
}

DelayLine::DelayLine(std::uint64_t seed, std::uint64_t number)
    : random_(xcore::Random(xcore::Random(seed).next() + number).next()) {}

void DelayLine::attempt(Packet& packet, double now, const Conditions& conditions) {
    packet.is_lost = happens(conditions.loss);
    if (packet.is_lost) {
        packet.due = now + 2.0 * (conditions.lag + conditions.jitter) + 0.02;
        return;
    }
    const double jitter = conditions.jitter * random_.between(0.0F, 1.0F);
    latest_ = std::max(latest_, now + conditions.lag + jitter);
    packet.due = latest_ + (happens(conditions.reordering) ? random_.between(0.02F, 0.08F) : 0.0);
}

void DelayLine::push(Channel channel, xcore::ByteView packet, double now,
                     const Conditions& conditions) {
    const bool reliable = is_reliable(channel);
    const int copies = !reliable && happens(conditions.duplication) ? 2 : 1;
    const std::size_t most = reliable ? most_reliable_packets : most_unreliable_packets;
    for (int copy = 0; copy < copies && count(channel) < most; ++copy) {
        packets_.resize(std::max(packets_.size(), size_ + 1));
        Packet& added = packets_[size_];
        attempt(added, now, conditions);
        if (reliable || !added.is_lost) {
            added.channel = channel;
            added.bytes.assign(packet.begin(), packet.end());
            ++counts_[static_cast<std::size_t>(channel)];
            ++size_;
        }
    }
}

void DelayLine::pop(double now, const Conditions& conditions, const Deliver& deliver) {
    const double rounded_up = now + 1e-9;  // A clock that adds up steps may fall just short.
    std::array<bool, channel_count> is_held_up{};
    std::size_t kept = 0;
    for (std::size_t index = 0; index < size_; ++index) {
        Packet& packet = packets_[index];
        const auto channel = static_cast<std::size_t>(packet.channel);
        if (packet.is_lost && packet.due <= rounded_up) {
            attempt(packet, now, conditions);
        }
        if (packet.is_lost || packet.due > rounded_up || is_held_up[channel]) {
            is_held_up[channel] = is_reliable(packet.channel);
            std::swap(packets_[kept++], packet);
        } else {
            --counts_[channel];
            deliver(packet.channel, packet.bytes);
        }
    }
    size_ = kept;
}

void DelayLine::drain(const Deliver& deliver) {
    for (const Packet& packet : std::span(packets_).first(std::exchange(size_, 0))) {
        if (is_reliable(packet.channel)) {
            deliver(packet.channel, packet.bytes);
        }
    }
    counts_ = {};
}

}  // namespace xnet::detail
