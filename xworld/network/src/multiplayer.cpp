#include <xworld/multiplayer.hpp>

#include <xcore/profile.hpp>

#include "peer.hpp"
#include "world_state.hpp"

namespace xworld {

Multiplayer::Multiplayer(World& world, std::unique_ptr<detail::Peer> peer)
    : System(world, Stage::first), peer_(std::move(peer)) {}

Multiplayer::~Multiplayer() = default;

detail::Peer& Multiplayer::peer() const {
    std::ignore = world();  // That throws if the world has gone.
    return *peer_;
}

void Multiplayer::tick(const xgame::Tick& tick) {
    const xcore::ProfileScope scope("Network");
    if (tick.seconds > 0.0F) {
        peer_->tick(tick.seconds);
    } else {
        peer_->idle();
    }
}

void Multiplayer::idle() {
    if (world().state().is_ticking || world().objects.is_busy()) {
        xcore::reject("`idle` was called during a tick or a handler");
    }
    peer_->idle();
}

void Multiplayer::set_input(xcore::ConstAnyRef input) {
    peer().set_input(input);
}

std::optional<PlayerId> Multiplayer::player() const {
    return peer_->own_player;
}

std::span<const Player> Multiplayer::players() const {
    return peer_->players;
}

Object Multiplayer::own_object() const {
    const std::optional<PlayerId> own = player();
    return own ? object_of(*own) : Object();
}

Object Multiplayer::object_of(PlayerId player) const {
    return peer().object_of(player);
}

void Multiplayer::declare(std::string_view name, SentBy senders) {
    peer().declare(name, senders);
}

void Multiplayer::send_to_server(xcore::ConstAnyRef message, Object object) {
    const detail::Envelope envelope = peer().pack(message, object, SentBy::players);
    if (!object || envelope.object != 0) {
        peer_->request(envelope);
    }
}

xgame::Subscription Multiplayer::listen(Listener listener) {
    return peer_->listen(std::move(listener));
}

}  // namespace xworld
