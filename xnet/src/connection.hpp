#pragma once

#include <xnet/endpoint.hpp>

#include "handshake.hpp"
#include "meters.hpp"
#include "pipe.hpp"
#include "wire.hpp"
#include "wrong_guesses.hpp"

namespace xnet::detail {

class Connection;

/// Hears what a game must know of its connections.
class Listener {
public:
    virtual ~Listener() = default;
    /// The other end has proved that it has the keys. A guest is given an empty greeting. It may
    /// throw an `Ending`.
    virtual void on_joined(Connection& connection, const Message& greeting) = 0;
    virtual void on_message(const Connection& connection, Channel channel,
                            const Message& message) = 0;
    virtual void on_left(const Connection& connection, const Ending& ending) = 0;
};

/// What the connections of one endpoint share.
struct Setting {
    Options options;
    bool is_host = false;
    std::unique_ptr<Transport> transport;
    PasswordHash password;
    Listener& listener;
    WrongGuesses wrong_guesses{};
};

/// One link, from its handshake to its goodbye.
class Connection {
public:
    enum class State {
        opening,    ///< A guest waits for its transport.
        handshake,  ///< It waits for the hello or the challenge.
        hashing,    ///< A guest waits for the hash of its password.
        proving,    ///< It has keys, and waits for the greeting or the welcome.
        undecided,  ///< A host's game has yet to hear of the guest.
        joined,
        closing,  ///< It waits until its goodbye has arrived.
        gone,
    };

    Connection(Setting& setting, LinkId link);

    /// Counts the time since the last round.
    void begin_round(double seconds);
    void on_opened();
    void on_packet(Channel channel, xcore::ByteView packet);
    /// Acts on the timers, now that all that came meanwhile has been read.
    void end_round();

    /// Lets in a guest that was undecided.
    void welcome();
    void send(Channel channel, const Message& message);
    void flush();
    /// Ends it, and tells the listener and the other end why. It does nothing a second time.
    void end(const Ending& ending);
    /// Gives up on the goodbye.
    void abandon() { state_ = State::gone; }

    [[nodiscard]] State state() const { return state_; }
    [[nodiscard]] bool has_ended() const { return state_ >= State::closing; }
    /// Returns whether the other end has been sent nothing that would let it in.
    [[nodiscard]] bool can_refuse() const;
    [[nodiscard]] bool has_undelivered() const;
    [[nodiscard]] Stats stats() const;
    [[nodiscard]] LinkId link() const { return link_; }
    /// Returns the other end's address without its port.
    [[nodiscard]] std::string machine() const;

    std::optional<PeerId> peer;  ///< The game's name for it, if the game is to hear of it.

private:
    void read(Channel channel, xcore::ByteView packet);
    void read_handshake(xcore::ByteView packet);
    void read_sealed(Channel channel, xcore::ByteView packet);
    void handle(Channel channel, const Message& message);
    void use_keys();
    void ended_by_peer(const Ending& ending);
    void spend(Allowance& allowance, double amount, double limit, const char* unit) const;
    [[nodiscard]] std::size_t backlog() const;
    [[nodiscard]] std::size_t max_size_on(Channel channel) const;

    Setting& setting_;
    LinkId link_;
    State state_;
    std::unique_ptr<Handshake> handshake_;
    Pipe pipe_;
    bool says_sealed_goodbye_ = false;

    double age_ = 0.0;  // Since it opened, or since it began to close.
    double silence_ = 0.0;
    double until_ping_ = 0.0;
    std::optional<double> ping_to_answer_;
    Allowance messages_;
    Allowance bytes_;
    RoundTripMeter round_trip_;
    RateMeter sent_;
    RateMeter received_;
};

}  // namespace xnet::detail
