#pragma once

#include <xworld/components/network.hpp>
#include <xworld/world.hpp>

namespace xworld {

namespace detail {
struct Peer;
}

class Server;

/// One tick of one player's input.
struct InputTick {
    float seconds = 0.0F;
    PlayerId player = 0;
    /// A client is going through this input again, from a newer state that the server has sent.
    /// Anything outside the steered object, such as a shake of the camera, must then be left alone.
    bool is_replay = false;
    Server* server = nullptr;  ///< For `raycast` and messages. It is null on a client.
};

/// Says what a player's input is, and what it does. `controls` makes one.
struct Controls {
    const xcore::Type* input = nullptr;  ///< Without one, players only watch and send messages.
    std::function<void(World&, Object, xcore::ConstAnyRef input, const InputTick&)> steer{};
};

/// Makes the controls from a described struct, and a function that applies one to a player's
/// object:
///
///     void steer(World& world, Object hero, const Orders& orders, const InputTick& tick);
///
/// The server calls it once in every tick for each player, before the game's handlers. A client
/// calls it to predict, and again when it replays, so it should read and write only the object's
/// `Character` and its replicated fields, and do anything else only `if (!world.is_replica())`.
///
/// Each number in the input needs a `min` and a `max`, which the server enforces. A vector whose
/// range is -1 to 1 is a stick or a direction, and is also cut to the length 1. A `bool` counts for
/// one tick only, so a press is never doubled.
template <xcore::Described Input, typename Steer>
[[nodiscard]] Controls controls(Steer steer) {
    return {&xcore::type_of<Input>(),
            [steer = std::move(steer)](World& world, Object object, xcore::ConstAnyRef input,
                                       const InputTick& tick) {
                steer(world, object, *static_cast<const Input*>(input.data), tick);
            }};
}

struct Player {
    PlayerId id = 0;
    std::string name{};  ///< It is text of at most 64 bytes, with no control characters.
};

void describe(xcore::FieldTable<Player>& table);

/// Says who may send a type of message.
enum class SentBy { server, players, both };

/// Stands for the server's game as the sender of a message, since 0 is the player at the server.
inline constexpr PlayerId the_server = UINT32_MAX;

/// What a `Server` and a `Client` have in common, so that most of a game need not know which it is.
/// Both do their work in `World::tick`, and a world has at most one of them.
class Multiplayer : public System {
public:
    /// Is told who sent a message, and the object that it is for, which may be null.
    using Listener = std::function<void(PlayerId from, Object to, xcore::ConstAnyRef message)>;

    ~Multiplayer() override;

    /// Gives the input of this machine's player for the next tick. Call it before each one. Numbers
    /// are clamped to their ranges. Throws if one is not finite, or the type is not the controls'.
    void set_input(xcore::ConstAnyRef input);

    /// Returns the number of this machine's player, or nothing on a dedicated server and on a
    /// client that has not yet been let in.
    [[nodiscard]] std::optional<PlayerId> player() const;
    /// Returns the players in the order of their numbers. The list is valid until the next tick.
    [[nodiscard]] std::span<const Player> players() const;
    /// Returns the object that this machine's player steers, or null.
    [[nodiscard]] Object own_object() const;
    /// Returns the object that a player steers, or null.
    [[nodiscard]] Object object_of(PlayerId player) const;

    /// Lets these types of message cross the network, and makes them named messages. All their
    /// fields are sent, reliably and in order. The server and its clients must declare the same.
    template <xcore::Described... Messages>
    void declare(SentBy senders) {
        world().objects.add_messages<Messages...>();
        (declare(xcore::type_of<Messages>().name, senders), ...);
    }
    /// Does the same for a named message, such as a script's. Throws if there is none of that name.
    void declare(std::string_view name, SentBy senders);

    /// Sends a message from this machine's player to the server. There the listeners get it, and so
    /// does `object`, which is by default the one that the player steers. It is dropped unless the
    /// player owns that object. Throws if players may not send the type, or if it is too long or
    /// has a number that is not finite.
    void send_to_server(xcore::ConstAnyRef message, Object object = {});

    /// Calls `handler(PlayerId from, const Message&)` for each one that arrives from now on.
    template <xcore::Described Message, typename Handler>
    void on(Handler handler) {
        subscriptions_.push_back(listen(
            [handler = std::move(handler)](PlayerId from, Object /*to*/, xcore::ConstAnyRef any) {
                if (any.type == &xcore::type_of<Message>()) {
                    handler(from, *static_cast<const Message*>(any.data));
                }
            }));
    }
    /// Calls `listener` for every declared message that arrives, before its object gets it, and for
    /// `PlayerJoined` and `PlayerLeft`.
    [[nodiscard]] xgame::Subscription listen(Listener listener);

    /// Keeps the connections alive and lets players join while the world does not tick, as in a
    /// lobby or a pause. Call it in each such frame. Input that arrives meanwhile is dropped.
    void idle();

protected:
    Multiplayer(World& world, std::unique_ptr<detail::Peer> peer);

    [[nodiscard]] detail::Peer& peer() const;

private:
    void tick(const xgame::Tick& tick) override;

    std::unique_ptr<detail::Peer> peer_;
    std::vector<xgame::Subscription> subscriptions_;
};

}  // namespace xworld
