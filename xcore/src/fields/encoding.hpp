#pragma once

// The pieces that values and fields are both written in.

#include <xcore/fields/value.hpp>

namespace xcore::detail {

void write_signed(ByteWriter& writer, std::int64_t number);
[[nodiscard]] std::int64_t read_signed(ByteReader& reader);

void write_text(ByteWriter& writer, std::string_view text);
[[nodiscard]] std::string_view read_text(ByteReader& reader);

/// Reads how many things follow. Each takes a byte or more, so a false count is refused at once.
[[nodiscard]] std::size_t read_count(ByteReader& reader);

/// Throws if `depth` is past `max_nesting`.
void check_nesting(int depth);

}  // namespace xcore::detail
