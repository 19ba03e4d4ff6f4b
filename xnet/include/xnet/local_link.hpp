#pragma once

#include <xnet/options.hpp>

#include <memory>

namespace xnet {

namespace detail {
struct LocalWires;
}

/// Joins one `Host` and its guests inside a program, with no sockets and no threads. Encryption,
/// channels and limits are those of UDP. It has a clock of its own, so the same calls and the same
/// seed always give the same run. Copies stand for the same link, which lasts while it is in use.
class LocalLink {
public:
    /// Throws if a time is negative or a share is not from 0 to 1.
    explicit LocalLink(const Conditions& conditions = {});

    /// Moves the clock on. Call it once a frame, since lag, timeouts and rates all go by it.
    void advance(double seconds);
    /// Changes the conditions for the packets that are sent from now on. The seed stays.
    void set_conditions(const Conditions& conditions);

private:
    friend struct detail::LocalWires;

    std::shared_ptr<detail::LocalWires> wires_;
};

}  // namespace xnet
