#pragma once

#include <xworld/saves.hpp>

namespace xworld::detail {

[[nodiscard]] xcore::Bytes encode_world(World& world, const SaveOptions& options);
/// Puts `context` before the message of any error that leaves the world as it was.
SaveInfo load_world(World& world, xcore::ByteView bytes, const SaveOptions& options,
                    std::string_view context);

}  // namespace xworld::detail
