#pragma once

#include <xcore/bytes.hpp>

#include <enet/enet.h>

namespace xnet::detail {

/// No datagram that xnet sends is longer, so each passes a link with IPv6's smallest frames.
inline constexpr std::size_t max_datagram_size = 1252;

enum class Verdict { drop, pass, connect };

/// Says whether ENet may see a datagram, and whether it asks for a new connection.
[[nodiscard]] Verdict judge_datagram(xcore::ByteView datagram, std::span<const ENetPeer> peers);

}  // namespace xnet::detail
