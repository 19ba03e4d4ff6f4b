#pragma once

#include <xnet/discovery.hpp>
#include <xnet/endpoint.hpp>
#include <xnet/local_link.hpp>

namespace xnet {

/// The end that guests join. Each guest gives one `joined` event, its messages, and one `left`.
class Host : public Endpoint {
public:
    /// Listens on UDP. ":7777" is that port on every network of this machine, and "127.0.0.1:0" is
    /// a free port for this machine alone. Throws if the address or an option is not valid, or if
    /// the port is taken.
    explicit Host(std::string_view address, const Options& options = {});
    /// Listens inside the program. Throws if the link has a host already.
    explicit Host(const LocalLink& link, const Options& options = {});

    /// Queues a described struct whose table has a name. It does nothing if the guest has left.
    /// What is not text in its strings is replaced. Throws if the message is too long, or has a
    /// number that `Event::as` would refuse.
    void send(PeerId guest, xcore::ConstAnyRef message, Channel channel = Channel::reliable);
    /// Queues a message for every guest.
    void broadcast(xcore::ConstAnyRef message, Channel channel = Channel::reliable);
    /// Queues bytes, which arrive as one message in `Event::bytes`. Throws if they are too many.
    void send_bytes(PeerId guest, xcore::ByteView bytes, Channel channel = Channel::reliable);

    /// Drops a guest after its queued `Channel::reliable` messages, and tells it `why`. Its `left`
    /// event follows. In answer to `joined` this refuses the guest, which never joins and is sent
    /// nothing else.
    void disconnect(PeerId guest, std::string_view why = {});

    /// Returns the guests in the order of their joining. Only `poll` changes the list.
    [[nodiscard]] const std::vector<PeerId>& guests() const;
    /// Returns a guest's figures, or zeros if it has left.
    [[nodiscard]] Stats stats(PeerId guest) const;
    /// Returns where a guest is, such as "192.168.1.5:50112", or nothing if it has left.
    [[nodiscard]] std::string address_of(PeerId guest) const;
    /// Returns where the host listens, with the port that the system picked if 0 was asked for.
    [[nodiscard]] std::string address() const;

    /// Answers each `Finder` on the local network from now on, under a name of up to 64 bytes. An
    /// empty name stops that. Returns the port. Throws if it is taken, or on a `LocalLink`.
    int announce(std::string_view name, int port = discovery_port);
};

}  // namespace xnet
