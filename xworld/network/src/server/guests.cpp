// Lets guests in and out, and reads and checks all that they send.

#include "server/server_peer.hpp"

namespace xworld::detail {
namespace {

constexpr double hello_seconds = 10.0;
constexpr double requests_per_second = 100.0;
constexpr double most_requests_at_once = 500.0;
constexpr double packets_per_tick = 32.0;  // More in one tick are ignored unread.
// A long message counts as several, since the game may pass it on to guests with slow lines.
constexpr std::size_t words_in_a_request = 32;
// Reading takes many times a message's size in memory, so longer ones are refused unread.
constexpr std::size_t max_hello_bytes = std::size_t{256} << 10U;
constexpr std::size_t max_request_bytes = std::size_t{32} << 10U;

}  // namespace

void ServerPeer::drop(Remote& remote, std::string_view why) {
    if (!std::exchange(remote.is_dropped, true)) {
        host.disconnect(remote.peer, xnet::to_text(why));
    }
}

Remote* ServerPeer::remote_of(PlayerId player) {
    for (auto& [peer, remote] : remotes_) {
        if (remote.player == player) {
            return &remote;
        }
    }
    return nullptr;
}

void ServerPeer::receive() {
    if (!std::exchange(has_started_, true) && own_player) {
        add_player({0, xnet::to_text(options.name, max_name_size)});
    }
    if (std::exchange(needs_spawns, false)) {
        for (const Player& player : players) {
            give_object(player);
        }
    }
    while (const xnet::Event* event = host.poll()) {
        const auto found = remotes_.find(event->peer);
        if (found == remotes_.end() && event->kind != xnet::Event::Kind::left) {
            Remote& remote = remotes_[event->peer];
            remote.peer = event->peer;
            remote.joined_at = host.now();
        } else if (found != remotes_.end() && event->kind == xnet::Event::Kind::left) {
            const std::optional<PlayerId> player = found->second.player;
            remotes_.erase(found);
            if (player) {
                remove_player(*player, event->text);
            }
        } else if (found != remotes_.end() && !found->second.is_dropped) {
            guard(found->second, [&] { receive(found->second, *event); });
        }
    }
    for (auto& [peer, remote] : remotes_) {
        remote.packets = 0;
        if (!remote.player && host.now() - remote.joined_at > hello_seconds) {
            drop(remote, "it did not say hello in time");
        }
    }
}

void ServerPeer::receive(Remote& remote, const xnet::Event& event) {
    if (!event.bytes().empty()) {
        receive_input(remote, event.bytes());
    } else if (event.size() > (remote.player ? max_request_bytes : max_hello_bytes)) {
        xcore::fail(xcore::ErrorCode::too_large, "it sent a message that is far too long");
    } else if (!remote.player && event.is(xcore::type_of<Hello>())) {
        if (const std::optional<Hello> hello = event.as<Hello>()) {
            greet(remote, *hello);
        }
    } else if (remote.player && event.is(xcore::type_of<Envelope>())) {
        receive_request(remote, *remote.player, event);
    } else {
        xcore::fail(xcore::ErrorCode::bad_data, "it sent a message that has no place here");
    }
}

void ServerPeer::receive_request(Remote& remote, PlayerId from, const xnet::Event& event) {
    const std::optional<Envelope> envelope = event.as<Envelope>();
    if (!envelope) {
        return;
    }
    const double seconds = host.now() - std::exchange(remote.requested_at, host.now());
    const std::size_t count = 1 + envelope->words.size() / words_in_a_request;
    remote.requests =
        std::max(remote.requests - seconds * requests_per_second, 0.0) + static_cast<double>(count);
    if (remote.requests > most_requests_at_once) {
        xcore::fail(xcore::ErrorCode::too_large, "it sent more than ", requests_per_second,
                    " messages a second, where a long one counts as several");
    }
    take_request(from, *envelope);
}

void ServerPeer::receive_input(Remote& remote, xcore::ByteView bytes) {
    if (!remote.viewer || bytes.size() > 2 * xnet::datagram_size) {
        xcore::fail(xcore::ErrorCode::bad_data, "it sent input too early, or too much of it");
    }
    if (++remote.packets > packets_per_tick) {
        return;
    }
    Coder coder(bytes);
    InputHeader header;
    header.code(coder);
    if (header.tick_seconds != 0.0F && work.tick_seconds != 0.0F &&
        !(std::abs(header.tick_seconds / work.tick_seconds - 1.0F) < 1e-4F)) {
        xcore::reject("the server runs ", 1 / work.tick_seconds, " ticks a second, and you run ",
                      1 / header.tick_seconds);
    }
    remote.viewer->acknowledge(header.acks);
    remote.inputs.receive(coder, input_coder_, header.first, input);
}

void ServerPeer::greet(Remote& remote, const Hello& hello) {
    if (hello.signatures.size() > 2 * max_net_types) {
        xcore::fail(xcore::ErrorCode::too_large, "it has too many types and mods");
    }
    if (const std::string why = differences(signatures(), hello.signatures); !why.empty()) {
        drop(remote, why);
        return;
    }
    PlayerId id = 1;
    while (remote_of(id) != nullptr) {
        ++id;
    }
    remote.player = id;
    remote.viewer.emplace(id, remote.peer);
    add_player({id, xnet::to_text(hello.name, max_name_size)});
}

// An honest client too can name an object that it has only just lost, so that is no offence.
void ServerPeer::take_request(PlayerId from, const Envelope& envelope) {
    const xcore::Any message = unpack(envelope, SentBy::players);
    const Object object =
        envelope.object != 0 ? world.objects.with_id(envelope.object) : object_of(from);
    const auto* owner = world.objects.find<const Owner>(object);
    if (message && (envelope.object == 0 || (owner != nullptr && owner->player == from))) {
        deliver(from, object, message.ref());
    }
}

void ServerPeer::request(const Envelope& envelope) {
    if (!own_player) {
        xcore::reject("a dedicated server has no player who could send '", envelope.name, "'");
    }
    take_request(*own_player, envelope);
}

void ServerPeer::give_object(const Player& player) {
    if (options.spawn && !object_of(player.id)) {
        if (const Object object = options.spawn(player); world.objects.alive(object)) {
            world.objects.add(object, Owner{player.id});
        }
    }
}

void ServerPeer::add_player(Player player) {
    players.insert(std::ranges::lower_bound(players, player.id, {}, &Player::id), player);
    send_roster();
    give_object(player);
    deliver(the_server, {}, PlayerJoined{player.id, std::move(player.name)});
}

void ServerPeer::remove_player(PlayerId id, const std::string& reason) {
    const auto found = std::ranges::find(players, id, &Player::id);
    const PlayerLeft left{id, std::move(found->name), reason};
    players.erase(found);
    std::erase_if(outgoing_, [id](const Outgoing& waiting) { return waiting.to == id; });
    send_roster();
    deliver(the_server, {}, left);
    world.objects.each<const Owner>([&](Object object, const Owner& owner) {
        if (owner.player == id && !options.keeps_leavers) {
            world.kill(object);
        }
    });
}

void ServerPeer::send_roster() {
    for (const auto& [peer, remote] : remotes_) {
        if (remote.player) {
            host.send(peer, Roster{*remote.player, players, is_paused_});
        }
    }
}

}  // namespace xworld::detail
