#pragma once

#include <xnet/endpoint.hpp>
#include <xnet/local_link.hpp>

namespace xnet {

/// The end that joins a host. It gives a `joined` event, the host's messages and a `left` event, or
/// only `left` if it cannot join. To try again, make a new one.
class Guest : public Endpoint {
public:
    /// Starts to join "name:port" or "1.2.3.4:port", and returns at once. The host's game gets the
    /// `greeting`, a described struct, with its `joined` event. Throws if an option or the greeting
    /// is not valid. A bad address gives a `left` event, since players type those.
    explicit Guest(std::string_view address, const Options& options = {},
                   xcore::ConstAnyRef greeting = {});
    /// Starts to join the host of a link.
    explicit Guest(const LocalLink& link, const Options& options = {},
                   xcore::ConstAnyRef greeting = {});

    /// Queues a message, as `Host::send` does. Before `joined`, reliable ones wait and the others
    /// are lost.
    void send(xcore::ConstAnyRef message, Channel channel = Channel::reliable);
    void send_bytes(xcore::ByteView bytes, Channel channel = Channel::reliable);

    /// Returns whether `poll` has given `joined`, and has not given `left`.
    [[nodiscard]] bool is_joined() const;
    [[nodiscard]] Stats stats() const;
};

}  // namespace xnet
