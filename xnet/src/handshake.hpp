#pragma once

#include <xcore/tasks.hpp>

#include "cipher.hpp"

namespace xnet::detail {

using Salt = std::array<std::byte, 16>;

/// A password on its way to being hashed. Without one, the hash is zeros and is ready at once.
class PasswordHash {
public:
    PasswordHash() = default;
    /// On a local link nobody can listen, so the hash is the cheapest and is made at once.
    PasswordHash(const std::string& password, const Salt& salt, bool is_local);
    /// Makes a host's, with a salt of its own.
    PasswordHash(const std::string& password, bool is_local);

    [[nodiscard]] bool is_ready() const { return task_.done(); }
    /// It must be ready. Throws if there was no memory for it.
    [[nodiscard]] const Key& key() const;
    [[nodiscard]] const Salt& salt() const { return salt_; }

private:
    Salt salt_{};
    std::shared_ptr<Key> key_ = std::make_shared<Key>();
    xcore::Task task_;
};

/// One end's part in agreeing on a connection's keys. Reading throws an `Ending` or an `Error`.
class Handshake {
public:
    /// Makes a pair of keys that serves this connection only.
    explicit Handshake(bool is_host);

    [[nodiscard]] xcore::Bytes write_hello(const Options& options);
    void read_hello(xcore::ByteView packet, const Options& options);
    [[nodiscard]] xcore::Bytes write_challenge(const Options& options, const Salt& salt);
    [[nodiscard]] Salt read_challenge(xcore::ByteView packet, const Options& options);

    [[nodiscard]] SessionKeys keys(const Key& password_hash) const;

private:
    void read_public_key(xcore::ByteReader& reader);

    bool is_host_;
    Key secret_;
    std::array<unsigned char, 32> public_{};
    SessionKeys exchanged_;
    xcore::ByteWriter transcript_;
};

}  // namespace xnet::detail
