#pragma once

#include <filesystem>
#include <string_view>

namespace xcore {

/// What a game keeps for its player.
enum class UserFolder {
    settings,
    saves,
    cache,  ///< What can be made again. The system or the player may empty it at any time.
};

/// Returns the folder in which the system wants `game` to keep files of this kind, and creates it.
/// `game` is one folder's name in UTF-8, and must be valid on every system: it has none of
/// `/\:*?"<>|`, and does not end in a point or a blank. Throws an `Error` for another name, and one
/// with the code `io` if the user has no such place or the folder cannot be created.
[[nodiscard]] std::filesystem::path user_folder(std::string_view game,
                                                UserFolder kind = UserFolder::settings);

}  // namespace xcore
