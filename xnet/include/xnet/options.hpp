#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace xnet {

/// Says how a message travels. Channels do not wait for each other.
enum class Channel : std::uint8_t {
    reliable,    ///< It arrives once, and in order.
    background,  ///< A second reliable stream, for large things that should not hold up the first.
    unreliable,  ///< It arrives at once or never, perhaps out of order, but never twice.
    sequenced,   ///< As `unreliable`, but it is dropped if a later one has already arrived.
};

/// A message of up to this many bytes travels in one datagram. A longer unreliable one is sent in
/// several, and is lost if any of them is.
inline constexpr std::size_t datagram_size = 1150;
/// No unreliable or sequenced message may be longer than this many bytes.
inline constexpr std::size_t max_unreliable_size = std::size_t{32} << 10;
/// No greeting may be longer than this many bytes.
inline constexpr std::size_t max_greeting_size = std::size_t{32} << 10;

/// Makes a link worse than it is, in each direction. A lost packet of a reliable channel is sent
/// again after a round trip, and holds up those behind it.
struct Conditions {
    double lag = 0.0;          ///< Seconds that each packet is delayed, so half of the round trip.
    double jitter = 0.0;       ///< Up to this many seconds more, at random. It keeps the order.
    double loss = 0.0;         ///< The share of packets that are lost, from 0 to 1.
    double duplication = 0.0;  ///< The share of packets that arrive twice.
    double reordering = 0.0;   ///< The share of packets that come late, after later ones.
    std::uint64_t seed = 1;
};

/// Sets up a `Host` or a `Guest`. Both ends may be given the same options.
struct Options {
    /// Only ends with the same game and version connect. Each is a text of up to 64 bytes.
    std::string game = "game";
    std::string version = "1";
    /// Both ends must have the same one, or none. It is never sent.
    std::string password{};

    double timeout = 15.0;       ///< Seconds of silence after which a peer counts as gone.
    double join_timeout = 10.0;  ///< Seconds that joining may take.
    Conditions conditions{};     ///< On a `LocalLink`, any that are set replace the link's.

    /// Sending a longer message throws, and a peer that sends one is dropped.
    std::size_t max_message_size = std::size_t{4} << 20;
    /// A peer is dropped when more than this many bytes wait for it. It is raised to hold two of
    /// the longest messages.
    std::size_t max_backlog = std::size_t{16} << 20;

    // The rest applies to a host.

    int max_guests = 16;
    /// There may be this many connections beyond `max_guests` that are still joining or leaving.
    /// For one more, the oldest of the address that has most is dropped.
    int max_pending = 32;
    /// A guest is dropped if it sends more on average. It may use five seconds' worth at once, and
    /// one message of the greatest size on top of that.
    double max_messages_per_second = 2000.0;
    double max_bytes_per_second = 1e6;
};

}  // namespace xnet
