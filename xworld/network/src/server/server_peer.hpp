#pragma once

#include <xcore/log.hpp>
#include <xnet/checks.hpp>

#include "server/input_queue.hpp"
#include "server/viewer.hpp"

namespace xworld::detail {

/// What a server keeps for each guest.
struct Remote {
    xnet::PeerId peer = 0;
    double joined_at = 0.0;
    std::optional<PlayerId> player{};  // It has one once its hello has been accepted.
    std::optional<Viewer> viewer{};
    InputQueue inputs{};
    std::size_t types_sent = 0;
    double requests = 0.0;  // Those that it has made and that time has not yet paid for.
    double requested_at = 0.0;
    double packets = 0.0;
    bool is_dropped = false;
};

/// The inside of a `Server`. guests.cpp takes in what guests send, and server_peer.cpp runs the
/// ticks and sends.
struct ServerPeer final : Peer {
    ServerPeer(World& its_world, Server& its_server, xnet::Host its_host, Controls its_controls,
               ServerOptions given);

    void tick(float seconds) override;
    void idle() override;
    void request(const Envelope& envelope) override;
    void end_tick();
    void post(std::optional<PlayerId> to, xcore::ConstAnyRef message, Object object);
    /// Sends the messages that wait for a snapshot now, to one guest or to all.
    void send_outgoing(const Remote* only = nullptr);
    [[nodiscard]] Remote* remote_of(PlayerId player);
    void drop(Remote& remote, std::string_view why);

    Server& server;
    ServerOptions options;
    xnet::Host host;
    Entities entities{*this};
    SnapshotWork work{entities, options, host};
    NetTick ticks = 0;
    bool needs_spawns = false;

private:
    struct Outgoing {
        std::optional<PlayerId> to;
        std::uint32_t slot;
        Envelope envelope;
    };

    template <typename Work>
    void guard(Remote& remote, const Work& action);
    void receive();
    void receive(Remote& remote, const xnet::Event& event);
    void receive_input(Remote& remote, xcore::ByteView bytes);
    void receive_request(Remote& remote, PlayerId from, const xnet::Event& event);
    void greet(Remote& remote, const Hello& hello);
    void take_request(PlayerId from, const Envelope& envelope);
    void add_player(Player player);
    void remove_player(PlayerId id, const std::string& reason);
    void give_object(const Player& player);
    void send_roster();
    void send_snapshot(Remote& remote, NetTick interval);

    std::map<xnet::PeerId, Remote> remotes_;
    std::vector<Outgoing> outgoing_;
    InputCoder input_coder_;
    Words own_input_;
    NetTick snapshot_tick_ = 0;
    double ticked_at_ = 0.0;
    bool is_paused_ = false;
    bool has_started_ = false;
};

// Whatever goes wrong on a client's behalf, in the game's code too, ends only its connection.
template <typename Work>
void ServerPeer::guard(Remote& remote, const Work& action) {
    try {
        action();
    } catch (const std::exception& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("the client at ", host.address_of(remote.peer),
                                 " is dropped: ", xnet::to_text(error.what())));
        drop(remote, error.what());
    }
}

}  // namespace xworld::detail
