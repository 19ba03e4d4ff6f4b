#pragma once

#include <xcore/bytes.hpp>

#include <cstdint>

namespace mingl {

/// A cryptographic hash. Nobody can find two inputs that have the same one, so it can stand for
/// its input, which need not be kept.
using Digest = std::array<std::uint64_t, 4>;

/// Returns BLAKE2b-256 of `data`, as little-endian words.
[[nodiscard]] Digest digest_of(xcore::ByteView data);

}  // namespace mingl
