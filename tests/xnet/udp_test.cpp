// Real sockets, all on loopback and on ports that the system picks.

#include "address.hpp"
#include "announcer.hpp"
#include "xnet/party.hpp"

namespace net_test {
namespace {

constexpr const char* loopback = "127.0.0.1:0";

ENetAddress address_in(const std::string& text) {
    return xnet::detail::numeric_address(xnet::detail::parse_address(text)).value_or(ENetAddress());
}

class TestSocket {
public:
    TestSocket() : address_(address_in(loopback)) {
        xnet::detail::start_enet();
        socket_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
        enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1);
        enet_socket_bind(socket_, &address_);
        enet_socket_get_address(socket_, &address_);
    }
    TestSocket(const TestSocket&) = delete;
    TestSocket& operator=(const TestSocket&) = delete;
    ~TestSocket() { enet_socket_destroy(socket_); }

    [[nodiscard]] std::string address() const { return xnet::detail::text_of(address_); }

    void send(const ENetAddress& to, xcore::Bytes bytes) const {
        const ENetBuffer buffer = buffer_over(bytes);
        enet_socket_send(socket_, &to, &buffer, 1);
    }
    xcore::Bytes receive(ENetAddress& from) const {
        xcore::Bytes bytes(2000);
        ENetBuffer buffer = buffer_over(bytes);
        bytes.resize(std::max(enet_socket_receive(socket_, &from, &buffer, 1), 0));
        return bytes;
    }

private:
    static ENetBuffer buffer_over(xcore::Bytes& bytes) {
        ENetBuffer buffer{};
        buffer.data = bytes.data();
        buffer.dataLength = bytes.size();
        return buffer;
    }

    ENetAddress address_;
    ENetSocket socket_;
};

// Stands between one guest and its host, and loses, alters and repeats datagrams.
struct Relay {
    void pass_on(bool is_faulty) {
        ENetAddress from{};
        for (xcore::Bytes bytes; !(bytes = socket.receive(from)).empty();) {
            seen += xcore::text_of(bytes);
            longest = std::max(longest, bytes.size());
            guest = from.port == host.port ? guest : from;
            const ENetAddress to = from.port == host.port ? guest : host;
            const std::size_t fault = is_faulty ? random.below(12) : 3;
            if (fault == 0) {
                bytes[random.below(bytes.size())] ^= std::byte{1} << random.below(8);
            } else if (fault == 1) {
                socket.send(to, bytes);
            }
            if (fault != 2) {
                socket.send(to, bytes);
            }
        }
    }

    ENetAddress host;
    ENetAddress guest{};
    TestSocket socket{};
    test::Random random{1};
    std::string seen{};
    std::size_t longest = 0;
};

struct UdpPair {
    explicit UdpPair(const xnet::Options& options = {})
        : host(loopback), guest(host.address(), options) {}

    void run_until(const std::function<bool()>& is_done) {
        wait_until([&] {
            at_host.take_from(host);
            at_guest.take_from(guest);
            return is_done();
        });
    }

    xnet::Host host;
    xnet::Guest guest;
    Log at_host;
    Log at_guest;
};

// A client that speaks ENet but not xnet.
struct PlainEnet {
    PlainEnet(const std::string& to, std::size_t links) {
        const ENetAddress own = address_in(loopback);
        const ENetAddress target = address_in(to);
        host.reset(enet_host_create(&own, links, 4, 0, 0));
        host->checksum = enet_crc32;
        for (std::size_t link = 0; link < links; ++link) {
            enet_host_connect(host.get(), &target, 4, 0);
        }
        enet_host_flush(host.get());
    }

    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host{nullptr, enet_host_destroy};
};

}  // namespace

