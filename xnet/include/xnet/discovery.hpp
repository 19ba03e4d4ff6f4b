#pragma once

#include <xnet/options.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace xnet {

/// The UDP port on which hosts are announced and looked for, unless another is given.
inline constexpr int discovery_port = 28517;

/// A host that has answered. Anybody on the network can claim to be one.
struct Listing {
    std::string address{};  ///< What to give to `Guest`.
    std::string name{};     ///< What was given to `Host::announce`.
    std::string version{};  ///< Its `Options::version`, which may differ from yours.
    int guests = 0;
    int max_guests = 0;
    bool has_password = false;
};

/// Looks for the hosts of one game that have called `Host::announce`.
class Finder {
public:
    /// Asks at `address`, which is in numbers and by default is the whole local network. Throws if
    /// it is not valid.
    explicit Finder(const Options& options, std::string_view address = "255.255.255.255",
                    int port = discovery_port);
    Finder(Finder&& other) noexcept;
    Finder& operator=(Finder&& other) noexcept;
    ~Finder();

    /// Asks once a second, and returns up to 64 hosts that have answered in the last four. Call it
    /// in every frame. It never waits, and the list is valid until the next call.
    std::span<const Listing> poll();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xnet
