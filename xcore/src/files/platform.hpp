#pragma once

// All that xcore needs from the operating system beyond the standard library.

#include <xcore/bytes.hpp>
#include <xcore/error.hpp>
#include <xcore/files/user_folder.hpp>

#include <filesystem>

namespace xcore::platform {

/// An error such as "cannot read 'a.png': Permission denied".
[[nodiscard]] Error file_error(const char* action, const std::filesystem::path& path,
                               std::error_code reason);

[[nodiscard]] Bytes read_file(const std::filesystem::path& path);
[[nodiscard]] ByteView map_file(const std::filesystem::path& path);
void unmap_file(ByteView mapping) noexcept;

/// Whether the system denies this user the writing of an existing file.
[[nodiscard]] bool is_write_denied(const std::filesystem::path& path);

/// Creates the file `draft`, waits until `bytes` are on the disk in it, and renames it to `target`,
/// whose permissions it takes. It is locked throughout. After a failure the caller removes it.
[[nodiscard]] std::error_code replace_through(const std::filesystem::path& draft,
                                              const std::filesystem::path& target, ByteView bytes);

/// Removes a draft unless it is locked. The system unlocks the files of a program that has ended.
void remove_if_abandoned(const std::filesystem::path& draft);

[[nodiscard]] std::filesystem::path executable_path();

/// Where the system's conventions put a game's folder, which need not exist. Throws if the user has
/// no home.
[[nodiscard]] std::filesystem::path user_folder(const std::filesystem::path& game, UserFolder kind);

}  // namespace xcore::platform
