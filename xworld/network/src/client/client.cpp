#include <xworld/client.hpp>

#include <xcore/log.hpp>
#include <xnet/checks.hpp>

#include "client/playback_clock.hpp"
#include "client/prediction.hpp"
#include "world_state.hpp"

#include <deque>

namespace xworld {
namespace detail {
namespace {

constexpr double message_patience = 0.6;  // The seconds for which one waits for its objects.
constexpr std::size_t max_waiting_words = std::size_t{4} << 20U;
constexpr std::size_t max_players = 4096;
constexpr int max_events_in_a_tick = 4096;

ClientOptions checked(ClientOptions options, World& world) {
    if (!(options.smoothing >= 0.0F) || !(options.max_smoothed >= 0.0F)) {
        xcore::reject("`smoothing` and `max_smoothed` must not be negative");
    }
    if (world.state().is_ticking || world.objects.is_busy()) {
        xcore::reject("a client cannot be made during a tick, a handler or `each`");
    }
    return options;
}

struct Incoming {
    Envelope envelope;
    double since = 0.0;

    [[nodiscard]] std::size_t weight() const {
        return 64 + envelope.words.size() + envelope.name.size();
    }
};

}  // namespace

struct ClientPeer final : Peer {
    ClientPeer(World& its_world, xnet::Guest its_guest, Controls its_controls, ClientOptions given)
        : Peer(its_world, std::move(its_controls)),
          options(checked(std::move(given), world)),
          guest(std::move(its_guest)) {}

    void tick(float seconds) override;
    void idle() override;
    void request(const Envelope& envelope) override;

    ClientOptions options;
    xnet::Guest guest;
    ClientStatus status = ClientStatus::joining;
    std::string reason;
    float tick_seconds = 0.0F;
    Replicas replicas;
    PlaybackClock clock;
    Display display{*this, replicas};
    Prediction prediction{*this, replicas, display, options};

private:
    template <typename Work>
    void guard(const Work& work);
    void greet();
    void receive();
    void receive(const xnet::Event& event);
    void receive_snapshot(xcore::ByteView bytes);
    void take_roster(Roster roster);
    void deliver_due(bool is_patient);
    void send_packet();

    [[nodiscard]] bool is_in() const {
        return status == ClientStatus::loading || status == ClientStatus::playing;
    }

