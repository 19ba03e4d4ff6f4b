#pragma once

#include "transport.hpp"

#include <bitset>
#include <optional>

namespace xnet::detail {

/// Starts libsodium, once. Throws if that fails.
void start_sodium();

/// Secret bytes, which are wiped when they go.
struct Key {
    Key() = default;
    Key(const Key&) = default;
    Key& operator=(const Key&) = default;
    ~Key();

    std::array<unsigned char, 32> bytes{};
};

struct SessionKeys {
    Key receive;
    Key send;
};

/// Seals and opens the packets of one connection.
class Cipher {
public:
    /// The plain bytes that one packet holds, after its kind, its counter and its tag.
    static constexpr std::size_t room = max_packet_size - 1 - 10 - 16;

    struct Opened {
        xcore::ByteView bytes;
        bool continues = false;  ///< Whether it goes on where the packet before it ended.
        bool is_next = false;    ///< Whether that packet was the last one opened on its channel.
    };

    explicit Cipher(const SessionKeys& keys) : keys_(keys) {}

    /// Returns the packet, which is valid until the next one is sealed.
    [[nodiscard]] xcore::ByteView seal(Channel channel, xcore::ByteView bytes, bool continues);
    /// Returns nothing for a packet that is altered, was seen before, or is out of its channel's
    /// order. The bytes are valid until the next one is opened.
    [[nodiscard]] std::optional<Opened> open(Channel channel, xcore::ByteView packet);

    [[nodiscard]] bool has_sealed() const;
    [[nodiscard]] bool has_opened() const;
    /// Returns the share of the last 256 packets of `Channel::unreliable` that has not come.
    [[nodiscard]] double loss() const;

private:
    // Packets count from 1 on each channel and in each direction.
    struct Counters {
        std::uint64_t sealed = 0;
        std::uint64_t highest = 0;
        std::uint64_t last = 0;
    };

    [[nodiscard]] bool is_fresh(Channel channel, std::uint64_t counter) const;

    SessionKeys keys_;
    std::array<Counters, channel_count> counters_{};
    std::bitset<1024> seen_;  // Bit n stands for the unreliable packet n before the highest.
    xcore::ByteWriter header_;
    std::array<std::byte, max_packet_size> sealed_{};
    std::array<std::byte, max_packet_size> opened_{};
};

/// Returns bytes as libsodium takes them.
[[nodiscard]] inline const unsigned char* raw(xcore::ByteView bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace xnet::detail
