#pragma once

#include "announcer.hpp"
#include "connection.hpp"
#include "messages.hpp"

#include <map>

namespace xnet::detail {

/// All of one endpoint: its connections, and the events that the game has yet to take.
class Session final : public std::enable_shared_from_this<Session>, Receiver, Listener {
public:
    /// The options must have been checked.
    Session(const Options& options, bool is_host, std::unique_ptr<Transport> transport);

    /// Starts a guest's only connection.
    void join(xcore::ConstAnyRef greeting);
    [[nodiscard]] const Event* poll();
    void flush();
    void close(std::string_view why);
    /// Closes for good, as the endpoint is destroyed.
    void finish() noexcept;
    [[nodiscard]] bool is_closed() const { return !is_listening_ && connections_.empty(); }

    /// Returns a message that is valid until the next call. Both throw if it cannot be sent.
    [[nodiscard]] Message prepare(xcore::ConstAnyRef value, Channel channel);
    [[nodiscard]] Message prepare(xcore::ByteView bytes, Channel channel) const;
    void send(PeerId peer, Channel channel, const Message& message);
    /// Ends a connection at the game's wish. Its messages that the game has not taken are dropped.
    void drop(PeerId peer, const Ending& ending);

    [[nodiscard]] const Connection* find(PeerId peer) const;
    /// Returns the peers whose `joined` the game has taken, and whose `left` it has not.
    [[nodiscard]] const std::vector<PeerId>& peers() const { return peers_; }
    [[nodiscard]] const Transport& transport() const { return *setting_.transport; }
    int announce(std::string_view name, int port);

private:
    struct Queued {
        Event event;
        bool is_dropped = false;
    };

    void on_opened(LinkId link) override;
    void on_packet(LinkId link, Channel channel, xcore::ByteView packet) override;
    void on_unreachable(const std::string& why) override;
    void on_joined(Connection& connection, const Message& greeting) override;
    void on_message(const Connection& connection, Channel channel, const Message& message) override;
    void on_left(const Connection& connection, const Ending& ending) override;

    void run_round();
    void remove_gone();
    void make_room();
    Event& add_event(Event::Kind kind, PeerId peer, const Message& message);
    bool take_event();
    void check_size(std::size_t size, Channel channel) const;

    Setting setting_;
    bool is_listening_;
    std::map<LinkId, Connection> connections_;
    std::map<PeerId, Connection*> by_peer_;  // Those that the game hears of, until they end.
    std::vector<PeerId> peers_;
    PeerId last_peer_ = 0;
    std::optional<double> last_round_;
    MessageWriter writer_;
    std::unique_ptr<Announcer> announcer_;

    // Those from `taken_` to `queued_` wait. The others are spare, and keep their memory.
    std::vector<Queued> events_;
    std::size_t taken_ = 0;
    std::size_t queued_ = 0;
    bool is_in_round_ = false;
    Event current_;
};

}  // namespace xnet::detail