    NetTick world_at_ = 0;  // The first snapshot after the whole world had arrived.
    double playing_since_ = 0.0;
    std::deque<Incoming> incoming_;
    std::size_t waiting_words_ = 0;
    std::vector<Link> links_;
    xcore::Bytes packet_;
    bool has_greeted_ = false;
};

// Whatever goes wrong on the server's behalf, in the game's code too, ends only the connection.
template <typename Work>
void ClientPeer::guard(const Work& work) {
    try {
        work();
    } catch (const std::exception& error) {
        status = ClientStatus::left;
        reason = xnet::to_text(error.what());
        xcore::log(xcore::LogLevel::warning, "the client leaves its server: " + reason);
        guest.close(reason);
    }
}

// The hello waits for the first tick, so that the game can add types and mods after the client.
void ClientPeer::greet() {
    if (!std::exchange(has_greeted_, true)) {
        guest.send(Hello{xnet::to_text(options.name, max_name_size), signatures()});
    }
}

void ClientPeer::receive() {
    greet();
    replicas.begin_tick();
    for (int count = 0; count < max_events_in_a_tick; ++count) {
        const xnet::Event* event = guest.poll();
        if (event == nullptr) {
            break;
        }
        if (status != ClientStatus::left) {
            receive(*event);
        }
    }
}

void ClientPeer::receive(const xnet::Event& event) {
    if (event.kind == xnet::Event::Kind::left) {
        deliver_due(false);
        status = ClientStatus::left;
        reason = event.text;
    } else if (!event.bytes().empty()) {
        receive_snapshot(event.bytes());
    } else if (std::optional<Roster> roster = event.as<Roster>()) {
        take_roster(std::move(*roster));
    } else if (std::optional<Catalogue> catalogue = event.as<Catalogue>()) {
        display.set_catalogue(std::move(*catalogue));
    } else if (std::optional<Envelope> envelope = event.as<Envelope>()) {
        waiting_words_ +=
            incoming_.emplace_back(Incoming{std::move(*envelope), guest.now()}).weight();
        if (waiting_words_ > max_waiting_words) {
            xcore::fail(xcore::ErrorCode::too_large,
                        "the server has sent too many messages at once");
        }
    }
}

void ClientPeer::receive_snapshot(xcore::ByteView bytes) {
    const std::optional<SnapshotHeader> header = replicas.receive(bytes, clock.now());
    if (!header) {
        return;
    }
    prediction.note_snapshot(*header);
    if (header->sequence != 0) {
        clock.note_snapshot(header->tick, header->interval);
    }
    if (header->has_world && world_at_ == 0) {
        world_at_ = header->tick;
    }
}

void ClientPeer::take_roster(Roster roster) {
    if (roster.players.size() > max_players) {
        xcore::fail(xcore::ErrorCode::too_large, "the server has too many players");
    }
    for (Player& player : roster.players) {
        player.name = xnet::to_text(player.name, max_name_size);
    }
    std::ranges::sort(roster.players, {}, &Player::id);
    const std::vector<Player> before = std::exchange(players, std::move(roster.players));
    own_player = roster.you;
    prediction.is_paused = roster.is_paused;
    status = status == ClientStatus::joining ? ClientStatus::loading : status;
    for (const Player& player : before) {
        if (!std::ranges::binary_search(players, player.id, {}, &Player::id)) {
            deliver(the_server, {}, PlayerLeft{player.id, player.name});
        }
    }
    for (const Player& player : players) {
        if (!std::ranges::binary_search(before, player.id, {}, &Player::id)) {
            deliver(the_server, {}, PlayerJoined{player.id, player.name});
        }
    }
}

// A message waits for its moment and its objects. One that names none need not wait for the world.
void ClientPeer::deliver_due(bool is_patient) {
    const bool has_world = status == ClientStatus::playing;
    while (!incoming_.empty()) {
        Incoming& next = incoming_.front();
        const double waited = guest.now() - std::max(next.since, playing_since_);
        const bool waits = is_patient && (!has_world || waited < message_patience);
        if (waits && has_world && static_cast<double>(next.envelope.tick) > clock.now()) {
            return;
        }
        const Object object = world.objects.with_id(next.envelope.object);
        const bool has_object = object || next.envelope.object == 0;
        links_.clear();
        const xcore::Any message = unpack(next.envelope, SentBy::server, &links_);
        const auto is_there = [](const Link& link) { return static_cast<bool>(link.object); };
        if (waits && !(has_object && std::ranges::all_of(links_, is_there))) {
            return;
        }
        waiting_words_ -= next.weight();
        incoming_.pop_front();
        if (message && has_object) {
            deliver(the_server, object, message.ref());
        }
    }
}

void ClientPeer::request(const Envelope& envelope) {
    greet();
    guest.send(envelope);
}

void ClientPeer::send_packet() {
    if (is_in()) {
        packet_.clear();
        prediction.write_packet(packet_, tick_seconds);
        guest.send_bytes(packet_, xnet::Channel::unreliable);
    }
    guest.flush();
}

void ClientPeer::idle() {
    tick_seconds = 0.0F;
    guard([&] {
        receive();
        if (is_in()) {
            deliver_due(true);
        }
        send_packet();
    });
}

// The replay comes before the colliders move, since the ticks that it repeats did not feel that.
void ClientPeer::tick(float seconds) {
    tick_seconds = seconds;
    guard([&] {
        receive();
        if (!is_in()) {
            return;
        }
        const double seen = clock.now();
        clock.advance(seconds);
        const bool had_world = status == ClientStatus::playing;
        if (world_at_ != 0 && clock.now() >= static_cast<double>(world_at_) &&
            display.has_catalogue()) {
            if (had_world) {
                prediction.reconcile(seconds);
                deliver_due(true);
            }
            display.show(clock.now(), prediction.predicted(),
                         had_world ? seconds_of_being_new / seconds : -HUGE_VAL);
            status = ClientStatus::playing;
            playing_since_ = had_world ? playing_since_ : guest.now();
            prediction.reconcile(seconds);
        }
        deliver_due(true);
        prediction.step(seconds, seen, had_world);
        send_packet();
    });
}

}  // namespace detail

namespace {

detail::ClientPeer& as_client(detail::Peer& peer) {
    return static_cast<detail::ClientPeer&>(peer);
}

}  // namespace

Client::Client(World& world, xnet::Guest guest, Controls controls, ClientOptions options)
    : Multiplayer(world, std::make_unique<detail::ClientPeer>(
                             world, std::move(guest), std::move(controls), std::move(options))) {
    world.objects.clear();
    world.objects.set_next_id(std::max(world.objects.next_id(), detail::first_local_id));
    world.state().is_replica = true;
}

Client::~Client() {
    try {
        world().state().is_replica = false;
        xgame::Objects& objects = world().objects;
        xgame::ObjectId last = 0;
        for (const Object object : objects.all()) {
            if (const xgame::ObjectId id = objects.id_of(object); id < detail::first_local_id) {
                last = id;
            } else {
                objects.kill(object);
            }
        }
        objects.set_next_id(last + 1);
    } catch (const xcore::Error&) {  // NOLINT(bugprone-empty-catch): the world has gone first.
    }
}

ClientStatus Client::status() const {
    return as_client(peer()).status;
}

const std::string& Client::reason() const {
    return as_client(peer()).reason;
}

ReplicaStats Client::stats() const {
    const detail::ClientPeer& client = as_client(peer());
    ReplicaStats stats = client.prediction.stats;
    stats.link = client.guest.stats();
    stats.delay = static_cast<float>(client.clock.delay()) * client.tick_seconds;
    return stats;
}

xnet::Guest& Client::guest() {
    return as_client(peer()).guest;
}

}  // namespace xworld
