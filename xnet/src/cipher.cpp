// A sealed packet is its kind, a counter, and its bytes under ChaCha20-Poly1305 (RFC 8439). The
// kind and the counter are the associated data. The nonce is the channel and the counter, and each
// direction of each connection has its own key, so no nonce is used twice with one key. Repeats are
// found with a sliding window, as in IPsec (RFC 4303).

#include "cipher.hpp"

#include <xcore/assert.hpp>

#include "wire.hpp"

#include <sodium.h>

namespace xnet::detail {
namespace {

using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;
constexpr std::size_t tag_size = crypto_aead_chacha20poly1305_ietf_ABYTES;

Nonce nonce_of(Channel channel, std::uint64_t counter) {
    Nonce nonce{static_cast<unsigned char>(channel)};
    for (std::size_t index = 0; index < 8; ++index) {
        nonce[4 + index] = static_cast<unsigned char>(counter >> (8 * index));
    }
    return nonce;
}

}  // namespace

void start_sodium() {
    if (sodium_init() < 0) {
        xcore::fail(xcore::ErrorCode::unsupported, "libsodium cannot be started");
    }
}

Key::~Key() {
    sodium_memzero(bytes.data(), bytes.size());
}

xcore::ByteView Cipher::seal(Channel channel, xcore::ByteView bytes, bool continues) {
    XCORE_ASSERT(bytes.size() <= room);
    const std::uint64_t counter = ++counters_[static_cast<std::size_t>(channel)].sealed;
    clear(header_);
    header_.write(static_cast<std::uint8_t>(continues ? PacketKind::sealed_continuation
                                                      : PacketKind::sealed));
    xcore::write_varint(header_, counter);
    const xcore::ByteView header = header_.bytes();
    std::ranges::copy(header, sealed_.begin());
    crypto_aead_chacha20poly1305_ietf_encrypt(
        reinterpret_cast<unsigned char*>(sealed_.data() + header.size()), nullptr, raw(bytes),
        bytes.size(), raw(header), header.size(), nullptr, nonce_of(channel, counter).data(),
        keys_.send.bytes.data());
    return std::span(sealed_).first(header.size() + bytes.size() + tag_size);
}

bool Cipher::is_fresh(Channel channel, std::uint64_t counter) const {
    const std::uint64_t highest = counters_[static_cast<std::size_t>(channel)].highest;
    if (is_reliable(channel)) {
        return counter == highest + 1;
    }
    return counter > highest ||
           (channel == Channel::unreliable && highest - counter < seen_.size() &&
            !seen_[static_cast<std::size_t>(highest - counter)]);
}

std::optional<Cipher::Opened> Cipher::open(Channel channel, xcore::ByteView packet) {
    const auto ends_number = [](std::byte byte) { return byte < std::byte{0x80}; };
    if (packet.size() < 2 + tag_size || packet.size() > max_packet_size ||
        std::ranges::none_of(packet.subspan(1, 10), ends_number)) {
        return std::nullopt;
    }
    xcore::ByteReader reader(packet);
    const auto kind = static_cast<PacketKind>(reader.read<std::uint8_t>());
    const std::uint64_t counter = xcore::read_varint(reader);
    const xcore::ByteView body = packet.subspan(reader.position());
    if (!is_fresh(channel, counter) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(
            reinterpret_cast<unsigned char*>(opened_.data()), nullptr, nullptr, raw(body),
            body.size(), raw(packet), reader.position(), nonce_of(channel, counter).data(),
            keys_.receive.bytes.data()) != 0) {
        return std::nullopt;
    }
    Counters& counters = counters_[static_cast<std::size_t>(channel)];
    const std::uint64_t highest = std::max(counters.highest, counter);
    if (channel == Channel::unreliable) {
        seen_ <<= static_cast<std::size_t>(
            std::min<std::uint64_t>(highest - counters.highest, seen_.size()));
        seen_.set(static_cast<std::size_t>(highest - counter));
    }
    counters.highest = highest;
    return Opened{std::span(opened_).first(body.size() - tag_size),
                  kind == PacketKind::sealed_continuation,
                  std::exchange(counters.last, counter) + 1 == counter};
}

bool Cipher::has_sealed() const {
    return std::ranges::any_of(counters_, [](const Counters& each) { return each.sealed > 0; });
}

bool Cipher::has_opened() const {
    return std::ranges::any_of(counters_, [](const Counters& each) { return each.highest > 0; });
}

double Cipher::loss() const {
    const auto span = static_cast<std::size_t>(std::min<std::uint64_t>(
        counters_[static_cast<std::size_t>(Channel::unreliable)].highest, 256));
    const std::size_t arrived = (seen_ << (seen_.size() - span)).count();
    return span == 0 ? 0.0 : 1.0 - static_cast<double>(arrived) / static_cast<double>(span);
}

}  // namespace xnet::detail
