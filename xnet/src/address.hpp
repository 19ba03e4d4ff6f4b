#pragma once

#include <enet/enet.h>

#include <optional>
#include <string>
#include <string_view>

namespace xnet::detail {

/// An address as it was typed, not yet looked up.
struct NamedAddress {
    std::string machine;
    enet_uint16 port = 0;
};

/// Starts ENet, once. Throws if the system has no networking.
void start_enet();

/// Splits "machine:port", ":port" or "port", with any blanks around it. Throws if it is none.
[[nodiscard]] NamedAddress parse_address(std::string_view text);
/// Returns the address if the machine is given in numbers, or is empty for "any".
[[nodiscard]] std::optional<ENetAddress> numeric_address(const NamedAddress& named);
/// Asks the system's resolver, which may take seconds.
[[nodiscard]] std::optional<ENetAddress> look_up(const NamedAddress& named);
[[nodiscard]] std::string text_of(const ENetAddress& address);

[[nodiscard]] bool is_loopback(const ENetAddress& address);
/// Returns whether the address is in one of the ranges that the internet does not route.
[[nodiscard]] bool is_private(const ENetAddress& address);
/// Returns where to bind in order to talk to `other`: loopback if that is enough, and else
/// anywhere.
[[nodiscard]] ENetAddress own_address_for(const ENetAddress& other, enet_uint16 port = 0);

/// Returns the seconds since the first call.
[[nodiscard]] double real_time();

}  // namespace xnet::detail
