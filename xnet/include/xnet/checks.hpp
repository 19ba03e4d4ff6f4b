#pragma once

// The checks that typed messages get, for a game that also reads bytes of its own.

#include <xcore/fields/any.hpp>

#include <string_view>

namespace xnet {

/// Returns whether `text` is UTF-8 with no control characters. Line breaks and tabs count as those
/// unless `allow_lines` is set, and so do the characters that override the direction of writing.
[[nodiscard]] bool is_text(std::string_view text, bool allow_lines = false);

/// Returns at most `max_size` bytes of whole characters, for which `is_text` holds. A line break or
/// a tab becomes a space, and anything else that is not text becomes U+FFFD.
[[nodiscard]] std::string to_text(std::string_view text, std::size_t max_size = 1000);

/// Replaces what is not text as `to_text` does, in each string at any depth, but keeps the line
/// breaks and tabs if `allow_lines` is set. Returns whether that changed anything.
bool clean_texts(xcore::AnyRef message, bool allow_lines = false);

/// Throws an `Error` if a number at any depth is not finite, or if `is_text` fails for a string.
void check_message(xcore::AnyRef message, bool allow_lines = false);

}  // namespace xnet
