#pragma once

// A save is a signature and two sections, each of which is its length, its CRC-32 and its bytes.
// Every format keeps to that, so damage is never mistaken for a newer format. The first section is
// short, for menus: the format's version and the `SaveInfo`, which ends with its mods if it has
// any. The second holds the objects.

#include <xworld/saves.hpp>

namespace xworld::detail {

struct OpenedSave {
    SaveInfo info;
    xcore::ByteView contents;  ///< It points into the save's bytes.
};

/// Throws if the save would be over `max_save_bytes`.
[[nodiscard]] xcore::Bytes seal_save(const SaveInfo& info, xcore::ByteView contents);
/// Throws if the save is damaged, too large or of a newer format.
[[nodiscard]] OpenedSave open_save(xcore::ByteView bytes);
/// The same for the first section alone.
[[nodiscard]] SaveInfo open_save_info(xcore::ByteView bytes);
/// Returns whether the bytes are a save, of any format, whose checksums hold.
[[nodiscard]] bool is_whole_save(xcore::ByteView bytes);

}  // namespace xworld::detail
