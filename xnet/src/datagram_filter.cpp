// ENet allocates for whoever has shaken hands with it, before xnet can ask for a password: a whole
// message and a bitmap for the first fragment that names one, and an entry in a sorted list for
// each command that is early, which its own limit does not count if it is empty. It also obeys
// anybody's order to disconnect. xnet uses none of that, so only the commands that it does use get
// through.

#include "datagram_filter.hpp"

#include "transport.hpp"

#include <cstring>

namespace xnet::detail {
namespace {

// Returns the size of a command with its data, or 0 if it is not allowed.
std::size_t allowed_size(const ENetProtocol& command, const ENetPeer& peer) {
    const std::size_t channel = command.header.channelID;
    const bool is_ours = peer.channels != nullptr && channel < peer.channelCount;
    const bool reliable = is_reliable(static_cast<Channel>(channel));
    switch (command.header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        return sizeof(ENetProtocolAcknowledge);
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        return sizeof(ENetProtocolVerifyConnect);
    case ENET_PROTOCOL_COMMAND_PING:
        return sizeof(ENetProtocolPing);
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        return sizeof(ENetProtocolBandwidthLimit);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return is_ours && !reliable ? sizeof(ENetProtocolSendUnsequenced) +
                                          ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength)
                                    : 0;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: {
        if (!is_ours || !reliable) {
            return 0;
        }
        // One that is behind is a repeat, which ENet confirms again and does not keep.
        const auto ahead =
            static_cast<std::int16_t>(ENET_NET_TO_HOST_16(command.header.reliableSequenceNumber) -
                                      peer.channels[channel].incomingReliableSequenceNumber);
        return ahead <= static_cast<int>(window_size) + 1
                   ? sizeof(ENetProtocolSendReliable) +
                         ENET_NET_TO_HOST_16(command.sendReliable.dataLength)
                   : 0;
    }
    default:
        return 0;
    }
}

ENetProtocol first_command(xcore::ByteView commands) {
    ENetProtocol command{};
    std::memcpy(&command, commands.data(), std::min(sizeof command, commands.size()));
    return command;
}

}  // namespace

Verdict judge_datagram(xcore::ByteView datagram, std::span<const ENetPeer> peers) {
    constexpr std::size_t longest_header = sizeof(ENetProtocolHeader) + sizeof(enet_uint32);
    if (datagram.size() <= longest_header || datagram.size() > max_datagram_size) {
        return Verdict::drop;
    }
    const unsigned first =
        (std::to_integer<unsigned>(datagram[0]) << 8U) | std::to_integer<unsigned>(datagram[1]);
    const bool has_time = (first & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    const std::size_t peer = first & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    xcore::ByteView commands = datagram.subspan(longest_header - (has_time ? 0 : 2));
    if (peer == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        const ENetProtocol command = first_command(commands);
        const bool is_connect = (command.header.command & ENET_PROTOCOL_COMMAND_MASK) ==
                                    ENET_PROTOCOL_COMMAND_CONNECT &&
                                commands.size() == sizeof(ENetProtocolConnect) &&
                                ENET_NET_TO_HOST_32(command.connect.channelCount) == channel_count;
        return is_connect ? Verdict::connect : Verdict::drop;
    }
    if (peer >= peers.size()) {
        return Verdict::drop;
    }
    for (int count = 0; !commands.empty(); ++count) {
        const std::size_t size = allowed_size(first_command(commands), peers[peer]);
        if (size == 0 || size > commands.size() || count == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) {
            return Verdict::drop;
        }
        commands = commands.subspan(size);
    }
    return Verdict::pass;
}

}  // namespace xnet::detail