TEST_CASE("Over UDP, messages get through loss, damage and repeats, and nothing can be read") {
    const xnet::Options options{.password = "open sesame"};
    xnet::Host host(loopback, options);
    Relay relay{address_in(host.address())};
    // The system's resolver reads this short form of 127.0.0.1 without asking a name server.
    xnet::Guest guest("127.1" + relay.socket.address().substr(9), options, Chat{"private words"});
    const xcore::Bytes large = noise(60'000);
    guest.send_bytes(large, Channel::background);
    Log at_host;
    Log at_guest;
    int sent = 0;
    wait_until([&] {
        if (guest.is_joined() && sent < 100) {
            host.send(1, Count{sent}, Channel::unreliable);
            host.send(1, Count{sent++});
        }
        at_host.take_from(host);
        at_guest.take_from(guest);
        relay.pass_on(at_host.has(Kind::joined));
        return at_guest.numbers(Channel::reliable).size() == 100 && at_host.events.size() > 1;
    });
    CHECK(at_guest.numbers(Channel::reliable) == numbers_below(100));
    const std::vector<int> loose = at_guest.numbers(Channel::unreliable);
    CHECK(
        (!loose.empty() && loose.size() < 100 && std::ranges::adjacent_find(loose) == loose.end()));
    CHECK(at_host.events[0].as<Chat>().value_or(Chat()).text == "private words");
    CHECK(std::ranges::equal(at_host.events[1].bytes(), large));
    CHECK(host.address_of(1) == relay.socket.address());
    CHECK(relay.longest <= 1252);
    for (const std::string_view secret : {std::string_view("sesame"), std::string_view("private"),
                                          xcore::text_of(large).substr(0, 8)}) {
        CHECK(relay.seen.find(secret) == std::string::npos);
    }
}

TEST_CASE("Over UDP, conditions worsen the link, and a destroyed guest's last words arrive") {
    UdpPair pair({.conditions = {.lag = 0.03, .loss = 0.3}});
    pair.run_until([&] { return pair.guest.is_joined(); });
    for (int number = 0; number < 200; ++number) {
        pair.host.send(1, Count{number}, Channel::unreliable);
        pair.host.flush();
    }
    pair.host.send(1, Count{0});
    pair.run_until([&] {
        return !pair.at_guest.numbers(Channel::reliable).empty() &&
               pair.guest.stats().round_trip > 0;
    });
    CHECK(std::ssize(pair.at_guest.numbers(Channel::unreliable)) == Approx(140).margin(30));
    CHECK(pair.guest.stats().round_trip >= 0.06);

    pair.guest.send(Count{9});
    pair.guest = xnet::Guest(xnet::LocalLink());
    pair.run_until([&] { return pair.at_host.has(Kind::left); });
    CHECK(pair.at_host.numbers(Channel::reliable) == std::vector{9});
    pair.at_host.check_left(Reason::closed, "the guest has left");
}

TEST_CASE("An address that cannot be used is an error for a host, and an event for a guest") {
    const TestSocket silent;
    CHECK_ERROR(xnet::Host(silent.address()), io, "the port is taken");
    CHECK_ERROR(xnet::Host("127.0.0.1:70000"), invalid_argument, "port from 0 to 65535");
    for (const auto& [address, text] : std::vector<std::pair<std::string, std::string>>{
             {"127.0.0.1", "not an address with a port"},
             {"", "not an address with a port"},
             {"[::1]:80", "only IPv4"},
             {loopback, "nothing can be sent"},
             {" " + silent.address() + "\r\n", "no host answers"}}) {
        xnet::Guest guest(address, {.join_timeout = 0.02});
        Log log;
        wait_until([&] {
            log.take_from(guest);
            return guest.is_closed();
        });
        log.check_left(Reason::unreachable, text);
    }
}

TEST_CASE("Requests that are never finished, and noise, do not keep a guest out") {
    xnet::Host host(loopback, {.max_guests = 1, .max_pending = 1});
    Log at_host;
    const TestSocket noisy;
    std::deque<PlainEnet> strangers;
    for (std::size_t wave = 0; wave < 4; ++wave) {
        strangers.emplace_back(host.address(), 60);
        for (std::size_t size = wave; size < 2000; size += 61) {
            noisy.send(address_in(host.address()), noise(size));
        }
        at_host.take_from(host);
    }
    xnet::Guest guest(host.address());
    Log at_guest;
    wait_until([&] {
        at_host.take_from(host);
        at_guest.take_from(guest);
        return !at_guest.events.empty();
    });
    CHECK((guest.is_joined() && at_host.events.size() == 1));
}

TEST_CASE("ENet is not given fragments or packets from far ahead, for which it would allocate") {
    enum class Trick { none, fragments, far_ahead };
    for (const Trick trick : {Trick::none, Trick::fragments, Trick::far_ahead}) {
        xnet::Host host(loopback);
        const PlainEnet stranger(host.address(), 1);
        ENetPeer& peer = stranger.host->peers[0];
        const auto exchange = [&] {
            ENetEvent event{};
            enet_host_service(stranger.host.get(), &event, 0);
            Log().take_from(host);
            return peer.state == ENET_PEER_STATE_CONNECTED && peer.reliableDataInTransit == 0;
        };
        wait_until(exchange);
        peer.channels[0].outgoingReliableSequenceNumber = trick == Trick::far_ahead ? 1000 : 10;
        peer.mtu = 600;
        const xcore::Bytes bytes(trick == Trick::fragments ? 1100 : 10);
        enet_peer_send(&peer, 0,
                       enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE));
        if (trick == Trick::none) {
            wait_until(exchange);  // What ENet keeps, it confirms.
            continue;
        }
        int rounds = 0;
        wait_until([&] { return exchange() || ++rounds == 20; });
        CHECK(peer.reliableDataInTransit == bytes.size());
    }
}

