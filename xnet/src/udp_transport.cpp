// ENet opens the links, and confirms, repeats and orders the reliable packets. Its checksum is on,
// so a datagram that was damaged is dropped before it is confirmed, and is sent again. Cutting
// messages up, timeouts and goodbyes are done above, where they are authenticated.

#include <xcore/error.hpp>

#include "address.hpp"
#include "background.hpp"
#include "datagram_filter.hpp"
#include "delay_line.hpp"

#include <deque>
#include <map>
#include <utility>

namespace xnet::detail {
namespace {

constexpr std::size_t half_open_slots = 128;
constexpr enet_uint32 datagrams_per_round = 1024;  // ENet reads at most 256 in one service.
constexpr int services_per_round = 64;
constexpr enet_uint32 two_hours_ms = 7'200'000;
constexpr enet_uint32 longest_repeat_ms = 1000;

int ENET_CALLBACK drop_unless_allowed(ENetHost* host, ENetEvent* /*event*/) {
    const std::span peers(host->peers, host->peerCount);
    const Verdict verdict = judge_datagram(
        std::as_bytes(std::span(host->receivedData, host->receivedDataLength)), peers);
    if (verdict == Verdict::connect && peers.size() == 1) {
        return 1;  // Nobody joins a guest.
    }
    if (verdict == Verdict::connect &&
        std::ranges::count(peers, ENET_PEER_STATE_DISCONNECTED, &ENetPeer::state) == 0) {
        // Requests from false addresses are never finished, so they must not keep their slots.
        for (std::size_t step = 0; step < peers.size(); ++step) {
            ENetPeer& peer = peers[(std::size_t{host->totalReceivedPackets} + step) % peers.size()];
            if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
                enet_peer_reset(&peer);
                break;
            }
        }
    }
    return verdict == Verdict::drop ? 1 : 0;
}

void ENET_CALLBACK note_confirmed(ENetPacket* packet) {
    *static_cast<bool*>(packet->userData) = true;
}

// ENet doubles its wait for each repeat, so after a stall it would rest as long again.
void limit_repeat_waits(ENetPeer& peer) {
    const ENetListNode* end = enet_list_end(&peer.sentReliableCommands);
    for (ENetListNode* node = end->next; node != end; node = node->next) {
        enet_uint32& wait = reinterpret_cast<ENetOutgoingCommand*>(node)->roundTripTimeout;
        wait = std::min(wait, longest_repeat_ms);
    }
    peer.nextTimeout = peer.host->serviceTime;
}

class UdpTransport final : public Transport {
public:
    explicit UdpTransport(const Conditions& conditions) : conditions_(conditions) { start_enet(); }

    void listen(std::string_view text, std::size_t slots) {
        const NamedAddress named = parse_address(text);
        std::optional<ENetAddress> address = numeric_address(named);
        address = address ? address : look_up(named);
        if (!address) {
            xcore::fail(xcore::ErrorCode::not_found, "no machine is called '", named.machine, "'");
        }
        if (!open(*address, slots + half_open_slots)) {
            xcore::fail(xcore::ErrorCode::io, "cannot listen on ", text_of(*address),
                        ": the port is taken or not allowed, or this machine has no such address");
        }
    }

    void start_connecting(std::string_view text) {
        target_ = std::make_shared<Target>();
        try {
            target_->named = parse_address(text);
        } catch (const xcore::Error& error) {
            target_->failure = error.what();
            return;
        }
        target_->address = numeric_address(target_->named);
        if (!target_->address) {
            target_->failure = "no machine is called '" + target_->named.machine + "'";
            lookup_ =
                background().run([target = target_] { target->address = look_up(target->named); });
        }
    }

    void receive(Receiver& receiver) override {
        if (target_ && lookup_.done()) {
            connect(*std::exchange(target_, nullptr), receiver);
        }
        if (!host_) {
            return;
        }
        for (auto& [id, link] : links_) {
            if (link.peer != nullptr) {
                limit_repeat_waits(*link.peer);
            }
        }
        const enet_uint32 first = host_->totalReceivedPackets;
        for (int service = 0; service < services_per_round; ++service) {
            const enet_uint32 before = host_->totalReceivedPackets;
            ENetEvent event{};
            // It stops early for a new link, and fails for a datagram that is too long.
            const int result = enet_host_service(host_.get(), &event, 0);
            for (int more = result; more > 0; more = enet_host_check_events(host_.get(), &event)) {
                handle(event, receiver);
            }
            const enet_uint32 after = host_->totalReceivedPackets;
            if ((result == 0 && after == before) || after - first >= datagrams_per_round) {
                break;
            }
        }
        for (auto& [id, link] : links_) {
            link.incoming.pop(now(), conditions_,
                              [&receiver, from = id](Channel channel, xcore::ByteView packet) {
                                  receiver.on_packet(from, channel, packet);
                              });
        }
    }

    void send(LinkId id, Channel channel, xcore::ByteView packet) override {
        Link& link = links_.at(id);
        if (is_perfect(conditions_)) {
            link.send(channel, packet);
        } else {
            link.outgoing.push(channel, packet, now(), conditions_);
        }
    }

    void flush() override {
        for (auto& [id, link] : links_) {
            link.outgoing.pop(now(), conditions_, link.sender());
        }
        if (host_) {
            enet_host_flush(host_.get());
        }
    }

    std::size_t in_flight(LinkId id, Channel channel) override {
        Link& link = links_.at(id);
        std::deque<bool>& sent = link.is_confirmed[static_cast<std::size_t>(channel)];
        while (!sent.empty() && sent.front()) {
            sent.pop_front();
        }
        return sent.size() + link.outgoing.count(channel);
    }

