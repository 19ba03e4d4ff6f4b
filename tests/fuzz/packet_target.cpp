// The readers of xnet. An input's first byte picks one, and the rest is what a peer sends it.

#include <xcore/fields/fields.hpp>
#include <xnet/xnet.hpp>

#include "announcer.hpp"
#include "datagram_filter.hpp"
#include "fuzz/target.hpp"
#include "messages.hpp"
#include "xnet/raw_guest.hpp"

namespace fuzz {
namespace {

using net_test::RawGuest;
using xnet::Channel;

struct Order {
    std::string name{};
    std::vector<glm::vec3> path{};
    std::optional<int> count{};
    xcore::Value more{};
};

void describe(xcore::FieldTable<Order>& table) {
    table.name("order")
        .field("name", &Order::name)
        .field("path", &Order::path)
        .field("count", &Order::count, {.min = 0, .max = 9})
        .field("more", &Order::more);
}

// Returns how many orders the host's game could read.
int read_orders(xnet::Host& host) {
    int count = 0;
    while (const xnet::Event* event = host.poll()) {
        require(xnet::is_text(event->text), "a reason is text");
        if (const auto order = event->as<Order>()) {
            host.broadcast(*order);  // That throws if it is not valid.
            ++count;
        }
    }
    return count;
}

// The input is packets, each after a byte with its channel and a byte with its length.
bool run_stream(xcore::ByteView input) {
    const xnet::LocalLink link;
    xnet::Host host(link);
    RawGuest guest(link);
    guest.say_hello();
    read_orders(host);
    guest.receive();
    while (input.size() >= 2) {
        const auto flags = std::to_integer<unsigned>(input[0]);
        const auto channel = static_cast<Channel>(flags % 4);
        const std::size_t size = std::min(std::to_integer<std::size_t>(input[1]), input.size() - 2);
        guest.send(channel, guest.seal(channel, input.subspan(2, size), (flags & 4U) != 0));
        input = input.subspan(2 + size);
    }
    return read_orders(host) > 0;
}

bool run_hello(xcore::ByteView input) {
    const xnet::LocalLink link;
    xnet::Host host(link);
    RawGuest guest(link);
    guest.send(Channel::reliable, input);
    guest.send(Channel::unreliable, input);
    read_orders(host);
    guest.receive();
    require(host.guests().empty(), "a hello alone lets nobody in");
    return guest.refusal.empty();
}

bool run_challenge(xcore::ByteView input) {
    const xnet::LocalLink link;
    const auto host = xnet::detail::attach_to(link, true, {});
    xnet::Guest guest(link);
    host->send(1, Channel::reliable, input);
    const xnet::Event* event = guest.poll();
    require(!guest.is_joined() && (event == nullptr || xnet::is_text(event->text)),
            "a challenge alone lets nobody in");
    return event == nullptr;
}

bool run_datagram(xcore::ByteView input) {
    std::array<ENetChannel, xnet::detail::channel_count> channels{};
    std::array<ENetPeer, 2> peers{};
    peers[0].channels = channels.data();
    peers[0].channelCount = channels.size();
    return xnet::detail::judge_datagram(input, peers) != xnet::detail::Verdict::drop;
}

bool run_answer(xcore::ByteView input) {
    const auto answer = xnet::detail::read_answer(input);
    require(!answer || xnet::is_text(answer->listing.name), "a host's name is text");
    return answer.has_value();
}

bool run_packet(xcore::ByteView input) {
    constexpr std::array readers{run_stream, run_hello, run_challenge, run_datagram, run_answer};
    return !input.empty() &&
           readers[std::to_integer<std::size_t>(input[0]) % readers.size()](input.subspan(1));
}

xcore::Bytes seed_for(std::uint8_t reader, xcore::ByteView bytes) {
    xcore::ByteWriter writer;
    writer.write(reader);
    writer.write_bytes(bytes);
    return writer.bytes();
}

xcore::Bytes sample_stream() {
    xnet::detail::MessageWriter orders;
    const xcore::ByteView order = orders.write(
        Order{"Zoë", {{1, 2, 3}}, 4, xcore::parse_json(R"({"a": [1.5, "b"]})")}, false);
    const xcore::Bytes typed = RawGuest::message(order, order.size(), 1);
    xcore::ByteWriter writer;
    const auto add = [&writer](std::uint8_t flags, xcore::ByteView packet) {
        writer.write(flags);
        writer.write(static_cast<std::uint8_t>(packet.size()));
        writer.write_bytes(packet);
    };
    add(0, typed);
    add(2, RawGuest::message(xcore::Bytes(8), 8, 4));
    add(3, std::span(typed).first(20));
    add(7, std::span(typed).subspan(20));
    add(0, RawGuest::message(to_bytes("\1\2no"), 4, 3));
    return writer.bytes();
}

std::vector<xcore::Bytes> packet_seeds() {
    // A fixed key takes the place of the random one at the end of each.
    const auto with_fixed_key = [](xcore::Bytes packet) {
        std::ranges::fill(std::span(packet).last(32), std::byte{9});
        return packet;
    };
    xnet::detail::Handshake handshake(false);
    // A header and a checksum, then a reliable packet of two bytes, and a ping.
    constexpr std::array<std::uint8_t, 18> datagram{0, 0, 1, 2, 3, 4,    0x86, 0, 0,
                                                    1, 0, 2, 7, 7, 0x85, 255,  0, 1};
    return {
        seed_for(0, sample_stream()), seed_for(1, with_fixed_key(handshake.write_hello({}))),
        seed_for(2, with_fixed_key(handshake.write_challenge({}, {}))),
        seed_for(3, xcore::bytes_of(datagram)),
        seed_for(4, xnet::detail::write_answer({"game", 7777, {.name = "Zoë's", .version = "1"}}))};
}

}  // namespace

Target packet_target() {
    return {run_packet, packet_seeds};
}

}  // namespace fuzz
