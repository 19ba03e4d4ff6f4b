#pragma once

// A guest that can shake hands, and then sends whatever it is told to.

#include "handshake.hpp"
#include "wire.hpp"

namespace net_test {

class RawGuest : xnet::detail::Receiver {
public:
    using Channel = xnet::Channel;

    explicit RawGuest(const xnet::LocalLink& link, xnet::Options options = {})
        : options_(std::move(options)), transport_(xnet::detail::attach_to(link, false, {})) {}

    void send(Channel channel, xcore::ByteView packet) { transport_->send(1, channel, packet); }
    void say_hello() { send(Channel::reliable, handshake_.write_hello(options_)); }
    /// Reads what the host has sent, and makes the keys if that is its challenge.
    void receive() { transport_->receive(*this); }

    [[nodiscard]] xcore::Bytes seal(Channel channel, xcore::ByteView bytes,
                                    bool continues = false) {
        const xcore::ByteView packet = cipher_->seal(channel, bytes, continues);
        return {packet.begin(), packet.end()};
    }

    /// Returns a message as it stands in a channel's stream. Its kind is that of `send_bytes`.
    static xcore::Bytes message(xcore::ByteView bytes, std::size_t claimed_size,
                                unsigned kind = 0) {
        xcore::ByteWriter writer;
        xcore::write_varint(writer, claimed_size * 8 + kind);
        writer.write_bytes(bytes);
        return writer.bytes();
    }

    std::string refusal;

private:
    void on_opened(xnet::detail::LinkId /*link*/) override {}
    void on_unreachable(const std::string& /*why*/) override {}
    void on_packet(xnet::detail::LinkId /*link*/, Channel /*channel*/,
                   xcore::ByteView packet) override {
        const auto kind = static_cast<xnet::detail::PacketKind>(packet[0]);
        if (kind == xnet::detail::PacketKind::challenge) {
            const xnet::detail::PasswordHash hash(
                options_.password, handshake_.read_challenge(packet, options_), true);
            cipher_ = std::make_unique<xnet::detail::Cipher>(handshake_.keys(hash.key()));
        } else if (kind == xnet::detail::PacketKind::refusal) {
            xcore::ByteReader reader(packet.subspan(1));
            refusal = xnet::detail::read_ending(reader).what();
        }
    }

    xnet::Options options_;
    std::unique_ptr<xnet::detail::Transport> transport_;
    xnet::detail::Handshake handshake_{false};
    std::unique_ptr<xnet::detail::Cipher> cipher_;
};

}  // namespace net_test
