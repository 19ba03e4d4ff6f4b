// A server's part in a tick: the players' input at its start, and snapshots and messages at its
// end.

#include "server/server_peer.hpp"

#include <xcore/profile.hpp>

namespace xworld::detail {
namespace {

ServerOptions checked(ServerOptions options) {
    const auto check = [](const char* name, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            xcore::reject("`", name, "` is ", value, ", but must be from ", least, " to ", most);
        }
    };
    check("snapshot_rate", options.snapshot_rate, 1, 1000);
    check("bytes_per_second", options.bytes_per_second, 1000, 1e9);
    check("relevance_radius", options.relevance_radius, 0, HUGE_VAL);
    check("max_rewind", options.max_rewind, 0, 10);
    return options;
}

}  // namespace

ServerPeer::ServerPeer(World& its_world, Server& its_server, xnet::Host its_host,
                       Controls its_controls, ServerOptions given)
    : Peer(its_world, std::move(its_controls)),
      server(its_server),
      options(checked(std::move(given))),
      host(std::move(its_host)) {
    if (!options.is_dedicated) {
        own_player = 0;
    }
}

// It waits for the next snapshot, which says who has the object.
void ServerPeer::post(std::optional<PlayerId> to, xcore::ConstAnyRef message, Object object) {
    const Envelope envelope = pack(message, object, SentBy::server);
    if (object && envelope.object == 0) {
        return;
    }
    if (!to || remote_of(*to) != nullptr) {
        outgoing_.push_back({to, object ? entities.slot_of(object) : Entity::none, envelope});
    }
    if (own_player && (!to || to == own_player)) {
        const xcore::Any copy = unpack(envelope, SentBy::server);
        deliver(the_server, object, copy.ref());
    }
}

void ServerPeer::send_outgoing(const Remote* only) {
    for (Outgoing& next : outgoing_) {
        next.envelope.tick = snapshot_tick_;
        for (auto& [peer, remote] : remotes_) {
            if (remote.viewer && (only == nullptr || only == &remote) &&
                (!next.to || next.to == remote.player) &&
                (next.slot == Entity::none || remote.viewer->knows(next.slot))) {
                guard(remote, [&, to = peer] { host.send(to, next.envelope); });
            }
        }
    }
    if (only == nullptr) {
        outgoing_.clear();
    }
}

void ServerPeer::idle() {
    // A game may also call this in the frames between two ticks.
    constexpr double longest_gap = 0.1;
    if (host.now() - ticked_at_ > longest_gap + work.tick_seconds &&
        !std::exchange(is_paused_, true)) {
        send_roster();
    }
    receive();
    for (auto& [peer, remote] : remotes_) {
        remote.inputs.skip_all();
    }
    send_outgoing();
    host.flush();
}

void ServerPeer::tick(float seconds) {
    ++ticks;
    work.tick_seconds = seconds;
    ticked_at_ = host.now();
    if (std::exchange(is_paused_, false)) {
        send_roster();
    }
    receive();
    for (const Player& player : players) {
        const InputTick step{.seconds = seconds, .player = player.id, .server = &server};
        if (Remote* remote = remote_of(player.id)) {
            guard(*remote, [&] {
                remote->inputs.take(seconds, input);
                steer(object_of(step.player), step);
            });
        } else {
            take_input(own_input_);
            input.read(own_input_);
            steer(object_of(player.id), step);
        }
    }
}

void ServerPeer::send_snapshot(Remote& remote, NetTick interval) {
    if (!remote.viewer || !remote.player || remote.is_dropped) {
        return;
    }
    const std::size_t types = entities.catalogue.entries.size();
    if (std::exchange(remote.types_sent, types) != types) {
        host.send(remote.peer, entities.catalogue);
    }
    const Object own = object_of(*remote.player);
    remote.viewer->find_relevant(work, own ? entities.slot_of(own) : Entity::none, ticks);
    remote.viewer->send(work, {.tick = ticks,
                               .interval = interval,
                               .inputs_received = remote.inputs.received(),
                               .inputs_applied = remote.inputs.applied()});
}

void ServerPeer::end_tick() {
    entities.note_teleports();
    const auto in_ticks = [this](float seconds) {
        return static_cast<NetTick>(std::min(seconds / work.tick_seconds + 0.5F, 1e6F));
    };
    const NetTick interval =
        ticks > 0 ? std::max<NetTick>(in_ticks(1.0F / options.snapshot_rate), 1) : 1;
    const NetTick due = std::max(snapshot_tick_ + interval, ticks);
    for (const std::uint32_t slot : entities.capture_effects(due, interval)) {
        for (auto& item : remotes_) {
            if (std::optional<Viewer>& viewer = item.second.viewer) {
                guard(item.second, [&, &to = *viewer] { to.note_effect(work, slot); });
            }
        }
    }
    if (ticks < due) {
        return;
    }
    const xcore::ProfileScope scope("Snapshots");
    snapshot_tick_ = ticks;
    for (const Player& player : players) {
        if (const Object object = object_of(player.id)) {
            std::ignore = entities.slot_of(object);
        }
    }
    entities.capture(ticks, interval, work.tick_seconds, in_ticks(options.max_rewind) + 1);
    for (auto& item : remotes_) {
        guard(item.second, [&] { send_snapshot(item.second, interval); });
    }
    send_outgoing();
    entities.free_dead();
    host.flush();
}

}  // namespace xworld::detail