TEST_CASE(
    "A finder lists the announced hosts of its game, whose answers are shorter than it asks") {
    const std::string longest(64, 'n');
    const xnet::Options options{.game = longest, .version = longest, .max_guests = 3};
    xnet::Host host(loopback, options);
    const int port = host.announce(longest, 0);
    xnet::Finder finder(options, "127.0.0.1", port);
    xnet::Finder other({.game = "other"}, "127.0.0.1", port);
    const TestSocket asker;
    const ENetAddress announcer = address_in(xcore::concat("127.0.0.1:", port));
    const xcore::Bytes question = xnet::detail::write_question(longest);
    asker.send(announcer, {question.begin(), question.begin() + 100});
    asker.send(announcer, question);
    std::span<const xnet::Listing> found;
    wait_until([&] {
        other.poll();
        Log().take_from(host);
        found = finder.poll();
        return !found.empty();
    });
    CHECK((found.size() == 1 && found[0].address == host.address() && found[0].name == longest &&
           found[0].version == longest && found[0].max_guests == 3 && !found[0].has_password));
    CHECK(other.poll().empty());
    ENetAddress from{};
    const std::size_t answer = asker.receive(from).size();
    CHECK((answer > 0 && answer <= question.size() && asker.receive(from).empty()));
    CHECK_ERROR(host.announce("a\nb", 0), invalid_argument, "must be a text");
}

TEST_CASE("Over UDP, a host that stalls for eight seconds keeps its guest and its messages",
          "[.][slow]") {
    UdpPair pair;
    pair.run_until([&] { return pair.guest.is_joined(); });
    const double start = pair.guest.now();
    int sent = 0;
    wait_until([&] {
        pair.guest.send(Count{sent++});
        pair.at_guest.take_from(pair.guest);
        return pair.guest.now() > start + 8.0;
    });
    pair.run_until([&] { return pair.at_host.count(Kind::message) == sent; });
    CHECK(pair.guest.now() < start + 11.0);
    CHECK(pair.at_host.numbers(Channel::reliable) == numbers_below(sent));
}

TEST_CASE("Over UDP, more packets than ENet's numbers can count arrive in order", "[.][slow]") {
    UdpPair pair;
    pair.run_until([&] { return pair.guest.is_joined(); });
    const xcore::Bytes large = noise(4'000'000);
    for (int round = 0; round < 22; ++round) {
        pair.at_guest = {};
        pair.host.send_bytes(1, large);
        pair.run_until([&] { return !pair.at_guest.events.empty(); });
        REQUIRE(std::ranges::equal(pair.at_guest.events[0].bytes(), large));
    }
}

}  // namespace net_test