    void close(LinkId id) override {
        lookup_.cancel();
        target_ = nullptr;
        const auto found = links_.find(id);
        if (found == links_.end()) {
            return;
        }
        Link& link = found->second;
        link.outgoing.drain(link.sender());
        enet_host_flush(host_.get());
        if (link.peer != nullptr) {
            link.peer->data = nullptr;
            enet_peer_reset(link.peer);
        }
        links_.erase(found);
    }

    bool wait() override {
        enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
        return host_ && enet_socket_wait(host_->socket, &condition, 2) == 0;
    }

    [[nodiscard]] double now() const override { return real_time(); }
    [[nodiscard]] bool is_local() const override { return false; }
    [[nodiscard]] std::string address_of(LinkId id) const override {
        return text_of(id == 0 ? host_->address : links_.at(id).address);
    }

private:
    // A guest's host. The thread that looks it up shares this.
    struct Target {
        NamedAddress named;
        std::optional<ENetAddress> address;
        std::string failure;
    };

    struct Link {
        LinkId id;
        ENetPeer* peer;
        ENetAddress address;
        DelayLine incoming;
        DelayLine outgoing;
        std::array<std::deque<bool>, 2> is_confirmed{};

        void send(Channel channel, xcore::ByteView bytes) {
            if (peer == nullptr) {
                return;
            }
            const bool reliable = is_reliable(channel);
            ENetPacket* packet = enet_packet_create(
                bytes.data(), bytes.size(),
                reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
            if (packet == nullptr) {
                throw std::bad_alloc();
            }
            if (reliable) {
                packet->userData = &is_confirmed[static_cast<std::size_t>(channel)].emplace_back();
                packet->freeCallback = note_confirmed;
            }
            if (enet_peer_send(peer, static_cast<enet_uint8>(channel), packet) < 0) {
                enet_packet_destroy(packet);
            }
        }
        DelayLine::Deliver sender() {
            return [this](Channel channel, xcore::ByteView bytes) { send(channel, bytes); };
        }
    };

    bool open(const ENetAddress& address, std::size_t slots) {
        host_.reset(enet_host_create(&address, slots, channel_count, 0, 0));
        if (!host_) {
            return false;
        }
        host_->checksum = enet_crc32;
        host_->intercept = drop_unless_allowed;
        host_->maximumPacketSize = max_packet_size;
        // That is more than two full windows and all that one service can read.
        host_->maximumWaitingData = std::size_t{1} << 20;
        host_->mtu =
            max_datagram_size - sizeof(enet_uint32);  // ENet forgets to count its checksum.
        for (ENetPeer& peer : std::span(host_->peers, slots)) {
            peer.mtu = host_->mtu;
        }
        return true;
    }

    void connect(const Target& target, Receiver& receiver) {
        if (!target.address) {
            receiver.on_unreachable(target.failure);
            return;
        }
        ENetAddress address = *target.address;
        if (address.host == ENET_HOST_ANY) {
            address.host = ENET_HOST_TO_NET_32(0x7F000001);
        }
        ENetPeer* peer = address.port != 0 && open(own_address_for(address), 1)
                             ? enet_host_connect(host_.get(), &address, channel_count, 0)
                             : nullptr;
        if (peer == nullptr) {
            receiver.on_unreachable("nothing can be sent to " + text_of(address));
            return;
        }
        add_link(*peer);
    }

    Link& add_link(ENetPeer& peer) {
        const LinkId id = ++last_link_;
        const std::uint64_t number = std::uint64_t{id} * 2;
        Link link{id, &peer, peer.address, DelayLine(conditions_.seed, number),
                  DelayLine(conditions_.seed, number + 1)};
        Link& added = links_.emplace(id, std::move(link)).first->second;
        peer.data = &added;
        enet_peer_timeout(&peer, 0, two_hours_ms, two_hours_ms);  // Ours come first.
        return added;
    }

    void handle(const ENetEvent& event, Receiver& receiver) {
        const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(
            event.packet, enet_packet_destroy);
        auto* link = static_cast<Link*>(event.peer->data);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            // Otherwise ENet drops unreliable packets whenever the round trip grows.
            event.peer->packetThrottleDeceleration = 0;
            receiver.on_opened(link != nullptr ? link->id : add_link(*event.peer).id);
        } else if (link == nullptr) {
            return;
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            std::exchange(link->peer, nullptr)->data = nullptr;  // Its silence will be noticed.
        } else {
            const auto channel = static_cast<Channel>(event.channelID);
            const xcore::ByteView bytes =
                std::as_bytes(std::span(packet->data, packet->dataLength));
            if (is_perfect(conditions_)) {
                receiver.on_packet(link->id, channel, bytes);
            } else {
                link->incoming.push(channel, bytes, now(), conditions_);
            }
        }
    }

    Conditions conditions_;
    std::shared_ptr<Target> target_;
    xcore::Task lookup_;
    LinkId last_link_ = 0;
    std::map<LinkId, Link> links_;
    // It is destroyed first, since its packets point into the links.
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_{nullptr, enet_host_destroy};
};

}  // namespace

std::unique_ptr<Transport> listen_on_udp(std::string_view address, const Options& options) {
    auto transport = std::make_unique<UdpTransport>(options.conditions);
    transport->listen(address, options.max_guests + options.max_pending);
    return transport;
}

std::unique_ptr<Transport> connect_by_udp(std::string_view address, const Options& options) {
    auto transport = std::make_unique<UdpTransport>(options.conditions);
    transport->start_connecting(address);
    return transport;
}

}  // namespace xnet::detail
