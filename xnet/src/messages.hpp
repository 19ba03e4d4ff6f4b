#pragma once

#include <xcore/bytes.hpp>
#include <xcore/fields/any.hpp>

#include <unordered_map>

namespace xnet::detail {

/// A typed message starts with four bytes of a hash of its name, and four of a hash of its schema.
inline constexpr std::size_t type_tag_size = 8;

[[nodiscard]] bool has_name_of(xcore::ByteView message, const xcore::Type& type);
/// Reads a message that has the target's name. Throws an `Ending` if it is not valid.
void read_message(xcore::ByteView message, xcore::AnyRef target, bool is_from_host);

/// Turns described values into typed messages.
class MessageWriter {
public:
    /// Returns bytes that are valid until the next call. Throws an `Error` if the other end would
    /// refuse them, so that the mistake shows where it is made.
    [[nodiscard]] xcore::ByteView write(xcore::ConstAnyRef message, bool is_from_host);

private:
    xcore::ByteWriter writer_;
    std::unordered_map<const xcore::Type*, xcore::Any> trials_;
};

}  // namespace xnet::detail
