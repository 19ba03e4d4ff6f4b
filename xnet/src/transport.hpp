#pragma once

// The lowest layer. It carries small packets that it does not look into, over UDP or in memory.

#include <xcore/bytes.hpp>
#include <xnet/local_link.hpp>

#include <memory>

namespace xnet::detail {

/// Stands for one connection of a transport. They count from 1, so a guest's only one is 1.
using LinkId = std::uint32_t;

inline constexpr std::size_t channel_count = 4;
inline constexpr std::size_t max_packet_size = 1200;
/// A reliable channel may run this many packets ahead of the oldest that is not confirmed.
inline constexpr std::size_t window_size = 256;

[[nodiscard]] constexpr bool is_reliable(Channel channel) {
    return channel == Channel::reliable || channel == Channel::background;
}

/// Hears what a transport has received. It may send, but may not close a link.
class Receiver {
public:
    virtual ~Receiver() = default;
    virtual void on_opened(LinkId link) = 0;
    virtual void on_packet(LinkId link, Channel channel, xcore::ByteView packet) = 0;
    /// A guest's link cannot be opened.
    virtual void on_unreachable(const std::string& why) = 0;
};

/// Packets of the reliable channels arrive once and in order. The others may be lost, doubled or
/// swapped. A link ends without a word, since only an encrypted one could be believed.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// Hands over what has arrived, which is a bounded amount.
    virtual void receive(Receiver& receiver) = 0;
    virtual void send(LinkId link, Channel channel, xcore::ByteView packet) = 0;
    virtual void flush() = 0;
    /// Returns how many packets of a reliable channel were sent from the oldest unconfirmed one on.
    [[nodiscard]] virtual std::size_t in_flight(LinkId link, Channel channel) = 0;
    /// Sends what is queued one last time, and forgets the link.
    virtual void close(LinkId link) = 0;
    /// Waits briefly for a packet. Returns false if waiting cannot bring one.
    virtual bool wait() = 0;

    [[nodiscard]] virtual double now() const = 0;
    /// Returns "machine:port" of a link's other end, or of this end for link 0.
    [[nodiscard]] virtual std::string address_of(LinkId link) const = 0;
    [[nodiscard]] virtual bool is_local() const = 0;
};

[[nodiscard]] std::unique_ptr<Transport> listen_on_udp(std::string_view address,
                                                       const Options& options);
[[nodiscard]] std::unique_ptr<Transport> connect_by_udp(std::string_view address,
                                                        const Options& options);
[[nodiscard]] std::unique_ptr<Transport> attach_to(const LocalLink& link, bool is_host,
                                                   const Conditions& conditions);

}  // namespace xnet::detail
