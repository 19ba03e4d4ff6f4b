#include <xworld/server.hpp>

#include <xcore/log.hpp>
#include <xcore/profile.hpp>
#include <xnet/checks.hpp>

#include "server/input_queue.hpp"
#include "server/viewer.hpp"

namespace xworld {
namespace detail {
namespace {

constexpr double hello_seconds = 10.0;
constexpr double requests_per_second = 100.0;
constexpr double most_requests_at_once = 500.0;
constexpr double packets_per_tick = 32.0;  // More in one tick are ignored unread.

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

struct Outgoing {
    std::optional<PlayerId> to;
    std::uint32_t slot;
    Envelope envelope;
};

}  // namespace

struct ServerPeer final : Peer {
    ServerPeer(World& its_world, xnet::Host its_host, Controls its_controls, ServerOptions given)
        : Peer(its_world, std::move(its_controls)),
          options(checked(std::move(given))),
          host(std::move(its_host)) {
        if (!options.is_dedicated) {
            own_player = 0;
        }
    }

    void tick(float seconds) override;
    void idle() override;
    void request(const Envelope& envelope) override;
    void end_tick();
    void post(std::optional<PlayerId> to, xcore::ConstAnyRef message, Object object);
    [[nodiscard]] Remote* remote_of(PlayerId player);
    void drop(Remote& remote, std::string_view why);

    ServerOptions options;
    xnet::Host host;
    Entities entities{*this};
    SnapshotWork work{entities, options, host};
    NetTick ticks = 0;
    bool needs_spawns = false;

private:
    template <typename Work>
    void guard(Remote& remote, const Work& action);
    void receive();
    void receive(Remote& remote, const xnet::Event& event);
    void receive_input(Remote& remote, xcore::ByteView bytes);
    void greet(Remote& remote, const Hello& hello);
    void take_request(PlayerId from, const Envelope& envelope);
    void add_player(Player player);
    void remove_player(PlayerId id, const std::string& reason);
    void give_object(const Player& player);
    void send_roster();
    void send_outgoing();

    std::map<xnet::PeerId, Remote> remotes_;
    std::vector<Outgoing> outgoing_;
    InputCoder input_coder_;
    Words own_input_;
    NetTick snapshot_tick_ = 0;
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
    } else if (!remote.player && event.is(xcore::type_of<Hello>())) {
        if (const std::optional<Hello> hello = event.as<Hello>()) {
            greet(remote, *hello);
        }
    } else if (remote.player && event.is(xcore::type_of<Envelope>())) {
        const double seconds = host.now() - std::exchange(remote.requested_at, host.now());
        remote.requests = std::max(remote.requests - seconds * requests_per_second, 0.0) + 1.0;
        if (remote.requests > most_requests_at_once) {
            xcore::fail(xcore::ErrorCode::too_large, "it sent more than ", requests_per_second,
                        " messages a second");
        }
        if (const std::optional<Envelope> envelope = event.as<Envelope>()) {
            take_request(*remote.player, *envelope);
        }
    } else {
        xcore::fail(xcore::ErrorCode::bad_data, "it sent a message that has no place here");
    }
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
            host.send(peer, Roster{*remote.player, players});
        }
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

void ServerPeer::send_outgoing() {
    for (Outgoing& next : outgoing_) {
        next.envelope.tick = snapshot_tick_;
        for (auto& [peer, remote] : remotes_) {
            if (remote.viewer && (!next.to || next.to == remote.player) &&
                (next.slot == Entity::none || remote.viewer->knows(next.slot))) {
                guard(remote, [&, to = peer] { host.send(to, next.envelope); });
            }
        }
    }
    outgoing_.clear();
}

void ServerPeer::idle() {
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
    receive();
    for (const Player& player : players) {
        const InputTick step{seconds, player.id};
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

void ServerPeer::end_tick() {
    entities.note_teleports();
    const auto in_ticks = [this](float seconds) {
        return static_cast<NetTick>(std::min(seconds / work.tick_seconds + 0.5F, 1e6F));
    };
    const NetTick interval =
        ticks > 0 ? std::max<NetTick>(in_ticks(1.0F / options.snapshot_rate), 1) : 1;
    if (ticks < snapshot_tick_ + interval) {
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
        Remote& remote = item.second;
        guard(remote, [&] {
            if (!remote.viewer || !remote.player || remote.is_dropped) {
                return;
            }
            const std::size_t types = entities.catalogue.entries.size();
            if (std::exchange(remote.types_sent, types) != types) {
                host.send(remote.peer, entities.catalogue);
            }
            const Object own = object_of(*remote.player);
            remote.viewer->find_relevant(work, own ? entities.slot_of(own) : Entity::none);
            remote.viewer->send(work, {.tick = ticks,
                                       .interval = interval,
                                       .inputs_received = remote.inputs.received(),
                                       .inputs_applied = remote.inputs.applied()});
        });
    }
    send_outgoing();
    entities.free_dead();
    host.flush();
}

}  // namespace detail

namespace {

detail::ServerPeer& as_server(detail::Peer& peer) {
    return static_cast<detail::ServerPeer&>(peer);
}

}  // namespace

class Server::Sender final : public System {
public:
    Sender(World& world, detail::ServerPeer& peer) : System(world, Stage::last), peer_(peer) {}

    void tick(const xgame::Tick& /*tick*/) override { peer_.end_tick(); }

private:
    detail::ServerPeer& peer_;
};

Server::Server(World& world, xnet::Host host, Controls controls, ServerOptions options)
    : Multiplayer(world, std::make_unique<detail::ServerPeer>(
                             world, std::move(host), std::move(controls), std::move(options))),
      sender_(std::make_unique<Sender>(world, as_server(peer()))) {}

Server::~Server() = default;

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
