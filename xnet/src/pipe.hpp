#pragma once

#include "cipher.hpp"

namespace xnet::detail {

/// It is sent in three bits.
enum class MessageKind : std::uint8_t { bytes, typed, welcome, goodbye, ping, pong };

struct Message {
    MessageKind kind = MessageKind::bytes;
    xcore::ByteView bytes;
};

/// Turns one connection's messages into sealed packets, and back.
class Pipe {
public:
    Pipe(Transport& transport, LinkId link) : transport_(transport), link_(link) {}

    /// Until this is called, only reliable messages may be queued, and nothing else be done.
    void set_keys(const SessionKeys& keys) { cipher_ = std::make_unique<Cipher>(keys); }
    [[nodiscard]] const Cipher* cipher() const { return cipher_.get(); }

    void queue(Channel channel, const Message& message);
    /// Sends as much of a channel's queue as its window allows.
    void flush(Channel channel);
    /// Forgets what is queued, even the rest of a message that has begun.
    void discard();
    /// Returns how many bytes wait for a reliable channel's window.
    [[nodiscard]] std::size_t backlog(Channel channel) const;

    /// Takes a packet, and returns false if it is not genuine and new.
    [[nodiscard]] bool accept(Channel channel, xcore::ByteView packet);
    /// Returns the channel's next whole message, which is valid until its next packet is taken.
    /// Throws an `Ending` as soon as one is known to be longer than `max_size`.
    [[nodiscard]] std::optional<Message> next(Channel channel, std::size_t max_size);

    /// Return the bytes so far, as `Stats` counts them.
    [[nodiscard]] std::uint64_t sent() const { return sent_; }
    [[nodiscard]] std::uint64_t received() const { return received_; }

private:
    // Bytes that are added at the back, and used up from the front.
    struct Queue {
        xcore::Bytes bytes;
        std::size_t used = 0;
        bool continues = false;

        [[nodiscard]] xcore::ByteView rest() const { return std::span(bytes).subspan(used); }
        void append(xcore::ByteView more);
        void restart();
    };

    Transport& transport_;
    LinkId link_;
    std::unique_ptr<Cipher> cipher_;
    std::array<Queue, channel_count> outgoing_{};
    std::array<Queue, channel_count> incoming_{};
    xcore::ByteWriter header_;
    std::uint64_t sent_ = 0;
    std::uint64_t received_ = 0;
};

}  // namespace xnet::detail
