#include "address.hpp"

#include <xcore/error.hpp>
#include <xnet/checks.hpp>

#include <chrono>

namespace xnet::detail {

void start_enet() {
    static const bool has_started = [] {
        enet_crc32(nullptr, 0);  // It fills a table on first use, without a lock.
        return enet_initialize() == 0;
    }();
    if (!has_started) {
        xcore::fail(xcore::ErrorCode::unsupported, "this system's networking cannot be started");
    }
}

NamedAddress parse_address(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    const std::size_t colon = text.rfind(':');
    const std::string_view machine = text.substr(0, colon == std::string_view::npos ? 0 : colon);
    const int port = xcore::parse_int(text.substr(colon + 1)).value_or(-1);
    if (port < 0 || port > 65535 || machine.size() > 253 || !is_text(machine)) {
        xcore::reject("'", to_text(text, 80), "' is not an address with a port from 0 to 65535, ",
                      "such as 192.168.1.5:7777");
    }
    if (machine.find(':') != std::string_view::npos) {
        xcore::reject("'", text, "' is not an address that can be used, since only IPv4 is known");
    }
    // RFC 6761 allows this name to be answered without asking anybody.
    return {xcore::to_lower(machine) == "localhost" ? "127.0.0.1" : std::string(machine),
            static_cast<enet_uint16>(port)};
}

std::optional<ENetAddress> numeric_address(const NamedAddress& named) {
    ENetAddress address{ENET_HOST_ANY, named.port};
    if (named.machine.empty() || enet_address_set_host_ip(&address, named.machine.c_str()) == 0) {
        return address;
    }
    return std::nullopt;
}

std::optional<ENetAddress> look_up(const NamedAddress& named) {
    ENetAddress address{ENET_HOST_ANY, named.port};
    if (enet_address_set_host(&address, named.machine.c_str()) == 0) {
        return address;
    }
    return std::nullopt;
}

std::string text_of(const ENetAddress& address) {
    const enet_uint32 machine = ENET_NET_TO_HOST_32(address.host);
    return xcore::concat(machine >> 24U, '.', (machine >> 16U) & 255U, '.', (machine >> 8U) & 255U,
                         '.', machine & 255U, ':', address.port);
}

bool is_loopback(const ENetAddress& address) {
    return ENET_NET_TO_HOST_32(address.host) >> 24U == 127;
}

bool is_private(const ENetAddress& address) {
    const enet_uint32 machine = ENET_NET_TO_HOST_32(address.host);
    return is_loopback(address) || machine >> 24U == 10 || machine >> 20U == 0xAC1 ||
           machine >> 16U == 0xC0A8 || machine >> 16U == 0xA9FE;
}

ENetAddress own_address_for(const ENetAddress& other, enet_uint16 port) {
    return {is_loopback(other) ? other.host : enet_uint32{ENET_HOST_ANY}, port};
}

double real_time() {
    static const auto start = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace xnet::detail
