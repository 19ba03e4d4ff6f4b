#pragma once

#include "protocol.hpp"

#include <map>

namespace xworld::detail {

/// One value of the type of `Controls::input`, or nothing if there is no such type.
class InputValue {
public:
    /// Throws if the type is not fit to be input.
    InputValue(const xgame::Objects& objects, const xcore::Type* type);

    /// Throws an `Error` if the words are not valid.
    void read(WordView words);
    void write(Words& words) const;
    /// Sets each `bool` to false.
    void release();
    /// Returns a hash of all but its real numbers.
    [[nodiscard]] std::uint64_t buttons();

    [[nodiscard]] xcore::ConstAnyRef ref() const { return value_.ref(); }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    /// Returns the words of the type's default value.
    [[nodiscard]] const Words& neutral() const { return neutral_; }

private:
    const xgame::Objects& objects_;
    Layout layout_;
    xcore::Any value_;
    Words neutral_;
};

/// The inside of a `Multiplayer`: what a server and a client do alike.
struct Peer {
    /// Throws if the controls are not valid, or the world has a peer already.
    Peer(World& its_world, Controls its_controls);
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    virtual ~Peer() = default;

    virtual void tick(float seconds) = 0;
    virtual void idle() = 0;
    /// Takes a message of this machine's player to the server.
    virtual void request(const Envelope& envelope) = 0;

    void set_input(xcore::ConstAnyRef given);
    /// Gives this machine's input for one tick.
    void take_input(Words& words);
    /// Applies `input`, and undoes any number that would make the tick throw.
    void steer(Object object, const InputTick& tick);

    void declare(std::string_view name, SentBy senders);
    /// Throws if that side may not send the message, or it is not valid.
    [[nodiscard]] Envelope pack(xcore::ConstAnyRef message, Object object, SentBy sender);
    /// Returns nothing, and warns, if the two ends have different tables for it. Throws an `Error`
    /// if that side may not send it, or it is not valid.
    [[nodiscard]] xcore::Any unpack(const Envelope& envelope, SentBy sender,
                                    std::vector<Link>* links = nullptr);
    /// Gives a message to the listeners and then to its object. One of the server's that has no
    /// object is broadcast.
    void deliver(PlayerId from, Object object, xcore::ConstAnyRef message);
    [[nodiscard]] xgame::Subscription listen(Multiplayer::Listener listener);

    [[nodiscard]] Object object_of(PlayerId player) const;
    [[nodiscard]] std::vector<Signature> signatures() const;
    /// Logs a warning, unless it has logged the same before or has logged very many.
    void warn_once(const std::string& text);

    World& world;
    Controls controls;
    InputValue input;
    std::optional<PlayerId> own_player;
    std::vector<Player> players;

private:
    struct Declared {
        bool by_server = false;
        bool by_players = false;
        Layout layout{};
    };

    void mend(Object object, const Transform& before);
    [[nodiscard]] Layout layout_for(std::string_view name, SentBy sender);

    std::shared_ptr<const void> claim_;
    Words given_input_;
    Words scratch_;
    std::map<std::string, Declared, std::less<>> declared_;
    std::vector<std::weak_ptr<const Multiplayer::Listener>> listeners_;
    int deliveries_ = 0;  // Those that are under way.
    std::vector<std::string> warnings_;
};

}  // namespace xworld::detail
