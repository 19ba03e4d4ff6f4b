#include <xworld/server.hpp>

#include "server/server_peer.hpp"

namespace xworld {
namespace {

detail::ServerPeer& as_server(detail::Peer& peer) {
    return static_cast<detail::ServerPeer&>(peer);
}

}  // namespace

class Server::Sender final : public System {
public:
    Sender(World& world, detail::ServerPeer& its_peer)
        : System(world, Stage::last), peer(its_peer) {}

    void tick(const xgame::Tick& /*tick*/) override { peer.end_tick(); }

    detail::ServerPeer& peer;
};

Server::Server(World& world, xnet::Host host, Controls controls, ServerOptions options)
    : Multiplayer(world,
                  std::make_unique<detail::ServerPeer>(world, *this, std::move(host),
                                                       std::move(controls), std::move(options))),
      sender_(std::make_unique<Sender>(world, as_server(peer()))) {}

Server::~Server() {
    sender_->peer.send_outgoing();
}

void Server::after_restore() {
    as_server(peer()).entities.note_restore();
    as_server(peer()).needs_spawns = true;
}

void Server::send_to_all(xcore::ConstAnyRef message, Object object) {
    as_server(peer()).post({}, message, object);
}

void Server::send_to(PlayerId player, xcore::ConstAnyRef message, Object object) {
    as_server(peer()).post(player, message, object);
}

std::optional<ObjectHit> Server::raycast(PlayerId player, const xcore::Ray& ray, float max_distance,
                                         const xgame::CollisionFilter& filter) {
    detail::ServerPeer& server = as_server(peer());
    std::optional<double> tick;
    if (const detail::Remote* remote = server.remote_of(player);
        remote != nullptr && server.ticks > 0) {
        const auto now = static_cast<double>(server.ticks);
        tick = std::clamp(remote->inputs.seen(),
                          now - double{server.options.max_rewind / server.work.tick_seconds}, now);
    }
    return detail::raycast_in_past(world(), server.entities.all, tick, object_of(player), ray,
                                   max_distance, filter);
}

void Server::kick(PlayerId player, std::string_view why) {
    if (detail::Remote* remote = as_server(peer()).remote_of(player)) {
        as_server(peer()).send_outgoing(remote);
        as_server(peer()).drop(*remote, why);
    }
}

ClientStats Server::stats(PlayerId player) const {
    const detail::Remote* remote = as_server(peer()).remote_of(player);
    if (remote == nullptr || !remote->viewer) {
        return {};
    }
    ClientStats stats = remote->viewer->stats;
    stats.link = as_server(peer()).host.stats(remote->peer);
    stats.inputs_missed = remote->inputs.missed();
    return stats;
}

xnet::Host& Server::host() {
    return as_server(peer()).host;
}

}  // namespace xworld
