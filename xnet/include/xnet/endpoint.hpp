#pragma once

#include <xnet/event.hpp>

namespace xnet {

/// The figures of one connection. Bytes include an estimate of the headers of IP, UDP and ENet.
struct Stats {
    double round_trip = 0.0;  ///< Seconds, including the wait for each end's next `poll`.
    double loss = 0.0;        ///< The share of the peer's last 256 unreliable packets that is lost.
    double sent_per_second = 0.0;  ///< Bytes, over the last whole second.
    double received_per_second = 0.0;
    std::uint64_t sent = 0;  ///< Bytes since the start.
    std::uint64_t received = 0;
    std::size_t backlog = 0;  ///< Bytes of reliable messages that wait for their turn to be sent.
};

/// What a `Host` and a `Guest` have in common. One thread at a time may use it.
class Endpoint {
public:
    /// Returns the next event, which is valid until the next call, or null if there are no more.
    /// Call it until then in every frame, since it also does all the sending and receiving. It
    /// never waits, and throws for nothing that a peer does.
    [[nodiscard]] const Event* poll();

    /// Sends the queued messages now. Otherwise they leave with the next frame's `poll`.
    void flush();

    /// Ends every connection after its queued `Channel::reliable` messages, and tells the peers
    /// `why`. A host takes no more guests. Go on polling until `is_closed` to be sure they arrive.
    void close(std::string_view why = {});
    /// Returns whether no connection is left and none can come.
    [[nodiscard]] bool is_closed() const;

    /// Returns the time in seconds from some start: that of the `LocalLink`, or else real time.
    [[nodiscard]] double now() const;

protected:
    explicit Endpoint(std::shared_ptr<detail::Session> session);
    Endpoint(Endpoint&& other) noexcept;
    Endpoint& operator=(Endpoint&& other) noexcept;
    /// Closes. Over UDP it waits up to half a second if reliable messages are still on their way.
    ~Endpoint();

    [[nodiscard]] detail::Session& session() const;

private:
    std::shared_ptr<detail::Session> session_;
};

}  // namespace xnet
