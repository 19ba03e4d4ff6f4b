#pragma once

// What the handshake, the connections and discovery all write and read.

#include <xcore/error.hpp>
#include <xcore/fields/value.hpp>
#include <xnet/checks.hpp>
#include <xnet/event.hpp>

namespace xnet::detail {

/// Ends that differ in this refuse each other. Every version keeps the refusal, and the first three
/// bytes of the hello.
inline constexpr std::uint16_t protocol_version = 1;

inline constexpr std::size_t max_name_size = 64;
inline constexpr std::size_t max_reason_size = 1000;

/// The first byte of a packet.
enum class PacketKind : std::uint8_t { hello, refusal, challenge, sealed, sealed_continuation };

/// Why a connection ends. Reading a packet throws it, or an `xcore::Error` for plain bad data.
struct Ending : std::runtime_error {
    Ending(Reason why, const std::string& text)
        : std::runtime_error(to_text(text, max_reason_size)), reason(why) {}

    Reason reason;
};

/// Empties a writer, which keeps its memory.
inline void clear(xcore::ByteWriter& writer) {
    const xcore::ByteWriter empty;
    writer = empty;
}

inline void write_text(xcore::ByteWriter& writer, std::string_view text) {
    xcore::write_varint(writer, text.size());
    writer.write_bytes(xcore::bytes_of(text));
}

/// Throws unless a text of at most `max_size` bytes follows.
[[nodiscard]] inline std::string read_text(xcore::ByteReader& reader, std::size_t max_size) {
    const std::uint64_t size = xcore::read_varint(reader);
    if (size <= max_size) {
        std::string text(xcore::text_of(reader.read_bytes(static_cast<std::size_t>(size))));
        if (is_text(text)) {
            return text;
        }
    }
    xcore::fail(xcore::ErrorCode::bad_data, "a name or a reason is too long, or is not text");
}

inline void write_ending(xcore::ByteWriter& writer, const Ending& ending) {
    writer.write(static_cast<std::uint8_t>(ending.reason));
    write_text(writer, ending.what());
}

[[nodiscard]] inline Ending read_ending(xcore::ByteReader& reader) {
    const auto reason =
        std::min(static_cast<Reason>(reader.read<std::uint8_t>()), Reason::bad_data);
    return {reason, read_text(reader, max_reason_size)};
}

/// Throws unless `name` is a text that fits `max_name_size`.
inline void check_name(const char* what, std::string_view name) {
    if (name.size() > max_name_size || !is_text(name)) {
        xcore::reject(what, " must be a text of at most ", max_name_size, " bytes, not '",
                      to_text(name, 80), "'");
    }
}

}  // namespace xnet::detail
