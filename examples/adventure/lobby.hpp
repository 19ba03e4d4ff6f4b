#pragma once

#include <xgfx/ui.hpp>
#include <xnet/discovery.hpp>

namespace adventure {

struct Settings;

enum class Role { alone, host, guest };

/// Says how a game is shared.
struct Party {
    Role role = Role::alone;
    std::string address{};  ///< Where the host listens.
    std::string password{};
    int players = 1;            ///< A host waits for this many, of which it is one.
    bool is_announced = false;  ///< The lobbies on the local network list a host's game.
    bool resumes = false;       ///< A host goes on with the saved game.
};

/// Says where the lobby hosts and looks for games.
struct Neighbourhood {
    std::string own_address{};  ///< By default a host listens on all of this machine's networks.
    std::string search_address = "255.255.255.255";
    int search_port = xnet::discovery_port;
};

/// The menu in which a player hosts a game or joins one.
class Lobby {
public:
    /// The settings must outlive it.
    Lobby(Settings& settings, Neighbourhood neighbourhood);

    /// Shows it for a frame, with the message if there is one. Returns what the player has decided,
    /// whose role is `alone` if they go back.
    [[nodiscard]] std::optional<Party> show(xgfx::Ui& ui, std::string& message, bool has_save);

private:
    [[nodiscard]] std::optional<Party> host_page(xgfx::Ui& ui, bool has_save);
    [[nodiscard]] std::optional<Party> join_page(xgfx::Ui& ui);

    Settings* settings_;
    Neighbourhood neighbourhood_;
    std::optional<xnet::Finder> finder_;  // It asks the network only while the join page is open.
    bool is_joining_ = false;
    bool is_announced_ = true;
    std::string port_ = "28518";
    std::string password_;
};

}  // namespace adventure
