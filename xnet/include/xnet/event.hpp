#pragma once

#include <xcore/bytes.hpp>
#include <xcore/fields/any.hpp>
#include <xnet/options.hpp>

#include <memory>
#include <optional>

namespace xnet {

namespace detail {
class Session;
}

/// Stands for the other end of a connection. A host numbers its guests from 1, and never uses a
/// number again. To a guest, the host is 0.
using PeerId = std::uint32_t;

/// Says why a connection ended, or never began. Both ends are given the same one where possible.
enum class Reason : std::uint8_t {
    closed,          ///< One end closed it, or was destroyed.
    kicked,          ///< The host's game called `Host::disconnect`.
    refused,         ///< The host's game did so in answer to the greeting.
    timed_out,       ///< Nothing was heard for `Options::timeout`.
    unreachable,     ///< The address is not valid or not known, or nobody answers there.
    full,            ///< The host has all the guests that it takes.
    incompatible,    ///< The game, its version, the protocol or a message's field table differs.
    wrong_password,  ///< The passwords differ, or only one end has one.
    over_limit,      ///< A limit of `Options` on sizes, rates or the backlog was broken.
    bad_data,        ///< A message was not valid, or a reliable packet was forged.
};

/// Something that happened on a connection. A copy keeps its message.
class Event {
public:
    enum class Kind {
        joined,   ///< The connection is made. On a host, the message is the guest's greeting.
        message,  ///< A message has arrived.
        left,     ///< The connection has ended. A guest also gets this if it could not join.
    };

    Kind kind = Kind::message;
    PeerId peer = 0;
    Channel channel = Channel::reliable;
    Reason reason = Reason::closed;  ///< Why the peer left.
    std::string text{};              ///< The same in words, fit to show to a player.

    /// Returns the message if it is a `T`. If it claims to be one but is not valid, or the peer's
    /// field table differs, the result is empty and the peer is dropped with that reason.
    template <xcore::Described T>
    [[nodiscard]] std::optional<T> as() const {
        if (!is(xcore::type_of<T>())) {
            return std::nullopt;
        }
        T message = T();
        return read(message) ? std::optional<T>(std::move(message)) : std::nullopt;
    }

    /// Returns whether the message has the name of that type.
    [[nodiscard]] bool is(const xcore::Type& type) const;
    /// Does what `as` does, for a type that is chosen at run time or a value that is used again.
    /// If it returns false, some fields may have been set.
    [[nodiscard]] bool read(xcore::AnyRef target) const;
    /// Returns the bytes that the message took, so that a long one can be refused unread.
    [[nodiscard]] std::size_t size() const { return data_.size(); }
    /// Returns what was given to `send_bytes`, and nothing for a typed message.
    [[nodiscard]] xcore::ByteView bytes() const {
        return is_typed_ ? xcore::ByteView() : xcore::ByteView(data_);
    }

private:
    friend class detail::Session;

    std::weak_ptr<detail::Session> session_;
    xcore::Bytes data_;
    bool is_typed_ = false;
    bool is_from_host_ = false;
};

}  // namespace xnet
