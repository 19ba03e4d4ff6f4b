#pragma once

// Lets Lua send and receive a game's declared messages. Link `xengine::xworld_network` to use it.

#include <xscript/detail/network_messages.hpp>

#include <xworld/server.hpp>

#include <xcore/error.hpp>

#include <map>

namespace xscript {

/// Gives scripts the table `network`. Make it before they run, and attach the `Server` or the
/// `Client` whenever the game has one. Without one, player 0 plays alone and gets all messages.
class Network {
public:
    /// The scripts keep their functions after this is destroyed.
    explicit Network(Scripts& scripts) : state_(std::make_shared<State>(scripts.world())) {
        xworld::add_network_types(scripts.world().objects);
        state_->hear = detail::add_network_messages(
            scripts, [state = state_](const detail::MessageRoute& to, xcore::ConstAnyRef message) {
                state->send(to, message);
            });
        expose_declare(scripts);
        expose_players(scripts);
    }

    /// Declares the scripts' messages to `game`, and joins the two for as long as the result lives,
    /// which must not be longer than `game`. Call it before its first tick. Throws if another is
    /// still attached.
    [[nodiscard]] std::shared_ptr<const void> attach(xworld::Multiplayer& game) {
        if (!state_->attached.expired()) {
            xcore::reject("a server or a client is attached to these scripts already");
        }
        for (const auto& [name, senders] : state_->declared) {
            game.declare(name, senders);
        }
        const auto hear = [state = state_](xworld::PlayerId from, xgame::Object to,
                                           xcore::ConstAnyRef message) {
            state->hear(from == xworld::the_server ? std::nullopt : std::optional(from), to,
                        message);
        };
        const auto attached = std::make_shared<const Attached>(Attached{&game, game.listen(hear)});
        state_->attached = attached;
        return attached;
    }

private:
    struct Attached {
        xworld::Multiplayer* game;
        xgame::Subscription listening;
    };

    struct State {
        explicit State(xworld::World& its_world) : world(its_world) {}

        [[nodiscard]] xworld::Multiplayer* game() const {
            const std::shared_ptr<const Attached> held = attached.lock();
            return held ? held->game : nullptr;
        }

        [[nodiscard]] xgame::Object object_of(xworld::PlayerId player) const {
            if (const xworld::Multiplayer* multiplayer = game()) {
                return multiplayer->object_of(player);
            }
            xgame::Object found;
            world.objects.each<const xworld::Owner>(
                [&](xgame::Object object, const xworld::Owner& owner) {
                    found = !found && owner.player == player && owner.steered ? object : found;
                });
            return found;
        }

        void send(const detail::MessageRoute& to, xcore::ConstAnyRef message) const {
            xworld::Multiplayer* multiplayer = game();
            auto* server = world.is_replica() ? nullptr : static_cast<xworld::Server*>(multiplayer);
            if (multiplayer == nullptr) {
                send_alone(to, message);
            } else if (to.is_server) {
                multiplayer->send_to_server(message, to.object);
            } else if (server == nullptr) {
                xcore::reject("only the server sends to players; ask network.is_server() first");
            } else if (to.player) {
                server->send_to(*to.player, message, to.object);
            } else {
                server->send_to_all(message, to.object);
            }
        }

        // This does what a server with no guests would.
        void send_alone(const detail::MessageRoute& to, xcore::ConstAnyRef message) const {
            if (to.player.value_or(0) != 0) {
                return;
            }
            const xgame::Object object = to.is_server && !to.object ? object_of(0) : to.object;
            hear(to.is_server ? std::optional(0U) : std::nullopt, object, message);
            if (object ? world.objects.alive(object) : !to.is_server) {
                world.objects.send_any(object, message);
            }
        }

        xworld::World& world;
        std::weak_ptr<const Attached> attached;
        std::map<std::string, xworld::SentBy> declared;
        detail::HearMessage hear;
    };

    void expose_declare(Scripts& scripts) const {
        const auto declare = [state = state_, &scripts](const std::string& name,
                                                        const std::string& by) {
            using enum xworld::SentBy;
            if (by != "server" && by != "players" && by != "both") {
                xcore::reject("the senders are 'server', 'players' or 'both', not '", by, "'");
            }
            std::ignore = detail::network_message(scripts, name);
            const xworld::SentBy one = by == "server" ? server : players;
            xworld::SentBy& senders = state->declared.emplace(name, one).first->second;
            senders = by == "both" || senders != one ? both : one;
            if (xworld::Multiplayer* game = state->game()) {
                game->declare(name, senders);
            }
        };
        scripts.expose(
            "network.declare", declare,
            {.parameters = "message, senders",
             .summary =
                 "Lets a message cross the network, sent by 'server', 'players' or 'both'."});
    }

    void expose_players(Scripts& scripts) const {
        scripts.expose("network.is_server", [state = state_] { return !state->world.is_replica(); },
                       {.summary = "Returns whether the rules run on this machine."});
        scripts.expose("network.player",
                       [state = state_] {
                           const xworld::Multiplayer* game = state->game();
                           return game != nullptr ? game->player() : std::optional(0U);
                       },
                       {.summary = "Returns the number of this machine's player, if it has one."});
        scripts.expose("network.players",
                       [state = state_] {
                           const xworld::Multiplayer* game = state->game();
                           return game != nullptr
                                      ? std::vector(game->players().begin(), game->players().end())
                                      : std::vector{xworld::Player{0, "Player"}};
                       },
                       {.summary = "Returns the number and the name of each player."});
        scripts.expose(
            "network.object_of",
            [state = state_](xworld::PlayerId player) { return state->object_of(player); },
            {.parameters = "player",
             .summary = "Returns the object that a player steers, or nil."});
    }

    std::shared_ptr<State> state_;
};

}  // namespace xscript
