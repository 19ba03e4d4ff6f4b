// The guest's hello has the protocol's version, the game, its version and a new X25519 key. The
// host's challenge has a new key too, whether there is a password, and its salt. crypto_kx gives a
// key for each direction, and each of those then keys a BLAKE2b hash of both packets and of the
// password's Argon2id hash. The results seal the connection, so the ends understand each other only
// if they agree on all of that. The guest seals first, so a stranger who knocks at a host is given
// nothing to test guesses against.

#include "handshake.hpp"

#include "background.hpp"
#include "wire.hpp"

#include <sodium.h>

namespace xnet::detail {
namespace {

Salt random_salt() {
    start_sodium();
    Salt salt{};
    randombytes_buf(salt.data(), salt.size());
    return salt;
}

void expect_kind(xcore::ByteReader& reader, PacketKind kind) {
    if (reader.read<std::uint8_t>() != static_cast<std::uint8_t>(kind)) {
        xcore::fail(xcore::ErrorCode::bad_data, "the handshake is out of order");
    }
}

}  // namespace

PasswordHash::PasswordHash(const std::string& password, bool is_local)
    : PasswordHash(password, random_salt(), is_local) {}

PasswordHash::PasswordHash(const std::string& password, const Salt& salt, bool is_local)
    : salt_(salt) {
    static_assert(sizeof(Salt) == crypto_pwhash_argon2id_SALTBYTES);
    const auto hash = [key = key_, password, salt, is_local] {
        // These are libsodium's "interactive" costs. Both ends must agree, so they are spelled out.
        const std::size_t memory = is_local ? std::size_t{8} << 10 : std::size_t{64} << 20;
        if (crypto_pwhash(key->bytes.data(), key->bytes.size(), password.data(), password.size(),
                          raw(salt), 2, memory, crypto_pwhash_ALG_ARGON2ID13) != 0) {
            xcore::fail(xcore::ErrorCode::too_large, "there is no memory to hash the password");
        }
    };
    if (password.empty()) {
        return;
    }
    if (is_local) {
        hash();
    } else {
        task_ = background().run(hash);
    }
}

const Key& PasswordHash::key() const {
    task_.wait();
    return *key_;
}

Handshake::Handshake(bool is_host) : is_host_(is_host) {
    start_sodium();
    crypto_kx_keypair(public_.data(), secret_.bytes.data());
}

xcore::Bytes Handshake::write_hello(const Options& options) {
    xcore::ByteWriter writer;
    writer.write(static_cast<std::uint8_t>(PacketKind::hello));
    writer.write(protocol_version);
    write_text(writer, options.game);
    write_text(writer, options.version);
    writer.write_bytes(xcore::bytes_of(public_));
    transcript_.write_bytes(writer.bytes());
    return writer.bytes();
}

void Handshake::read_hello(xcore::ByteView packet, const Options& options) {
    xcore::ByteReader reader(packet, "the hello");
    expect_kind(reader, PacketKind::hello);
    if (const auto protocol = reader.read<std::uint16_t>(); protocol != protocol_version) {
        throw Ending(Reason::incompatible,
                     xcore::concat("the host speaks version ", protocol_version,
                                   " of xnet's protocol, and the guest version ", protocol));
    }
    if (const std::string game = read_text(reader, max_name_size); game != options.game) {
        throw Ending(Reason::incompatible, xcore::concat("the host runs the game '", options.game,
                                                         "', and the guest '", game, "'"));
    }
    if (const std::string version = read_text(reader, max_name_size); version != options.version) {
        throw Ending(Reason::incompatible, xcore::concat("the host has version ", options.version,
                                                         " of the game, and the guest ", version));
    }
    read_public_key(reader);
    transcript_.write_bytes(packet);
}

xcore::Bytes Handshake::write_challenge(const Options& options, const Salt& salt) {
    xcore::ByteWriter writer;
    writer.write(static_cast<std::uint8_t>(PacketKind::challenge));
    writer.write(static_cast<std::uint8_t>(options.password.empty() ? 0 : 1));
    writer.write_bytes(salt);
    writer.write_bytes(xcore::bytes_of(public_));
    transcript_.write_bytes(writer.bytes());
    return writer.bytes();
}

Salt Handshake::read_challenge(xcore::ByteView packet, const Options& options) {
    xcore::ByteReader reader(packet, "the challenge");
    expect_kind(reader, PacketKind::challenge);
    // A guest that went on without its password could be led to any host.
    if (const bool is_asked = reader.read<std::uint8_t>() != 0;
        is_asked == options.password.empty()) {
        throw Ending(Reason::wrong_password, is_asked
                                                 ? "the host asks for a password"
                                                 : "a password was given, but the host has none");
    }
    Salt salt{};
    std::ranges::copy(reader.read_bytes(salt.size()), salt.begin());
    read_public_key(reader);
    transcript_.write_bytes(packet);
    return salt;
}

void Handshake::read_public_key(xcore::ByteReader& reader) {
    const auto exchange = is_host_ ? crypto_kx_server_session_keys : crypto_kx_client_session_keys;
    if (exchange(exchanged_.receive.bytes.data(), exchanged_.send.bytes.data(), public_.data(),
                 secret_.bytes.data(), raw(reader.read_bytes(public_.size()))) != 0) {
        xcore::fail(xcore::ErrorCode::bad_data, "the key is not a valid one");
    }
    secret_ = {};
}

SessionKeys Handshake::keys(const Key& password_hash) const {
    const auto bind = [&](const Key& exchanged) {
        Key key;
        crypto_generichash_state state;
        crypto_generichash_init(&state, exchanged.bytes.data(), exchanged.bytes.size(),
                                key.bytes.size());
        crypto_generichash_update(&state, raw(transcript_.bytes()), transcript_.bytes().size());
        crypto_generichash_update(&state, password_hash.bytes.data(), password_hash.bytes.size());
        crypto_generichash_final(&state, key.bytes.data(), key.bytes.size());
        sodium_memzero(&state, sizeof state);
        return key;
    };
    return {bind(exchanged_.receive), bind(exchanged_.send)};
}

}  // namespace xnet::detail
